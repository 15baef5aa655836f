"""Solo Whist: its calls, its bidding and its payments."""

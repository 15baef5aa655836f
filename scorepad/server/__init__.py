"""What `serve` runs: Django on a few threads, and all waiting for phones outside them."""

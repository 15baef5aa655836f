"""Every write, each one transaction."""

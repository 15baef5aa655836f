"""The JSON backup of a whole group."""

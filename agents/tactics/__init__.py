"""Short lists of "if this, do that", which people can read and searches can write."""

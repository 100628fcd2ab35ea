"""A detector for each kind of finding."""

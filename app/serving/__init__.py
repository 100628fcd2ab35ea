"""Opponents for other programs: the same calls over HTTP and as lines of JSON."""

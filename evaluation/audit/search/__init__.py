"""Looks for strong players, and for their counters."""

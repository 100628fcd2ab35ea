"""Attempts to refute what the audit suspects, with a budget that grows for as long as they gain."""

"""The audit: it searches for short tactics that beat thinking, and tests what it finds."""

"""Turns a name or a path into a game or a scenario."""

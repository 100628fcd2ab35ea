"""Triumvene: objectives against the clock, with no hit points."""

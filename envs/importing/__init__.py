"""Turns the maps that other programs save into scenarios."""

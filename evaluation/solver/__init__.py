"""Exact solutions of small scenarios."""

"""Intervals, equilibria and ratings, and their charts and spreadsheets."""

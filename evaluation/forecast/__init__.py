"""Forecasts of a fight or a day, fitting one to an aim, and ranking builds."""

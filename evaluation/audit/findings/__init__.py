"""Findings, the trials behind them, and their order."""

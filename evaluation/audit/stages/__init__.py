"""Runs an audit. `evidence` has the stages in order."""

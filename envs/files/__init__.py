"""Errors, and reading and writing what people type."""

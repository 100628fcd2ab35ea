"""Statistics, matches, the audit and its report."""

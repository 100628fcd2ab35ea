"""The audit's report, as JSON and as one page."""

"""Fifth edition, from the System Reference Document 5.1."""

"""The contract that every game must pass."""

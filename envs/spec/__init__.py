"""What a game declares."""

"""One fight or a batch of them, with saving and narration."""

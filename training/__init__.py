"""League self-play on Stable-Baselines3. Everything but `settings` needs the `train` extra."""

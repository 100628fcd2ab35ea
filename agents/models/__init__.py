"""A user's own model as a player: ONNX, Stable-Baselines3, a torch module or a function."""

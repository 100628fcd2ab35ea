"""Fights as PettingZoo, Gymnasium and Stable-Baselines3 environments."""

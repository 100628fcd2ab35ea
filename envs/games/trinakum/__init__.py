"""Trinakum, a dice-pool grid combat game by Three Nine Press."""

"""A game's rules and bots, for frontends that have no Python."""

"""A game and its board as one page, which needs no server."""

"""Who fights where, and under which rules. A scenario is given its game."""

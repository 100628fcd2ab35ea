"""The kinds of space that a map can have."""

from collections.abc import Mapping
from dataclasses import dataclass

OPEN, STONE = ".", "#"


@dataclass(frozen=True)
class Tile:
    symbol: str  # in a map, in lower case
    name: str
    colour: str = ""  # as in "#57514a". With none it is drawn as floor
    solid: bool = False  # nobody can stand there


Legend = Mapping[str, Tile]  # by symbol
PLAIN_TILES: Legend = {OPEN: Tile(OPEN, "floor"), STONE: Tile(STONE, "a wall", "#57514a", solid=True)}

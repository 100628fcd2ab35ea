"""The kinds of space that a map can have."""

from collections.abc import Mapping
from dataclasses import dataclass

OPEN, STONE = ".", "#"


@dataclass(frozen=True)
class Tile:
    """A kind of space."""

    symbol: str  # in a map, in lower case
    name: str
    colour: str = ""  # as in "#57514a". With none it is drawn as floor
    solid: bool = False  # nobody can stand there, or see through it unless it is cover
    slow: bool = False  # it takes two steps to enter
    cover: int = 0  # what it gives to a unit in it or behind it
    door: bool = False  # it is solid, but steps and paths go through it


Legend = Mapping[str, Tile]  # by symbol
PLAIN_TILES: Legend = {OPEN: Tile(OPEN, "floor"), STONE: Tile(STONE, "a wall", "#57514a", solid=True)}

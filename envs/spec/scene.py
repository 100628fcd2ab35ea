"""A position as something to draw, in no game's terms."""

from dataclasses import dataclass

from quintain.envs.files.errors import BrokenGame


@dataclass(frozen=True)
class Token:
    unit: int
    at: tuple[int, int] | None  # None when it is off the board
    health: float  # from 0 to 1
    down: bool
    status: str  # in a few words
    tags: tuple[str, ...] = ()  # conditions worth a glance
    span: int = 1  # the squares that it fills each way, from `at` to the right and down


@dataclass(frozen=True)
class Mark:
    """Something on a space that is no unit."""

    at: tuple[int, int]
    label: str
    solid: bool = False
    goal: bool = False  # a space to get to

    def __post_init__(self) -> None:
        if not isinstance(self.at, tuple | list):
            raise BrokenGame("a Mark's place is a column and a row, as in Mark((space.x, space.y), label)")


@dataclass(frozen=True)
class Scene:
    tokens: tuple[Token, ...]
    marks: tuple[Mark, ...] = ()
    rows: tuple[str, ...] = ()  # the map, if it has changed
    captions: tuple[str, ...] = ()  # what else matters, such as an objective or a clock
    open_doors: tuple[int, ...] = ()  # of a battle map's, counted from 0

"""A position as something to draw, in no game's terms."""

from collections.abc import Sequence
from dataclasses import dataclass

from quintain.envs.engine.items import WithGround


@dataclass(frozen=True)
class Token:
    unit: int
    at: tuple[int, int] | None  # None when it is off the board
    health: float  # from 0 to 1
    down: bool
    status: str  # in a few words
    tags: tuple[str, ...] = ()  # conditions worth a glance


@dataclass(frozen=True)
class Mark:
    """Something on a space that is no unit."""

    at: tuple[int, int]
    label: str
    solid: bool = False
    goal: bool = False  # a space to get to


@dataclass(frozen=True)
class Scene:
    tokens: tuple[Token, ...]
    marks: tuple[Mark, ...] = ()
    rows: tuple[str, ...] = ()  # the map, if it has changed
    captions: tuple[str, ...] = ()  # what else matters, such as an objective or a clock


def ground_marks(state: WithGround, gear: Sequence[str]) -> list[Mark]:
    dropped = [state.ground[index] for index in range(state.ground_count)]
    return [Mark((item.at.x, item.at.y), gear[item.gear]) for item in dropped]

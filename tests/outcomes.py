"""Every way that an action can turn out, by trying every roll through the engine."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from quintain.envs.fights.fight import Fight
from quintain.envs.fights.narration import Event
from quintain.envs.files.errors import DiceNeeded


class Branch(NamedTuple):
    chance: Fraction
    fight: Fight
    events: list[Event]


def branches(fight: Fight, action: str, faces: tuple[int, ...] = ()) -> Iterator[Branch]:
    after = fight.copy()
    try:
        events = after.apply(action, faces)
    except DiceNeeded as needed:
        for rolled in product(range(1, needed.sides + 1), repeat=needed.missing):
            for branch in branches(fight, action, faces + rolled):
                yield branch._replace(chance=branch.chance / needed.sides**needed.missing)
    else:
        yield Branch(Fraction(1), after, events)

"""A tactic and its lines. Compiled code reads each line as a row of numbers."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from quintain.envs.engine.batch_kernel import Longs
from quintain.envs.engine.core import MAX_FACTS
from quintain.envs.engine.fields import Names

BEST_ATTACK = -1  # in place of a verb
MOST_DICE, FEWEST_DICE = -1, -2
NO_FACT, COMMON_FACTS = -1, MAX_FACTS  # those of any game are numbered after a game's own
EVERYBODY = 0
WORD = 1 << 64


class Pick(Names):
    """How a line chooses among the legal targets. Most are set to the words that a tactic uses."""

    ANY = "any"
    BEST = "best"
    NAMED = ""
    NEAREST_FOE = "nearest foe"
    WEAKEST_FOE = "weakest foe"
    STRONGEST_FOE = "strongest foe"
    SAME_FOE = "same foe"
    RANDOM_FOE = "random foe"
    NAMED_FOE = "one of the foes whose bits are set in `thing`"
    FOE_BY_TRAIT = "a foe, by the column and the Measure in `thing`"
    FOE_AGAINST = "a foe with the kind of tile in `thing` on its far side"
    SELF = "self"
    NEAREST_ALLY = "nearest ally"
    WEAKEST_ALLY = "weakest ally"
    RANDOM_ALLY = "random ally"
    NAMED_ALLY = "one of the allies whose bits are set in `thing`"
    ALLY_BY_TRAIT = "an ally, by the column and the Measure in `thing`"
    GOAL = "goal"
    PLACE = "the Place in `thing`"
    TERRAIN = "the kind of tile in `thing`"
    OPPOSITE = "a space beside a foe, with the kind of tile in `thing` on the foe's far side"


class Measure(Names):
    SOME = "with"
    NONE = "without"
    MOST = "with most"
    LEAST = "with least"


class Place(Names):
    COVER = "A space that gives cover, or is behind one from the nearest foe."
    DOORWAY = "A space that nobody can pass to either side of."
    SHELTER = "A space that no foe can see."
    FLANK = "A space beside a foe, with an ally on the foe's far side."


class CommonFact(Names):
    """Of any game. All but the first need a map."""

    ROUND = "the round"
    FOES_BESIDE = "the number of foes beside you"
    FOES_IN_SIGHT = "the number of foes who can see you"
    STEPS_FROM_FOE = "the length of your path to the nearest foe"
    BESIDE_ALLY = "an ally is beside you"
    IN_COVER = "you are in cover, or behind it"
    IN_DOORWAY = "you stand in a doorway"


class Heading(Names):
    """How a step relates to what the line picks."""

    NONE = ""
    TOWARD = "toward"
    AWAY = "away from"
    AROUND = "around"


class Test(Names):
    AT_LEAST = ">="
    AT_MOST = "<="
    EXACTLY = "="
    OTHER_THAN = "!="


class Condition(NamedTuple):
    fact: int
    test: int
    value: int


def _signed(number: int) -> int:
    """A set of units with the 64th in it is negative to compiled code."""
    return int(number) - WORD if number >= WORD // 2 else int(number)


class Line(NamedTuple):
    verb: int
    pick: int = Pick.ANY
    heading: int = Heading.NONE
    thing: int = 0  # for the picks that need one
    dice: int = 0
    units: int = EVERYBODY  # or a bit for each unit that the line is for
    follows: int = False  # it is the next in a sequence, after the line above
    conditions: tuple[Condition, ...] = ()

    @classmethod
    def from_row(cls, row: Sequence[int]) -> "Line":
        conditions = [Condition(*row[start : start + 3]) for start in range(CONDITIONS, ROW_LENGTH, 3)]
        given = tuple(each for each in conditions if each.fact != NO_FACT)
        line = cls._make([*row[:CONDITIONS], given])
        return (
            line._replace(thing=line.thing % WORD, units=line.units % WORD) if min(line.thing, line.units) < 0 else line
        )

    def doing(self, other: "Line") -> "Line":
        """The other line's action, for this one's units and at this one's moments."""
        return other._replace(units=self.units, follows=self.follows, conditions=self.conditions)


@lru_cache(maxsize=4096)  # a search's tactics share most of their lines
def _packed(line: Line) -> bytes:
    conditions = [*line.conditions, *[Condition(NO_FACT, 0, 0)] * (MAX_CONDITIONS - len(line.conditions))]
    return np.array([*map(_signed, line[:-1]), *chain(*conditions)], np.int64).tobytes()


class Tactic(tuple[Line, ...]):
    """Lines in order of priority. It extends tuple because searches need its fast hashing and comparing."""

    __slots__ = ()

    @classmethod
    def from_rows(cls, rows: Iterable[Sequence[int]]) -> "Tactic":
        return cls(map(Line.from_row, rows))

    def rows(self) -> Longs:
        return np.frombuffer(bytearray().join(map(_packed, self)), np.int64).reshape(-1, ROW_LENGTH)

    def spliced(self, start: int, stop: int, *lines: Line) -> "Tactic":
        """With `lines` in place of those from `start` up to `stop`."""
        return Tactic(self[:start] + lines + self[stop:])

    @property
    def tidied(self) -> "Tactic":
        """A first line has nothing to follow, and plays as if it did not try to."""
        return self.spliced(0, 1, self[0]._replace(follows=False)) if self and self[0].follows else self

    @property
    def is_positional(self) -> bool:
        """What it does depends on the position alone: on no memory, and no chance."""
        return not any(line.follows or line.pick in (Pick.SAME_FOE, Pick.RANDOM_FOE, Pick.RANDOM_ALLY) for line in self)


DESCRIBED = frozenset(
    [
        Pick.SAME_FOE,
        Pick.RANDOM_FOE,
        Pick.NAMED_FOE,
        Pick.FOE_BY_TRAIT,
        Pick.FOE_AGAINST,
        Pick.RANDOM_ALLY,
        Pick.NAMED_ALLY,
        Pick.ALLY_BY_TRAIT,
    ]
)
BEST_ATTACK_LINE = Line(BEST_ATTACK, Pick.BEST)
MAX_CONDITIONS, MEASURES = 2, len(Measure)
CONDITIONS = Line._fields.index("conditions")  # the column at which they start
ROW_LENGTH = CONDITIONS + MAX_CONDITIONS * len(Condition._fields)

"""A tactic and its lines. Compiled code reads each line as a row of numbers."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from quintain.envs.engine.batch_kernel import Longs
from quintain.envs.engine.fields import Names

BEST_ATTACK = -1  # in place of a verb
MOST_DICE, FEWEST_DICE = -1, -2
NO_FACT = -1


class Pick(Names):
    """How a line chooses among the legal targets. Each is set to the words that a tactic uses."""

    ANY = "any"
    BEST = "best"
    NAMED = ""
    NEAREST_FOE = "nearest foe"
    WEAKEST_FOE = "weakest foe"
    STRONGEST_FOE = "strongest foe"
    SELF = "self"
    NEAREST_ALLY = "nearest ally"
    WEAKEST_ALLY = "weakest ally"
    GOAL = "goal"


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


class Line(NamedTuple):
    verb: int
    pick: int = Pick.ANY
    heading: int = Heading.NONE
    thing: int = 0  # for Pick.NAMED
    dice: int = 0
    conditions: tuple[Condition, ...] = ()

    def row(self) -> list[int]:
        blank = [Condition(NO_FACT, 0, 0)] * (MAX_CONDITIONS - len(self.conditions))
        return [*map(int, self[:-1]), *(number for condition in [*self.conditions, *blank] for number in condition)]

    @classmethod
    def from_row(cls, row: Sequence[int]) -> "Line":
        conditions = [Condition(*row[start : start + 3]) for start in range(CONDITIONS, ROW_LENGTH, 3)]
        given = tuple(each for each in conditions if each.fact != NO_FACT)
        return cls._make([*row[:CONDITIONS], given])


class Tactic(tuple[Line, ...]):
    """Lines in order of priority. It extends tuple because searches need its fast hashing and comparing."""

    __slots__ = ()

    @classmethod
    def from_rows(cls, rows: Iterable[Sequence[int]]) -> "Tactic":
        return cls(map(Line.from_row, rows))

    def rows(self) -> Longs:
        return np.array([line.row() for line in self], np.int64).reshape(-1, ROW_LENGTH)

    def spliced(self, start: int, stop: int, *lines: Line) -> "Tactic":
        """With `lines` in place of those from `start` up to `stop`."""
        return Tactic(self[:start] + lines + self[stop:])


BEST_ATTACK_LINE = Line(BEST_ATTACK, Pick.BEST)
MAX_CONDITIONS = 2
CONDITIONS = Line._fields.index("conditions")  # the column at which they start
ROW_LENGTH = CONDITIONS + MAX_CONDITIONS * len(Condition._fields)

"""A tactic as compiled code reads it: a row of numbers for each line."""

from collections.abc import Sequence
from typing import NamedTuple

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


Tactic = tuple[Line, ...]

MAX_CONDITIONS = 2
VERB, PICK, HEADING, THING, DICE, CONDITIONS = range(6)
ROW_LENGTH = CONDITIONS + MAX_CONDITIONS * len(Condition._fields)


def tactic_of(rows: Sequence[Sequence[int]]) -> Tactic:
    def line(row: Sequence[int]) -> Line:
        conditions = [Condition(*row[start : start + 3]) for start in range(CONDITIONS, ROW_LENGTH, 3)]
        given = tuple(each for each in conditions if each.fact != NO_FACT)
        return Line(row[VERB], row[PICK], row[HEADING], row[THING], row[DICE], given)

    return tuple(map(line, rows))

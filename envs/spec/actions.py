"""How a game declares its actions, and the flat table that numbers them."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from quintain.envs.engine.core import Aim
from quintain.envs.engine.fields import Names
from quintain.envs.engine.grid import DIRECTIONS


@dataclass(frozen=True)
class Action:
    """What each member of a game's verbs is set to."""

    meaning: str
    aim: Aim = Aim.NONE
    things: str = ""  # the list that an Aim.THING picks from
    dice: bool = False  # the player chooses how many dice to spend
    basic: bool = False  # part of the obvious way to play
    attack: bool = False  # `best attack` considers it
    passes: bool = False  # ends the turn or declines, so it cannot be banned
    part_of: str = ""  # banning that action bans this one too
    stands_in: bool = False  # each of its things is an option in its own right, and may cost no dice
    link: str = ""  # the word that joins it to its target: "hide from"
    costs: str = ""  # the unit's `allowance` field that it takes one from
    only_with: str = ""  # a house rule without which it has no number, so that adding it renumbers nothing
    counts: str = ""  # what the board calls its number, if that is not dice: "level"


def is_step(action: Action) -> bool:
    return action.basic and action.aim == Aim.DIRECTION


@dataclass(frozen=True)
class TableSize:
    """How many targets and dice an action table can name."""

    foes: int
    allies: int  # counting the actor
    dice: int
    things: Mapping[str, int]
    diagonals: bool = True
    flags: Collection[str] = ()  # the house rules that are on


class Row(NamedTuple):
    verb: int
    slot: int
    dice: int


def table_rows(verbs: type[Names], extent: TableSize) -> Iterator[Row]:
    directions = range(0, len(DIRECTIONS), 1 if extent.diagonals else 2)
    slots = {Aim.NONE: range(1), Aim.DIRECTION: directions, Aim.FOE: range(extent.foes), Aim.ALLY: range(extent.allies)}
    for verb in verbs:
        action: Action = verb.about
        if action.only_with and action.only_with not in extent.flags:
            continue
        for slot in range(extent.things[action.things]) if action.aim == Aim.THING else slots[action.aim]:
            for dice in range(not action.stands_in, extent.dice + 1) if action.dice else [0]:
                yield Row(verb, slot, dice)


def action_table(verbs: type[Names], portable: TableSize, needed: TableSize) -> list[Row]:
    """The portable block, which is the same in every scenario, then what else this scenario can name."""
    return list(dict.fromkeys([*table_rows(verbs, portable), *table_rows(verbs, needed)]))


def action_name(verb: Names, target: str, dice: int) -> str:
    return " ".join(filter(None, [verb.label, target, str(dice) if dice else ""]))

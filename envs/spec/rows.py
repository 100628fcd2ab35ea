"""Finds, in what a game declares, the parts of its `entities` observation."""

from typing import Any

from quintain.envs.engine.core import MOST_THINGS, RowLayout
from quintain.envs.engine.entities import COUNTS, FLOAT, MOST_FEATURES, MOST_IN_A_FIGURE
from quintain.envs.engine.fields import MAX_UNITS, Record
from quintain.envs.engine.jit.layout import blank, members, offset_of, size_of
from quintain.envs.files.errors import InputError
from quintain.envs.spec.game import Game

LISTS = ("allies", "foes")


def figure_of(game: Game) -> type[Record] | None:
    """The record with which its features describe a unit, if they have `allies` and `foes` that are arrays of one."""
    lists = [each for each in members(game.rules.feature_record) if each.name in LISTS]
    alike = len(lists) == len(LISTS) and lists[0].item is lists[1].item
    fits = alike and all(each.is_record and each.field.length for each in lists)
    return lists[0].item if fits and size_of(lists[0].item) <= FLOAT * MOST_IN_A_FIGURE else None


def lay_out_rows(game: Game, rows: RowLayout) -> None:
    features, unit = game.rules.feature_record, members(game.rules.state)[-1].item
    if figure := figure_of(game):
        slots: Any = {each.name: each.field.length for each in members(features)}
        rows.figure, rows.ally_slots, rows.foe_slots = size_of(figure) // FLOAT, slots["allies"], slots["foes"]
        rows.allies_at, rows.foes_at = (offset_of(features, name) // FLOAT for name in LISTS)
    if game.has_grid:
        rows.place_at, rows.unit_bytes = offset_of(game.rules.state, "units") + offset_of(unit, "at"), size_of(unit)
    if game.has_battle_map:
        rows.battle_map_at = offset_of(game.rules.setup, "battle_map")
        rows.doors_at = offset_of(game.rules.state, "doors")
        rows.span_at = offset_of(game.rules.state, "units") + offset_of(unit, "span")
    rows.things = things_told_apart(game)


def things_told_apart(game: Game) -> int:
    """How many of a list's things a network has weights for."""
    longest = max((game.portable.things[verb.about.things] for verb in game.verbs if verb.about.things), default=0)
    return MAX_UNITS if longest <= MAX_UNITS else MOST_THINGS


def row_widths(game: Game) -> tuple[int, int]:
    """Of its overview, and of its own part of a unit's row."""
    features, rows = size_of(game.rules.feature_record) // FLOAT, blank(RowLayout)
    if features > MOST_FEATURES:
        raise InputError(
            f"{game.name} has {features:,} features, and entities can be made of at most {MOST_FEATURES:,}"
        )
    lay_out_rows(game, rows)
    return features - rows.figure * (rows.ally_slots + rows.foe_slots) + COUNTS, rows.figure

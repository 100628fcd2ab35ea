"""Writes some of a position's fields by name, and has the game fill in what follows from them."""

import ctypes
from collections.abc import Mapping
from typing import Any

from quintain.envs.engine.fields import NOBODY, Record
from quintain.envs.engine.jit.layout import allocate, view
from quintain.envs.fights.position import Position
from quintain.envs.fights.position_check import check_position
from quintain.envs.fights.saving import take_meta
from quintain.envs.files.errors import InputError
from quintain.envs.files.names import pick, shown
from quintain.envs.files.problems import Problems
from quintain.envs.files.tracebacks import blaming
from quintain.envs.spec.record_data import load_record, stored_members


def changed(position: Position, changes: Mapping[str, Any]) -> Position:
    """Checked, but with no menu yet. `changes` has a saved fight's keys, with its `units` by their ids."""
    if position.over:
        raise InputError("the fight is over. Change a position from before its end")
    problems, after, ids = Problems("the changes"), position.copy(), position.scenario.ids
    units: list[Any] = [{} for _ in ids]
    with problems.at("units"):
        if not isinstance(named := changes.get("units", {}), Mapping):
            raise InputError(f"expected a table by the units' ids, not {shown(named)}")
        for name, unit in named.items():
            units[ids.index(pick(name, ids, "unit"))] = unit
    problems.raise_any()
    write_fields(after, {**changes, "units": units}, problems, rest_stands=True)
    check_position(after, problems, position)
    return after


def write_fields(position: Position, values: Mapping[str, Any], problems: Problems, *, rest_stands: bool) -> None:
    """If the `rest_stands`, nothing may be inferred but the outcome and the other fields of a unit that is written."""
    scenario, state = position.scenario, position.scenario.game.rules.state
    values = {**values, "units": take_meta(position, values["units"])}
    load_record(state, position.state, values, scenario.lists, problems, whole=False)
    problems.raise_any()
    given: Any = view(state, memory := allocate(state))
    memory.fill(rest_stands)
    given.outcome = 0
    for index, unit in enumerate(values["units"]):
        if unit:
            ctypes.memset(ctypes.addressof(given.units[index]), 0, ctypes.sizeof(given.units[index]))
        given.units[index].id = index
    _mark(state, given, values)
    if position.state.actor != NOBODY:
        with blaming(scenario.game.name):
            scenario.game.infer(position.state, scenario.setup, given)


def _mark(record: type[Record], given: Any, values: Mapping[str, Any]) -> None:
    """Each field that was written becomes true, with all that a space or an array of numbers holds."""
    for member in (each for each in stored_members(record) if each.name in values):
        held, value = getattr(given, member.name), values[member.name]
        if member.field.counted_by:
            setattr(given, member.field.counted_by, 1)
        if member.is_record and not member.is_space:
            for item, written in zip(held, value, strict=False) if member.field.length else [(held, value)]:
                _mark(member.item, item, written)
        elif member.is_record or member.field.length:
            ctypes.memset(ctypes.addressof(held), 1, ctypes.sizeof(held))
        else:
            setattr(given, member.name, 1)

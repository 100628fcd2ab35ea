"""Reads what an author has declared, and refuses what the engine could not store."""

import ctypes
from collections.abc import Collection, Iterator
from typing import NamedTuple

from quintain.envs.actions import Action
from quintain.envs.authoring.basics import BaseSetup, BaseState, BaseUnit, GridUnit
from quintain.envs.engine.core import MAX_FACTS, MAX_VERBS, Aim
from quintain.envs.engine.fields import MAX_UNITS, SHORT_HIGH, SHORT_LOW, Field, Names, Record
from quintain.envs.engine.layout import Member, members, offset_of
from quintain.envs.errors import InputError

BASES = (GridUnit, BaseUnit, BaseState, BaseSetup)


class Gauge(NamedTuple):
    """One number in a record."""

    name: str
    place: int  # in shorts from the record's start
    member: Member


def own_members(record: type[Record]) -> list[Member]:
    """Those that the author added."""
    inherited = next((len(members(base)) for base in BASES if issubclass(record, base)), 0)
    return list(members(record)[inherited:])


def gauges(record: type[Record], start: int = 0, path: str = "") -> Iterator[Gauge]:
    """Its own numbers, flags and names, nested ones included. References to units mean nothing as numbers."""
    for member in own_members(record):
        field = member.field
        for index in range(0 if field.refers_to or field.many or field.keyed_by == "unit" else field.length or 1):
            offset = start + offset_of(record, member.name) + index * ctypes.sizeof(member.item_storage)
            name = f"{path}{member.name}_{index}" if field.length else f"{path}{member.name}"
            if member.is_record:
                yield from gauges(member.item, offset, f"{name}_")
            else:
                yield Gauge(name, offset // 2, member)


def require(condition: object, problem: str) -> None:
    if not condition:
        raise InputError(problem)


def unit_record(state: type[Record]) -> type[BaseUnit]:
    require(isinstance(state, type) and issubclass(state, BaseState), "the state must extend BaseState")
    last = members(state)[-1]
    shape = "the state's last field must be `units: Array[YourUnit] = per_unit()`, with a BaseUnit or a GridUnit"
    require(last.name == "units" and last.field.keyed_by == "unit" and issubclass(last.item, BaseUnit), shape)
    return last.item


def vet_record(record: type[Record], lists: Collection[str], *, ranged: bool = True) -> None:
    inherited = {each.name for base in BASES if issubclass(record, base) for each in members(base)}
    for name in vars(record).get("__annotations__", {}):
        require(name not in inherited, f"{record.__name__}.{name} is taken: the base class has a field of that name")
    annotated = {member.name for member in members(record)}
    for name, value in vars(record).items():
        require(name in annotated or not isinstance(value, Field), f"{record.__name__}.{name} needs an annotation")
    counts = {member.field.counted_by for member in members(record) if isinstance(member.field, Field)}
    for member in own_members(record):
        where, field = f"{record.__name__}.{member.name}", member.field
        require(isinstance(field, Field), f"declare {where} with number(...), flag(...) or the like, not a bare value")
        fit = member.item in (int, bool) or (isinstance(member.item, type) and member.is_record)
        require(fit, f"{where} must be an int, a bool, a Record, or an Array of one of those")
        require(field.counted_by in (None, *annotated), f"{where} is counted by a field that is not there")
        require(field.keyed_by in (None, "unit", *lists), f"{where} is keyed by a list that define_game was not given")
        if member.is_record:
            vet_record(member.item, lists, ranged=ranged)
        elif member.name not in counts:
            require(SHORT_LOW <= field.low <= field.high <= SHORT_HIGH, f"{where} must range within ±{SHORT_HIGH}")
            require(field.low <= field.default <= field.high, f"the default of {where} is outside its range")
            require(not ranged or field.meaning, f"declare {where} with number(...), flag(...) or the like")


def vet_facts(record: type[Record]) -> None:
    vet_record(record, (), ranged=False)
    simple = all(not member.is_record and not member.field.length for member in members(record))
    require(simple and 0 < len(members(record)) <= MAX_FACTS, f"facts are 1 to {MAX_FACTS} plain ints and bools")


def vet_verbs(verbs: type[Names], lengths: dict[str, int], has_grid: bool, most_dice: int) -> None:
    require(0 < len(verbs) <= MAX_VERBS, f"a game has from 1 to {MAX_VERBS} verbs")
    for verb in verbs:
        action, where = verb.about, f"{verbs.__name__}.{verb.name}"
        require(isinstance(action, Action), f'{where} must be set to an Action("what it does", ...)')
        require(has_grid or action.aim != Aim.DIRECTION, f"{where} takes a direction, so units must extend GridUnit")
        require(action.aim != Aim.THING or action.things in lengths, f"{where} picks from no list that the game has")
        require(lengths.get(action.things, 0) <= MAX_UNITS, f"{where} can pick from at most {MAX_UNITS} things")
        require(most_dice or not action.dice, f"{where} spends dice, so define_game needs most_dice")
    require(any(verb.about.passes for verb in verbs), "one action must end the turn or decline, with passes=True")

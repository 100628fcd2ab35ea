"""Reads what an author has declared, and refuses what the engine could not store."""

import ctypes
import inspect
from collections.abc import Collection, Iterator, Mapping
from string import Formatter
from typing import Any, NamedTuple

from quintain.envs.authoring.basics import BaseSetup, BaseState, BaseUnit, GridUnit
from quintain.envs.engine.core import MAX_FACTS, MAX_VERBS, Aim
from quintain.envs.engine.fields import MAX_UNITS, SHORT_HIGH, SHORT_LOW, Field, Names, Record
from quintain.envs.engine.jit.layout import Member, members, offset_of
from quintain.envs.files.errors import InputError
from quintain.envs.files.names import unknown
from quintain.envs.spec.actions import Action

BASES = (GridUnit, BaseUnit, BaseState, BaseSetup)
# What each rule takes after the state and the setup.
SIGNATURES = {
    "legal": (),
    "apply": ("verb", "target", "dice"),
    "start": (),
    "vigour": ("unit_id",),
    "worth": ("verb", "target", "dice"),
    "progress": ("side",),
    "resample": ("side",),
    "facts": ("known",),
    "features": ("viewer_id", "out"),
    "planes": ("viewer_id", "out"),
    "check": (),
}
PAIRED = ("facts", "features", "planes", "check")


class Scalar(NamedTuple):
    """One number in a record."""

    name: str
    place: int  # in shorts from the record's start
    member: Member


def own_members(record: type[Record]) -> list[Member]:
    """Those that the author added."""
    inherited = next((len(members(base)) for base in BASES if issubclass(record, base)), 0)
    return list(members(record)[inherited:])


def scalars(record: type[Record], start: int = 0, path: str = "") -> Iterator[Scalar]:
    """Its own numbers, flags and names, nested ones included. References to units mean nothing as numbers."""
    for member in own_members(record):
        field = member.field
        for index in range(0 if field.refers_to or field.many or field.keyed_by == "unit" else field.length or 1):
            offset = start + offset_of(record, member.name) + index * ctypes.sizeof(member.item_storage)
            name = f"{path}{member.name}_{index}" if field.length else f"{path}{member.name}"
            if member.is_record:
                yield from scalars(member.item, offset, f"{name}_")
            else:
                yield Scalar(name, offset // 2, member)


def require(condition: object, problem: str) -> None:
    if not condition:
        raise InputError(problem)


def unit_record(state: type[Record]) -> type[BaseUnit]:
    require(isinstance(state, type) and issubclass(state, BaseState), "the state must extend BaseState")
    last = members(state)[-1]
    shape = "the state's last field must be `units: Array[YourUnit] = per_unit()`, with a BaseUnit or a GridUnit"
    require(last.name == "units" and last.field.keyed_by == "unit" and issubclass(last.item, BaseUnit), shape)
    return last.item


def check_record(record: type[Record], lists: Collection[str], *, ranged: bool = True) -> None:
    inherited = {each.name for base in BASES if issubclass(record, base) for each in members(base)}
    for name in vars(record).get("__annotations__", {}):
        require(name not in inherited, f"{record.__name__}.{name} is taken: the base class has a field of that name")
    annotated = {member.name for member in members(record)}
    for name, value in vars(record).items():
        require(name in annotated or not isinstance(value, Field), f"{record.__name__}.{name} needs an annotation")
    counts = {member.field.counted_by for member in members(record) if isinstance(member.field, Field)}
    require(counts <= {None, *annotated}, f"an array in {record.__name__} is counted by a field that is not there")
    for member in own_members(record):
        where, field = f"{record.__name__}.{member.name}", member.field
        require(isinstance(field, Field), f"declare {where} with number(...), flag(...) or the like, not a bare value")
        fit = member.item in (int, bool) or (isinstance(member.item, type) and member.is_record)
        require(fit, f"{where} must be an int, a bool, a Record, or an Array of one of those")
        require(field.keyed_by in (None, "unit", *lists), f"{where} is keyed by a list that define_game was not given")
        if member.is_record:
            check_record(member.item, lists, ranged=ranged)
        elif member.name not in counts:
            require(SHORT_LOW <= field.low <= field.high <= SHORT_HIGH, f"{where} must range within ±{SHORT_HIGH}")
            require(field.low <= field.default <= field.high, f"the default of {where} is outside its range")
            require(not ranged or field.meaning, f"declare {where} with number(...), flag(...) or the like")


def check_rules(given: Mapping[str, Any]) -> None:
    """`given` has define_game's arguments by name."""
    for key, arguments in SIGNATURES.items():
        function = given[key]
        if function is not None and key in PAIRED:
            paired = isinstance(function, tuple) and len(function) == 2 and isinstance(function[0], type)
            require(paired, f"{key} takes a class and a rule, as in {key}=({key.title()}, {key})")
            function = function[1]
        if function is not None:
            shape = f"{key}({', '.join(['state', 'setup', *arguments])})"
            require(getattr(function, "is_rule", False), f"{shape} must be a function with @rule above it")
            require(len(inspect.signature(function).parameters) == 2 + len(arguments), f"the rule must be {shape}")


def check_sentences(events: type[Names], lists: Collection[str]) -> None:
    known = ["unit", "target", "amount", "against", "s", *lists]
    for event in events:
        require(isinstance(event.about, str), f"{events.__name__}.{event.name} must be set to a sentence")
        for _, blank, _, _ in Formatter().parse(event.about):
            require(blank in (None, *known), f"in {events.__name__}.{event.name}, {unknown(blank, known, 'blank')}")


def check_facts(record: type[Record]) -> None:
    check_record(record, (), ranged=False)
    simple = all(not member.is_record and not member.field.length for member in members(record))
    require(simple and 0 < len(members(record)) <= MAX_FACTS, f"facts are 1 to {MAX_FACTS} plain ints and bools")


def check_verbs(verbs: type[Names], lengths: dict[str, int], has_grid: bool, most_dice: int) -> None:
    require(0 < len(verbs) <= MAX_VERBS, f"a game has from 1 to {MAX_VERBS} verbs")
    for verb in verbs:
        action, where = verb.about, f"{verbs.__name__}.{verb.name}"
        require(isinstance(action, Action), f'{where} must be set to an Action("what it does", ...)')
        require(has_grid or action.aim != Aim.DIRECTION, f"{where} takes a direction, so units must extend GridUnit")
        known = f"{', '.join(lengths) or 'none'}. Add it to lists=, or to the setup as a counted array"
        require(
            action.aim != Aim.THING or action.things in lengths,
            f"{where} picks from an unknown list. There are: {known}",
        )
        require(lengths.get(action.things, 0) <= MAX_UNITS, f"{where} can pick from at most {MAX_UNITS} things")
        require(most_dice or not action.dice, f"{where} spends dice, so define_game needs most_dice")
    require(any(verb.about.passes for verb in verbs), "one action must end the turn or decline, with passes=True")

"""The numbers that an author has added to a record, and where each lies."""

import ctypes
from collections.abc import Iterator
from typing import NamedTuple

from quintain.envs.authoring.kit.records import BaseSetup, BaseState, BaseUnit, BattleSetup, BattleState, GridUnit
from quintain.envs.engine.fields import SHORT_HIGH, Record
from quintain.envs.engine.jit.layout import Member, members, offset_of

BASES = (GridUnit, BaseUnit, BaseState, BaseSetup, BattleState, BattleSetup)


class Scalar(NamedTuple):
    """One number in a record."""

    name: str
    place: int  # in shorts from the record's start
    member: Member


def own_members(record: type[Record]) -> list[Member]:
    """Those that the author added, or took from the kit."""
    return [member for member in members(record) if member.name not in inherited_names(record)]


def inherited_names(record: type[Record]) -> set[str]:
    return {member.name for base in BASES if issubclass(record, base) for member in members(base)}


def scalars(record: type[Record], start: int = 0, path: str = "") -> Iterator[Scalar]:
    """Its own numbers, flags and names, nested ones included. References to units mean nothing as numbers."""
    for member in own_members(record):
        field = member.field
        skipped = field.refers_to or field.many or field.keyed_by == "unit" or field.high > SHORT_HIGH
        for index in range(0 if skipped else field.length or 1):
            offset = start + offset_of(record, member.name) + index * ctypes.sizeof(member.item_storage)
            name = f"{path}{member.name}_{index}" if field.length else f"{path}{member.name}"
            if member.is_record:
                yield from scalars(member.item, offset, f"{name}_")
            else:
                yield Scalar(name, offset // 2, member)

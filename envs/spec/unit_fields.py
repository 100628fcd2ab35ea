"""Finds a unit's numbers by the names of its fields, so that a kernel can read them."""

import ctypes
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from quintain.envs.engine.fields import Field, Record
from quintain.envs.engine.jit.layout import Member, members, offset_of
from quintain.envs.files.errors import InputError
from quintain.envs.files.names import unknown


class Cell(NamedTuple):
    """One number in a unit's record."""

    path: str  # of its field
    key: str  # which item of an array it is, or ""
    place: int  # in shorts from the record's start
    field: Field


def is_a_number(member: Member) -> bool:
    """A reference to a unit or a thing is not: it means something else in another scenario."""
    return member.item_storage is ctypes.c_int16 and not member.field.refers_to


def find_field(unit: type[Record], path: str) -> tuple[Member, int]:
    """With its place in shorts."""
    *outer, last = path.split(".")
    record, offset = unit, 0
    for name in outer:
        inner = {each.name: each.item for each in members(record) if each.is_record and not each.field.length}
        if name not in inner:
            raise InputError(f"in forecasting, {unknown(name, inner, 'nested record of a unit')}")
        record, offset = inner[name], offset + offset_of(record, name)
    numbers = {each.name: each for each in members(record) if is_a_number(each)}
    if last not in numbers:
        raise InputError(f"in forecasting, {unknown(last, numbers, 'number of a unit')}")
    return numbers[last], (offset + offset_of(record, last)) // 2


def cells_of(unit: type[Record], path: str, lists: Mapping[str, Sequence[str]]) -> Iterator[Cell]:
    member, place = find_field(unit, path)
    field = member.field
    keys = lists[field.keyed_by] if field.keyed_by else [str(each + 1) for each in range(field.length or 0)]
    for index, key in enumerate(keys if field.length else [""]):
        yield Cell(path, key, place + index, field)

"""Gives a declared record its storage: one C struct, which Python and compiled code both read in place.

Python reads it through ctypes, whose integers widen as Numba's do, so a rule computes the same either way.
"""

import ctypes
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar, cast, get_args, get_origin, get_type_hints

import numpy as np
from numba import config
from numpy.typing import NDArray

from quintain.envs.engine.core import Space
from quintain.envs.engine.fields import SHORT_HIGH, Array, Field, Record

COMPILED = not config.DISABLE_JIT
ALWAYS_CHECKED = bool(config.BOUNDSCHECK)

AnyRecord = TypeVar("AnyRecord", bound=Record)
Memory = NDArray[np.uint8]
Function = TypeVar("Function", bound=Callable[..., Any])


def per_record(function: Function) -> Function:
    """`functools.cache`, but it keeps the signature: mypy does not believe that a class is hashable."""
    return cast(Function, cache(function))


@dataclass(frozen=True)
class Member:
    name: str
    item: type  # int, bool, float or a Record. For an array, that of its items
    field: Field

    @property
    def is_record(self) -> bool:
        return issubclass(self.item, Record)

    @property
    def is_space(self) -> bool:
        return issubclass(self.item, Space)

    @property
    def item_storage(self) -> Any:
        if self.is_record:
            return storage(self.item)
        if self.item is float:
            return ctypes.c_float
        return ctypes.c_int64 if self.field.high > SHORT_HIGH else ctypes.c_int16


@per_record
def members(record: type[Record]) -> tuple[Member, ...]:
    """A base class's fields come first, so code that knows only the base can read any subclass."""
    return tuple(
        Member(name, get_args(hint)[0] if get_origin(hint) is Array else hint, getattr(record, name, Field()))
        for name, hint in get_type_hints(record).items()
        if name not in derived_fields(record)
    )


@per_record
def derived_fields(record: type[Record]) -> dict[str, Callable[[Any], Any]]:
    fields = {name: getattr(record, name) for name in dir(record)}
    return {name: field.derive for name, field in fields.items() if isinstance(field, Field) and field.derive}


@per_record
def storage(record: type[Record]) -> Any:
    """The record's ctypes structure. `numpy.dtype` accepts it."""
    fields = [
        (each.name, _array_of(each.item_storage, each.field.length) if each.field.length else each.item_storage)
        for each in members(record)
    ]
    checks = {} if COMPILED else {"__setattr__": _store_exactly}
    derived = {name: property(function) for name, function in derived_fields(record).items()}
    body = {"_fields_": fields, "__slots__": (), "_declared": record, **derived, **checks}
    return type(record.__name__, (ctypes.Structure,), body)


def offset_of(record: type[Record], name: str) -> int:
    return int(getattr(storage(record), name).offset)


def size_of(record: type[Record]) -> int:
    return ctypes.sizeof(storage(record))


def allocate(record: type[Record]) -> Memory:
    return np.zeros(size_of(record), np.uint8)


def view(record: type[AnyRecord], memory: Memory) -> AnyRecord:
    return cast(AnyRecord, storage(record).from_buffer(memory))


def set_defaults(record: type[Record], value: Any) -> None:
    """Fills zeroed memory with the declared defaults."""
    for member in members(record):
        length, default = member.field.length, member.field.default
        if member.is_record and _has_defaults(member.item):
            held = getattr(value, member.name)
            set_defaults(member.item, held[0] if length else held)
            for index in range(1, length or 0):
                held[index] = held[0]
        elif default and length:
            getattr(value, member.name)[:] = [default] * length
        elif default:
            setattr(value, member.name, default)


@per_record
def _has_defaults(record: type[Record]) -> bool:
    return any(_has_defaults(member.item) if member.is_record else member.field.default for member in members(record))


def _array_of(item: Any, length: int) -> Any:
    plain = item * length
    if COMPILED:
        return plain

    # ctypes counts a negative index from the end. Compiled code would read other memory.
    def checked(index: int | slice) -> int | slice:
        if not isinstance(index, slice) and index < 0:
            raise IndexError(f"index {index} is negative")
        return index

    methods = {
        "__getitem__": lambda self, index: plain.__getitem__(self, checked(index)),
        "__setitem__": lambda self, index, value: plain.__setitem__(self, checked(index), value),
    }
    return type(plain.__name__, (plain,), methods)


def _store_exactly(record: ctypes.Structure, name: str, value: Any) -> None:
    ctypes.Structure.__setattr__(record, name, value)
    stored = getattr(record, name)
    if isinstance(stored, int) and stored != value:
        raise OverflowError(f"{type(record).__name__}.{name} cannot hold {value}")


def blank(record: type[AnyRecord]) -> AnyRecord:
    """A record with its defaults, for plain Python to hand to a rule."""
    made = view(record, allocate(record))
    set_defaults(record, made)
    return made

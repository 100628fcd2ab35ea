"""What carried code finds in place of records, names, data classes and the like.

This file's source runs in the browser, without its imports and annotations.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

SHORT, LONG, FLOAT = "short", "long", "float"


class Thing:
    def __init__(self, /, **attributes: Any) -> None:
        for name, value in attributes.items():
            setattr(self, name, value)


class Data(Thing):
    """A data class. `defaults` has every field."""

    defaults: Any

    def __init__(self, /, *values: Any, **named: Any) -> None:
        super().__init__(**{**self.defaults, **dict(zip(self.defaults, values, strict=False)), **named})


def replace(data: Data, /, **changes: Any) -> Data:
    return type(data)(**{**vars(data), **changes})


def asdict(value: Any) -> Any:
    if isinstance(value, Data):
        return {name: asdict(getattr(value, name)) for name in value.defaults}
    return [asdict(each) for each in value] if isinstance(value, (tuple, list)) else value


def named_tuple(name: str, defaults: Any) -> Any:
    def new(kind: Any, *values: Any, **named: Any) -> Any:
        return tuple.__new__(kind, {**defaults, **dict(zip(defaults, values, strict=False)), **named}.values())

    fields = {field: property(lambda row, place=place: row[place]) for place, field in enumerate(defaults)}  # type: ignore[misc]
    return type(name, (tuple,), {"__new__": new, **fields})


class Table:
    """A constant array."""

    def __init__(self, items: Any) -> None:
        self.items = items

    def __len__(self) -> int:
        return len(self.items)

    def __getitem__(self, index: Any) -> Any:
        found = self.items
        for each in index if isinstance(index, tuple) else (index,):
            found = found[each]
        return found


class Name(int):
    name: str
    label: str
    about: Any
    value: int


class Names:
    def __init__(self, described: Any) -> None:
        self._members = [Name(number) for number in range(len(described))]
        for number, (name, label, about) in enumerate(described):
            member = self._members[number]
            member.name, member.label, member.about, member.value = name, label, about, number
            setattr(self, name, member)

    def __iter__(self) -> Iterator[Name]:
        return iter(self._members)

    def __len__(self) -> int:
        return len(self._members)

    def __getitem__(self, name: str) -> Any:
        return getattr(self, name)

    def at(self, number: int) -> Name:
        return self._members[number]

    __call__ = at

    def labels(self) -> tuple[str, ...]:
        return tuple(member.label for member in self._members)


class Stored:
    """A record. Its memory is a list of 16-bit numbers, in which places and sizes are counted."""

    _size: int

    def __init__(self, shorts: Any, start: int) -> None:
        self._shorts, self._start = shorts, start


class Items:
    def __init__(self, shorts: Any, start: int, kind: Any, size: int, length: int) -> None:
        self._shorts, self._kind, self._places = shorts, kind, range(start, start + size * length, size)

    def __len__(self) -> int:
        return len(self._places)

    def __iter__(self) -> Iterator[Any]:
        return (read(self._shorts, place, self._kind) for place in self._places)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [read(self._shorts, place, self._kind) for place in self._places[index]]
        return read(self._shorts, self._places[int(index)], self._kind)

    def __setitem__(self, index: int, value: Any) -> None:
        write(self._shorts, self._places[int(index)], self._kind, value)


def record_class(name: str, bases: Any, size: int, fields: Any, derived: Any) -> Any:
    made: Any = type(name, bases or (Stored,), {"_size": size, **{each[0]: _field(*each[1:]) for each in fields}})
    for each, function in derived.items():
        setattr(made, each, property(function))
    made._declared = made
    return made


def _field(offset: int, kind: Any, size: int, length: int | None) -> property:
    def get(record: Stored) -> Any:
        start = record._start + offset
        return Items(record._shorts, start, kind, size, length) if length else read(record._shorts, start, kind)

    return property(get, lambda record, value: write(record._shorts, record._start + offset, kind, value))


def read(shorts: Any, place: int, kind: Any) -> Any:
    if kind is SHORT:
        return shorts[place]
    if kind is LONG:
        return (shorts[place + 3] << 48) + sum((shorts[place + part] & 0xFFFF) << 16 * part for part in range(3))
    if kind is FLOAT:
        high = shorts[place + 1]
        power, fraction = high >> 7 & 0xFF, (high & 0x7F) << 16 | shorts[place] & 0xFFFF
        return (-1 if high < 0 else 1) * (fraction + (1 << 23 if power else 0)) * 2.0 ** (max(power, 1) - 150)
    return kind(shorts, place)


def write(shorts: Any, place: int, kind: Any, value: Any) -> None:
    if kind is FLOAT:
        raise TypeError("a site cannot store a float in a record while it draws")
    if kind is SHORT or kind is LONG:
        for part in range(1 if kind is SHORT else 4):
            shorts[place + part] = ((int(value) >> 16 * part) + 0x8000 & 0xFFFF) - 0x8000
    else:
        for part in range(kind._size):
            shorts[place + part] = value._shorts[value._start + part]


def storage(record: Any) -> Callable[[], Any]:
    return lambda: record([0] * record._size, 0)


def remembering(function: Callable[..., Any]) -> Callable[..., Any]:
    known: dict[Any, Any] = {}

    def remembered(*arguments: Any) -> Any:
        if arguments not in known:
            known[arguments] = function(*arguments)
        return known[arguments]

    return remembered


def last(*values: Any) -> Any:
    return values[-1]


class NoContext:
    def __init__(self, *_: Any) -> None:
        pass

    def __enter__(self) -> None:
        pass

    def __exit__(self, *_: Any) -> None:
        pass

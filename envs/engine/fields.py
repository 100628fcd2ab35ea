"""How a game declares its records: annotated classes whose fields carry a meaning and a range."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import EnumMeta, IntEnum
from functools import cached_property
from typing import Any, Generic, Self, TypeVar

MAX_UNITS = 32
BATTLE_UNITS = 64  # for a game that asks for more. The engine has room for these
NOBODY = -1
NOTHING = -1
SHORT_LOW, SHORT_HIGH = -(2**15), 2**15 - 1
LONG_HIGH = 2**63 - 1

Item = TypeVar("Item")


class Record:
    """A block of memory with named fields. Subclasses only declare them: `layout.py` gives them storage."""


class Array(Generic[Item]):
    """A record's field that holds a fixed number of items."""

    def __getitem__(self, index: int) -> Item:
        raise NotImplementedError

    def __setitem__(self, index: int, item: Item) -> None:
        raise NotImplementedError


class NamesMeta(EnumMeta):
    """Lets compiled code tell our enumerations from others, and read their members as plain integers."""


class Names(IntEnum, metaclass=NamesMeta):
    """Members count from 0. What a member is set to becomes its `about`, most often a sentence."""

    about: Any

    def __new__(cls, about: Any) -> Self:
        number = len(cls.__members__)
        member = int.__new__(cls, number)
        member._value_ = number
        member.about = about
        return member

    @cached_property
    def label(self) -> str:
        """The name that users read and type."""
        return self.name.lower().replace("_", "-")

    @classmethod
    def at(cls, number: int) -> Self:
        return cls[cls._member_names_[number]]

    @classmethod
    def labels(cls) -> tuple[str, ...]:
        return tuple(member.label for member in cls)


@dataclass(frozen=True)
class Field:
    meaning: str = ""
    low: int = SHORT_LOW
    high: int = SHORT_HIGH
    default: int = 0
    names: type[Names] | None = None
    many: bool = False  # it holds a bit for each of `names`
    refers_to: str | None = None  # "unit", or one of the scenario's lists of things
    length: int | None = None
    keyed_by: str | None = None  # the array has an item for each unit, or for each of these things
    counted_by: str | None = None  # the sibling field that says how many items are in use
    stored: bool = True  # False for what a saved fight leaves out, because it follows from the rest
    ours: bool = False  # no author gave this default
    added: bool = False  # it came after its game's first release
    derive: Callable[[Any], Any] | None = None  # it takes no memory, and is worked out from its record
    counts_down: str | None = None  # at the "start" or the "end" of its unit's turns
    refill: int | str | None = None  # what it is set to as its unit's turn starts: a number, or a sibling field


def number(meaning: str, low: int, high: int, *, default: int | None = None, ours: bool = False) -> Any:
    """A field that holds a whole number. `ours` marks a default that the game's author did not give."""
    return Field(meaning, low, high, max(low, 0) if default is None else default, ours=ours)


def long(meaning: str = "") -> Any:
    """64 bits, most often one for each entry of a table."""
    return Field(meaning, -LONG_HIGH - 1, LONG_HIGH)


def flag(meaning: str, *, default: bool = False, ours: bool = False) -> Any:
    """A field that is true or false."""
    return Field(meaning, 0, 1, int(default), ours=ours)


def one_of(names: type[Names], meaning: str, *, default: int = 0, ours: bool = False) -> Any:
    """A field that holds one member of those names."""
    return Field(meaning, 0, len(names) - 1, int(default), names, ours=ours)


def some_of(names: type[Names], meaning: str) -> Any:
    """A bit for each member. There can be up to 62."""
    return Field(meaning, 0, (1 << len(names)) - 1, 0, names, many=True)


def unit_ref(meaning: str) -> Any:
    """A unit's number, or NOBODY."""
    return Field(meaning, NOBODY, BATTLE_UNITS - 1, NOBODY, refers_to="unit")


def thing_ref(things: str, meaning: str) -> Any:
    """A place in the scenario's list called `things`, or NOTHING."""
    return Field(meaning, NOTHING, default=NOTHING, refers_to=things)


def derived(meaning: str, function: Callable[[Any], Any]) -> Any:
    """A field that rules read like any other, and that `function` works out from the rest of its record."""
    return Field(meaning, derive=function)


def duration(meaning: str, most: int = 99, *, at_start: bool = False) -> Any:
    """A unit's condition, as the turns that it has left. It loses one as each of the unit's turns ends, or starts."""
    return Field(meaning, 0, most, counts_down="start" if at_start else "end")


def allowance(meaning: str, most: int | None = None, *, refill: str = "") -> Any:
    """What a unit may spend between the starts of its turns: `most`, or as much as its field `refill` says."""
    most = (99 if refill else 1) if most is None else most
    return Field(meaning, 0, most, refill=refill or most)


def about(meaning: str) -> Any:
    """A field that needs only a description: a nested record, a fact or a feature."""
    return Field(meaning)


def array(length: int, item: Field | None = None, *, counted_by: str | None = None, keyed_by: str | None = None) -> Any:
    """A field of `length` items. `counted_by` names the field that says how many of them are in use."""
    return replace(item or Field(), length=length, counted_by=counted_by, keyed_by=keyed_by)


def per_unit(item: Field | None = None, *, most: int = MAX_UNITS) -> Any:
    """A field with an item for each unit."""
    return array(most, item, keyed_by="unit")


def added(field: Field) -> Any:
    """A field that came after its game was released, and must not disturb what users have.

    A saved fight leaves it out while it has its default. If it is a house rule, only a user ever changes it.
    """
    return replace(field, added=True)


def unstored(field: Field | None = None) -> Any:
    return replace(field or Field(), stored=False)

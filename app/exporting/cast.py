"""Prepares units ahead, one at a time, since an exported game cannot run the Python that reads a unit's keys."""

import ctypes
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from quintain.envs.engine.core import SIDES
from quintain.envs.engine.entry import POSITION_START
from quintain.envs.engine.fields import NOBODY, Record
from quintain.envs.engine.jit.layout import Member, blank, members, offset_of, size_of
from quintain.envs.files.errors import InputError
from quintain.envs.scenarios.scenario import Scenario
from quintain.envs.spec.game import Game
from quintain.envs.spec.scenario_form import unit_form_of

Keys = Mapping[str, Any]
Pieces = NDArray[np.int16]  # a row for a unit, and one for each of its companions
IDENTITY = ("side", "id", "name", "at")
WORKED_OUT = ("sides", "companion_of")  # of the setup's arrays, those that the runtime fills in


class Link(NamedTuple):
    """A place in a piece that refers to a list or, if it has a length, is an array keyed by one."""

    at: int
    list: str
    length: int


@dataclass(frozen=True)
class Entry:
    keys: Keys
    saved_keys: Keys  # as a saved fight spells them
    pieces: Mapping[int, Pieces]  # by side
    name: str  # that the game gives it if it has none
    companions: Sequence[str]
    scenario: Scenario  # that it was prepared in
    numbers: Sequence[Mapping[str, Any]]


class Caster:
    """A piece is one unit's record, and then its item of each array that the setup has for units."""

    def __init__(self, game: Game, shared: Keys, foes: Sequence[Keys]) -> None:
        """`shared` has a scenario's keys besides its units. `foes` has a unit that can be on each side."""
        self._game, self._shared, self._foes = game, shared, foes
        self._unit, setup = members(game.rules.state)[-1].item, game.rules.setup
        self.arrays = [each for each in members(setup) if each.field.keyed_by == "unit" and each.name not in WORKED_OUT]
        self.links, start, self._starts = list(_links(self._unit, 0)), size_of(self._unit), {}
        for each in self.arrays:
            self.links += _links_of_item(each, start)
            self._starts[each.name], start = start, start + ctypes.sizeof(each.item_storage)

    def entry(self, keys: Keys, numbers: Sequence[str]) -> Entry | None:
        """None if such a unit cannot stand alone."""
        if not (places := self._places(keys)):
            return None
        pieces = {side: self._pieces(*place) for side, place in places.items()}
        scenario, index = next(iter(places.values()))
        unit = scenario.form.units[index]
        saved = {
            key: each for key, each in unit.model_dump(mode="json", exclude_unset=True).items() if key not in IDENTITY
        }
        found = [number for key in numbers if (number := self._number(keys, key, min(places), scenario, index))]
        return Entry(keys, saved, pieces, unit.name.removesuffix(" 1"), self._game.companions(unit), scenario, found)

    def blank_entry(self, scenario: Scenario) -> Entry:
        """A unit with only its defaults."""
        pieces = self._pieces(scenario, 0)
        pieces[0, : size_of(self._unit) // 2] = np.frombuffer(blank(self._unit), np.int16)
        return Entry({}, {}, {0: pieces, 1: pieces}, "", (), scenario, ())

    def facing(self, red: Keys, blue: Keys) -> Scenario:
        units = [{**keys, "side": side} for keys, side in zip((red, blue), SIDES, strict=True)]
        return Scenario(self._game, "saved", {**self._shared, "units": units}, "the export", {})

    def _places(self, keys: Keys) -> dict[int, tuple[Scenario, int]]:
        """Against itself if it can be, so that the scenario's lists hold nobody else's things."""
        with suppress(InputError):
            mirror = self.facing(keys, keys)
            return {0: (mirror, 0), 1: (mirror, 1)}
        places = {}
        for side, pair in enumerate([(keys, self._foes[1]), (self._foes[0], keys)]):
            with suppress(InputError):
                places[side] = self.facing(*pair), side
        return places

    def _pieces(self, scenario: Scenario, player: int) -> Pieces:
        """Its references to units count from itself, through its companions."""
        own = [index for index, member in enumerate(scenario.members) if member.player == player]
        opening, first = bytes(scenario.setup.opening), offset_of(self._game.rules.state, "units") - POSITION_START

        def piece(index: int) -> bytes:
            items = (_item(bytes(getattr(scenario.setup, each.name)), 0, each, index) for each in self.arrays)
            return b"".join([_item(opening, first, members(self._game.rules.state)[-1], index), *items])

        pieces = np.array([np.frombuffer(piece(index), np.int16) for index in own])
        for link in (each for each in self.links if each.list == "unit" and not each.length):
            pieces[:, link.at // 2] = [own.index(each) if each in own else NOBODY for each in pieces[:, link.at // 2]]
        return pieces

    def _number(self, keys: Keys, key: str, side: int, usual: Scenario, index: int) -> dict[str, Any] | None:
        """Where that key's value goes. None unless, for this unit, it is copied and changes nothing else."""
        low, high = _range_of(self._game, key)
        value, before = high, self._pieces(usual, index)
        if (changed := self._changed_by({**keys, key: value}, side, before)) == {}:  # it has that value already
            changed = self._changed_by({**keys, key: (value := high - 1)}, side, before)
        if not changed or set(changed.values()) != {value}:
            return None
        is_needed = key in keys and side not in self._places({name: each for name, each in keys.items() if name != key})
        return {"key": key, "low": low, "high": high, "places": list(changed), "needed": is_needed}

    def _changed_by(self, keys: Keys, side: int, before: Pieces) -> dict[int, int] | None:
        """The numbers that differ, by their offsets. None if those keys are refused."""
        if side not in (places := self._places(keys)):
            return None
        after, vigour = self._pieces(*places[side]), self._starts["full_vigour"] // 2
        after[:, vigour : vigour + 2] = before[:, vigour : vigour + 2]  # a float, which is worked out again
        return {2 * place: int(after.flat[place]) for place in np.flatnonzero(before != after).tolist()}


def _item(memory: bytes, start: int, array: Member, index: int) -> bytes:
    size = ctypes.sizeof(array.item_storage)
    return memory[start + index * size :][:size]


@cache
def _range_of(game: Game, key: str) -> tuple[int, int]:
    schema = unit_form_of(game.form).model_json_schema()["properties"].get(key, {})
    if not (ranges := [each for each in schema.get("anyOf", [schema]) if {"minimum", "maximum"} <= each.keys()]):
        raise InputError(f"the reader's numbers name {key}, which is no key of a unit that has a range")
    return ranges[0]["minimum"], ranges[0]["maximum"]


def _links(record: type[Record], start: int) -> Iterator[Link]:
    for member in members(record):
        field, first = member.field, start + offset_of(record, member.name)
        if field.keyed_by and field.keyed_by != "unit" and not member.is_record:
            yield Link(first, field.keyed_by, field.length or 0)
        for index in range(field.length or 1):
            yield from _links_of_item(member, first + index * ctypes.sizeof(member.item_storage))


def _links_of_item(member: Member, start: int) -> Iterator[Link]:
    if member.is_record:
        yield from _links(member.item, start)
    elif member.field.refers_to:
        yield Link(start, member.field.refers_to, 0)

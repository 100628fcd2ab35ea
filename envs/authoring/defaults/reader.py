"""Reads a scenario whose keys are the fields of the game's records."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from quintain.envs.authoring.declarations import require
from quintain.envs.authoring.defaults.rules import Fault
from quintain.envs.authoring.defaults.scenario_keys import entry_form, scenario_form, setup_keys, tables_of, unit_keys
from quintain.envs.authoring.kit.records import BaseSetup, BaseUnit
from quintain.envs.authoring.kit.scalars import own_members
from quintain.envs.authoring.kit.turns import refill_allowances
from quintain.envs.authoring.kit.units import Mortal
from quintain.envs.authoring.parts import Content
from quintain.envs.engine.core import MAX_VERBS
from quintain.envs.engine.entry import SOUND
from quintain.envs.engine.fields import NOTHING, Names
from quintain.envs.engine.jit.compiling import rule
from quintain.envs.engine.jit.layout import Member, members
from quintain.envs.files.errors import InputError
from quintain.envs.files.forms import Form, amended
from quintain.envs.files.names import nearest, pick, plain_name, whole_number
from quintain.envs.files.problems import Problems
from quintain.envs.scenarios.entries import names_on
from quintain.envs.spec.game import Draft, Fielding, Prepared
from quintain.envs.spec.record_data import Lists, dump_record, read_item
from quintain.envs.spec.validation import fill_form


class DefaultReader:
    def __init__(
        self,
        unit: type[BaseUnit],
        setup: type[BaseSetup],
        verbs: type[Names],
        fixed: Lists,
        content: Content,
        builds: Mapping[str, Any],
        most_units: int,
    ) -> None:
        self._verbs = verbs
        self._unit, self._setup, self._fixed, self._content, self._builds = unit, setup, fixed, content, builds
        self.form = scenario_form(unit, setup, fixed, content.tables, most_units)
        self._stock: dict[str, dict[str, Any]] = {}
        tables = {table.name: table for table in tables_of(setup)}
        for name, entries in content.tables.items():
            require(name in tables and entries, f"the table {name} needs an entry, and a counted array in the setup")
            form = entry_form(tables[name], fixed)
            self._stock[name] = {plain_name(key): _stock_entry(form, name, key, each) for key, each in entries.items()}

    def tables(self, form: Any) -> dict[str, dict[str, Any]]:
        return {name: amended(entries, getattr(form, name)) for name, entries in self._stock.items()}

    def options(self, form: Any) -> list[str]:
        """A table's first entry stands in for any other that is banned, so it cannot be banned itself."""
        return [name for entries in self.tables(form).values() for name in list(entries)[1:]]

    def fielding(self, *, by_name: bool) -> Fielding:
        arrange = _arrange_mortals if issubclass(self._unit, Mortal) else _arrange
        own = [each for each in setup_keys(self._setup) if each.name not in self._stock]
        return Fielding(arrange, tuple, (), unit_keys(self._unit) if by_name else (), own, list(self._stock))

    def prepare(self, draft: Draft) -> Prepared:
        stocked = self.tables(draft.form)
        things = {**self._fixed, **{table.name: self._names(draft, table, stocked) for table in tables_of(self._setup)}}
        lists = {**things, "unit": [member.id for member in draft.members]}
        with draft.problems.at(""):
            unstocked = [each for each in setup_keys(self._setup) if each.name not in stocked]
            _fill(unstocked, draft.setup, draft.form, lists)
        for table in (each for each in tables_of(self._setup) if each.name in stocked):
            setattr(draft.setup, str(table.field.counted_by), len(things[table.name]))
            for (name, entry), held in zip(stocked[table.name].items(), getattr(draft.setup, table.name), strict=False):
                with draft.problems.at(f"{table.name}, {name}"):
                    _fill(members(table.item), held, entry, lists)
        for index, form in enumerate(self._forms_of_units(draft)):
            with draft.problems.at(f"unit {draft.members[index].player + 1}"):
                _fill(unit_keys(self._unit), draft.opening.units[index], form, lists)
                self._complete(draft, index, lists)
        self._ban_entries(draft, lists)
        self._refuse_misspelt_entries(draft, stocked)
        return Prepared(things)

    def _refuse_misspelt_entries(self, draft: Draft, stocked: Mapping[str, Mapping[str, Form]]) -> None:
        """A new entry that is half written, carried by nobody and named much like ours was meant to change ours."""
        carried = {name for reading in draft.readings for name in names_on(reading)}
        for table, entries in stocked.items():
            for name in sorted(entries.keys() - self._stock[table].keys() - carried):
                partial_entry = entries[name].model_fields_set != type(entries[name]).model_fields.keys()
                if partial_entry and (meant := nearest(name, self._stock[table])):
                    advice = "For a new entry, give all its keys or give it to a unit"
                    draft.problems.add(f"{table}, {name}", f"nobody has this. Did you mean {meant!r}? {advice}")

    def _ban_entries(self, draft: Draft, lists: Lists) -> None:
        """No action can pick an entry that is banned to its side."""
        for verb in (each for each in self._verbs if each.about.things in self._stock and not each.about.passes):
            for side, banned in enumerate(draft.banned):
                bits = sum(1 << place for place, name in enumerate(lists[verb.about.things]) if name in banned)
                draft.setup.banned_things[side * MAX_VERBS + verb] = bits
                draft.setup.has_bans |= bits != 0

    def _names(self, draft: Draft, table: Member, stocked: Mapping[str, Mapping[str, Any]]) -> list[str]:
        if table.name in stocked:
            if len(stocked[table.name]) > (table.field.length or 0):
                draft.problems.add(table.name, f"with the game's own, at most {table.field.length} are allowed")
                draft.problems.raise_any()
            return list(stocked[table.name])
        entries = getattr(draft.form, table.name) or ()
        names = [each.name or f"{table.name.removesuffix('s')} {n}" for n, each in enumerate(entries, 1)]
        if len(set(names)) < len(entries):
            draft.problems.add(table.name, "two have the same name")
        return names

    def _forms_of_units(self, draft: Draft) -> Iterator[Any]:
        """The scenario's units, and then their companions, each of which is one of the game's builds."""
        yield from draft.form.units
        for owner in draft.form.units:
            for name in self._content.companions(owner) if self._content.companions else ():
                keys = self._builds[pick(name, self._builds, "build for a companion")]
                yield fill_form(type(owner), {**keys, "side": owner.side}, draft.problems)

    def _complete(self, draft: Draft, index: int, lists: Lists) -> None:
        unit = draft.opening.units[index]
        refill_allowances(unit)
        if issubclass(self._unit, Mortal):
            unit.max_hp = unit.max_hp or unit.hp
            if unit.hp > unit.max_hp:
                raise InputError(f"its hp are {unit.hp}, and its max_hp only {unit.max_hp}")
            most = next(each.field.high for each in members(self._unit) if each.name == "hp")
            whole_number(unit.max_hp, 0, most, "max_hp")
        for member in (each for each in own_members(self._unit) if each.field.refers_to in self._stock):
            names, held = lists[str(member.field.refers_to)], getattr(unit, member.name)
            given = held[:] if member.field.length else [held]
            kept = [0 if each == NOTHING or names[each] in draft.banned[unit.side] else each for each in given]
            if member.field.length:
                held[:] = kept
            else:
                setattr(unit, member.name, kept[0])
            if index < len(draft.readings):
                draft.readings[index][member.name] = dump_record(self._unit, unit, lists)[member.name]


@rule
def _arrange(opening: Any, setup: BaseSetup) -> int:
    for index in range(setup.unit_count):
        refill_allowances(opening.units[index])
    return SOUND


@rule
def _arrange_mortals(opening: Any, setup: BaseSetup) -> int:
    for index in range(setup.unit_count):
        unit = opening.units[index]
        unit.max_hp = unit.max_hp or unit.hp
        if unit.hp > unit.max_hp:
            return Fault.TOO_WELL
    return _arrange(opening, setup)


def _stock_entry(form: type[Form], table: str, name: str, keys: Mapping[str, Any]) -> Form:
    problems = Problems(f"the game's table {table}, entry {name}")
    entry = fill_form(form, dict(keys), problems)
    problems.raise_any()
    return entry


def _fill(fields: Iterable[Member], value: Any, form: Any, lists: Mapping[str, Sequence[str]]) -> None:
    for member in (each for each in fields if each.name in form.model_fields_set):
        given, field, held = getattr(form, member.name), member.field, getattr(value, member.name)
        if not field.length:
            _put(member, held, given, lists, partial(setattr, value, member.name))
            continue
        if field.counted_by:
            setattr(value, field.counted_by, len(given))
        keys = lists[field.keyed_by or "unit"]
        by_name = isinstance(given, dict)
        items = [(keys.index(pick(key, keys, "name")), given[key]) for key in given] if by_name else enumerate(given)
        for index, item in items:
            _put(member, held[index], item, lists, partial(held.__setitem__, index))


def _put(member: Member, held: Any, given: Any, lists: Lists, store: Callable[[int], None]) -> None:
    if member.is_space:
        held.x, held.y = given
    elif member.is_record:
        _fill(members(member.item), held, given, lists)
    else:
        store(read_item(member, given, lists))

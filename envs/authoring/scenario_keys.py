"""A scenario's keys follow from the records: each field of a unit, or of the setup, can be set by name."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, create_model

from quintain.envs.authoring.basics import BaseUnit
from quintain.envs.authoring.declarations import own_members, require
from quintain.envs.engine.core import Space
from quintain.envs.engine.fields import MAX_UNITS, Record
from quintain.envs.engine.jit.layout import Member, members
from quintain.envs.files.forms import Form, Name, between, name_list, named
from quintain.envs.files.names import pick
from quintain.envs.spec.game import Draft
from quintain.envs.spec.record_data import Lists, dump_item, read_item
from quintain.envs.spec.scenario_form import Coordinate, ScenarioForm, UnitForm


def tables_of(setup: type[Record]) -> list[Member]:
    """The setup's lists of records, whose entries a scenario names."""
    return [member for member in own_members(setup) if member.is_record and member.field.counted_by]


def scenario_form(unit: type[BaseUnit], setup: type[Record], lists: Lists) -> type[ScenarioForm]:
    unit_form = _form(UnitForm, [members(BaseUnit)[-1], *own_members(unit)], lists)
    units = (Sequence[unit_form], Field(max_length=MAX_UNITS))  # type: ignore[valid-type]
    given = [member for member in own_members(setup) if member.name != "house_rules"]
    form: type[ScenarioForm] = create_model("Scenario", __base__=_form(ScenarioForm, given, lists), units=units)
    return form


def _form(base: Any, given: Sequence[Member], lists: Lists) -> Any:
    counts = {member.field.counted_by for member in given}
    keys: dict[str, Any] = {}
    for member in (each for each in given if each.name not in counts):
        require(member.name not in base.model_fields, f"a field cannot be called {member.name}: scenarios use that key")
        simple = not (member.is_record or member.field.length or member.field.refers_to)
        default = dump_item(member, member.field.default, lists) if simple else None
        keys[member.name] = (_annotation(member, lists), Field(default, description=member.field.meaning))
    return create_model(base.__name__.removesuffix("Form"), __base__=base, **keys)


class EntryForm(Form):
    name: Name = ""


def _annotation(member: Member, lists: Lists) -> Any:
    field = member.field
    item: Any = bool if member.item is bool else Annotated[int, between(field.low, field.high)]
    if member.item is Space:
        item = tuple[Coordinate, Coordinate]
    elif member.is_record:
        item = _form(EntryForm if field.counted_by else Form, members(member.item), lists)
    elif field.names:
        item = Annotated[str, named(field.names.labels(), member.name.replace("_", " "))]
        item = Annotated[list[item], BeforeValidator(name_list)] if field.many else item
    elif field.refers_to:
        item = Name
    if field.keyed_by and not member.is_record:
        names: Any = {"propertyNames": {"enum": list(lists[field.keyed_by])}} if field.keyed_by in lists else {}
        key: Any = Annotated[str, named(lists[field.keyed_by], field.keyed_by)] if field.keyed_by in lists else Name
        return Annotated[dict[key, item], Field(json_schema_extra=names)]
    return Annotated[list[item], Field(max_length=field.length)] if field.length else item


def fill_records(draft: Draft, unit: type[Record], setup: type[Record], fixed: Lists) -> dict[str, Sequence[str]]:
    """Writes the form into the setup and the opening position. Returns every list's names."""
    lists = dict(fixed)
    for table in tables_of(setup):
        entries = getattr(draft.form, table.name) or ()
        lists[table.name] = [each.name or f"{table.name.removesuffix('s')} {n}" for n, each in enumerate(entries, 1)]
        if len(set(lists[table.name])) < len(entries):
            draft.problems.add(table.name, "two have the same name")
    with_units = {**lists, "unit": [member.id for member in draft.members]}
    with draft.problems.at(""):
        _fill([each for each in own_members(setup) if each.name != "house_rules"], draft.setup, draft.form, with_units)
    for index, given in enumerate(draft.form.units):
        with draft.problems.at(f"unit {index + 1}"):
            _fill([members(BaseUnit)[-1], *own_members(unit)], draft.opening.units[index], given, with_units)
    return lists


def _fill(fields: Iterable[Member], value: Any, form: Any, lists: Mapping[str, Sequence[str]]) -> None:
    for member in (each for each in fields if each.name in form.model_fields_set):
        given, field, held = getattr(form, member.name), member.field, getattr(value, member.name)
        if not field.length:
            _put(member, held, given, lists, partial(setattr, value, member.name))
            continue
        if field.counted_by:
            setattr(value, field.counted_by, len(given))
        keys = lists[field.keyed_by or "unit"]
        items = (
            [(keys.index(pick(k, keys, "name")), v) for k, v in given.items()]
            if isinstance(given, dict)
            else enumerate(given)
        )
        for index, item in items:
            _put(member, held[index], item, lists, partial(held.__setitem__, index))


def _put(member: Member, held: Any, given: Any, lists: Lists, store: Callable[[int], None]) -> None:
    if member.item is Space:
        held.x, held.y = given
    elif member.is_record:
        _fill(members(member.item), held, given, lists)
    else:
        store(read_item(member, given, lists))

"""A scenario's keys follow from the records: each field of a unit, or of the setup, can be set by name."""

from collections.abc import Collection, Sequence
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, create_model

from quintain.envs.authoring.declarations import require
from quintain.envs.authoring.kit.records import BaseUnit, BattleUnit
from quintain.envs.authoring.kit.scalars import own_members
from quintain.envs.engine.fields import Record
from quintain.envs.engine.jit.layout import Member, members
from quintain.envs.files.forms import Form, Name, between, name_list, named
from quintain.envs.spec.record_data import Lists, dump_item
from quintain.envs.spec.scenario_form import BattleForm, BattleUnitForm, ScenarioForm, UnitForm, is_shorthand


def tables_of(setup: type[Record]) -> list[Member]:
    """The setup's lists of records, whose entries a scenario names."""
    return [member for member in own_members(setup) if member.is_record and member.field.counted_by]


def scenario_form(unit: type[BaseUnit], setup: type[Record], lists: Lists, stocked: Collection[str], most: int) -> Any:
    """A `stocked` table is keyed by its entries' names, so that a scenario or a house rule can change one."""
    bases = (BattleForm, BattleUnitForm) if issubclass(unit, BattleUnit) else (ScenarioForm, UnitForm)
    units: Any = (Sequence[_form(bases[1], unit_keys(unit), lists)], Field(max_length=most))  # type: ignore[misc]
    form = _form(bases[0], [each for each in setup_keys(setup) if each.name not in stocked], lists)
    tables: dict[str, Any] = {
        each.name: (
            dict[Name, entry_form(each, lists)],  # type: ignore[misc]
            Field(default_factory=dict, max_length=each.field.length, description=each.field.meaning),
        )
        for each in tables_of(setup)
        if each.name in stocked
    }
    return create_model("Scenario", __base__=form, units=units, **tables)


def entry_form(table: Member, lists: Lists) -> Any:
    return _form(Form, members(table.item), lists, table.item.__name__)


def unit_keys(unit: type[BaseUnit]) -> list[Member]:
    hidden = [member for member in members(unit) if member.name == "hidden"]
    return [*hidden, *(member for member in own_members(unit) if not member.field.refill)]


def setup_keys(setup: type[Record]) -> list[Member]:
    counts = {member.field.counted_by for member in members(setup)}
    return [member for member in own_members(setup) if member.name not in ("house_rules", *counts)]


def _form(base: Any, given: Sequence[Member], lists: Lists, name: str = "") -> Any:
    counts = {member.field.counted_by for member in given}
    keys: dict[str, Any] = {}
    for member in (each for each in given if each.name not in counts):
        taken = member.name in base.model_fields and not (
            is_shorthand(base, member.name) or member.name in ("tactic", "map_image")
        )
        require(not taken, f"a field cannot be called {member.name}: scenarios use that key")
        simple = not (member.is_record or member.field.length or member.field.refers_to)
        default = dump_item(member, member.field.default, lists) if simple else None
        keys[member.name] = (_annotation(member, lists), Field(default, description=member.field.meaning))
    return create_model(name or base.__name__.removesuffix("Form"), __base__=base, **keys)


class EntryForm(Form):
    name: Name = ""


def _annotation(member: Member, lists: Lists) -> Any:
    field = member.field
    item: Any = bool if member.item is bool else Annotated[int, between(field.low, field.high)]
    if member.is_space:
        coordinate: Any = Annotated[int, between(0, members(member.item)[0].field.high)]
        item = tuple[coordinate, coordinate]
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

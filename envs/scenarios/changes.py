"""A scenario with some of its settings, keys or units changed, each named as a sweep or a claim names it."""

import re
from collections.abc import Collection, Mapping
from itertools import count
from typing import Any

from quintain.envs.engine.core import SIDES
from quintain.envs.engine.fields import BATTLE_UNITS
from quintain.envs.files.errors import InputError
from quintain.envs.files.forms import key_spelling, name_list
from quintain.envs.files.merging import nested, overlaid
from quintain.envs.files.names import pick, plain_name, whole_number
from quintain.envs.scenarios.scenario import Scenario
from quintain.envs.spec.house_rules import BAN_KEYS, setting_names

Units = list[dict[str, Any]]
FIXED_KEYS = ("format", "game", "rules", "house_rules", "claims")


def varied(scenario: Scenario, changes: Mapping[str, Any]) -> Scenario:
    """A name is a house rule, a key of the scenario, or a side or a unit's name with a key of its own."""
    settings = setting_names(scenario.game)
    keys = [key for key in scenario.game.form.model_fields if key not in FIXED_KEYS]
    data, rules, changed = scenario.to_dict(), {}, dict[str, Any]()
    for given, value in nested(changes).items():
        units = changed.get("units", data["units"])
        groups = [*SIDES, *(name for unit in units for name in [*_names_of(unit), *_kinds_of(unit)])]
        name = pick(given, dict.fromkeys([*settings, *keys, *groups]), "setting, key, side or unit's name")
        if name in BAN_KEYS:
            added = name_list(value)
            rules[name] = [*scenario.house_rules.get(name, ()), *(added if isinstance(added, list) else [added])]
        elif name in settings:
            rules[name] = value
        elif name in keys:
            changed[name] = overlaid(data.get(name), value)
        else:
            changed["units"] = _with_group_changed(units, name, value)
    return scenario.changed(rules, **changed)


def _names_of(unit: Mapping[str, Any]) -> list[str]:
    """A unit called "Goblin 2" answers to goblin too, as the copies that `count` makes should."""
    name = key_spelling(unit.get("name") or "")
    return [name, re.sub(r"_\d+$", "", name)] if name else []


def _kinds_of(unit: Mapping[str, Any]) -> list[str]:
    """Its id, and what its keys say that it is, such as an ogre or a wizard."""
    words = (value for key, value in unit.items() if isinstance(value, str) and key not in ("side", "name", "tactic"))
    return [key_spelling(word) for word in words if word]


def _group(units: Units, name: str) -> list[int]:
    named = [place for place, unit in enumerate(units) if name in (unit["side"], *_names_of(unit))]
    return named or [place for place, unit in enumerate(units) if name in _kinds_of(unit)]


def group_named(scenario: Scenario, name: str) -> list[int]:
    """The units of that side or name, or else of that kind."""
    return _group(scenario.to_dict()["units"], key_spelling(name))


def _with_group_changed(units: Units, name: str, change: object) -> Units:
    if not isinstance(change, Mapping):
        raise InputError(f"say which of its units' keys to change, as in {name}.count")
    group = _group(units, name)
    keys = {key: value for key, value in change.items() if key != "count"}
    units = [overlaid(unit, keys) if place in group else unit for place, unit in enumerate(units)]
    return resized(units, group, whole_number(change.get("count", len(group)), 0, BATTLE_UNITS, f"{name}.count"))


def recast(scenario: Scenario, absent: Collection[int] = (), newcomers: Units | None = None) -> Scenario:
    """With some units left out and others added. The rest keep their ids, and an order of turns is kept in step."""
    data, ids = scenario.to_dict(), [plain_name(each) for each in scenario.ids]
    listed = zip(data["units"], scenario.members, strict=False)
    units = [{**unit, "id": member.id} for unit, member in listed if member.player not in absent]
    for unit in newcomers or ():
        taken = {*ids, *(plain_name(each["id"]) for each in units)}
        free = (each for number in count() if plain_name(each := f"{unit['side']}_{number}") not in taken)
        units.append({**unit, "id": next(free)})
    gone, new = {ids[unit] for unit in absent}, [unit["id"] for unit in units if plain_name(unit["id"]) not in ids]
    orders = {
        key: [*(each for each in value if plain_name(each) not in gone), *new * (len(value) == len(data["units"]))]
        for key, value in _orders(scenario).items()
    }
    return scenario.changed(units=units, **orders)


def places_beside(scenario: Scenario, models: Units) -> list[Any]:
    """Where a copy of each of those units would stand, as `count` places copies. None if its model has no `at`."""
    data, placed = scenario.to_dict(), [model for model in models if model.get("at")]
    if not placed:
        return [None] * len(models)
    bare = [{key: value for key, value in unit.items() if key not in ("id", "name")} for unit in data["units"]]
    counted = [own | {"count": 1 + placed.count(unit)} for own, unit in zip(bare, data["units"], strict=True)]
    written = iter(scenario.changed(units=counted, **dict.fromkeys(_orders(scenario))).to_dict()["units"])
    beside = [[next(written).get("at") for _ in range(unit["count"])][1:] for unit in counted]
    return [beside[data["units"].index(model)].pop(0) if model.get("at") else None for model in models]


def _orders(scenario: Scenario) -> dict[str, list[str]]:
    """The scenario's keys that are lists of its units' ids."""
    ids = [plain_name(each) for each in scenario.ids]
    lists = {key: value for key, value in scenario.to_dict().items() if isinstance(value, list) and value}
    return {key: value for key, value in lists.items() if all(plain_name(str(each)) in ids for each in value)}


def resized(units: Units, group: list[int], size: int) -> Units:
    """With the last of the group left out, or with copies of its members, which find their own spaces."""
    models = [units[group[number % len(group)]] for number in range(size)]
    copies = [{key: value for key, value in unit.items() if key not in ("at", "id", "name")} for unit in models]
    return [unit for index, unit in enumerate(units) if index not in group[size:]] + copies[len(group) :]

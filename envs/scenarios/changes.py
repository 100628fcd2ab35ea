"""A scenario with some of its settings, keys or units changed, each named as a sweep or a claim names it."""

import re
from collections.abc import Mapping
from typing import Any

from quintain.envs.engine.core import SIDES
from quintain.envs.engine.fields import BATTLE_UNITS
from quintain.envs.files.errors import InputError
from quintain.envs.files.forms import key_spelling, name_list
from quintain.envs.files.merging import nested, overlaid
from quintain.envs.files.names import pick, whole_number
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
        groups = [*SIDES, *(name for unit in units for name in _names_of(unit))]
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


def _with_group_changed(units: Units, name: str, change: object) -> Units:
    if not isinstance(change, Mapping):
        raise InputError(f"say which of its units' keys to change, as in {name}.count")
    group = [place for place, unit in enumerate(units) if name in (unit["side"], *_names_of(unit))]
    keys = {key: value for key, value in change.items() if key != "count"}
    units = [overlaid(unit, keys) if place in group else unit for place, unit in enumerate(units)]
    return resized(units, group, whole_number(change.get("count", len(group)), 0, BATTLE_UNITS, f"{name}.count"))


def resized(units: Units, group: list[int], count: int) -> Units:
    """With the last of the group left out, or with copies of its members, which find their own spaces."""
    models = [units[group[number % len(group)]] for number in range(count)]
    copies = [{key: value for key, value in unit.items() if key not in ("at", "id", "name")} for unit in models]
    return [unit for index, unit in enumerate(units) if index not in group[count:]] + copies[len(group) :]

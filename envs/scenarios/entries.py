"""The entries in a scenario's tables, such as its gear and features: who carries which, and the values in them."""

from typing import Any

from quintain.envs.files.forms import Form
from quintain.envs.scenarios.scenario import Scenario


def names_on(reading: dict[str, Any]) -> list[str]:
    """All that a unit's sheet names."""
    listed = (value if isinstance(value, list) else [value] for value in reading.values())
    return [name for names in listed for name in names if isinstance(name, str)]


def carried(scenario: Scenario, sides: tuple[int, ...]) -> list[str]:
    """The features and gear that those sides have."""
    units = [each for each, member in zip(scenario.readings, scenario.members, strict=False) if member.side in sides]
    held = {name for unit in units for name in names_on(unit)}
    return [name for name in scenario.game.options(scenario.form) if name in held]


def entry_values(scenario: Scenario, *, in_use: bool = False) -> dict[str, Any]:
    """Each by its dotted name, as in gear.dagger.wounds. `in_use` keeps what units have, and is not left blank."""
    held = {name for unit in scenario.readings for name in names_on(unit)}
    values: dict[str, Any] = {}
    for table, entries in scenario.game.tables(scenario.form).items():
        for name, entry in entries.items():
            if name in held or not in_use:
                values |= {f"{table}.{name}.{key}": value for key, value in _flat(entry, in_use).items()}
    return values


def _flat(entry: Form, in_use: bool) -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, value in entry.model_dump(mode="json").items():
        if isinstance(value, dict):
            flat |= {f"{key}.{inner}": each for inner, each in value.items()}
        elif not in_use or key in entry.model_fields_set or (value and value != [0, 0]):
            flat[key] = value
    return flat

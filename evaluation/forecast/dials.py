"""A number in a scenario that can be turned: a setting, a key, or how many there are of a unit."""

import re
from collections.abc import Mapping
from contextlib import suppress
from itertools import cycle, islice
from typing import Any

from quintain.envs.files.errors import InputError
from quintain.envs.files.forms import key_spelling
from quintain.envs.files.names import pick, plain_minus, shown, whole_number
from quintain.envs.scenarios.changes import group_named, places_beside, recast, varied
from quintain.envs.scenarios.scenario import Scenario
from quintain.envs.spec.house_rules import settings_of

FURTHEST = 1000  # either way
STEPS = (1, 2, 5, 10)  # a clock may go up in twos, and a distance in fives
RANGE = re.compile(r"\s*([-+]?\d{1,4})\s*(?:\.\.+|…|to)\s*([-+]?\d{1,4})\s*")


class Dial:
    """Its name is as for a sweep, and may be followed by a range, as in ogre.hp=30..90."""

    def __init__(self, scenario: Scenario, text: object) -> None:
        if not isinstance(text, str):
            raise InputError(f'say which number to fit, as in "ogre.count", not {shown(text)}')
        name, has_range, span = text.partition("=")
        self.name, self.scenario, self._built = name.strip(), scenario, dict[int, Scenario | None]()
        self._path = [key_spelling(part) for part in self.name.split(".")]
        self._group = group_named(scenario, self._path[0])
        self._is_count = self._path[1:] == ["count"] and bool(self._group)
        self.low, self.high = -FURTHEST, FURTHEST
        if has_range:
            if not (found := RANGE.fullmatch(plain_minus(span))):
                raise InputError(f"a range is two whole numbers, as in {self.name}=1..8, not {shown(span)}")
            self.low, self.high = sorted(map(int, found.groups()))
        self.given = self._value_now()
        self.start = 1 if self.given is None else self.given
        self.start = self.start if self.low <= self.start <= self.high else self.low
        self._built[self.start] = self._turned(self.start)  # a wrong name or value is refused here
        near = (step for step in STEPS if self.at(self.start + step) or self.at(self.start - step))
        self.step = next(near, 1)

    def at(self, value: int) -> Scenario | None:
        """None if the range or the rules do not allow it."""
        if value not in self._built:
            self._built[value] = None
            with suppress(InputError):
                self._built[value] = self._turned(value) if self.low <= value <= self.high else None
        return self._built[value]

    def _turned(self, value: int) -> Scenario:
        if not self._is_count:
            return varied(self.scenario, {self.name: value})
        extra = whole_number(value, 0, self.scenario.game.most_units, self.name) - len(self._group)
        return recast(self.scenario, self._group[value:], self._copies(extra)) if extra else self.scenario

    def _copies(self, count: int) -> list[dict[str, Any]]:
        """Of the group's members in turn. Each stands as near as it can to its model, if that was given a place."""
        units = self.scenario.to_dict()["units"]
        models = [units[place] for place in islice(cycle(self._group), max(0, count))]
        copies, taken = [], {unit.get("name") for unit in units}
        for model, place in zip(models, places_beside(self.scenario, models), strict=True):
            copy = {key: value for key, value in model.items() if key not in ("id", "name", "at")}
            if species := re.sub(r" \d+$", "", model.get("name", "")):
                names = (f"{species} {number}" for number in range(2, len(taken) + 3))
                taken.add(copy.setdefault("name", next(name for name in names if name not in taken)))
            copies.append(copy | ({"at": place} if place else {}))
        return copies

    def _value_now(self) -> int | None:
        """None where the scenario leaves it to the game to work out."""
        scenario, (first, *rest) = self.scenario, self._path
        if self._is_count:
            return len(self._group)
        if self._group and not rest:
            raise InputError(f"say which of its numbers to fit, as in {self.name}.count")
        if first in (settings := settings_of(scenario.game)):
            member = settings[first]
            return self._whole(scenario.house_rules.get(first, member.field.default), member.item is int)
        if self._group:
            unit = scenario.form.units[self._group[0]]
            pick(rest[0] if rest[0] != "count" else "side", type(unit).model_fields, "key of a unit")
            value = _inside(scenario.readings[self._group[0]], rest)
            return self._whole(_inside(unit.model_dump(exclude_unset=True), rest) if value is None else value)
        tables = {key: dict(entries) for key, entries in scenario.game.tables(scenario.form).items()}
        value = _inside(tables, self._path)
        return self._whole(_inside(scenario.form, self._path) if value is None else value)

    def _whole(self, value: object, is_number: bool = True) -> int | None:
        if value is not None and not (is_number and type(value) is int):
            raise InputError(f"only a whole number can be fitted, and {self.name} is not one")
        return value if isinstance(value, int) else None


def _inside(value: Any, path: list[str]) -> Any:
    for key in path:
        table = value if isinstance(value, Mapping) else vars(value) if hasattr(value, "__dict__") else {}
        value = {key_spelling(name): each for name, each in table.items()}.get(key)
    return value

"""The changes that a game's settings and the numbers in its gear and features allow, and how large each is."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import log2
from typing import Any

from quintain.envs.engine.jit.layout import Member
from quintain.envs.scenarios.entries import entry_values
from quintain.envs.scenarios.scenario import Scenario
from quintain.envs.spec.house_rules import BAN_KEYS, settings_of, tunable_settings
from quintain.envs.spec.record_data import dump_item, read_item
from quintain.evaluation.audit import tuning


@dataclass(frozen=True, eq=False)
class Change:
    setting: str
    value: Any
    size: float


def changes_to(scenario: Scenario) -> Iterator[Change]:
    for setting in tunable_settings(scenario.game):
        about, now = setting.field, _number(scenario, setting)
        if about.many:
            values = {now ^ (1 << place): 1 for place in range(about.high.bit_length())}
        elif about.names or setting.item is bool:
            values = dict.fromkeys(range(about.low, about.high + 1), 1)
        else:
            shifts = (sign * step for step in tuning.SETTING_STEPS for sign in (-1, 1))
            near = (min(max(now + shift, about.low), about.high) for shift in shifts)
            values = {value: abs(value - now) for value in near}
        for value, steps in values.items():
            if value != now:
                yield Change(setting.name, dump_item(setting, value, {}), 1 + tuning.DOUBLING_SIZE * log2(steps))
    for name, now in entry_values(scenario, in_use=True).items():
        for step in (sign * step for step in tuning.ENTRY_STEPS for sign in (-1, 1)):
            if not name.endswith(".about") and (value := _shifted(now, step)) is not None:
                yield Change(name, value, 1 + tuning.DOUBLING_SIZE * log2(abs(step)))


def _shifted(value: Any, step: int) -> Any:
    """A number, both ends of a span, or the number at the end of a sum. None for anything else."""
    if isinstance(value, list) and value and all(isinstance(each, int) for each in value):
        return [each + step for each in value] if value[0] + step >= 0 else None
    if isinstance(value, str) and (found := re.fullmatch(r"(.*\w) *([+-]) *(\d+)", value)):
        number = int(found[2] + found[3]) + step
        return f"{found[1]} {'+' if number > 0 else '-'} {abs(number)}" if number else found[1]
    return value + step if type(value) is int and (value + step >= 0 or value < 0) else None


def ban_of(name: str) -> Change:
    return Change(BAN_KEYS[0], name, tuning.BAN_SIZE)


def applied(scenario: Scenario, changes: Sequence[Change]) -> Scenario:
    scenario = scenario.changed({each.setting: each.value for each in changes if each.setting not in BAN_KEYS})
    for change in changes:
        scenario = scenario.banning(change.value) if change.setting in BAN_KEYS else scenario
    return scenario


def differences(before: Scenario, after: Scenario) -> list[dict[str, Any]]:
    rows = [
        (each.name, each.field.meaning, *(dump_item(each, _number(one, each), {}) for one in (before, after)))
        for each in settings_of(before.game).values()
    ]
    for key in BAN_KEYS:
        rows.append((key, "What cannot be used.", before.house_rules.get(key, []), after.house_rules.get(key, [])))
    old, new = entry_values(before), entry_values(after)
    for name in old | new:
        if old.get(name) or new.get(name):
            rows.append((name, f"A key of {name.split('.')[1]}.", old.get(name), new.get(name)))
    return [dict(zip(("setting", "meaning", "before", "after"), row, strict=True)) for row in rows if row[2] != row[3]]


def _number(scenario: Scenario, setting: Member) -> int:
    return (
        read_item(setting, scenario.house_rules[setting.name], {})
        if setting.name in scenario.house_rules
        else setting.field.default
    )

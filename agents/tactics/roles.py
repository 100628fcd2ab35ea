"""The names by which a tactic can pick out some of a scenario's units. A set of units has a bit for each."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache

from pydantic import ValidationError

from quintain.envs.files.forms import keyed
from quintain.envs.files.names import plain_name
from quintain.envs.scenarios.scenario import Scenario
from quintain.envs.spec.scenario_form import unit_form_of


@lru_cache(maxsize=64)
def roles_of(scenario: Scenario) -> Mapping[str, int]:
    """The most telling names come first. A set of scenarios has none, since its units differ from fight to fight."""
    if len(scenario.variants) > 1:
        return {}
    ids = {_word(member.id): 1 << unit for unit, member in enumerate(scenario.members)}
    roles: dict[str, int] = {}
    for name, unit in _names(scenario):
        if (word := _word(name)) and word not in ids:
            roles[word] = roles.get(word, 0) | 1 << unit
    return roles | ids


def _word(name: str) -> str:
    """Without the marks that mean something else in a tactic."""
    return plain_name(re.sub(r"[#:,.]", " ", name))


def _names(scenario: Scenario) -> Iterator[tuple[str, int]]:
    for unit, member in enumerate(scenario.members):
        if member.name != member.id:
            yield re.sub(r" \d+$", "", member.name), unit  # copies are numbered
    form = unit_form_of(scenario.game.form)
    for name, keys in scenario.builds.items():
        with suppress(ValidationError):
            build = form.model_validate({"side": "red", **keyed(dict(keys))})
            for unit, given in enumerate(scenario.form.units):
                if all(getattr(given, key) == getattr(build, key) for key in build.model_fields_set - {"side"}):
                    yield name, unit
    for unit, reading in enumerate(scenario.readings):
        yield from ((value, unit) for value in reading.values() if isinstance(value, str))
    yield from ((member.name, unit) for unit, member in enumerate(scenario.members))


def names_for(scenario: Scenario, units: int) -> list[str]:
    """A few names that together pick out just those units."""
    names, named = [], 0
    for name, some in sorted(roles_of(scenario).items(), key=lambda role: -role[1].bit_count()):
        if not some & ~units and some & ~named:
            names.append(name)
            named |= some
    return names


def units_of(scenario: Scenario, side: int) -> int:
    return sum(1 << unit for unit, member in enumerate(scenario.members) if member.side == side)

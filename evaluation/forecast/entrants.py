"""What a ranking compares: builds, entries of the game's tables such as weapons, or any key of a unit."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from quintain.envs.engine.core import SIDES
from quintain.envs.files.errors import InputError
from quintain.envs.files.forms import key_spelling
from quintain.envs.files.merging import nested, overlaid
from quintain.envs.files.names import pick, plain_name, printable, unknown
from quintain.envs.scenarios.changes import group_named
from quintain.envs.scenarios.scenario import Scenario
from quintain.envs.spec.scenario_form import UnitForm, unit_form_of
from quintain.evaluation.forecast.watching import own_units

Keys = Mapping[str, Any]
MOST_ENTRANTS = 40
SEAT_KEYS = ("side", "id", "at", "hidden", "surprised")


@dataclass(frozen=True)
class Entrant:
    name: str
    keys: Keys
    is_whole: bool  # it is another unit, and not a change to the one that is there

    def in_place_of(self, unit: Keys, tiers: Sequence[Keys]) -> dict[str, Any]:
        """A whole unit takes the other's place and its level."""
        kept = [*SEAT_KEYS, *(tiers[0] if tiers else ())]
        return dict(overlaid({key: unit[key] for key in unit if key in kept or not self.is_whole}, self.keys))

    def seated(self, scenario: Scenario, *seats: int) -> Scenario:
        units, refusal = scenario.to_dict()["units"], None
        for tiers in (scenario.game.tiers, ()):  # a monster has no level
            try:
                changed = [self.in_place_of(unit, tiers) if at in seats else unit for at, unit in enumerate(units)]
                return scenario.changed(units=changed)
            except InputError as error:
                refusal = refusal or error
        raise InputError(f"{self.name} cannot fight in {scenario.name}: {refusal}")


def seat_in(scenario: Scenario, side: int, unit: str | None) -> int:
    """The party's unit of that name, or else its first."""
    party = own_units(scenario, side)
    named = [each for each in group_named(scenario, unit) if each in party] if unit else party
    if not named:
        names = [scenario.members[each].name for each in party]
        raise InputError(f"in {scenario.name}, {unknown(unit, names, f'unit of {SIDES[side]}')}")
    return named[0]


def entrants_named(scenario: Scenario, seat: int, names: Sequence[str]) -> list[Entrant]:
    """With no names, the game's builds. A table's name stands for all of its entries that the unit can take."""
    if not (names or len(scenario.builds) > 1):
        raise InputError(f"{scenario.game.title} declares no builds, so name what to compare, as in hp=10 hp=14")
    found = {each.name: each for name in names or scenario.builds for each in _entrants(scenario, seat, name)}
    if not 2 <= len(found) <= MOST_ENTRANTS:
        raise InputError(f"a ranking compares from 2 to {MOST_ENTRANTS} things, and not {len(found)}")
    return list(found.values())


def _entrants(scenario: Scenario, seat: int, name: str) -> Iterator[Entrant]:
    key, is_key, value = name.partition("=")
    if is_key:
        yield Entrant(printable(name), nested({key: value.strip()}), False)
        return
    tables = scenario.game.tables(scenario.form)
    entries = {entry: table for table in reversed(list(tables)) for entry in tables[table]}
    name = pick(name, dict.fromkeys([*scenario.builds, *tables, *entries]), "build, table or entry of one")
    if name in scenario.builds:
        yield Entrant(name, scenario.builds[name], True)
    elif name in tables:
        for entry in tables[name]:
            with suppress(InputError):
                yield _taking(scenario, seat, name, entry)
    else:
        yield _taking(scenario, seat, entries[name], name)


def _taking(scenario: Scenario, seat: int, table: str, entry: str) -> Entrant:
    """Finds the unit's key that takes an entry of the table: one that accepts this entry, and refuses nonsense."""
    fields = unit_form_of(scenario.game.form).model_fields
    keys = [key for key in fields if key not in UnitForm.model_fields]
    refusal = None
    for key in sorted(keys, key=lambda key: not key_spelling(table).startswith(key)):
        for is_whole in (False, True):
            for wrap in (lambda name: [name], lambda name: name):
                entrant = Entrant(entry, {key: wrap(entry)}, is_whole)
                try:
                    entrant.seated(scenario, seat)
                except InputError as error:
                    refusal = refusal or error
                    continue
                try:
                    Entrant(entry, {key: wrap(f"no {plain_name(entry)} at all")}, is_whole).seated(scenario, seat)
                except InputError:
                    return entrant
        if key_spelling(table).startswith(key):
            break
    raise refusal or InputError(f"no key of a unit takes {entry}")

"""Tells an item that is special from one that a unit needs only because it needs some weapon or armour."""

from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from quintain.envs.files.errors import InputError
from quintain.envs.scenarios.entries import names_on
from quintain.envs.scenarios.scenario import Scenario
from quintain.evaluation.audit.findings.options import Option
from quintain.evaluation.audit.lab.lab import Entrant, Lab
from quintain.evaluation.audit.search.carrying import carried_over


def is_ordinary(lab: Lab, option: Option, spares: Sequence[Entrant], rival: Entrant) -> bool:
    """The best kit with it does not dominate the best without it. A gain that either could have is no answer.

    An item that the rules force on its users, by forbidding them every other kit, is no choice and so is ordinary too.
    """
    side, fights = option.view[:1], lab.plan.effort.selection_fights
    sheets = _sheets_with(lab.scenario, option.name, side[0])
    kits = _kits(lab.scenario, option.name, next(iter(sheets.values()), {}))
    others = [kit for kit in kits if option.name not in names_on(kit)]
    if not (lacking := list(_refits(lab.scenario, sheets, others))):
        return bool(others)
    keeping = _refits(lab.scenario, sheets, [kit for kit in kits if kit not in others])
    seed = lab.fresh_seed()

    def score(player: Entrant, scenario: Scenario) -> float:
        own, other = (carried_over(each, lab.scenario, scenario) for each in (player, rival))
        return lab.on(scenario).bout(own, other, side, fights, seed).score

    best = max(score(spares[0], scenario) for scenario in [lab.scenario, *keeping])
    enough = best - lab.plan.thresholds.dominant_option
    return any(score(player, scenario) > enough for player in spares for scenario in lacking)


def _sheets_with(scenario: Scenario, name: str, side: int) -> dict[int, Mapping[str, Any]]:
    return {
        place: sheet
        for place, (sheet, member) in enumerate(zip(scenario.readings, scenario.members, strict=False))
        if member.side == side and name in names_on(sheet)
    }


def _refits(scenario: Scenario, places: Container[int], kits: Sequence[dict[str, Any]]) -> Iterator[Scenario]:
    """The units in those places all take one of the kits."""
    units = scenario.to_dict()["units"]
    for kit in kits:
        with suppress(InputError):  # the rules do not let them carry it
            yield scenario.changed(units=[unit | kit if place in places else unit for place, unit in enumerate(units)])


def _kits(scenario: Scenario, name: str, sheet: Mapping[str, Any]) -> list[dict[str, Any]]:
    """The game's loadouts, or where a unit has just one entry of a table, each entry."""
    keys = {key for key, value in sheet.items() if name in names_on({key: value})}
    kits = [dict(kit) for group in scenario.game.loadouts for kit in group if keys & kit.keys()]
    tables = [table for table in scenario.game.tables(scenario.form).values() if name in table]
    return kits or [{key: other} for key in sorted(keys) if sheet[key] == name for table in tables for other in table]

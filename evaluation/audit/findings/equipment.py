"""Tells an item that is special from one that a unit needs only because it needs some weapon or armour."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from quintain.envs.files.errors import InputError
from quintain.envs.scenarios.entries import names_on
from quintain.envs.scenarios.scenario import Scenario
from quintain.evaluation.audit.findings.options import Option
from quintain.evaluation.audit.lab.lab import Entrant, Lab
from quintain.evaluation.audit.search.carrying import carried_over


def is_replaceable(lab: Lab, option: Option, spares: Sequence[Entrant], rival: Entrant) -> bool:
    """The best kit with it does not dominate the best without it. A gain that either could have is no answer."""
    side, fights = option.view[:1], lab.plan.effort.selection_fights
    keeping, lacking = (list(_refits(lab.scenario, option.name, side[0], keeps)) for keeps in (True, False))
    if not lacking:
        return False
    seed = lab.fresh_seed()

    def score(player: Entrant, scenario: Scenario) -> float:
        own, other = (carried_over(each, lab.scenario, scenario) for each in (player, rival))
        return lab.on(scenario).bout(own, other, side, fights, seed).score

    best = max(score(spares[0], scenario) for scenario in [lab.scenario, *keeping])
    enough = best - lab.plan.thresholds.dominant_option
    return any(score(player, scenario) > enough for player in spares for scenario in lacking)


def _refits(scenario: Scenario, name: str, side: int, keeps: bool) -> Iterator[Scenario]:
    """The side's units that have the item all take one other kit, which `keeps` it or does not."""
    sheets = {
        place: sheet
        for place, (sheet, member) in enumerate(zip(scenario.readings, scenario.members, strict=False))
        if member.side == side and name in names_on(sheet)
    }
    units = scenario.to_dict()["units"]
    kits = _kits(scenario, name, next(iter(sheets.values()), {}))
    for kit in (each for each in kits if (name in names_on(each)) == keeps):
        with suppress(InputError):  # the rules do not let them carry it
            yield scenario.changed(units=[unit | kit if place in sheets else unit for place, unit in enumerate(units)])


def _kits(scenario: Scenario, name: str, sheet: Mapping[str, Any]) -> list[dict[str, Any]]:
    """The game's loadouts, or where a unit has just one entry of a table, each entry."""
    keys = {key for key, value in sheet.items() if name in names_on({key: value})}
    kits = [dict(kit) for group in scenario.game.loadouts for kit in group if keys & kit.keys()]
    tables = [table for table in scenario.game.tables(scenario.form).values() if name in table]
    return kits or [{key: other} for key in sorted(keys) if sheet[key] == name for table in tables for other in table]

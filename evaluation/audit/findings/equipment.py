"""Tells an item that is special from one that a unit needs only because it needs some weapon or armour."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from quintain.envs.files.errors import InputError
from quintain.envs.scenarios.entries import names_on
from quintain.envs.scenarios.scenario import Scenario
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.findings.options import Option
from quintain.evaluation.audit.lab.lab import Entrant, Lab
from quintain.evaluation.audit.search.carrying import carried_over


def is_replaceable(lab: Lab, option: Option, spares: Sequence[Entrant], rival: Entrant) -> bool:
    """With some other kit, one of those players loses little of what the first scores with this one."""
    if not (refits := list(_refits(lab.scenario, option.name, option.view[0]))):
        return False
    side, fights, seed = option.view[:1], lab.plan.effort.selection_fights, lab.fresh_seed()

    def score(player: Entrant, scenario: Scenario) -> float:
        own, other = (carried_over(each, lab.scenario, scenario) for each in (player, rival))
        return lab.on(scenario).bout(own, other, side, fights, seed).score

    enough = score(spares[0], lab.scenario) - tuning.WORTH_ADAPTING * lab.plan.thresholds.dominant_option
    return any(score(player, scenario) > enough for player in spares for scenario in refits)


def _refits(scenario: Scenario, name: str, side: int) -> Iterator[Scenario]:
    """The side's units that have the item all take one other kit."""
    sheets = {
        place: sheet
        for place, (sheet, member) in enumerate(zip(scenario.readings, scenario.members, strict=False))
        if member.side == side and name in names_on(sheet)
    }
    units = scenario.to_dict()["units"]
    for kit in _other_kits(scenario, name, next(iter(sheets.values()), {})):
        with suppress(InputError):  # the rules do not let them carry it
            yield scenario.changed(units=[unit | kit if place in sheets else unit for place, unit in enumerate(units)])


def _other_kits(scenario: Scenario, name: str, sheet: Mapping[str, Any]) -> list[dict[str, Any]]:
    """The game's loadouts, or where a unit has just one entry of a table, the other entries."""
    keys = {key for key, value in sheet.items() if name in names_on({key: value})}
    kits = [dict(kit) for group in scenario.game.loadouts for kit in group if keys & kit.keys()]
    tables = [table for table in scenario.game.tables(scenario.form).values() if name in table]
    kits = kits or [{key: other} for key in sorted(keys) if sheet[key] == name for table in tables for other in table]
    return [kit for kit in kits if name not in names_on(kit)]

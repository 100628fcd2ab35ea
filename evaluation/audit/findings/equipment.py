"""Tells an item that is special from one that a unit needs only because it needs some weapon or armour."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import product
from typing import Any, NamedTuple

from quintain.agents.arena.bouts import Bout, Sides, opposite
from quintain.envs.files.errors import InputError
from quintain.envs.scenarios.entries import names_on
from quintain.envs.scenarios.scenario import Scenario
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.attacks.replies import seek_tactics
from quintain.evaluation.audit.findings.options import Option
from quintain.evaluation.audit.lab.lab import Entrant, Lab
from quintain.evaluation.audit.search.carrying import carried_over
from quintain.evaluation.audit.search.evolution import to_win
from quintain.evaluation.audit.search.population import Population


class Kitted(NamedTuple):
    """A player and its rival, in a scenario where the player's side has some kit."""

    lab: Lab
    side: Sides
    player: Entrant
    rival: Entrant

    def bout(self, fights: int, seed: int | None = None) -> Bout:
        return self.lab.bout(self.player, self.rival, self.side, fights, seed)


def is_ordinary(population: Population, option: Option, spares: Sequence[Entrant], rival: Entrant) -> bool:
    """The best kit with it does not clearly dominate the best without it. A gain that either could have is no answer.

    An item that the rules force on its users, by forbidding them every other kit, is no choice and so is ordinary too.
    """
    lab, side = population.lab, option.view[:1]
    sheets = _sheets_with(lab.scenario, option.name, side[0])
    kits = _kits(lab.scenario, option.name, next(iter(sheets.values()), {}))
    others = [kit for kit in kits if option.name not in names_on(kit)]
    if not (lacking := list(_refits(lab.scenario, sheets, others))):
        return bool(others)
    keeping = [lab.scenario, *_refits(lab.scenario, sheets, [kit for kit in kits if kit not in others])]

    def choices(scenarios: Sequence[Scenario]) -> Iterator[Kitted]:
        for scenario, player in product(scenarios, spares):
            yield Kitted(
                lab.on(scenario), side, *(carried_over(each, lab.scenario, scenario) for each in (player, rival))
            )

    seed, bar = lab.fresh_seed(), lab.plan.thresholds.dominant_option
    (high, having), (low, doing_without) = (_best(choices(each), seed) for each in (keeping, lacking))
    if high - low < bar:
        return True
    fights, adapted = lab.plan.effort.rough_fights, _adapted(population, doing_without, seed)
    return not (lab.score_of(having.bout(fights)) - lab.score_of(adapted.bout(fights))).exceeds(bar)


def _best(choices: Iterable[Kitted], seed: int) -> tuple[float, Kitted]:
    scored = ((each.bout(each.lab.plan.effort.selection_fights, seed).score, each) for each in choices)
    return max(scored, key=lambda each: each[0])


def _adapted(population: Population, kitted: Kitted, seed: int) -> Kitted:
    """Every player so far was made for the item, so a tactic is sought for the other kit."""
    refitted = Population(kitted.lab, population, tuning.ADAPTING_BUDGET)
    view = next(each for each in kitted.lab.views if kitted.side[0] in each)
    seek_tactics(refitted, kitted.rival, view, 1)
    reply = refitted.table.hardest(opposite(view), kitted.rival, refitted.tactics(view), to_win)
    return _best([kitted, kitted._replace(player=reply)], seed)[1]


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

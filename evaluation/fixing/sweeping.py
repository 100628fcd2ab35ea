"""One or two settings over a range, with bots that adapt at each point."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import islice, product
from math import prod
from pathlib import Path
from typing import Any

import numpy as np

from quintain.agents.arena.bouts import RED
from quintain.agents.arena.players import PLAIN
from quintain.agents.tactics.text import write_tactic
from quintain.envs.files.errors import InputError
from quintain.envs.files.forms import key_spelling, name_list
from quintain.envs.files.names import plain_minus, printable, shown, unknown
from quintain.envs.scenarios.changes import varied
from quintain.envs.scenarios.scenario import Scenario
from quintain.envs.spec.headers import header
from quintain.envs.spec.house_rules import settings_of
from quintain.envs.spec.record_data import dump_item
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.attacks.contest import Contest
from quintain.evaluation.audit.lab.journal import Journal
from quintain.evaluation.audit.lab.lab import OnProgress, ignore_progress, open_lab
from quintain.evaluation.audit.lab.plan import Plan
from quintain.evaluation.audit.lab.resuming import journal_for, kept_until_done
from quintain.evaluation.audit.search.population import Population, discover
from quintain.evaluation.audit.stages.play_measures import measure_play
from quintain.evaluation.fixing.writing import SWEEP_FILES, write_sweep
from quintain.evaluation.pages.commands import source_of
from quintain.evaluation.report.entries import play_entry, side_name
from quintain.evaluation.stats.intervals import Tally, proportion

SWEEP_FORMAT = 1
MOST_AXES, MOST_POINTS = 2, 150
RANGE = re.compile(r"(-?\d{1,9}) *(?:\.\.+|…|-|:|to) *(-?\d{1,9})(?: *(?:by|step|:) *(\d{1,9}))?")


class Sweep:
    """Building one checks every point, so that a mistake shows before any work is done."""

    name, files = "sweep", SWEEP_FILES

    def __init__(self, plan: Plan, axes: Sequence[str] | Mapping[str, Iterable[Any]]) -> None:
        axes = [axes] if isinstance(axes, str) else axes
        if not 1 <= len(axes) <= MOST_AXES:
            raise InputError("name one or two things to sweep, as in rounds=10..30 or blue.count=1..8")
        read = [_listed_axis(plan.scenario, *each) for each in axes.items()] if isinstance(axes, Mapping) else None
        self.plan, self.axes = plan, dict(read or (read_axis(plan.scenario, each) for each in axes))
        if len(self.axes) < len(axes):
            raise InputError(f"{next(iter(self.axes))} is named twice")
        if (count := prod(map(len, self.axes.values()))) > MOST_POINTS:
            raise InputError(f"that makes {count:,} points, and the limit is {MOST_POINTS}. Try a step: 2..40 by 2")
        self.points = [dict(zip(self.axes, values, strict=True)) for values in product(*self.axes.values())]
        self.scenarios = [varied(plan.scenario, point) for point in self.points]

    def journal(self, folder: Path | None) -> Journal:
        return journal_for([self.plan], folder, self.name, self.points)

    def run(self, folder: Path | None, on_progress: OnProgress) -> dict[str, Any]:
        """Each point starts afresh from the same seed, so it does not depend on the others."""
        rows = []
        on_progress("Sweeping", 0)
        with kept_until_done(self.journal(folder)) as journal:
            for number, (point, scenario) in enumerate(zip(self.points, self.scenarios, strict=True), 1):
                lab = open_lab(replace(self.plan, scenario=scenario), ignore_progress, journal)
                rows.append(
                    {"at": point, **_measured(discover(lab, None, tuning.SWEEP_BUDGET, lab.plan.effort.rounds))}
                )
                on_progress("Sweeping", number / len(self.points))
            content = self._content(rows)
            if folder:
                write_sweep(content, folder)
        return content

    def _content(self, rows: list[dict[str, Any]]) -> dict[str, Any]:
        scenario, settings = self.plan.scenario, settings_of(self.plan.scenario.game)
        fairest = None if all(each.mirrored for each in self.scenarios) else _fairest(rows)
        fair = fairest and self.scenarios[self.points.index(fairest["adapted"]["at"])]
        return {
            **header(SWEEP_FORMAT, scenario.game),
            "scenario": scenario.name,
            "title": f"{scenario.game.title}: {scenario.name}",
            "seed": self.plan.seed,
            "effort": self.plan.effort.name,
            "setup": scenario.to_dict(),
            "axes": {name: list(values) for name, values in self.axes.items()},
            "points": rows,
            "fairest": fairest,
            "fairest_scenario": {"setup": fair.to_dict()} if fair else None,
            "meanings": {name: settings[name].field.meaning for name in self.axes if name in settings},
            "source": source_of(scenario),
            "credit": scenario.game.credit,
        }


def read_axis(scenario: Scenario, text: str) -> tuple[str, Sequence[Any]]:
    """NAME=1..8, NAME=2..20 by 2, NAME=a,b,c, or a setting's name alone for all of its values."""
    name, _, given = (part.strip() for part in text.partition("="))
    name, given = ".".join(map(key_spelling, name.split("."))), plain_minus(given).strip("[]'\" ")
    settings = settings_of(scenario.game)
    if found := RANGE.fullmatch(given):
        low, high = sorted((int(found[1]), int(found[2])))
        return name, range(low, high + 1, int(found[3] or 1) or 1)
    if isinstance(values := name_list(printable(given)), list) and values:
        return name, list(dict.fromkeys(int(each) if re.fullmatch(r"-?\d{1,9}", each) else each for each in values))
    if name not in settings:
        raise InputError(f"give the values to try, as in NAME=1..8. Without them, {unknown(name, settings, 'setting')}")
    about = settings[name].field
    return name, [dump_item(settings[name], each, {}) for each in range(about.low, about.high + 1)]


def _listed_axis(scenario: Scenario, name: str, values: Iterable[Any]) -> tuple[str, Sequence[Any]]:
    if isinstance(values, str) or not isinstance(values, Iterable):
        return read_axis(scenario, f"{name}={values}")
    listed = [each.item() if isinstance(each, np.generic) else each for each in islice(values, MOST_POINTS + 1)]
    if not 0 < len(listed) <= MOST_POINTS:
        raise InputError(f"give {shown(name)} from 1 to {MOST_POINTS} values")
    return read_axis(scenario, f"{name}=0")[0], listed


def _measured(population: Population) -> dict[str, Any]:
    lab, fights = population.lab, population.lab.plan.effort.secondary_fights
    (contest := Contest(population, lab.views[0])).play_out()
    plain = Tally.of(lab.bout(PLAIN, PLAIN, RED, fights).outcomes)
    figures = {"plain_score": plain.figure(), "plain_draws": proportion(plain.draws, plain.games, 1)}
    tactics = {side_name(view): write_tactic(lab.scenario, population.standings(view)[0]) for view in lab.views}
    return {**play_entry(figures | measure_play(contest, fights)), "best_tactics": tactics}


def _fairest(rows: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    """For adapted players and for plain ones. A fight that nobody wins is not a fair one."""

    def best(score: str, draws: str) -> dict[str, Any]:
        def flaw(row: Mapping[str, Any]) -> float:
            return float(max(abs(row[score]["value"] - 0.5), row[draws]["value"] / 2))

        row = min(rows, key=flaw)
        sure = (
            max(*(abs(end - 0.5) for end in row[score]["interval"]), row[draws]["interval"][1] / 2) <= tuning.FAIR_FIGHT
        )
        return {
            "at": row["at"],
            **row[score],
            "draws": row[draws]["value"],
            "fair": flaw(row) <= tuning.FAIR_FIGHT,
            "sure": sure,
        }

    return {"adapted": best("score", "draws"), "plain": best("plain_score", "plain_draws")}

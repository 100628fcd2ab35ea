"""One or two settings over a range, with bots that adapt at each point."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import product
from math import prod
from typing import Any

from quintain.agents.arena.bouts import RED
from quintain.agents.arena.players import PLAIN
from quintain.agents.tactics.text import write_tactic
from quintain.envs.files.errors import InputError
from quintain.envs.files.forms import key_spelling, name_list
from quintain.envs.files.names import plain_minus, printable, unknown
from quintain.envs.scenarios.changes import varied
from quintain.envs.scenarios.scenario import Scenario
from quintain.envs.spec.headers import header
from quintain.envs.spec.house_rules import settings_of
from quintain.envs.spec.record_data import dump_item
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.lab.lab import OnProgress, ignore_progress, open_lab
from quintain.evaluation.audit.lab.plan import Plan
from quintain.evaluation.audit.search.population import Population, discover
from quintain.evaluation.audit.stages.play_measures import measure_play
from quintain.evaluation.report.entries import play_entry, side_name
from quintain.evaluation.stats.intervals import Tally

SWEEP_FORMAT = 1
MOST_AXES, MOST_POINTS = 2, 150
RANGE = re.compile(r"(-?\d{1,9}) *(?:\.\.+|…|-|:|to) *(-?\d{1,9})(?: *(?:by|step|:) *(\d{1,9}))?")


class Sweep:
    """Building one checks every point, so that a mistake shows before any work is done."""

    def __init__(self, plan: Plan, axes: Sequence[str]) -> None:
        if not 1 <= len(axes) <= MOST_AXES:
            raise InputError("name one or two things to sweep, as in rounds=10..30 or blue.count=1..8")
        self.plan, self.axes = plan, dict(read_axis(plan.scenario, each) for each in axes)
        if len(self.axes) < len(axes):
            raise InputError(f"{next(iter(self.axes))} is named twice")
        if (count := prod(map(len, self.axes.values()))) > MOST_POINTS:
            raise InputError(f"that makes {count:,} points, and the limit is {MOST_POINTS}. Try a step: 2..40 by 2")
        self.points = [dict(zip(self.axes, values, strict=True)) for values in product(*self.axes.values())]
        self.scenarios = [varied(plan.scenario, point) for point in self.points]

    def run(self, on_progress: OnProgress) -> dict[str, Any]:
        rows, population = [], None
        on_progress("Sweeping", 0)
        for number, (point, scenario) in enumerate(zip(self.points, self.scenarios, strict=True), 1):
            lab = open_lab(replace(self.plan, scenario=scenario), ignore_progress)
            population = discover(lab, population, tuning.WARM_START_BUDGET, lab.plan.effort.rounds)
            rows.append({"at": point, **_measured(population)})
            on_progress("Sweeping", number / len(self.points))
        scenario = self.plan.scenario
        return {
            **header(SWEEP_FORMAT, scenario.game),
            "scenario": scenario.name,
            "title": f"{scenario.game.title}: {scenario.name}",
            "seed": self.plan.seed,
            "effort": self.plan.effort.name,
            "setup": scenario.to_dict(),
            "axes": {name: list(values) for name, values in self.axes.items()},
            "points": rows,
            "fairest": None if all(each.mirrored for each in self.scenarios) else _fairest(rows),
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


def _measured(population: Population) -> dict[str, Any]:
    lab, fights = population.lab, population.lab.plan.effort.secondary_fights
    plain = Tally.of(lab.bout(PLAIN, PLAIN, RED, fights).outcomes).figure()
    tactics = {side_name(view): write_tactic(lab.scenario, population.standings(view)[0]) for view in lab.views}
    return {**play_entry({"plain_score": plain, **measure_play(population, fights)}), "best_tactics": tactics}


def _fairest(rows: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    """For adapted players and for plain ones. A fight that nobody wins is not a fair one."""

    def best(key: str) -> dict[str, Any]:
        def flaw(row: Mapping[str, Any]) -> float:
            return float(max(abs(row[key]["value"] - 0.5), (key == "score") * row["draws"]["value"] / 2))

        row = min(rows, key=flaw)
        return {"at": row["at"], **row[key], "fair": flaw(row) <= tuning.FAIR_FIGHT}

    return {"adapted": best("score"), "plain": best("plain_score")}

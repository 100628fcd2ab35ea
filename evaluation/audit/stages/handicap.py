"""Evens a lopsided scenario, so that tactics can be told apart in it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from quintain.agents.arena.players import PLAIN
from quintain.envs.engine.core import SIDES
from quintain.envs.files.errors import InputError
from quintain.envs.scenarios.changes import resized
from quintain.envs.scenarios.scenario import Scenario
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.lab.lab import Lab
from quintain.evaluation.audit.search.population import Population


@dataclass(frozen=True)
class Handicap:
    scenario: Scenario
    words: str


def is_lopsided(population: Population) -> bool:
    """Some side wins with `plain`, whatever the other has found."""
    lab, bar = population.lab, 1 - population.lab.plan.thresholds.lopsided
    for view in () if lab.scenario.mirrored else lab.views:
        if population.table.against_each(view, PLAIN, population.rivals(view)).min() > bar:
            (bouts,) = lab.table([PLAIN], population.rivals(view), view, tuning.LOPSIDED_FIGHTS)
            if min(bout.score for bout in bouts) > bar:
                return True
    return False


def find_handicap(lab: Lab) -> Handicap | None:
    """The one change that brings `plain` against `plain` nearest to even."""
    best, least = None, tuning.EVEN_ENOUGH
    for size, words, data in _changes(lab.scenario):
        with suppress(InputError):
            changed = lab.on(lab.scenario.changed(**data))
            score = changed.bout(PLAIN, PLAIN, (0,), lab.plan.effort.selection_fights).score
            if (flaw := abs(score - 0.5) + tuning.HANDICAP_STEP_COST * size) < least:
                best, least = Handicap(changed.scenario, words), flaw
    return best


def _changes(scenario: Scenario) -> Iterator[tuple[int, str, dict[str, Any]]]:
    units: list[dict[str, Any]] = scenario.to_dict()["units"]
    steps = [sign * step for step in tuning.HANDICAP_STEPS for sign in (1, -1)]
    for side in SIDES:
        own = [index for index, unit in enumerate(units) if unit["side"] == side]
        for step in steps:
            if step > -len(own):
                count, size = len(own) + step, tuning.UNIT_STEPS * abs(step)
                yield size, f"{side} has {count} units, not {len(own)}", {"units": resized(units, own, count)}
        for key in _numbers(scenario.readings[own[0]]):
            for step in steps:
                shifted = {index: {key: (scenario.readings[index][key] or 0) + step} for index in own}
                changed = [unit | shifted.get(index, {}) for index, unit in enumerate(units)]
                yield abs(step), f"{side}'s units have {key} {step:+}", {"units": changed}
    for key in _numbers(values := scenario.form.model_dump(exclude={"format"})):
        for step in steps:
            yield abs(step), f"{key} is {values[key] + step}, not {values[key]}", {key: values[key] + step}


def _numbers(table: dict[str, Any]) -> list[str]:
    return [key for key, value in table.items() if type(value) is int]

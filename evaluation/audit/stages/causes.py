"""What a finding rests on: its players are frozen, and one thing at a time is taken away or read another way."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial

import numpy as np

from quintain.envs.files.errors import InputError
from quintain.envs.scenarios.entries import carried
from quintain.envs.scenarios.scenario import Scenario
from quintain.envs.spec.house_rules import tunable_settings
from quintain.envs.spec.record_data import dump_item
from quintain.envs.spec.tiles import OPEN
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.findings.finding import Finding, Reading
from quintain.evaluation.audit.findings.options import is_essential
from quintain.evaluation.audit.lab.lab import Lab


def trace(finding: Finding) -> None:
    """Fills in its `rests_on` and `readings`."""
    lab, probe = finding.lab, finding.probe
    if probe is None:
        return
    scenario, seed, fights = lab.scenario, lab.fresh_seed(), lab.plan.effort.selection_fights

    def glance(other: Lab) -> object:
        return other.bout(finding.player, finding.opponent, finding.sides, tuning.CHANGE_FIGHTS, seed).results

    @cache
    def bar(count: int) -> float:
        """An effect that only just clears its threshold must not be said to go for a trifle."""
        effect, margin = probe.effect(lab, count, seed), lab.plan.thresholds.margin
        return effect * tuning.SURVIVING_EFFECT if probe.bar is None else min(probe.bar, effect - margin)

    def holds(other: Lab) -> bool:
        """Where luck alone could have lost the effect, it takes more fights to say that it went."""
        shortfall, more = bar(fights) - probe.effect(other, fights, seed), lab.plan.effort.rough_fights
        return probe.effect(other, more, seed) >= bar(more) if 0 < shortfall < 1 / fights**0.5 else shortfall <= 0

    usual = glance(lab)

    def survives(change: Callable[[], Scenario]) -> bool | None:
        """None if the change cannot be made, or makes no difference."""
        with suppress(InputError):
            if not np.array_equal(glance(other := lab.on(change())), usual):  # type: ignore[arg-type]
                return holds(other)
        return None

    for name in carried(scenario, finding.sides):
        if name != finding.subject and survives(partial(scenario.banning, name)) is False:
            essential = is_essential(lab, lab.on(scenario.banning(name)), finding.sides)
            finding.rests_on += [] if essential and probe.bar is None else [name]
    for symbol in sorted(set("".join(scenario.rows)) - {OPEN}):
        if survives(partial(scenario.changed, map="\n".join(scenario.rows).replace(symbol, OPEN))) is False:
            finding.rests_on.append(scenario.game.tiles[symbol].name)
    finding.readings = []
    for reading in other_readings(scenario):
        if (held := survives(partial(scenario.changed, {reading.setting: reading.value}))) is not None:
            finding.readings.append(replace(reading, survives=held))


def other_readings(scenario: Scenario) -> Iterator[Reading]:
    """Every other choice for each switch, and the neighbours of each number that no author gave."""
    for setting in tunable_settings(scenario.game):
        about, now = setting.field, int(getattr(scenario.setup.house_rules, setting.name))
        switch = not about.many and (about.names is not None or setting.item is bool)
        for value in range(about.low, about.high + 1) if switch else (now - 1, now + 1) if about.ours else ():
            if value != now and about.low <= value <= about.high:
                yield Reading(setting.name, dump_item(setting, value, {}), about.meaning, about.ours, True)

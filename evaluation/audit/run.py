"""The audit's stages, in order."""

from collections.abc import Callable
from typing import Any

from quintain.agents.arena import Sides
from quintain.agents.players import PLAIN
from quintain.evaluation.audit.bans import Ban, key_action, measure_ban
from quintain.evaluation.audit.challenge import (
    Contestant,
    equilibrium,
    finalists,
    hopefuls,
    search_counters,
    train_counters,
    try_out,
)
from quintain.evaluation.audit.discover import Field
from quintain.evaluation.audit.distil import distil
from quintain.evaluation.audit.lab import Entrant, Lab
from quintain.evaluation.audit.plan import Plan, fit_to_fights
from quintain.evaluation.audit.verdicts import COUNTERABLE, DOMINANT, Judge
from quintain.evaluation.report.content import Evidence, report_content

INTERVALS_A_TRIAL, INTERVALS_A_BAN = 4, 4
STAGES = ("Training a reference", "Discovering tactics", "Looking for counters", "Confirming", "Banning and adapting")

OnProgress = Callable[[str, float], None]
"""Is told the stage, and the share of it that is done."""


def audit_scenario(plan: Plan, on_progress: OnProgress = lambda stage, done: None) -> dict[str, Any]:
    plan = fit_to_fights(plan)
    lab = Lab(plan, plan.scenario)
    views, effort = lab.views, plan.effort

    def begin(stage: int, parts: int) -> Callable[[], None]:
        done = iter(range(parts + 1))
        on_progress(STAGES[stage], next(done))
        return lambda: on_progress(STAGES[stage], next(done) / parts)

    field, reference = Field(lab), None
    if plan.trains:
        advance = begin(0, 1)
        reference = lab.train_reference()
        advance()

    advance = begin(1, (effort.rounds + 1) * len(views))
    if reference:
        for view in views:
            field.add(view, [reference, distil(lab, field.grammars[view], reference, view)])
    field.explore(effort.rounds, on_search=advance)
    standing: list[Contestant] = []
    for view in views:
        entrants: list[Entrant] = [PLAIN, *hopefuls(field, view), *filter(None, [reference])]
        standing += [(entrant, view) for entrant in entrants]
        advance()

    advance = begin(2, 4)
    challenged: list[Contestant] = []
    search_counters(field, [*standing, *finalists(field)], challenged)
    advance()
    # A finalist may only need mending, and a counter can be better than any of them, so they are chosen again.
    for tactic, view in finalists(field):
        field.mend(view, tactic)
    search_counters(field, finalists(field), challenged)
    advance()
    contestants = list(
        dict.fromkeys([*standing, *finalists(field), *((equilibrium(field, view), view) for view in views)])
    )
    search_counters(field, contestants, challenged)
    advance()
    if reference:
        train_counters(field, contestants, reference)
    advance()

    advance = begin(3, len(contestants))
    trials = []
    for entrant, view in contestants:
        trials.append(try_out(field, entrant, view))
        advance()
    comparisons = INTERVALS_A_TRIAL * len(trials) + INTERVALS_A_BAN * effort.bans
    judges = {
        view: Judge(plan.scenario, plan.thresholds, [trial for trial in trials if trial.sides == view], comparisons)
        for view in views
    }

    findings = [finding for judge in judges.values() for finding in judge.findings()]
    suspects = [finding for finding in findings if finding.kind == DOMINANT and finding.verdict != COUNTERABLE]
    keys = {(f.tactic, f.trial.sides): (key_action(field, f.tactic, f.trial.sides), f.trial.sides) for f in suspects}
    bans: dict[tuple[str, Sides], Ban] = {}
    if to_ban := list(dict.fromkeys(keys.values()))[: effort.bans]:
        advance = begin(4, len(to_ban))
        for key in to_ban:
            bans[key] = measure_ban(field, *key)
            advance()
    measured = {subject: bans[key] for subject, key in keys.items() if key in bans}
    return report_content(Evidence(lab, judges, findings, measured, reference))

"""Audits at a budget that suits a test."""

from dataclasses import replace

from quintain.envs.loading.scenarios import scenario_from_dict
from quintain.evaluation.audit.lab.effort import EFFORTS
from quintain.evaluation.audit.lab.plan import plan_audit
from quintain.evaluation.audit_job import run_audit

TINY = replace(
    EFFORTS["quick"],
    name="tiny",
    reference_steps=10_000,
    response_steps=4000,
    practice_steps=4000,
    drill_steps=5000,
    thinking_steps=300_000,
    attacks=3,
    solved_positions=0,
    survey=60,
    rounds=1,
    generations=2,
    brood=36,
    finalists=1,
    layers=1,
    traced=1,
    selection_fights=20,
    confirmation_fights=200,
)
SMALL = replace(
    TINY,
    drill_steps=50_000,
    thinking_steps=2_000_000,
    survey=400,
    rounds=2,
    generations=4,
    brood=90,
    layers=2,
    selection_fights=60,
    confirmation_fights=6000,
)
HOSTILE = '</script><img src=x onerror="alert(1)">'


def tiny_plan(scenario, effort=TINY, train=False, workers=2, **options):
    return replace(plan_audit(scenario, "quick", train, 0, workers, **options), effort=effort)


def tiny_audit(scenario, effort=TINY, folder=None, **options):
    return run_audit([tiny_plan(scenario, effort, **options)], folder)


def close_duel(rounds=12, **keys):
    """Two Kempe who start side by side."""
    units = [{"side": "red", "at": [1, 0]}, {"side": "blue", "at": [2, 0]}]
    return scenario_from_dict({"game": "trinakum", "rounds": rounds, "map": "....\n....", "units": units, **keys})


def confirmed(report, kind):
    told = [each for head in report["findings"] for each in [head, *head["also"]]]
    return [each for each in told if (each["kind"], each["verdict"]) == (kind, "confirmed")]

"""The report as plain data. Every figure in it comes from fights that no search has seen."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any

from quintain.agents.arena.bouts import Sides
from quintain.agents.arena.deciders import PythonPlayer
from quintain.agents.arena.players import PLAIN, Player
from quintain.agents.tactics.tactic import Tactic
from quintain.agents.tactics.text import tactic_in_words
from quintain.envs.spec.headers import header
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.detectors.bans import left_unweighed
from quintain.evaluation.audit.detectors.dead_option import Worth
from quintain.evaluation.audit.detectors.dominant_build import Matchups
from quintain.evaluation.audit.findings.kinds import COUNTERABLE, KINDS, USELESS, VERDICTS, verdict_of
from quintain.evaluation.audit.findings.layer import Layer
from quintain.evaluation.audit.findings.trials import strength
from quintain.evaluation.audit.lab.lab import Lab
from quintain.evaluation.audit.search.grammar import special_verbs
from quintain.evaluation.audit.stages.evidence import Evidence
from quintain.evaluation.audit.stages.play_measures import measure_play
from quintain.evaluation.pages.agent_section import agent_answers
from quintain.evaluation.pages.commands import source_of
from quintain.evaluation.pages.exploits import in_told_order
from quintain.evaluation.pages.figures import Figures
from quintain.evaluation.report.entries import claim_entry, play_entry, side_name, span, trial_entry, trial_figures
from quintain.evaluation.report.finding_entry import banned_since, finding_entry
from quintain.evaluation.report.habits import habits_of, matchup_table
from quintain.evaluation.report.replay import typical_replay

REPORT_FORMAT = 2  # format 1 has no blame, attacks, also or why, and tells each kind of finding on its own
SHARED_KEYS = ("format", "game", "game_version", "seed", "credit", "thresholds")


def report_content(evidence: Evidence) -> dict[str, Any]:
    lab, plan, first = evidence.lab, evidence.lab.plan, evidence.layers[0]
    scenario, advance = plan.scenario, lab.stage("Writing the report", 2)
    findings = [finding_entry(evidence, finding) for finding in evidence.findings]
    advance()
    report = {
        **header(REPORT_FORMAT, scenario.game),
        "scenario": scenario.name,
        "seed": plan.seed,
        "title": f"{scenario.game.title}: {scenario.name}",
        "credit": scenario.game.credit,
        "setup": scenario.to_dict(),
        "source": source_of(scenario),
        "untouched": scenario.game.untouched,
        "map": list(scenario.rows),
        "lopsided": evidence.lopsided,
        "handicap": evidence.handicap and evidence.handicap.words,
        "outplayed": evidence.layers[-1].is_outplayed,
        "findings": in_told_order(findings),
        "agent": [_users_agent(first, view) for view in first.lab.views if plan.agent],
        "layers": [_layer(evidence, layer) for layer in evidence.layers],
        "sides": [_standing(first, view) for view in first.lab.views],
        "options": [_option(each) for each in sorted(evidence.worths, key=lambda each: -each.cost.value)],
        "builds": [_builds(evidence.layers[-1].lab, each) for each in evidence.matchups],
        "play": play_entry(measure_play(evidence.play, lab.plan.effort.secondary_fights)),
        "claims": [claim_entry(answer) for answer in evidence.answers],
        "unweighed": _unweighed(evidence),
        "reference": _reference(first),
        "budget": _budget(lab),
        "thresholds": plan.thresholds.model_dump(),
        "notes": list(scenario.notes),
        "warnings": list(scenario.warnings),
    }
    advance()
    as_saved: dict[str, Any] = json.loads(json.dumps(report))
    return as_saved


def every_finding(report: Mapping[str, Any]) -> list[Mapping[str, Any]]:
    """With those that are told under another."""
    return [each for head in report["findings"] for each in [head, *head["also"]]]


def merged(reports: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    """One report for several scenarios. Each scenario's worst finding comes before any scenario's second."""
    ranked = [
        ((each["kind"] in USELESS, VERDICTS.index(each["verdict"]), place, KINDS.index(each["kind"])), each)
        for report in reports
        for place, each in enumerate(report["findings"])
    ]
    budgets = [report["budget"] for report in reports]
    counted = ("searches", "tactics", "fights", "training_steps", "tree_search_fights")
    return {
        **{key: reports[0][key] for key in SHARED_KEYS},
        "scenario": "all",
        "title": f"{reports[0]['title'].rpartition(': ')[0]}: every scenario",
        "findings": in_told_order([each for _, each in sorted(ranked, key=lambda entry: entry[0])]),
        "budget": {"effort": budgets[0]["effort"]} | {key: sum(each[key] for each in budgets) for key in counted},
        "scenarios": [{k: v for k, v in report.items() if k not in (*SHARED_KEYS, "findings")} for report in reports],
    }


def _budget(lab: Lab) -> dict[str, Any]:
    spent = {key: value for key, value in asdict(lab.ledger).items() if key not in ("seeds", "loopers")}
    effort = lab.plan.effort
    limits = {"confirmation_fights": effort.confirmation_fights, "comparisons": lab.comparisons}
    return {"effort": effort.name, **spent, **limits}


def _unweighed(evidence: Evidence) -> list[dict[str, str]]:
    told = {name for each in evidence.every_finding if each.verdict != COUNTERABLE for name in each.blame}
    return [{"name": each.name, "side": side_name(each.view)} for each in left_unweighed(evidence.layers[0], told)]


def _reference(layer: Layer) -> dict[str, Any]:
    if (policy := layer.population.reference) is None:
        text = "Nothing was trained: the reference is the best mixture of tactics and the game's own policies."
        return {"kind": "tactic-mixture", "text": text, "curve": []}
    text = "The reference is the best of a newly trained policy and the tactics. Counters were also trained."
    return {"kind": "trained-policy", "text": text, "curve": policy.provenance["curve"]}


def _layer(evidence: Evidence, layer: Layer) -> dict[str, Any]:
    trials = {side_name(view): judge.best_tactic for view, judge in layer.judges.items()}
    best = [{"side": side, **trial_entry(layer.lab, trial)} for side, trial in trials.items()]
    banned = banned_since(evidence.lab.scenario, layer.lab.scenario)
    return {"number": layer.number, "banned": banned, "best_tactics": best, "exploit": layer.exploit or None}


def _standing(layer: Layer, view: Sides) -> dict[str, Any]:
    lab, judge = layer.lab, layer.judges[view]
    tactic = judge.best_tactic.entrant
    assert isinstance(tactic, Tactic)
    watched = {"The best tactic": tactic or None, "The trained policy": layer.population.reference, "Plain": PLAIN}
    return {
        "side": side_name(view),
        "lopsided": judge.lopsided,
        "best_tactic": trial_entry(lab, judge.best_tactic)
        | {"replay": typical_replay(lab.scenario, tactic, PLAIN, view, lab.fresh_seed())},
        "contestants": [trial_entry(lab, trial) for trial in sorted(judge.trials, key=strength, reverse=True)],
        "matchups": matchup_table(layer, view),
        "habits": [habits_of(lab, each, view, label) for label, each in watched.items() if each is not None],
    }


def _option(worth: Worth) -> dict[str, Any]:
    figures = {"cost": worth.cost.value, "interval": span(worth.cost), "uses": worth.uses, "tried": worth.tried}
    return {"name": worth.option.name, "side": side_name(worth.option.view), **figures}


def _builds(lab: Lab, matchups: Matchups) -> dict[str, Any]:
    return {
        "tier": matchups.tier,
        "banned": banned_since(lab.plan.scenario, lab.scenario),
        "builds": [
            {"name": each.name, "unit": style.unit, "tactic": style.lines, "weight": weight}
            for each, style, weight in zip(matchups.builds, matchups.usual, matchups.weights.tolist(), strict=True)
        ],
        "columns": [each.name for each in matchups.rivals],
        "scores": [[score.value for score in row] for row in matchups.scores],
        "intervals": [[span(score) for score in row] for row in matchups.scores],
        "draws": matchups.draws.tolist(),
        "fights": matchups.fights,
    }


def _users_agent(layer: Layer, view: Sides) -> dict[str, Any]:
    """A policy or a model is as simple as the short tactic nearest to it, if that does about as well."""
    lab, judge, agent = layer.lab, layer.judges[view], layer.lab.plan.agent
    assert agent
    trials = {trial.entrant: trial for trial in judge.trials}
    nearest: Player
    if isinstance(agent.player, PythonPlayer):
        trial, nearest = layer.model_trials[view], layer.distilled[view]
        judge, content = (
            replace(judge, trials=[*judge.trials, trial]),
            {"kind": "model", "tactic": [], **trial_figures(lab, trial)},
        )
    else:
        trial, nearest = trials[agent.player], layer.distilled.get(view, agent.player)
        content = trial_entry(lab, trial)
    checks = judge.degeneracy(trial)
    if isinstance(agent.player, PythonPlayer):  # too slow to attack, so it stands or falls with its nearest tactic
        checks["attacked"] = trials[nearest].withstood
    if view in layer.distilled:
        slack = tuning.DISTILLED_MARGINS * lab.plan.thresholds.margin
        checks["simple"] = strength(trials[nearest]) > strength(trial) - slack
        content["gist"] = trial_entry(lab, trials[nearest])
    content |= {
        "name": agent.name,
        "side": side_name(view),
        "words": tactic_in_words(lab.scenario, nearest) if isinstance(nearest, Tactic) else [],
        "checks": checks,
        "verdict": verdict_of(checks),
        "special": isinstance(nearest, Tactic) and bool(special_verbs(lab.scenario, nearest)),
        "habits": habits_of(lab, agent.player, view, agent.name),
        "replay": typical_replay(lab.scenario, agent.player, PLAIN, view, lab.fresh_seed()),
    }
    return content | {"explanation": [sentence for answer in agent_answers(content, Figures()) for sentence in answer]}

"""The report as plain data. Every figure in it comes from fights that no search has seen."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from quintain.agents.arena import Bout, Sides
from quintain.agents.play_kernel import Column
from quintain.agents.players import PLAIN, Mixture, Random
from quintain.agents.policy import Policy
from quintain.agents.program import Tactic
from quintain.agents.tactic_text import tactic_in_words, write_tactic
from quintain.envs.engine.core import SIDES
from quintain.envs.saving import header
from quintain.envs.scenario import Scenario
from quintain.evaluation.audit.bans import Ban
from quintain.evaluation.audit.challenge import Trial
from quintain.evaluation.audit.grammar import special_verbs
from quintain.evaluation.audit.lab import Entrant, Lab
from quintain.evaluation.audit.verdicts import KINDS, STALEMATE, VERDICTS, Finding, Judge
from quintain.evaluation.report.replay import typical_replay
from quintain.evaluation.report.sentences import actions_used, explain, title_of

REPORT_FORMAT = 1


@dataclass(frozen=True)
class Evidence:
    lab: Lab
    judges: Mapping[Sides, Judge]
    findings: Sequence[Finding]
    bans: Mapping[tuple[Tactic, Sides], Ban]
    reference: Policy | None


def report_content(evidence: Evidence) -> dict[str, Any]:
    lab, plan = evidence.lab, evidence.lab.plan
    scenario, ledger = lab.scenario, lab.ledger
    ranked = sorted(evidence.findings, key=lambda finding: (VERDICTS.index(finding.verdict), KINDS.index(finding.kind)))
    report = {
        **header(REPORT_FORMAT, scenario.game),
        "scenario": scenario.name,
        "seed": plan.seed,
        "title": f"{scenario.game.title}: {scenario.name}",
        "credit": scenario.game.credit,
        "setup": scenario.to_dict(),
        "findings": [_finding(evidence, finding) for finding in ranked],
        "sides": [_standing(evidence, judge) for judge in evidence.judges.values()],
        "reference": _reference(evidence),
        "budget": {
            "effort": plan.effort.name,
            "searches": ledger.searches,
            "tactics": ledger.tactics,
            "fights": ledger.fights,
            "training_steps": ledger.training_steps,
            "confirmation_fights": plan.effort.confirmation_fights,
            "comparisons": next(iter(evidence.judges.values())).comparisons,
        },
        "thresholds": asdict(plan.thresholds),
        "notes": list(scenario.notes),
    }
    as_saved: dict[str, Any] = json.loads(json.dumps(report))
    return as_saved


def _side_name(sides: Sides) -> str:
    return SIDES[sides[0]] if len(sides) == 1 else "both"


def _reference(evidence: Evidence) -> dict[str, Any]:
    if evidence.reference is None:
        text = "No policy was trained: the reference is the best mixture of tactics, and every counter is a tactic."
        return {"kind": "tactic-mixture", "text": text}
    text = "The reference is the best of a newly trained policy and the tactics. Counters were also trained."
    return {"kind": "trained-policy", "text": text, "curve": evidence.reference.provenance["curve"]}


def _player(scenario: Scenario, entrant: Entrant, reference: Policy | None) -> dict[str, Any]:
    if isinstance(entrant, Mixture):
        total = sum(entrant.weights)
        parts = [
            {"weight": weight / total, **_player(scenario, player, reference)}
            for player, weight in zip(entrant.players, entrant.weights, strict=True)
        ]
        return {"kind": "mixture", "name": "a mixture of tactics", "tactic": [], "words": [], "parts": parts}
    if isinstance(entrant, Policy | Random):
        name = "the trained policy" if entrant is reference else "a trained best response"
        return {"kind": "policy", "name": name, "tactic": [], "words": []}
    name = "plain" if entrant == PLAIN else "a tactic"
    return {
        "kind": "tactic",
        "name": name,
        "tactic": write_tactic(scenario, entrant),
        "words": tactic_in_words(scenario, entrant),
    }


def _record(bout: Bout) -> dict[str, float]:
    return {
        "fights": len(bout.outcomes),
        "wins": bout.share(1),
        "draws": bout.share(0),
        "losses": bout.share(-1),
        "untouched": float((bout.results[:, Column.PERIL] == 0).mean()),
        "rounds": round(float(bout.results[:, Column.ROUNDS].mean()), 2),
    }


def _figures(scenario: Scenario, judge: Judge, trial: Trial, reference: Policy | None) -> dict[str, Any]:
    return {
        "score": trial.against_plain.score,
        "interval": judge.interval(trial.against_plain),
        "against_plain": _record(trial.against_plain),
        "counter": _player(scenario, trial.counter, reference),
        "worst_score": trial.against_counter.score,
        "worst_interval": judge.interval(trial.against_counter),
        "against_counter": _record(trial.against_counter),
    }


def _entry(scenario: Scenario, judge: Judge, trial: Trial, reference: Policy | None) -> dict[str, Any]:
    return _player(scenario, trial.entrant, reference) | _figures(scenario, judge, trial, reference)


def _standing(evidence: Evidence, judge: Judge) -> dict[str, Any]:
    scenario, reference = judge.scenario, evidence.reference
    tactics = [trial for trial in judge.trials if isinstance(trial.entrant, tuple)]
    best = max(tactics, key=lambda trial: trial.against_plain.score + trial.against_counter.score)
    assert isinstance(best.entrant, tuple)
    replay = typical_replay(scenario, best.entrant, PLAIN, best.sides, evidence.lab.fresh_seed())
    ranked = sorted(judge.trials, key=lambda trial: -trial.against_plain.score - trial.against_counter.score)
    return {
        "side": _side_name(best.sides),
        "lopsided": judge.lopsided,
        "best_tactic": _entry(scenario, judge, best, reference) | {"replay": replay},
        "contestants": [_entry(scenario, judge, trial, reference) for trial in ranked],
    }


def _finding(evidence: Evidence, finding: Finding) -> dict[str, Any]:
    trial, scenario = finding.trial, evidence.lab.scenario
    judge, ban = evidence.judges[trial.sides], evidence.bans.get((finding.tactic, trial.sides))
    stalls = finding.kind == STALEMATE
    special = [scenario.game.verbs.at(verb) for verb in sorted(special_verbs(scenario, finding.tactic))]
    shown = trial.counter if stalls else PLAIN
    content = {
        "kind": finding.kind,
        "verdict": finding.verdict,
        "title": title_of(scenario, finding),
        "side": _side_name(trial.sides),
        "uses": [verb.label for verb in actions_used(scenario, finding)],
        "rules": {verb.label: verb.about.meaning for verb in special},
        "tactic": write_tactic(scenario, finding.tactic),
        "words": tactic_in_words(scenario, finding.tactic),
        "checks": finding.checks,
        **_figures(scenario, judge, trial, evidence.reference),
        "plain_worst_score": judge.control.against_counter.score,
        "best_worst_score": judge.best_known.against_counter.score,
        "ban": None if stalls or ban is None else _ban(judge, trial, ban),
    }
    replay = typical_replay(scenario, finding.tactic, shown, trial.sides, evidence.lab.fresh_seed())
    replay["opponent"] = "its best counter" if stalls else "plain"
    return content | {"explanation": explain(scenario, content), "replay": replay}


def _ban(judge: Judge, trial: Trial, ban: Ban) -> dict[str, Any]:
    kept, lost = trial.against_counter, ban.deprived.against_counter
    before, after = judge.interval(kept), judge.interval(lost)
    return {
        "action": ban.action,
        "score_with": kept.score,
        "score_without": lost.score,
        "cost": kept.score - lost.score,
        "interval": [before[0] - after[1], before[1] - after[0]],
        "next_best": _entry(ban.lab.scenario, judge, ban.next_best, None),
    }

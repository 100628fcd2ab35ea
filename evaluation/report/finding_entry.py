"""One finding, as a report gives it."""

from dataclasses import asdict
from typing import Any

from quintain.agents.arena.players import PLAIN, likeliest
from quintain.agents.tactics.tactic import Tactic
from quintain.agents.tactics.text import tactic_in_words, write_tactic
from quintain.envs.scenarios.scenario import Scenario
from quintain.evaluation.audit.findings.finding import Finding
from quintain.evaluation.audit.findings.kinds import BUILD, DEAD, OPTION, SEAT
from quintain.evaluation.audit.search.grammar import named_by, special_verbs
from quintain.evaluation.audit.stages.evidence import Evidence
from quintain.evaluation.report.entries import NO_FIGURES, figure_entry, side_name, span, trial_entry, trial_figures
from quintain.evaluation.report.replay import typical_replay
from quintain.evaluation.report.sentences import explain, title_of


def banned_since(before: Scenario, after: Scenario) -> list[str]:
    return sorted(after.banned[0] - before.banned[0])


def finding_entry(evidence: Evidence, finding: Finding) -> dict[str, Any]:
    lab, scenario, trial = finding.lab, finding.lab.scenario, finding.trial
    tactic = finding.player if isinstance(finding.player, Tactic) else PLAIN
    uses, verbs = _uses(finding), {verb.label: verb.about for verb in scenario.game.verbs}
    meanings = {name: about.meaning for name, about in verbs.items() if not about.basic}
    meanings.update(scenario.meanings)
    content = {
        "kind": finding.kind,
        "verdict": finding.verdict,
        "scenario": scenario.name,
        "side": "both" if finding.kind == BUILD and evidence.lab.scenario.mirrored else side_name(finding.sides),
        "layer": finding.layer,
        "tier": finding.tier or None,
        "banned": banned_since(evidence.lab.scenario, scenario),
        "handicap": evidence.handicap and evidence.handicap.words,
        "setup": None if scenario is evidence.lab.scenario or finding.kind == DEAD else scenario.to_dict(),
        "subject": finding.subject or None,
        "always_on": finding.always_on,
        "uses": uses,
        "rules": {name: meanings[name] for name in uses if name in meanings},
        "tactic": write_tactic(scenario, tactic),
        "words": tactic_in_words(scenario, tactic),
        "checks": finding.checks,
        "measure": finding.figure and figure_entry(finding.figure),
        **(trial_figures(lab, trial) if trial else NO_FIGURES),
        **_context(evidence, finding),
        "readings": None if finding.readings is None else [asdict(each) for each in finding.readings],
    }
    content |= {"title": title_of(scenario, content), "explanation": explain(scenario, content), "replay": None}
    if finding.kind != DEAD:
        replay = typical_replay(scenario, likeliest(finding.player), finding.opponent, finding.sides, lab.fresh_seed())
        rivals = {SEAT: "itself", BUILD: "its closest rival"}
        opponent = rivals.get(finding.kind, "plain" if finding.opponent == PLAIN else "its best counter")
        content["replay"] = replay | {"opponent": opponent}
    return content


def _uses(finding: Finding) -> list[str]:
    """Its subject, what its tactic names beyond the basics, what it fails without, and what it plays in most fights."""
    scenario, tactic, names = finding.lab.scenario, finding.player, [finding.subject]
    if finding.kind not in (OPTION, DEAD, BUILD, SEAT) and isinstance(tactic, Tactic) and finding.trial:
        special, bout = special_verbs(scenario, tactic), finding.trial.against_plain
        played = [line for line in tactic if line.verb >= 0 and bout.uses[line.verb]]
        names += [name for line in played for name in named_by(scenario, line)[line.verb not in special :]]
        usual = [verb for verb in scenario.game.verbs if bout.uses[verb] >= len(bout.outcomes) / 2]
        names += [*finding.rests_on, *(verb.label for verb in usual if not (verb.about.passes or verb.about.stands_in))]
    return list(dict.fromkeys(filter(None, [*names, *finding.rests_on])))


def _context(evidence: Evidence, finding: Finding) -> dict[str, Any]:
    """What the finding is compared with, and what comes of banning its subject."""
    layers, ban = evidence.layers, finding.ban
    judge = layers[finding.layer - 1].judges.get(finding.sides)
    context: dict[str, Any] = {
        "plain_worst_score": judge and judge.control.against_counter.score,
        "best_worst_score": judge and judge.best_known.against_counter.score,
        "ban": None,
    }
    if ban:
        after = [each for each in layers[finding.layer :][:1] if ban.option in each.lab.scenario.banned[0]]
        context["ban"] = {
            "action": ban.option,
            "score_with": ban.kept.score,
            "score_without": ban.lost.score,
            "cost": ban.cost.value,
            "interval": span(ban.cost),
            "next_best": trial_entry(after[0].lab, after[0].judges[finding.sides].best_tactic) if after else None,
        }
    return context

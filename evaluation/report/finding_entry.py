"""One finding, as a report gives it."""

from contextlib import suppress
from dataclasses import asdict
from typing import Any

from quintain.agents.agent import studied_player
from quintain.agents.arena.players import PLAIN, likeliest
from quintain.agents.tactics.tactic import BEST_ATTACK, Tactic
from quintain.agents.tactics.text import tactic_in_words, write_tactic
from quintain.envs.fights.saving import load_position
from quintain.envs.files.errors import InputError
from quintain.envs.scenarios.scenario import Scenario
from quintain.evaluation.audit.findings.finding import Finding
from quintain.evaluation.audit.findings.kinds import (
    BUILD,
    DOMINANT,
    EXPLOITS,
    OPTION,
    SEAT,
    SHALLOW,
    STALEMATE,
    USELESS,
)
from quintain.evaluation.audit.search.grammar import named_by, special_verbs
from quintain.evaluation.audit.stages.evidence import Evidence
from quintain.evaluation.pages.finding_answers import explanation
from quintain.evaluation.report.effects import effects_of
from quintain.evaluation.report.entries import (
    NO_COUNTER,
    NO_FIGURES,
    course_entry,
    figure_entry,
    record,
    side_name,
    span,
    trial_entry,
    trial_figures,
)
from quintain.evaluation.report.option_effects import option_effects, table_entries
from quintain.evaluation.report.replay import typical_replay
from quintain.evaluation.report.titles import title_of
from quintain.evaluation.report.turning_point import turning_point

ALSO_KEYS = ("kind", "verdict", "title", "subject", "side", "tactic", "measure", "score", "worst_score")


def banned_since(before: Scenario, after: Scenario) -> list[str]:
    return sorted(after.banned[0] - before.banned[0])


def provisional_entry(finding: Finding) -> dict[str, Any]:
    """What can be said before the verdicts are in."""
    content = _outline(finding) | {"verdict": "provisional", "banned": []}
    content["score"] = finding.trial and finding.trial.against_plain.score
    return content | {"title": title_of(finding.lab.scenario, content)}


def finding_title(evidence: Evidence, finding: Finding) -> str:
    return str(_told(evidence, finding)["title"])


def _outline(finding: Finding) -> dict[str, Any]:
    scenario = finding.lab.scenario
    tactic = finding.player if isinstance(finding.player, Tactic) else PLAIN
    return {
        "kind": finding.kind,
        "verdict": finding.verdict,
        "scenario": scenario.name,
        "side": side_name(finding.sides),
        "tier": finding.tier or None,
        "subject": finding.subject or None,
        "blame": list(finding.blame),
        "bettered_by": finding.bettered_by or None,
        "uses": _uses(finding),
        "tactic": write_tactic(scenario, tactic),
        "words": tactic_in_words(scenario, tactic),
        "measure": finding.figure and figure_entry(finding.figure),
    }


def finding_entry(evidence: Evidence, finding: Finding) -> dict[str, Any]:
    lab, scenario = finding.lab, finding.lab.scenario
    content = _told(evidence, finding) | {"replay": None}
    content["also"] = [{key: _told(evidence, each)[key] for key in ALSO_KEYS} for each in finding.also]
    if finding.kind not in USELESS:
        opponent, seed = likeliest(finding.opponent), lab.fresh_seed()
        replay = typical_replay(scenario, likeliest(finding.player), opponent, finding.sides, seed)
        rivals = {SEAT: "itself", BUILD: "its closest rival"}
        replay["opponent"] = rivals.get(finding.kind, "plain" if opponent == PLAIN else "its best counter")
        start = load_position(replay["start"], scenario.game)
        replay["turn"] = (
            turning_point(start, replay, opponent, finding.blame, seed) if finding.kind in EXPLOITS else None
        )
        content["replay"], content["entries"] = replay, table_entries(scenario.variant(seed), finding.blame)
        if finding.pairs:
            content["option_effects"] = option_effects(scenario, finding.subject, finding.sides[0], finding.pairs, seed)
        if finding.kind in (DOMINANT, STALEMATE):
            player, blamed = likeliest(finding.player), list(finding.blame)
            content["effects"] = effects_of(scenario, player, opponent, finding.sides, blamed, seed)
    content["your_counters"] = _users_counters(finding)
    return content | {"explanation": explanation(content, scenario.to_dict(), scenario.game.untouched)}


def _told(evidence: Evidence, finding: Finding) -> dict[str, Any]:
    lab, scenario, trial, content = finding.lab, finding.lab.scenario, finding.trial, _outline(finding)
    meanings = {verb.label: verb.about.meaning for verb in scenario.game.verbs if not verb.about.basic}
    meanings.update(scenario.meanings)
    figures = trial_figures(lab, trial) if trial else NO_FIGURES
    if trial and finding.kind not in (DOMINANT, STALEMATE, SHALLOW):  # nothing is claimed for its worst score
        figures |= NO_COUNTER
    content |= {
        "side": "both" if finding.kind == BUILD and evidence.lab.scenario.mirrored else content["side"],
        "layer": finding.layer,
        "banned": banned_since(evidence.lab.scenario, scenario),
        "handicap": evidence.handicap and evidence.handicap.words,
        "setup": None if scenario is evidence.lab.scenario or finding.kind in USELESS else scenario.to_dict(),
        "always_on": finding.always_on,
        "rules": {name: meanings[name] for name in content["uses"] if name in meanings},
        "terms": _terms(finding),
        "checks": finding.checks,
        **figures,
        **_context(evidence, finding),
        "readings": None if finding.readings is None else [asdict(each) for each in finding.readings],
        "why": {
            "options": [
                {"name": name, "rule": meanings.get(name), "loss": loss} for name, loss in finding.blame.items()
            ],
            "needs": finding.rests_on,
            "settings": [asdict(each) for each in finding.readings or () if not each.survives],
        },
    }
    return content | {"title": title_of(scenario, content)}


def _terms(finding: Finding) -> dict[str, str]:
    """What the actions in its tactic mean, but for those that it is blamed on and those that explain themselves."""
    lines = finding.player if isinstance(finding.player, Tactic) else PLAIN
    verbs = [finding.lab.scenario.game.verbs.at(line.verb) for line in lines if line.verb != BEST_ATTACK]
    unclear = (verb for verb in verbs if verb.label not in (*finding.blame, "move", "attack", "end"))
    return {verb.label: verb.about.meaning for verb in unclear}


def _users_counters(finding: Finding) -> list[dict[str, Any]]:
    """The finding's tactic against each."""
    lab, found = finding.lab, []
    for counter in lab.plan.counters if finding.kind in EXPLOITS and isinstance(finding.player, Tactic) else ():
        with suppress(InputError):  # it names a unit that a handicap took away
            player = studied_player(counter.source, lab.scenario)
            bout = lab.bout(finding.player, player, finding.sides, lab.plan.effort.rough_fights)
            found.append(
                {"name": counter.name, "score": bout.score, "interval": span(lab.score_of(bout)), **record(bout)}
            )
    return found


def _uses(finding: Finding) -> list[str]:
    """What it is blamed on and what it fails without, and then the basic actions that it plays in most fights."""
    scenario, tactic, names = finding.lab.scenario, finding.player, [finding.subject, *finding.blame]
    if finding.kind not in (OPTION, *USELESS, BUILD, SEAT) and isinstance(tactic, Tactic) and finding.trial:
        special, bout = special_verbs(scenario, tactic), finding.trial.against_plain
        played = [line for line in tactic if line.verb >= 0 and bout.uses[line.verb]]
        usual = [verb for verb in scenario.game.verbs if bout.uses[verb] >= len(bout.outcomes) / 2]
        usual = [verb for verb in usual if not (verb.about.passes or verb.about.stands_in)]
        if not finding.blame:
            names += [name for line in played for name in named_by(scenario, line)[line.verb not in special :]]
        names += [*finding.rests_on, *(verb.label for verb in usual if verb.about.basic or not finding.blame)]
    return list(dict.fromkeys(filter(None, [*names, *finding.rests_on])))


def _context(evidence: Evidence, finding: Finding) -> dict[str, Any]:
    """What the finding is compared with, and what comes of banning its subject."""
    layers, ban = evidence.layers, finding.ban
    judge = layers[finding.layer - 1].judges.get(finding.sides)
    context: dict[str, Any] = {
        "plain_worst_score": judge and judge.control.against_counter.score,
        "best_worst_score": judge and judge.par.value,
        "ban": None,
    }
    if ban:
        after = [each for each in layers[finding.layer :][:1] if ban.option in each.lab.scenario.banned[0]]
        context["ban"] = {
            "action": ban.option,
            "score_with": ban.kept.value,
            "score_without": ban.lost.value,
            "attacks": course_entry(ban.course, ban.settled),
            "cost": ban.cost.value,
            "interval": span(ban.cost),
            "next_best": trial_entry(after[0].lab, after[0].judges[finding.sides].best_tactic) if after else None,
        }
    return context

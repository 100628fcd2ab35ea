"""Findings in plain sentences."""

from collections.abc import Mapping
from typing import Any

from quintain.envs.engine.core import SIDES
from quintain.envs.engine.fields import Names
from quintain.envs.scenario import Scenario
from quintain.evaluation.audit.grammar import special_verbs
from quintain.evaluation.audit.verdicts import CONFIRMED, COUNTERABLE, DOMINANT, SHALLOW, Finding

DOUBTS = {
    "winning": "whether it wins most fights against plain",
    "unanswered": "whether it stands up to its counter better than plain does",
    "sufficient": "whether it is as good as the best play found",
    "draws": "whether most of those fights are drawn",
}


def percent(share: float) -> str:
    """Never rounds to all or nothing what was not."""
    text = f"{share:.0%}"
    return "over 99%" if text == "100%" and share < 1 else "under 1%" if text == "0%" and share > 0 else text


def actions_used(scenario: Scenario, finding: Finding) -> list[Names]:
    """Its special actions, then the others that it plays in most fights, counting those that `plain` plays for it."""
    bout, special = finding.trial.against_plain, special_verbs(scenario, finding.tactic)
    played = [
        verb for verb in scenario.game.verbs if bout.uses[verb] >= len(bout.outcomes) / 2 and not verb.about.passes
    ]
    return list(dict.fromkeys([*map(scenario.game.verbs.at, sorted(special)), *played]))


def title_of(scenario: Scenario, finding: Finding) -> str:
    used = actions_used(scenario, finding)
    special = [verb for verb in used if verb in special_verbs(scenario, finding.tactic)]
    attacks = [verb for verb in used if verb.about.attack and verb not in special][:1]
    recipe = " + ".join(verb.label for verb in [*attacks, *special])
    if not special:
        recipe = "a tactic of basic actions" if finding.tactic else "plain play"
    sides, sure = finding.trial.sides, finding.verdict == CONFIRMED
    if finding.kind == DOMINANT:
        claim = (
            "beats thinking"
            if sure
            else "beats plain play, but has an answer"
            if finding.verdict == COUNTERABLE
            else "may beat thinking"
        )
    elif finding.kind == SHALLOW:
        claim = "is as good as anything found" if sure else "may be as good as anything found"
    else:
        claim = "forces draws" if sure else "may force draws"
    title = f"{recipe} {claim}" if len(sides) > 1 else f"for {SIDES[sides[0]]}, {recipe} {claim}"
    return title[0].upper() + title[1:]


def explain(scenario: Scenario, finding: Mapping[str, Any]) -> list[str]:
    plain, counter = finding["against_plain"], finding["against_counter"]
    sentences = [f"Against plain play it wins {percent(plain['wins'])} of fights and loses {percent(plain['losses'])}."]
    if plain["untouched"] >= 0.9:
        sentences.append(f"It is untouchable: it {scenario.game.untouched} in {percent(plain['untouched'])} of them.")
    sentences.append(
        f"Against the best counter found it scores {percent(finding['worst_score'])}, "
        f"with {percent(counter['draws'])} of fights drawn."
    )
    if "sufficient" in finding["checks"]:
        sentences.append(
            f"Against their own best counters, plain play scores {percent(finding['plain_worst_score'])} "
            f"and the best play found {percent(finding['best_worst_score'])}."
        )
    if ban := finding["ban"]:
        sentences.append(
            f"Take {ban['action']} from one side and let both adapt, and its score against the best counter goes "
            f"from {percent(ban['score_with'])} to {percent(ban['score_without'])}."
        )
    if finding["verdict"] != COUNTERABLE:
        sentences += [
            f"The fights played do not settle {DOUBTS[name]}." for name, met in finding["checks"].items() if met is None
        ]
    return sentences

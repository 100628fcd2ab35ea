"""Fits a policy to rules that it never trained on, by making it keener on one action or less so. It needs no torch.

A policy cannot read what an option does, so it goes on using one that homebrew has spoilt, and ignores a bettered one.
"""

from collections.abc import Iterator
from dataclasses import replace

from quintain.agents.arena.bouts import Sides
from quintain.agents.policies.policy import Policy
from quintain.agents.tactics.tactic import BEST_ATTACK
from quintain.envs.engine.fields import NOTHING
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.lab.fight_log import FightLog
from quintain.evaluation.audit.lab.lab import Entrant, Lab
from quintain.evaluation.audit.search.evolution import against
from quintain.evaluation.audit.search.grammar import Grammar
from quintain.evaluation.audit.search.race import race


def retuned(lab: Lab, grammar: Grammar, policy: Policy, target: Entrant, view: Sides) -> Policy | None:
    """With the one change that does best against the target. None unless fresh fights show a gain."""
    usual, fights = lab.watch(policy, target, view, tuning.SECOND_LOOK), lab.plan.effort.selection_fights
    if usual.bout.score > tuning.NOTHING_TO_GAIN:
        return None
    rater, changed = against(lab, [target], view), list(_changes(grammar, policy, usual))
    best = race([policy], changed, rater, lambda _, ratings: ratings[0], tuning.FIRST_LOOK, fights)[0]
    if best is policy:
        return None
    (before,), (after,) = rater([policy, best], fights)
    return best if after > before + lab.plan.thresholds.margin else None


def _changes(grammar: Grammar, policy: Policy, usual: FightLog) -> Iterator[Policy]:
    for verb, thing in (idea for idea in grammar.by_idea() if idea[0] != BEST_ATTACK):
        is_chosen = usual.targets[verb].any() if thing == NOTHING else usual.targets[verb, thing] > 0
        for step in tuning.URGES_IF_CHOSEN if is_chosen else tuning.URGES_IF_SHUNNED:
            yield replace(policy, urges={**policy.urges, (verb, thing): policy.urges.get((verb, thing), 0) + step})

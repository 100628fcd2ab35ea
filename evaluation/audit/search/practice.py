"""Lets a party's policy learn the fight at hand, which can be very unlike those that it was trained on."""

from quintain.agents.arena.advice import SHARPNESS
from quintain.agents.arena.bouts import BOTH_SIDES
from quintain.agents.policies.policy import Policy
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.lab.lab import Lab
from quintain.evaluation.stats.levelling import DOUBLINGS, doublings


def practised(lab: Lab, learner: Policy, *, is_novice: bool) -> Policy:
    """Its practice doubles for as long as it clearly beats its self of two doublings before.

    A novice, which has no earlier policy to go on from, spends the whole budget, since it gains in fits and starts.
    """
    selves, goes_on, attacks = [learner], True, lab.plan.effort.attacks
    advance = lab.stage("Practising", attacks)
    for size in doublings(attacks):
        if goes_on:
            former = selves[-DOUBLINGS:][0]
            selves.append(lab.practise(selves[-1], size))
            goes_on = is_novice or _clearly_beats(lab, selves[-1], former)
        advance()
    return selves[-1]


def _clearly_beats(lab: Lab, learner: Policy, former: Policy) -> bool:
    pair = learner.sharpened(SHARPNESS), former.sharpened(SHARPNESS)
    return lab.bout(*pair, BOTH_SIDES, 2 * lab.plan.effort.selection_fights).score > 0.5 + tuning.PRACTICE_GAIN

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
    effort, selves, is_gaining = lab.plan.effort, [learner], True
    advance = lab.stage("Practising", effort.attacks)
    for size in doublings(effort.attacks):
        if is_gaining or is_novice:
            former = selves[-DOUBLINGS:][0].sharpened(SHARPNESS)
            selves.append(lab.practise(selves[-1], size))
            bout = lab.bout(selves[-1].sharpened(SHARPNESS), former, BOTH_SIDES, 2 * effort.selection_fights)
            is_gaining = bout.score > 0.5 + tuning.PRACTICE_GAIN
        advance()
    return selves[-1]

"""Finds a better player for the party than the ordinary one, on a small budget."""

from dataclasses import replace

import numpy as np

from quintain.agents.arena.advice import SHARPNESS
from quintain.agents.arena.bouts import Bout
from quintain.agents.arena.players import Player
from quintain.agents.arena.workers import Workers
from quintain.agents.shipped import shipped_policy
from quintain.agents.tactics.tactic import Tactic
from quintain.envs.scenarios.scenario import Scenario
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.lab.effort import EFFORTS
from quintain.evaluation.audit.lab.lab import Lab
from quintain.evaluation.audit.lab.plan import Plan
from quintain.evaluation.audit.search.evolution import Search, against
from quintain.evaluation.audit.search.vocabulary import learn_grammar
from quintain.evaluation.forecast.watching import Seats

TRIAL_FIGHTS, FEWEST_TRIAL_FIGHTS = 400, 60
BROOD, SMALLEST_BROOD = 72, 12
SHORT_FIGHT = 100  # decisions. A longer one gets a smaller search


def _merit(bout: Bout) -> float:
    """A draw is no better than a loss, or a party that is outmatched would learn to stall."""
    return bout.share(1) + tuning.LEAD_WEIGHT * bout.lead


def skilled_player(scenario: Scenario, seats: Seats, decisions: float, seed: int, workers: Workers) -> Player | None:
    """The shipped policy if it beats the ordinary party in a trial, and otherwise a tactic from a short search.

    The policy is one that leans on no known exploit. None if nothing does better.
    """
    share, sides = min(1.0, SHORT_FIGHT / decisions), (seats.side,)
    fights, brood = (
        max(least, round(most * float(np.sqrt(share))))
        for least, most in ((FEWEST_TRIAL_FIGHTS, TRIAL_FIGHTS), (SMALLEST_BROOD, BROOD))
    )
    effort = replace(EFFORTS["quick"], generations=0, brood=brood, selection_fights=fights // 4)
    lab = Lab(Plan(scenario, effort, False, seed, workers), scenario)

    def beats_ordinary(player: Player) -> bool:
        own, ordinary = lab.play([(player, seats.foes), (seats.party, seats.foes)], sides, fights)
        return _merit(own) > _merit(ordinary)

    policy = shipped_policy(scenario, exploits=not scenario.exploits)
    if policy and beats_ordinary(policy := policy.sharpened(SHARPNESS)):
        return policy
    tactic: Tactic = Search(lab, learn_grammar(lab, sides), against(lab, [seats.foes], sides, _merit)).run()[0]
    return tactic if tactic and beats_ordinary(tactic) else None

"""Turns a trained policy into the short tactic that most often agrees with it."""

from collections.abc import Sequence

import numpy as np

from quintain.agents.arena.bouts import Sides
from quintain.agents.arena.kernel import choose_each
from quintain.agents.arena.players import PLAIN, Player, line_up
from quintain.agents.policies.policy import Policy
from quintain.agents.tactics.tactic import Tactic
from quintain.envs.engine.batch_kernel import Longs
from quintain.envs.engine.core import Aim
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.lab.lab import Lab
from quintain.evaluation.audit.search.evolution import Search
from quintain.evaluation.audit.search.grammar import Grammar
from quintain.evaluation.audit.search.sampling import sample


def distil(lab: Lab, grammar: Grammar, policy: Policy, sides: Sides) -> Tactic:
    scenario = lab.scenario
    seen = sample(lab, sides, [policy], [policy, PLAIN], tuning.DISTILLING_POSITIONS)
    if not len(seen.states):
        return PLAIN
    # Two steps in different directions are often equally good, so they count as agreeing.
    steps = {verb for verb in scenario.game.verbs if verb.about.aim == Aim.DIRECTION}
    action_keys = np.array([hash(row._replace(slot=0) if row.verb in steps else row) for row in scenario.actions])

    def choices(player: Player) -> Longs:
        players, actions = np.zeros((2, len(seen.states)), np.int64)
        choose_each(seen.states, line_up(scenario, [player]), players, actions)
        chosen: Longs = action_keys[actions]
        return chosen

    wanted = choices(policy)

    def agreement(tactics: Sequence[Tactic], trials: int) -> list[list[float]]:
        return [[float((choices(tactic) == wanted).mean())] for tactic in tactics]

    return Search(lab, grammar, agreement).run()[0]

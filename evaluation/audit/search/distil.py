"""Turns a trained policy or a model into the short tactic that most often agrees with it."""

from functools import cache

import numpy as np

from quintain.agents.arena.bouts import Sides
from quintain.agents.arena.deciders import PythonPlayer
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
from quintain.evaluation.audit.search.sampling import sample, sample_decisions


def distil(lab: Lab, grammar: Grammar, policy: Policy | PythonPlayer, sides: Sides) -> Tactic:
    if isinstance(policy, PythonPlayer):
        positions, actions = sample_decisions(lab, sides, policy, tuning.DISTILLING_POSITIONS)
        return _nearest(lab, grammar, np.array([each.address for each in positions], np.int64), actions)
    seen = sample(lab, sides, [policy], [policy, PLAIN], tuning.DISTILLING_POSITIONS)
    return _nearest(lab, grammar, seen.states, _actions(lab, seen.states, policy))


def _actions(lab: Lab, states: Longs, player: Player) -> Longs:
    players, actions = (np.zeros(len(states), np.int64) for _ in range(2))
    choose_each(states, line_up(lab.scenario, [player]), players, actions)
    return actions


def _nearest(lab: Lab, grammar: Grammar, states: Longs, actions: Longs) -> Tactic:
    scenario = lab.scenario
    if not len(states):
        return PLAIN
    # Two steps in different directions are often equally good, so they count as agreeing.
    steps = {verb for verb in scenario.game.verbs if verb.about.aim == Aim.DIRECTION}
    action_keys = np.array([hash(row._replace(slot=0) if row.verb in steps else row) for row in scenario.actions])
    wanted = action_keys[actions]

    @cache
    def agreement(tactic: Tactic) -> list[float]:
        return [float((action_keys[_actions(lab, states, tactic)] == wanted).mean())]

    return Search(lab, grammar, lambda tactics, _: list(map(agreement, tactics)), tuning.DISTILLING_BUDGET).run()[0]

"""Opponents for a batch of fights."""

import numpy as np

from quintain.agents.arena.deciders import Advisor, BatchAdvisor, Decider, PythonPlayer
from quintain.agents.arena.kernel import CALLER, play_seats
from quintain.agents.arena.players import Player, line_up
from quintain.envs.adapters.episodes import Opponent
from quintain.envs.engine.batch_kernel import Longs
from quintain.envs.engine.dice import agent_random, branch_seed
from quintain.envs.engine.entry import Request
from quintain.envs.fights.batch import Batch
from quintain.envs.fights.fight import Fight, find_choice
from quintain.envs.fights.position import Position
from quintain.envs.scenarios.scenario import Scenario


class CompiledOpponent:
    def __init__(self, scenario: Scenario, player: Player) -> None:
        self._lineup = line_up(scenario, [player])

    def play(self, batch: Batch, learner_sides: Longs) -> None:
        seats = np.zeros((batch.size, 2), np.int64)
        seats[np.arange(batch.size), learner_sides] = CALLER
        play_seats(batch.states, self._lineup, seats)
        batch.refresh()


class CallersOpponent:
    def __init__(self, agent: PythonPlayer) -> None:
        self._agent = agent

    def play(self, batch: Batch, learner_sides: Longs) -> None:
        while len(slots := np.flatnonzero(~batch.over & (batch.sides != learner_sides))):
            decide_in(batch, slots, self._agent)


def opponent_for(scenario: Scenario, agent: Player | PythonPlayer) -> Opponent:
    return CallersOpponent(agent) if isinstance(agent, PythonPlayer) else CompiledOpponent(scenario, agent)


def decide_in(batch: Batch, slots: Longs, agent: PythonPlayer) -> None:
    """The caller's agent makes one decision in each of those fights."""
    if isinstance(agent, BatchAdvisor):
        batch.step_some(slots, agent.actions(batch, slots))
        return
    try:
        for position in map(batch.position, slots.tolist()):
            position.send(Request.STEP, choice_of(agent, position))
    finally:
        batch.refresh()


def actions_in(batch: Batch, slots: Longs, agent: PythonPlayer) -> Longs:
    """What `decide_in` would play."""
    if isinstance(agent, BatchAdvisor):
        return agent.actions(batch, slots)
    return np.array([each.actions[choice_of(agent, each)] for each in map(batch.position, slots.tolist())], np.int64)


def choice_of(agent: PythonPlayer, position: Position) -> int:
    return agent.choose(position) if isinstance(agent, Advisor) else consult(agent, position)


def consult(decider: Decider, position: Position) -> int:
    """It is shown a copy with other dice to come and with secrets redrawn, so that looking ahead tells it nothing."""
    side = position.side
    shown = position.as_imagined_by(side, branch_seed(int(agent_random(position.scratchpad) * 2**53), 0))
    return find_choice(position, decider.decide(Fight(shown)))

"""Opponents for a batch of fights."""

import numpy as np

from quintain.agents.agent import Decider
from quintain.agents.play_kernel import CALLER, play_seats
from quintain.agents.players import Player, line_up
from quintain.envs.batch import Batch, Opponent
from quintain.envs.engine.batching import Longs
from quintain.envs.engine.dice import branch_seed, whim
from quintain.envs.engine.entry import Request
from quintain.envs.fight import Fight, find_choice
from quintain.envs.position import Position
from quintain.envs.scenario import Scenario


class CompiledOpponent:
    def __init__(self, scenario: Scenario, player: Player) -> None:
        self._lineup = line_up(scenario, [player])

    def play(self, batch: Batch, learner_sides: Longs) -> None:
        seats = np.zeros((batch.size, 2), np.int64)
        seats[np.arange(batch.size), learner_sides] = CALLER
        play_seats(batch.scenario.address, batch.states, self._lineup, seats)
        batch.refresh()


class ObjectOpponent:
    def __init__(self, decider: Decider) -> None:
        self._decider = decider

    def play(self, batch: Batch, learner_sides: Longs) -> None:
        for slot in np.flatnonzero(~batch.over & (batch.sides != learner_sides)).tolist():
            position = batch.position(slot)
            while not position.over and batch.scenario.setup.sides[position.state.actor] != learner_sides[slot]:
                position.send(Request.STEP, consult(self._decider, position))
        batch.refresh()


def opponent_for(scenario: Scenario, agent: Player | Decider) -> Opponent:
    return ObjectOpponent(agent) if isinstance(agent, Decider) else CompiledOpponent(scenario, agent)


def consult(decider: Decider, position: Position) -> int:
    """It is shown a copy with other dice to come and with secrets redrawn, so that looking ahead tells it nothing."""
    side = position.scenario.members[position.state.actor].side
    shown = position.as_imagined_by(side, branch_seed(int(whim(position.desk) * 2**53), 0))
    return find_choice(position, decider.decide(Fight(shown)))

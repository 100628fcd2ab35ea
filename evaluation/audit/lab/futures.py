"""How a fight goes on after one choice or another."""

import numpy as np

from quintain.agents.arena.kernel import Lineup, play_seats
from quintain.envs.engine.batch_kernel import Floats
from quintain.envs.engine.dice import branch_seed
from quintain.envs.engine.entry import Request
from quintain.envs.fights.position import Position


def futures(position: Position, choice: int, lineup: Lineup, seed: int, count: int) -> Floats:
    """The actor's scores, as the lineup's first player plays on against its second. A seed gives the same dice."""
    side, copies = position.side, [position.copy() for _ in range(count)]
    for number, copy in enumerate(copies):
        copy.state.generator = branch_seed(seed, 2 * number)
        copy.scratchpad.agent_generator, copy.scratchpad.recording = branch_seed(seed, 2 * number + 1), False
        copy.send(Request.STEP, choice)
    seats = np.tile(np.array([side, 1 - side], np.int64), (count, 1))
    play_seats(np.array([copy.address for copy in copies], np.int64), lineup, seats)
    return np.array([{side: 1, 1 - side: 0}.get(copy.state.outcome, 0.5) for copy in copies], np.float32)

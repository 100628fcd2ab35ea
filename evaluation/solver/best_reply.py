"""The exact best reply to one player, where a scenario is small enough."""

from contextlib import suppress
from functools import lru_cache

import numpy as np

from quintain.agents.arena.deciders import Advice, Advisor
from quintain.agents.arena.players import Player
from quintain.envs.engine.batch_kernel import Flags
from quintain.envs.fights.position import Position
from quintain.envs.files.errors import InputError
from quintain.envs.scenarios.scenario import Scenario
from quintain.evaluation.solver.solution import Solution, number_of, replies_to


@lru_cache(maxsize=4)
def solved_if_small(scenario: Scenario, most_positions: int) -> Solution | None:
    with suppress(InputError):
        return Solution(scenario, most_positions=most_positions) if most_positions else None
    return None


class BestReply(Advisor):
    def __init__(self, solution: Solution, player: Player, sides: tuple[int, ...]) -> None:
        """`sides` are those that the player takes."""
        replies = {1 - side: replies_to(solution, player, side) for side in sides}
        self._solution, self._choices = solution, {side: choices for side, (_, choices) in replies.items()}
        self.leaves = float(np.mean([score for score, _ in replies.values()]))
        """The player's score."""

    def advise(self, position: Position, barred: Flags) -> Advice:
        choice = int(self._choices[position.side][number_of(self._solution, position)])
        return Advice(choice, np.eye(len(barred), dtype=np.float32)[choice])

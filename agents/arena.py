"""Plays fights between two contenders. A fight depends only on the seed and its number."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from quintain.agents.agent import Decider
from quintain.agents.opponents import consult
from quintain.agents.play_kernel import CALLER, Column, play_fights, play_seats
from quintain.agents.players import RANDOM, Mixture, Player, line_up
from quintain.envs.engine.batching import Floats, Longs
from quintain.envs.engine.dice import branch_seed
from quintain.envs.engine.entry import Request
from quintain.envs.position import Position
from quintain.envs.scenario import Scenario

Contender = Player | Mixture | Decider
Sides = tuple[int, ...]  # those that the first contender takes, in rotation
BOTH_SIDES: Sides = (0, 1)


@dataclass(frozen=True)
class Bout:
    """A row for each fight, from the first contender's side."""

    sides: Longs
    results: Floats  # by Column
    uses: Longs  # how often it chose each verb, if it is compiled

    @property
    def outcomes(self) -> Floats:
        return self.results[:, Column.OUTCOME]

    @property
    def score(self) -> float:
        """A draw counts as half."""
        return (1 + float(self.outcomes.mean(dtype=np.float64))) / 2

    @property
    def lead(self) -> float:
        return float((self.results[:, Column.PROGRESS] - self.results[:, Column.PERIL]).mean(dtype=np.float64))

    def share(self, outcome: int) -> float:
        return float((self.outcomes == outcome).mean())


def sides_for(side: int | None) -> Sides:
    return BOTH_SIDES if side is None else (side,)


def opposite(sides: Sides) -> Sides:
    return tuple(sorted(1 - side for side in sides))


def play_bout(scenario: Scenario, first: Contender, second: Contender, sides: Sides, fights: range, seed: int) -> Bout:
    numbers = np.arange(fights.start, fights.stop, dtype=np.int64)
    taken = np.array(sides, np.int64)[numbers % len(sides)]
    firsts, first_picks = _drawn(first, branch_seed(seed, -1), fights)
    seconds, second_picks = _drawn(second, branch_seed(seed, -2), fights)
    entrants = [*firsts, *seconds]
    pairings = np.column_stack([numbers, first_picks, taken, len(firsts) + second_picks])
    results = np.zeros((len(fights), len(Column)), np.float32)
    uses = np.zeros((len(entrants), len(scenario.game.verbs)), np.int64)
    position = Position(scenario)
    if not any(isinstance(entrant, Decider) for entrant in entrants):
        play_fights(
            scenario.address, position.address, line_up(scenario, _compiled(entrants)), seed, pairings, results, uses
        )
    else:
        _play_with_objects(position, entrants, seed, pairings, results)
    return Bout(taken, results, uses[: len(firsts)].sum(axis=0))


def _drawn(contender: Contender, seed: int, fights: range) -> tuple[Sequence[Player | Decider], Longs]:
    if isinstance(contender, Mixture):
        return contender.players, contender.draw(seed, fights.stop)[fights.start :]
    return [contender], np.zeros(len(fights), np.int64)


def _compiled(entrants: Sequence[Player | Decider]) -> list[Player]:
    """The caller's objects keep their places, as players that are never asked."""
    return [RANDOM if isinstance(entrant, Decider) else entrant for entrant in entrants]


def _play_with_objects(
    position: Position, entrants: Sequence[Player | Decider], seed: int, pairings: Longs, results: Floats
) -> None:
    scenario, state = position.scenario, position.state
    lineup, states = line_up(scenario, _compiled(entrants)), np.array([position.address], np.int64)
    for row, (number, first, side, second) in enumerate(pairings.tolist()):
        seated = [first, second] if side == 0 else [second, first]
        seats = np.array([[CALLER if isinstance(entrants[index], Decider) else index for index in seated]], np.int64)
        position.send(Request.RESTART, branch_seed(seed, number))
        while not position.over:
            entrant = entrants[seated[scenario.setup.sides[state.actor]]]
            if isinstance(entrant, Decider):
                position.send(Request.STEP, consult(entrant, position))
            else:
                play_seats(scenario.address, states, lineup, seats)
        outcome = (state.outcome == side) - (state.outcome == 1 - side)
        results[row] = (
            outcome,
            position.ask(Request.PROGRESS, side),
            position.ask(Request.PROGRESS, 1 - side),
            state.round,
        )

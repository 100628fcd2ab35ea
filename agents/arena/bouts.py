"""Plays fights between two contenders. A fight depends only on the seed and its number."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import cast

import numpy as np

from quintain.agents.arena.deciders import Decider, PythonPlayer
from quintain.agents.arena.kernel import CALLER, Column, play_fights, play_seats
from quintain.agents.arena.opponents import decide_in
from quintain.agents.arena.players import RANDOM, Mixture, Player, line_up
from quintain.envs.engine.batch_kernel import Floats, Longs
from quintain.envs.engine.core import SIDES
from quintain.envs.engine.dice import branch_seed
from quintain.envs.engine.jit.interruption import stop_if_abandoned, stretches
from quintain.envs.fights.batch import Batch
from quintain.envs.fights.position import Position
from quintain.envs.files.names import pick
from quintain.envs.scenarios.scenario import Scenario

Contender = Player | Mixture | PythonPlayer
Sides = tuple[int, ...]  # those that the first contender takes, in rotation
BOTH_SIDES: Sides = (0, 1)
RED: Sides = (0,)
FIRST_STRETCH = 128  # fights
MOST_AT_ONCE = 500  # fights, so that a model's observations fit in memory


@dataclass(frozen=True)
class Bout:
    """A row for each fight, from the first contender's side."""

    sides: Longs
    results: Floats  # by Column
    uses: Longs  # how often it chose each verb, if it is compiled

    @classmethod
    def joined(cls, parts: Sequence["Bout"]) -> "Bout":
        if len(parts) == 1:
            return parts[0]
        sides, results, uses = zip(*((part.sides, part.results, part.uses) for part in parts), strict=True)
        return cls(np.concatenate(sides), np.concatenate(results), np.sum(uses, axis=0))

    def reversed(self) -> "Bout":
        """From the other contender's side. The uses are still the first one's."""
        results = self.results.copy()
        results[:, Column.OUTCOME] *= -1
        results[:, [Column.PROGRESS, Column.PERIL]] = results[:, [Column.PERIL, Column.PROGRESS]]
        return Bout(1 - self.sides, results, self.uses)

    @property
    def cut_offs(self) -> int:
        return round(self._sums[Column.CUT_OFFS])

    @property
    def outcomes(self) -> Floats:
        return self.results[:, Column.OUTCOME]

    @cached_property
    def _sums(self) -> list[float]:
        return list(self.results.sum(axis=0, dtype=np.float64).tolist())

    @property
    def score(self) -> float:
        """A draw counts as half."""
        return (1 + float(self._sums[Column.OUTCOME]) / len(self.results)) / 2

    @property
    def lead(self) -> float:
        return float(self._sums[Column.PROGRESS] - self._sums[Column.PERIL]) / len(self.results)

    def share(self, outcome: int) -> float:
        return float((self.outcomes == outcome).mean())


def side_number(side: str | None) -> int | None:
    """None for both."""
    name = "both" if side is None else pick(side, [*SIDES, "both"], "side")
    return SIDES.index(name) if name in SIDES else None


def sides_for(side: int | None) -> Sides:
    return BOTH_SIDES if side is None else (side,)


def opposite(sides: Sides) -> Sides:
    return tuple(sorted(1 - side for side in sides))


def play_bout(scenario: Scenario, first: Contender, second: Contender, sides: Sides, fights: range, seed: int) -> Bout:
    return play_bouts(scenario, [(first, second)], sides, fights, seed)[0]


def play_bouts(
    scenario: Scenario,
    pairs: Sequence[tuple[Contender, Contender]],
    sides: Sides,
    fights: range,
    seed: int,
    dealt: bool = False,
) -> list[Bout]:
    """Every pair gets the same dice, so that differences between them are less down to luck.

    One roll more shifts all later dice, unless they are `dealt` to each unit's actions. Only compiled players' can be.
    """
    entrants: list[Player | PythonPlayer] = []
    places: dict[int, int] = {}

    def seat(contender: Contender, branch: int) -> int | Longs:
        if id(contender) not in places:
            places[id(contender)] = len(entrants)
            entrants.extend(contender.players if isinstance(contender, Mixture) else [contender])
        if isinstance(contender, Mixture):
            return places[id(contender)] + contender.draw(branch_seed(seed, branch), fights.stop)[fights.start :]
        return places[id(contender)]

    numbers = np.arange(fights.start, fights.stop, dtype=np.int64)
    taken = np.array(sides, np.int64)[numbers % len(sides)]
    pairings = np.zeros((len(pairs), len(fights), 5), np.int64)
    pairings[:, :, 0], pairings[:, :, 2], pairings[:, :, 4] = numbers, taken, np.arange(len(pairs))[:, None]
    for bout, (first, second) in enumerate(pairs):
        pairings[bout, :, 1], pairings[bout, :, 3] = seat(first, -1), seat(second, -2)
    results = np.zeros((len(pairs), len(fights), len(Column)), np.float32)
    uses = np.zeros((len(pairs), len(scenario.game.verbs)), np.int64)
    position, rows, flat = Position(scenario), pairings.reshape(-1, 5), results.reshape(-1, len(Column))
    if all(isinstance(entrant, Player) for entrant in entrants):
        lineup = line_up(scenario, cast(list[Player], entrants))
        deeds = np.zeros((scenario.game.most_units if dealt else 0, len(scenario.game.verbs)), np.int64)
        for part in stretches(len(rows), FIRST_STRETCH):
            play_fights(scenario.address, position.address, lineup, seed, rows[part], flat[part], uses, deeds)
    else:
        _play_with_callers(scenario, entrants, seed, rows, flat)
    return [Bout(taken, *each) for each in zip(results, uses, strict=True)]


def fights_at_once(entrants: Sequence[object]) -> int:
    """Models get many fights at once. An object gets one from start to finish, since it may keep state."""
    return 1 if any(isinstance(each, Decider) for each in entrants) else MOST_AT_ONCE


def _play_with_callers(
    scenario: Scenario, entrants: Sequence[Player | PythonPlayer], seed: int, pairings: Longs, results: Floats
) -> None:
    callers = {index: each for index, each in enumerate(entrants) if isinstance(each, PythonPlayer)}
    lineup = line_up(scenario, [RANDOM if isinstance(each, PythonPlayer) else each for each in entrants])
    for start in range(0, len(pairings), most := fights_at_once(entrants)):
        size = min(most, len(pairings) - start)
        numbers, first, sides, second, _ = pairings[start : start + size].T
        seeds = [branch_seed(seed, number) for number in numbers.tolist()]
        batch, slots = Batch(scenario, size, seeds), np.arange(size)
        seated = np.where(sides[:, None] == [0, 1], first[:, None], second[:, None])
        seats = np.where(np.isin(seated, list(callers)), CALLER, seated)
        batch.restart()
        while not batch.over.all():
            stop_if_abandoned()
            play_seats(batch.states, lineup, seats)
            batch.refresh()
            for index, caller in callers.items():
                if len(waiting := np.flatnonzero(~batch.over & (seated[slots, batch.sides] == index))):
                    decide_in(batch, waiting, caller)
        progress, states = batch.progress(), (batch.position(slot).state for slot in range(size))
        counts = np.array([(state.round, state.cut_offs) for state in states])
        columns = [batch.score(~batch.over, sides).earned, progress[slots, sides], progress[slots, 1 - sides], counts]
        results[start : start + size] = np.column_stack(columns)

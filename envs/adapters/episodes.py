"""A batch of fights as episodes for a learner: its seats, its opponent and its rewards."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

import numpy as np

from quintain.envs.engine.batch_kernel import Flags, Floats, Longs
from quintain.envs.fights.batch import Batch, Scores
from quintain.envs.fights.position import ONGOING, ObservationKind, Position, potentials
from quintain.envs.files.errors import InputError

RESTART_ATTEMPTS = 1000


class Opponent(Protocol):
    def play(self, batch: Batch, learner_sides: Longs) -> None:
        """Plays each fight until it ends or the learner's side must decide."""


class Options(NamedTuple):
    observing: ObservationKind
    sides: tuple[int, ...]  # those that the learner takes, in rotation
    substitutes: bool = False
    shaping: float = 0.0


class Episodes:
    """With no opponent the learner has every seat, and its side in a fight is that of whoever decides."""

    def __init__(self, batch: Batch, opponent: Opponent | None, options: Options) -> None:
        self.batch, self.scenario, self.options, self._opponent = batch, batch.scenario, options, opponent
        self.sides = np.zeros(batch.size, np.int64)
        self._rotation, self._turns = np.array(options.sides, np.int64), np.zeros(batch.size, np.int64)
        self._potentials = np.zeros((batch.size, 2), np.float32)
        self._started = False

    def reset(self, seed: int | Sequence[int] | None = None) -> None:
        if seed is not None or not self._started:
            self._turns[:] = np.arange(self.batch.size)
        if seed is not None:
            self.batch.reseed(seed)
        self._started = True
        self.restart(np.ones(self.batch.size, np.bool_))

    def restart(self, which: Flags) -> None:
        """Starts fights and plays them up to the learner's first decision, passing over any that end before it."""
        batch, starting = self.batch, which
        if self._opponent is not None:
            self.sides[which] = self._rotation[self._turns[which] % len(self._rotation)]
            self._turns += which
        for _ in range(RESTART_ATTEMPTS):
            batch.restart(starting)
            self._let_opponent_play()
            if not (starting := starting & batch.over).any():
                break
        else:
            raise InputError("the fights end before the learner has anything to decide")
        if self.options.shaping:
            self._potentials[which] = potentials(self.scenario, batch.progress())[which]

    def step(self, actions: Any) -> Scores:
        """What is `earned` is for the side that took the action. A fight that was already over earns nothing."""
        self._require_reset()
        batch, waiting, sides = self.batch, self.batch.over, self.sides.copy()
        batch.step(actions, substitute=self.options.substitutes)
        self._let_opponent_play()
        scores = batch.score(waiting, sides)
        if self.options.shaping:
            before, self._potentials = self._potentials, potentials(self.scenario, batch.progress())
            rewards = scores.rewards + self.options.shaping * (self._potentials - before)
            return Scores(rewards, rewards[np.arange(batch.size), sides], scores.ended)
        return scores

    def _let_opponent_play(self) -> None:
        if self._opponent is None:
            np.copyto(self.sides, self.batch.sides, where=self.batch.outcomes == ONGOING)
        else:
            self._opponent.play(self.batch, self.sides)

    @property
    def has_opponent(self) -> bool:
        return self._opponent is not None

    def position(self, slot: int) -> Position:
        self._require_reset()
        return self.batch.position(slot)

    def _require_reset(self) -> None:
        if not self._started:
            raise InputError("call reset() first")

    def observe(self, slots: Longs | None = None) -> tuple[Floats, Flags]:
        """A finished fight is seen from the learner's side, whoever made the last move."""
        self._require_reset()
        return self.batch.observe(self.options.observing, slots, self.sides)

"""A batch of fights as episodes for a learner: its seats, its opponent and its rewards."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from quintain.envs.adapters.seeds import CopyMark, drawn_seed, first_turn
from quintain.envs.adapters.states import StateReader
from quintain.envs.engine.batch_kernel import Flags, Floats, Longs
from quintain.envs.fights.batch import Batch, Scores
from quintain.envs.fights.observations import ObservationKind
from quintain.envs.fights.position import ONGOING, Position, potentials
from quintain.envs.files.errors import InputError
from quintain.envs.scenarios.scenario import Scenario

RESTART_ATTEMPTS = 1000

Seeds = int | Sequence[int | None] | None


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

    def __init__(
        self, scenario: Scenario, size: int, seed: int | None, opponent: Opponent | None, options: Options
    ) -> None:
        start = drawn_seed() if seed is None else seed
        self.seed: int | tuple[int | None, ...] = start  # with which `reset` repeats the fights
        self.batch = Batch(scenario, size, start)
        self.scenario, self.options, self._opponent = scenario, options, opponent
        self.sides = np.zeros(size, np.int64)
        self._rotation, self._turns = np.array(options.sides, np.int64), first_turn(start) + np.arange(size)
        self._potentials = np.zeros((size, 2), np.float32)
        self._unseeded, self._copy_mark = np.full(size, seed is None), CopyMark()
        self._started = False

    def __setstate__(self, values: dict[str, Any]) -> None:
        vars(self).update(values)
        if not self._started:
            self._part_from_original()

    def reset(self, seed: Seeds = None, which: Flags | None = None) -> None:
        """Only the slots in `which` are seeded and restarted. One whose seed is None goes on to its next fight."""
        which = np.ones(self.batch.size, np.bool_) if which is None else which
        if not self._started and not which.all():
            raise InputError("call reset() for all of the environments before resetting only some")
        self._part_from_original()
        if seed is not None:
            given = which if isinstance(seed, int) else which & [each is not None for each in seed]
            self._reseed(seed, given)
            self._unseeded &= ~given
        self._started = True
        self.restart(which)

    def _part_from_original(self) -> None:
        if self._copy_mark.take() and self._unseeded.any():
            self._reseed(drawn_seed(), self._unseeded)

    def _reseed(self, seed: int | Sequence[int | None], which: Flags) -> None:
        if not which.any():
            return
        if isinstance(seed, int):
            self.batch.reseed(seed, which)
            self._turns[which] = first_turn(seed) + np.flatnonzero(which)
        else:
            numbers = [each or 0 for each in seed]
            self.batch.reseed(numbers, which)
            self._turns[which] = np.array([first_turn(each) for each in numbers])[which]
        if isinstance(seed, int) and which.all():
            self.seed = seed
        else:
            self.seed = tuple(np.where(which, self._by_slot(seed), self._by_slot(self.seed)).tolist())

    def _by_slot(self, seed: int | Sequence[int | None]) -> NDArray[np.object_]:
        """None for a slot whose seed is drawn from the first's."""
        return np.array([seed, *[None] * (self.batch.size - 1)] if isinstance(seed, int) else seed, object)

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
        self.require_reset()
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
            np.putmask(self.sides, self.batch.outcomes == ONGOING, self.batch.sides)
        else:
            self._opponent.play(self.batch, self.sides)

    @property
    def has_opponent(self) -> bool:
        return self._opponent is not None

    def position(self, slot: int) -> Position:
        self.require_reset()
        return self.batch.position(slot)

    def states(self) -> Floats:
        self.require_reset()
        return self._state_reader.read(self.batch)

    @cached_property
    def _state_reader(self) -> StateReader:
        return StateReader(self.scenario)

    def require_reset(self) -> None:
        if not self._started:
            raise InputError("call reset() first")

    def observe(self, slots: Longs | None = None) -> tuple[Any, Flags]:
        """A finished fight is seen from the learner's side, whoever made the last move."""
        self.require_reset()
        return self.batch.observe(self.options.observing, slots, self.sides)

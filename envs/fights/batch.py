"""Many fights of one scenario, stepped together."""

from collections.abc import Sequence
from math import prod
from typing import Any, NamedTuple

import numpy as np

from quintain.envs.engine import batch_kernel
from quintain.envs.engine.batch_kernel import Flags, Floats, Longs
from quintain.envs.engine.dice import branch_seed
from quintain.envs.engine.jit.layout import size_of
from quintain.envs.fights.fight import find_choice
from quintain.envs.fights.observations import ObservationKind
from quintain.envs.fights.position import ONGOING, Position
from quintain.envs.files.errors import IllegalAction
from quintain.envs.files.names import shown
from quintain.envs.scenarios.scenario import Scenario

MAX_BATCH = 65_536
CACHE_LINE = 64


class Scores(NamedTuple):
    rewards: Floats  # 1, -1 or 0 for each side of each fight
    earned: Floats  # the same for one side of each
    ended: Flags


def idle_action(scenario: Scenario) -> int:
    """What is marked legal where an action is due but ignored, since learners fail on an empty mask."""
    return next(number for number, row in enumerate(scenario.actions) if scenario.game.verbs.at(row.verb).about.passes)


def whole_numbers(actions: Any, count: int) -> Longs:
    """Takes a list, an array or a tensor."""
    try:
        numbers = np.asarray(actions.detach().cpu() if hasattr(actions, "detach") else actions)
    except (ValueError, TypeError):
        numbers = np.zeros(0)
    if numbers.shape != (count,) or numbers.dtype.kind not in "iu":
        raise IllegalAction(f"expected {count} whole numbers as actions, not {shown(actions)}")
    return np.ascontiguousarray(numbers, np.int64)


class Batch:
    def __init__(self, scenario: Scenario, size: int, seed: int | Sequence[int]) -> None:
        self.scenario, self.size = scenario, size
        self._state_bytes = size_of(scenario.game.rules.state)
        # An odd number of cache lines apart, so that the states do not all compete for the same few lines.
        stride = (-(-self._state_bytes // CACHE_LINE) | 1) * CACHE_LINE
        self._memory = np.zeros((size, stride), np.uint8)
        self._standing, self._choices = np.zeros((batch_kernel.STANDING_ROWS, size), np.int64), np.zeros(size, np.int64)
        self._find_states()
        self.illegal, self._idle = np.zeros(size, np.bool_), idle_action(scenario)
        self._streams, self._begun = np.zeros(size, np.int64), np.zeros(size, np.int64)
        self.reseed(seed)

    def _find_states(self) -> None:
        self.states: Longs = self._memory.ctypes.data + self._memory.strides[0] * np.arange(self.size, dtype=np.int64)
        self.outcomes, self.actors, self.sides, self.variants = self._standing

    def __setstate__(self, values: dict[str, Any]) -> None:
        vars(self).update(values)
        self._memory, self._standing = np.array(self._memory), np.array(self._standing)
        self._find_states()
        for slot in range(self.size):
            self.position(slot)  # which points the state at this process's setup

    def reseed(self, seed: int | Sequence[int], which: Flags | None = None) -> None:
        """One seed is the first slot's own. The others' are drawn from it, so that neighbouring seeds share none."""
        seeds = [seed, *(branch_seed(seed, -slot) for slot in range(1, self.size))] if isinstance(seed, int) else seed
        slots = slice(None) if which is None else which
        self._streams[slots], self._begun[slots] = np.array(seeds, np.int64)[slots], 0

    def restart(self, which: Flags | None = None) -> None:
        which = np.ones(self.size, np.bool_) if which is None else which
        setup = self.scenario.address
        batch_kernel.restart_fights(setup, self.states, self._standing, which, self._streams, self._begun)

    def refresh(self) -> None:
        """Reads `outcomes`, `actors` and `sides` again, after anything else has stepped the states."""
        batch_kernel.read_fights(self.states, self._standing)

    @property
    def over(self) -> Flags:
        finished: Flags = self.outcomes != ONGOING
        return finished

    def step(self, actions: Any, *, substitute: bool = False) -> None:
        """Plays an action in each unfinished fight. After an error no fight has changed."""
        numbers = whole_numbers(actions, self.size)
        if not batch_kernel.step_fights(self.states, self._standing, numbers, substitute, self.illegal, self._choices):
            slot = int(self.illegal.argmax())
            try:
                find_choice(self.position(slot), numbers[slot])
            except IllegalAction as error:
                raise IllegalAction(f"in environment {slot}, {error}" if self.size > 1 else str(error)) from None

    def step_some(self, slots: Longs, actions: Any) -> None:
        """For an agent that is not the learner, so an illegal action always raises."""
        numbers, illegal = whole_numbers(actions, len(slots)), np.zeros(len(slots), np.bool_)
        standing = np.empty_like(self._standing)
        if not batch_kernel.step_fights(self.states[slots], standing, numbers, False, illegal, self._choices):
            find_choice(self.position(int(slots[illegal.argmax()])), numbers[illegal.argmax()])
        self.refresh()

    def observe(
        self, observing: ObservationKind, slots: Longs | None = None, sides: Longs | None = None
    ) -> tuple[Any, Flags]:
        """`sides` has, for every fight, the side that sees it once it is over."""
        states, sides = self.states, self.sides if sides is None else sides
        if slots is not None:
            states, sides = states[slots], sides[slots]
        masks, viewers = np.empty((len(states), len(self.scenario.actions)), np.bool_), np.empty_like(states)
        rows = np.empty((0 if observing.rows else len(states), prod(observing.shape)), np.float32)
        batch_kernel.observe_fights(states, observing.request, sides, self._idle, viewers, rows, masks)
        if observing.rows:
            return observing.entities(states, viewers), masks
        return rows.reshape(len(states), *observing.shape), masks

    def score(self, waiting: Flags, sides: Longs) -> Scores:
        """For the fights that have ended, but for those that were `waiting` to restart already."""
        scores = Scores(np.empty((self.size, 2), np.float32), np.empty(self.size, np.float32), np.empty_like(waiting))
        batch_kernel.score_fights(self._standing, waiting, sides, *scores)
        return scores

    def progress(self) -> Floats:
        """Each side's, in each fight."""
        progress = np.empty((self.size, 2), np.float32)
        batch_kernel.measure_progress(self.states, progress)
        return progress

    def position(self, slot: int) -> Position:
        """One of the fights, in place."""
        return Position(self.scenario.variants[self.variants[slot]], self._memory[slot, : self._state_bytes])

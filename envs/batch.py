"""Many fights of one scenario, stepped together."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from quintain.envs.engine import batching
from quintain.envs.engine.batching import Flags, Floats, Longs
from quintain.envs.engine.dice import branch_seed
from quintain.envs.engine.layout import size_of
from quintain.envs.errors import IllegalAction
from quintain.envs.fight import find_choice
from quintain.envs.names import shown
from quintain.envs.position import ONGOING, Lens, Position
from quintain.envs.scenario import Scenario

MAX_BATCH = 65_536
CACHE_LINE = 64
REWARDS = np.array([[1, -1], [-1, 1], [0, 0], [0, 0]], np.float32)  # by outcome and side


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
        self._find_states()
        self.outcomes, self.actors, self.sides, self.variants = np.zeros((4, size), np.int64)
        self.illegal = np.zeros(size, np.bool_)
        self.reseed(seed)

    def _find_states(self) -> None:
        self.states: Longs = self._memory.ctypes.data + self._memory.strides[0] * np.arange(self.size, dtype=np.int64)

    def __setstate__(self, values: dict[str, Any]) -> None:
        vars(self).update(values)
        self._memory = np.array(self._memory)
        self._find_states()
        for slot in range(self.size):
            self.position(slot)  # which points the state at this process's setup

    def reseed(self, seed: int | Sequence[int]) -> None:
        """One seed is the first slot's own. The others' are drawn from it, so that neighbouring seeds share none."""
        seeds = [seed, *(branch_seed(seed, -slot) for slot in range(1, self.size))] if isinstance(seed, int) else seed
        self._streams = np.array(seeds, np.int64)
        self._begun = np.zeros(self.size, np.int64)

    def restart(self, which: Flags | None = None) -> None:
        which = np.ones(self.size, np.bool_) if which is None else which
        batching.restart_fights(self.scenario.address, self.states, which, self._streams, self._begun)
        self.refresh()

    def refresh(self) -> None:
        """Reads `outcomes`, `actors` and `sides` again, after anything else has stepped the states."""
        batching.read_fights(self.states, self.outcomes, self.actors, self.sides, self.variants)

    @property
    def over(self) -> Flags:
        finished: Flags = self.outcomes != ONGOING
        return finished

    def step(self, actions: Any, *, substitute: bool = False) -> None:
        """Plays an action in each unfinished fight. After an error no fight has changed."""
        numbers = whole_numbers(actions, self.size)
        if not batching.step_fights(self.states, numbers, substitute, self.illegal):
            slot = int(self.illegal.argmax())
            try:
                find_choice(self.position(slot), numbers[slot])
            except IllegalAction as error:
                raise IllegalAction(f"in environment {slot}, {error}" if self.size > 1 else str(error)) from None
        self.refresh()

    def step_some(self, slots: Longs, actions: Any) -> None:
        """For an agent that is not the learner, so an illegal action always raises."""
        numbers, illegal = whole_numbers(actions, len(slots)), np.zeros(len(slots), np.bool_)
        if not batching.step_fights(self.states[slots], numbers, False, illegal):
            find_choice(self.position(int(slots[illegal.argmax()])), numbers[illegal.argmax()])
        self.refresh()

    def observe_into(self, lens: Lens, observations: Floats, masks: NDArray[Any]) -> None:
        """Fills the caller's contiguous arrays with what each actor sees and may do."""
        rows = observations.reshape(self.size, -1)
        batching.observe_fights(self.states, lens.request, self.actors, rows, masks)

    def observe(self, lens: Lens, slots: Longs | None = None, viewers: Longs | None = None) -> tuple[Floats, Flags]:
        states = self.states if slots is None else self.states[slots]
        viewers = (self.actors if slots is None else self.actors[slots]) if viewers is None else viewers
        rows = np.empty((len(states), int(np.prod(lens.shape))), np.float32)
        masks = np.empty((len(states), len(self.scenario.actions)), np.bool_)
        batching.observe_fights(states, lens.request, viewers, rows, masks)
        return rows.reshape(len(states), *lens.shape), masks

    def rewards(self) -> Floats:
        """1, -1 or 0 for each side of each fight."""
        return REWARDS.take(self.outcomes, axis=0)

    def progress(self) -> Floats:
        """Each side's, in each fight."""
        progress = np.empty((self.size, 2), np.float32)
        batching.measure_progress(self.states, progress)
        return progress

    def position(self, slot: int) -> Position:
        """One of the fights, in place."""
        return Position(self.scenario.variants[self.variants[slot]], self._memory[slot, : self._state_bytes])

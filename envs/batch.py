"""Many fights of one scenario, stepped together."""

from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from quintain.envs.engine import batching
from quintain.envs.engine.batching import Flags, Floats, Longs
from quintain.envs.engine.core import Outcome
from quintain.envs.engine.dice import branch_seed
from quintain.envs.engine.layout import size_of
from quintain.envs.errors import IllegalAction, InputError
from quintain.envs.fight import find_choice
from quintain.envs.names import shown
from quintain.envs.position import ONGOING, Lens, Position
from quintain.envs.scenario import Scenario

MAX_BATCH = 65_536
RESTART_ATTEMPTS = 1000
CACHE_LINE = 64


class Batch:
    def __init__(self, scenario: Scenario, size: int, seed: int) -> None:
        self.scenario, self.size = scenario, size
        self._state_bytes = size_of(scenario.game.rules.state)
        # An odd number of cache lines apart, so that the states do not all compete for the same few lines.
        stride = (-(-self._state_bytes // CACHE_LINE) | 1) * CACHE_LINE
        self._memory = np.zeros((size, stride), np.uint8)
        self.states: Longs = self._memory.ctypes.data + stride * np.arange(size, dtype=np.int64)
        self.outcomes, self.actors, self.sides = np.zeros((3, size), np.int64)
        self.illegal = np.zeros(size, np.bool_)
        self.reseed(seed)

    def reseed(self, seed: int) -> None:
        self._streams = np.array([branch_seed(seed, slot) for slot in range(self.size)], np.int64)
        self._begun = np.zeros(self.size, np.int64)

    def restart(self, which: Flags | None = None) -> None:
        which = np.ones(self.size, np.bool_) if which is None else which
        batching.restart_fights(self.scenario.address, self.states, which, self._streams, self._begun)
        self.refresh()

    def refresh(self) -> None:
        """Reads `outcomes`, `actors` and `sides` again, after anything else has stepped the states."""
        batching.read_fights(self.scenario.address, self.states, self.outcomes, self.actors, self.sides)

    @property
    def over(self) -> Flags:
        finished: Flags = self.outcomes != ONGOING
        return finished

    def step(self, actions: Any, *, substitute: bool = False) -> None:
        """Plays an action in each unfinished fight. After an error no fight has changed."""
        numbers = np.asarray(actions)
        if numbers.shape != (self.size,) or numbers.dtype.kind not in "iu":
            raise IllegalAction(f"expected {self.size} whole numbers as actions, not {shown(actions)}")
        numbers = np.ascontiguousarray(numbers, np.int64)
        if not batching.step_fights(self.scenario.address, self.states, numbers, substitute, self.illegal):
            slot = int(self.illegal.argmax())
            try:
                find_choice(self.position(slot), numbers[slot])
            except IllegalAction as error:
                raise IllegalAction(f"in environment {slot}, {error}") from None
        self.refresh()

    def observe_into(self, lens: Lens, observations: Floats, masks: NDArray[Any]) -> None:
        """Fills the caller's contiguous arrays with what each actor sees and may do."""
        rows = observations.reshape(self.size, -1)
        batching.observe_fights(self.scenario.address, self.states, lens.request, self.actors, rows, masks)

    def observe(self, lens: Lens, slots: Longs | None = None, viewers: Longs | None = None) -> tuple[Floats, Flags]:
        states = self.states if slots is None else self.states[slots]
        viewers = (self.actors if slots is None else self.actors[slots]) if viewers is None else viewers
        rows = np.empty((len(states), int(np.prod(lens.shape))), np.float32)
        masks = np.empty((len(states), len(self.scenario.actions)), np.bool_)
        batching.observe_fights(self.scenario.address, states, lens.request, viewers, rows, masks)
        return rows.reshape(len(states), *lens.shape), masks

    def rewards(self, sides: Longs) -> Floats:
        """1, -1 or 0 for the given side of each fight."""
        decided = self.outcomes < Outcome.DRAW
        return np.where(decided, np.where(self.outcomes == sides, 1, -1), 0).astype(np.float32)

    def leads(self) -> Floats:
        """Red's progress less blue's."""
        leads = np.empty(self.size, np.float32)
        batching.measure_leads(self.scenario.address, self.states, leads)
        return leads

    def position(self, slot: int) -> Position:
        """One of the fights, in place."""
        return Position(self.scenario, self._memory[slot, : self._state_bytes])


class Opponent(Protocol):
    def play(self, batch: Batch, learner_sides: Longs) -> None:
        """Plays each fight until it ends or the learner's side must decide."""


def begin_fights(batch: Batch, which: Flags, opponent: Opponent, learner_sides: Longs) -> None:
    """Starts fights and plays them up to the learner's first decision, passing over any that end before it."""
    for _ in range(RESTART_ATTEMPTS):
        batch.restart(which)
        opponent.play(batch, learner_sides)
        which = batch.over
        if not which.any():
            return
    raise InputError("the fights end before the learner has anything to decide")

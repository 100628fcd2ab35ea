"""The players whom Python must ask for each decision."""

from typing import NamedTuple, Protocol, runtime_checkable

import numpy as np

from quintain.envs.engine.batch_kernel import Flags, Floats, Longs
from quintain.envs.fights.batch import Batch
from quintain.envs.fights.fight import Fight
from quintain.envs.fights.position import Position


class Advice(NamedTuple):
    choice: int  # a place in the menu
    preferences: Floats  # for each place. They add up to 1


class Advisor:
    """One of our own agents that is asked from Python. It keeps nothing between decisions, so threads can share it."""

    def advise(self, position: Position, barred: Flags) -> Advice:
        """Among the menu's choices that are not barred."""
        raise NotImplementedError

    def choose(self, position: Position) -> int:
        return self.advise(position, np.zeros(position.scratchpad.choices, np.bool_)).choice


class BatchAdvisor(Advisor):
    """The caller's model or function, which is best asked about many fights at once."""

    @property
    def shareable(self) -> bool:
        raise NotImplementedError

    def actions(self, batch: Batch, slots: Longs) -> Longs:
        """The number of what it would play in each of those fights."""
        raise NotImplementedError

    def chances(self, position: Position) -> Floats:
        """That it plays each of the menu's choices. One that gives no scores is taken always to choose alike."""
        raise NotImplementedError


@runtime_checkable
class Decider(Protocol):
    def decide(self, fight: Fight) -> str:
        """The name of a legal action."""


PythonPlayer = Decider | Advisor


def is_shareable(player: object) -> bool:
    """Whether threads or machines may play it at once. The caller's own object or function may keep state."""
    return player.shareable if isinstance(player, BatchAdvisor) else not isinstance(player, Decider)


def is_slow(player: object) -> bool:
    """A search or a level, which decides in one fight at a time."""
    return isinstance(player, Advisor) and not isinstance(player, BatchAdvisor)

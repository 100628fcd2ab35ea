"""The players whom Python must ask for each decision."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, runtime_checkable

import numpy as np

from quintain.envs.engine.batch_kernel import Flags, Floats
from quintain.envs.fights.fight import Fight
from quintain.envs.fights.position import ObservationKind, Position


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


@runtime_checkable
class Decider(Protocol):
    def decide(self, fight: Fight) -> str:
        """The name of a legal action."""


@dataclass(frozen=True, eq=False)
class BatchFunction:
    """The caller's function from a batch of observations and one of masks to a batch of actions."""

    function: Callable[[Any, Any], Any]
    observing: ObservationKind


PythonPlayer = Decider | BatchFunction | Advisor

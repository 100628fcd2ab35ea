"""One fight's memory, and the calls into its game. It checks nothing: `Fight` and the adapters do."""

from __future__ import annotations

import ctypes
from collections.abc import Mapping
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from quintain.envs.engine.core import LOG_LENGTH, MAX_CHOICES, Choice, Outcome
from quintain.envs.engine.entry import POSITION_START, Request
from quintain.envs.engine.jit.layout import Memory, allocate, offset_of, size_of, view
from quintain.envs.engine.jit.primitives import address_of, zero_bytes
from quintain.envs.fights.observations import ObservationKind, picked
from quintain.envs.scenarios.scenario import Scenario

ONGOING = int(Outcome.ONGOING)


def potentials(scenario: Scenario, progress: NDArray[np.float32]) -> NDArray[np.float32]:
    """What shaped rewards follow, for each side. Where aims differ, the other's progress could give a secret away."""
    return progress - progress[..., ::-1] if scenario.same_aims else progress


class Position:
    def __init__(self, scenario: Scenario, memory: Memory | None = None) -> None:
        self.scenario = scenario
        self.meta: Mapping[str, Any] = {}  # a frontend's own data, by unit
        self.memory = allocate(scenario.game.rules.state) if memory is None else memory
        self.state = cast(Any, view(scenario.game.rules.state, self.memory))
        self.scratchpad = self.state.scratchpad
        self.address = address_of(self.state)
        self._setup_address, self._entry = scenario.address, scenario.game.entry.call
        self.scratchpad.setup = self._setup_address
        menu = np.frombuffer(self.scratchpad.menu, np.int16).reshape(MAX_CHOICES, size_of(Choice) // 2)
        self._actions: NDArray[np.int16] = menu[:, offset_of(Choice, "action") // 2]

    def send(self, request: int, number: int = 0, out: int = 0) -> None:
        self._entry(request, self.address, self._setup_address, number, out)

    def hold(self) -> None:
        """Builds the menu, but leaves even a decision that has only one answer to the caller."""
        self.scratchpad.logged = LOG_LENGTH  # the engine waits while its log is full
        self.send(Request.SETTLE)
        self.scratchpad.logged = 0

    def ask(self, request: int, number: int = 0) -> float:
        self.send(request, number)
        return float(self.scratchpad.answer)

    @property
    def over(self) -> bool:
        return bool(self.state.outcome != ONGOING)

    @property
    def side(self) -> int:
        """The actor's."""
        return int(self.scenario.members[self.state.actor].side)

    @property
    def actions(self) -> NDArray[np.int16]:
        """The legal actions' numbers, in the menu's order."""
        return self._actions[: self.scratchpad.choices]

    def names(self) -> list[str]:
        """The legal actions' names, in the menu's order."""
        name = self.scenario.choice_name
        menu = self.scratchpad.menu[: self.scratchpad.choices]
        return [name(choice.verb, choice.target, choice.dice) for choice in menu]

    def mask(self, legal: bool = True) -> NDArray[np.int8]:
        mask = np.zeros(len(self.scenario.actions), np.int8)
        if legal:
            mask.put(self.actions, 1)
        return mask

    def observe(self, observing: ObservationKind, unit: int) -> Any:
        """An array, or for `entities` a dict of them."""
        if observing.rows:
            seen = observing.entities(np.array([self.address], np.int64), np.array([unit], np.int64))
            return picked(seen, 0)
        observation = np.empty(observing.shape, np.float32)
        self.send(observing.request, unit, observation.ctypes.data)
        return observation

    def fingerprint(self) -> bytes:
        return self.memory[POSITION_START : POSITION_START + self.scenario.setup.position_bytes].tobytes()

    def copy(self) -> Position:
        copy = Position(self.scenario, self.memory.copy())
        copy.meta = self.meta
        return copy

    def as_imagined_by(self, side: int, seed: int) -> Position:
        """A copy with other dice to come, and with all that the side cannot see redrawn."""
        imagined = self.copy()
        zero_bytes(address_of(imagined.scratchpad.log), ctypes.sizeof(imagined.scratchpad.log))
        imagined.send(Request.RESAMPLE, seed, side)
        return imagined

"""The global state that a centralised critic reads: every agent's features in a row."""

import numpy as np
from gymnasium import spaces

from quintain.envs.engine.batch_kernel import Floats, Longs
from quintain.envs.engine.calls import core_at, send, setup_of
from quintain.envs.engine.entry import Request
from quintain.envs.engine.jit.compiling import kernel
from quintain.envs.fights.batch import Batch
from quintain.envs.scenarios.scenario import Scenario


def agents_of(scenario: Scenario) -> dict[str, int]:
    """Each with its own unit."""
    return {scenario.ids[member.player]: member.player for member in scenario.members}


def state_box(scenario: Scenario) -> spaces.Box:
    return spaces.Box(-1, 1, (len(agents_of(scenario)) * scenario.setup.feature_count,), np.float32)


class StateReader:
    def __init__(self, scenario: Scenario) -> None:
        agents, present = agents_of(scenario), map(agents_of, scenario.variants)
        self._units = np.array([[units.get(agent, -1) for agent in agents] for units in present], np.int64)

    def read(self, batch: Batch) -> Floats:
        """A row for each fight, with zeros for an agent that its scenario lacks."""
        units = self._units[batch.variants]
        rows = np.zeros((*units.shape, batch.scenario.setup.feature_count), np.float32)
        _observe_units(batch.states, units, rows)
        return rows.reshape(batch.size, -1)


@kernel
def _observe_units(states: Longs, units: Longs, rows: Floats) -> None:
    for slot in range(len(states)):
        state = core_at(states[slot])
        for agent in range(units.shape[1]):
            if units[slot, agent] >= 0:
                row = rows.ctypes.data + slot * rows.strides[0] + agent * rows.strides[1]
                send(state, setup_of(state), Request.FEATURES, units[slot, agent], row)

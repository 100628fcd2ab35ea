"""The kinds of observation, and their shapes in a scenario."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from quintain.envs.engine.batch_kernel import Flags, Floats, Longs
from quintain.envs.engine.calls import core_at, setup_of
from quintain.envs.engine.core import DIRECTION_COUNT, MAX_DICE, MAX_TILES
from quintain.envs.engine.entities import (
    ACTION_COLUMNS,
    FLOAT,
    STEP_COLUMNS,
    UNIT_COLUMNS,
    View,
    look,
    view_at,
)
from quintain.envs.engine.entry import Request
from quintain.envs.engine.jit.compiling import kernel
from quintain.envs.engine.jit.layout import size_of
from quintain.envs.engine.jit.primitives import address_of, copy_bytes
from quintain.envs.files.errors import InputError
from quintain.envs.files.names import pick
from quintain.envs.scenarios.scenario import Scenario
from quintain.envs.spec.rows import row_widths, things_told_apart

KINDS = PLANES, FEATURES, ENTITIES = "planes", "features", "entities"

Parts = dict[str, NDArray[Any]]  # by key. Only `entities` has more than "observation"


class Part(NamedTuple):
    shape: tuple[int, ...]
    low: float
    high: Any  # a number, or one for each column
    dtype: Any = np.float32


class ObservationKind:
    """One kind of observation of one scenario."""

    def __init__(self, scenario: Scenario, kind: str | None) -> None:
        game = scenario.game
        self.kind = pick(kind or (PLANES if game.has_grid else FEATURES), KINDS, "observation")
        self.shape: tuple[int, ...] = (scenario.setup.feature_count,)
        self.request, self.low = int(Request.FEATURES), -1.0
        self.rows: dict[str, Part] = {}
        if self.kind == PLANES:
            if not game.has_grid:
                raise InputError(f'{game.title} has no grid, so use observation="features"')
            self.shape = (len(game.rules.plane_names), len(scenario.rows), len(scenario.rows[0]))
            self.request, self.low = int(Request.PLANES), 0.0
        elif self.kind == ENTITIES:
            (overview, figure), units = row_widths(game), len(scenario.members)
            highs = (
                len(game.verbs) - 1,
                MAX_DICE,
                game.most_units - 1,
                DIRECTION_COUNT - 1,
                things_told_apart(game) - 1,
                MAX_TILES - 1,
                1,
                1,
                1,
            )
            self.shape = (overview,)
            self.rows = {
                "units": Part((units, figure + UNIT_COLUMNS + STEP_COLUMNS), -1, 1),
                "unit_mask": Part((units,), 0, 1, np.int8),
                "actions": Part((len(scenario.actions), ACTION_COLUMNS), -1, highs),
            }

    @property
    def parts(self) -> dict[str, Part]:
        return {"observation": Part(self.shape, self.low, 1), **self.rows}

    def blank(self, *batch: int) -> Parts:
        return {key: np.zeros((*batch, *part.shape), part.dtype) for key, part in self.parts.items()}

    def entities(self, states: Longs, viewers: Longs) -> Parts:
        parts, view = self.blank(len(states)), np.empty(size_of(View), np.uint8)
        _observe_entities(states, viewers, view.ctypes.data, *parts.values())
        return parts


@kernel
def _observe_entities(
    states: Longs, viewers: Longs, memory: int, overviews: Floats, units: Floats, present: Flags, actions: Floats
) -> None:
    """An action's row goes in the place of its number. The arrays must come blank."""
    view = view_at(memory)
    for slot in range(len(states)):
        state = core_at(states[slot])
        look(state, setup_of(state), viewers[slot], view, True)
        copy_bytes(overviews[slot].ctypes.data, address_of(view.overview), overviews.strides[0])
        copy_bytes(units[slot].ctypes.data, address_of(view.units), view.unit_count * units.strides[1])
        for row in range(view.unit_count):
            present[slot, row] = 1
        for index in range(view.action_count):
            target = actions[slot, state.scratchpad.menu[index].action].ctypes.data
            copy_bytes(target, address_of(view.actions) + FLOAT * ACTION_COLUMNS * index, FLOAT * ACTION_COLUMNS)


def picked(seen: Any, slots: Any) -> Any:
    """Those fights' part of a batch of observations."""
    return {key: each[slots] for key, each in seen.items()} if isinstance(seen, dict) else seen[slots]


def with_mask(seen: Any, mask: NDArray[np.int8]) -> Parts:
    return {**seen, "action_mask": mask} if isinstance(seen, dict) else {"observation": seen, "action_mask": mask}


def one_by_one(seen: Any, masks: NDArray[np.int8]) -> list[Parts]:
    """Each fight's observation, with its mask."""
    if isinstance(seen, dict):
        return [with_mask(picked(seen, place), mask) for place, mask in enumerate(masks)]
    return [{"observation": each, "action_mask": mask} for each, mask in zip(seen, masks, strict=True)]

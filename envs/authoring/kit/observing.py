"""The parts of an observation that every game on a grid has."""

import numpy as np

from quintain.envs.authoring.kit.items import WithGround
from quintain.envs.authoring.kit.map import is_open
from quintain.envs.authoring.kit.records import BaseSetup, BaseState, GridUnit
from quintain.envs.engine.core import DIRECTION_COUNT
from quintain.envs.engine.fields import Array, Record, about, array
from quintain.envs.engine.grid import HERE
from quintain.envs.engine.jit.compiling import rule
from quintain.envs.engine.jit.primitives import Planes, fill_floats


class Surroundings(Record):
    """Features that tell a unit what lies around it."""

    blocked: Array[float] = array(DIRECTION_COUNT, about("The directions in which the viewer cannot step."))
    closer: Array[float] = array(
        DIRECTION_COUNT, about("1 if that step nears the nearest foe, and -1 if it leads away.")
    )
    edges: Array[float] = array(4, about("Spaces to the north, east, south and west edges, over 8."))


@rule
def scaled(value: int, unit: int) -> float:
    """From -1 to 1. Clamping the whole number, and never widening to a double, is fastest."""
    return np.float32(max(-unit, min(value, unit))) / np.float32(unit)  # type: ignore[return-value]


@rule
def describe_surroundings(state: BaseState, setup: BaseSetup, viewer: GridUnit, free: int, out: Surroundings) -> None:
    """`free` has a bit for each open direction, and the latest search was for the nearest foe."""
    steps, board, space = state.scratchpad.paths.steps, setup.board, viewer.at
    for direction in range(DIRECTION_COUNT):
        is_free = (free >> direction) & 1
        out.blocked[direction] = 1 - is_free
        out.closer[direction] = scaled(is_free * (steps[HERE] - steps[direction]), 1)
    out.edges[0], out.edges[1] = scaled(space.y, 8), scaled(board.width - 1 - space.x, 8)
    out.edges[2], out.edges[3] = scaled(board.height - 1 - space.y, 8), scaled(space.x, 8)


@rule
def fill_plane(planes: Planes, plane: int, value: float) -> None:
    """Sets every space of that plane to the value."""
    grid = planes[plane]
    fill_floats(grid.ctypes.data, grid.size, np.float64(value))


@rule
def draw_walls(setup: BaseSetup, planes: Planes, plane: int) -> None:
    """Sets that plane to 1 wherever a space is not open."""
    board = setup.board
    for y in range(board.height if board.has_walls else 0):
        for x in range(board.width):
            planes[plane, y, x] = not is_open(setup, x, y)


@rule
def draw_items(state: WithGround, planes: Planes, plane: int) -> None:
    """Sets that plane to 1 wherever an item lies."""
    for index in range(state.ground_count):
        planes[plane, state.ground[index].at.y, state.ground[index].at.x] = 1.0

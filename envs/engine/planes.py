"""Observations as stacks of grids."""

from quintain.envs.engine.compiling import rule
from quintain.envs.engine.lowering import Planes


@rule
def fill_plane(planes: Planes, plane: int, value: float) -> None:
    for y in range(planes.shape[1]):
        for x in range(planes.shape[2]):
            planes[plane, y, x] = value

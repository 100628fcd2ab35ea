"""A caller's memory seen as a stack of grids."""

import ctypes
from typing import Any

import numba
import numpy as np
from numba.core import cgutils
from numba.extending import intrinsic, overload
from numpy.typing import NDArray

from quintain.envs.engine.compiling import RULE_OPTIONS, rule

Planes = NDArray[np.float32]


def planes_at(address: int, count: int, height: int, width: int) -> Planes:
    return np.ctypeslib.as_array(ctypes.cast(address, ctypes.POINTER(ctypes.c_float)), (count, height, width))


@rule
def fill_plane(planes: Planes, plane: int, value: float) -> None:
    for y in range(planes.shape[1]):
        for x in range(planes.shape[2]):
            planes[plane, y, x] = value


def _void_pointer(context: Any, address: Any) -> Any:
    return numba.types.voidptr(address), lambda _, builder, __, args: builder.inttoptr(args[0], cgutils.voidptr_t)


def _compiled_planes_at(address: int, count: int, height: int, width: int) -> Any:
    def compiled(address: int, count: int, height: int, width: int) -> Any:
        return numba.carray(_as_pointer(address), (count, height, width), np.float32)

    return compiled


_as_pointer = intrinsic(_void_pointer)
overload(planes_at, jit_options=RULE_OPTIONS)(_compiled_planes_at)

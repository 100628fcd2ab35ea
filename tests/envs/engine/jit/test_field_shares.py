"""Fields read as shares of their ranges."""

import numba
import numpy as np
import pytest

from quintain.envs.engine.jit.field_shares import share_reader


@pytest.mark.parametrize("compiled", [False, True])
@pytest.mark.parametrize("apart", [1, 3])
def test_ranged_fields_are_clipped_shares_and_the_rest_are_squashed(compiled, apart):
    read = share_reader(places=[6, 0, 1, 2, 4, 5], lows=[0, 2, 2, 0, 0, 0], spans=[1, 8, 8, 4, 0, 0])
    shorts, floats = np.array([4, -7, 99, 1234, -4, 12, 1], np.int16), np.full(6 * apart + 1, 9, np.float32)

    def call(source, target, stride):
        read(source, target, stride)

    (numba.njit(call) if compiled else call)(shorts.ctypes.data, floats.ctypes.data, 4 * apart)
    assert floats[:-1:apart].tolist() == [1, 0.25, 0, 1, -0.5, 0.75]
    assert (floats == 9).sum() == len(floats) - 6

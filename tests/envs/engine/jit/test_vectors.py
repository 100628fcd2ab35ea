"""A network's layers, compiled, against NumPy."""

import numpy as np
import pytest
from numba import njit

from quintain.envs.engine.jit.vectors import BLOCK, LISTED, add_product


@njit
def compiled_product(sums, inputs, matrix):
    add_product(sums.ctypes.data, inputs.ctypes.data, len(inputs), matrix.ctypes.data, len(sums))


@pytest.mark.parametrize("count", [0, 1, LISTED, LISTED + 1, 2 * LISTED + 7])
@pytest.mark.parametrize("zeros", [0, 0.7, 1])
def test_a_product_takes_in_every_input_that_is_not_zero(count, zeros):
    chance, width = np.random.default_rng(count), 3 * BLOCK
    inputs = (chance.normal(size=count) * (chance.random(count) >= zeros)).astype(np.float32)
    matrix, sums = chance.normal(size=(count, width)).astype(np.float32), np.ones(width, np.float32)
    compiled_product(sums, inputs, matrix)
    assert sums == pytest.approx(1 + inputs @ matrix, abs=1e-3)

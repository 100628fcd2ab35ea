"""The equilibrium of a table of scores."""

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linprog


def maximin(scores: NDArray[np.float64]) -> NDArray[np.float64]:
    """The mixture of rows whose worst column is best."""
    rows, columns = scores.shape
    solution = linprog(
        c=[*np.zeros(rows), -1],
        A_ub=np.column_stack([-scores.T, np.ones(columns)]),
        b_ub=np.zeros(columns),
        A_eq=[[*np.ones(rows), 0]],
        b_eq=[1],
        bounds=[*[(0, 1)] * rows, (None, None)],
    )
    weights: NDArray[np.float64] = np.maximum(solution.x[:rows], 0)
    return weights


def support(weights: NDArray[np.float64], least: float) -> list[int]:
    """The places that have at least that weight, or else the most, heaviest first."""
    return [place for place in np.argsort(-weights, kind="stable") if weights[place] >= min(least, weights.max())]

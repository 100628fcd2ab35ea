"""Reads what a model answers."""

from typing import Any

import numpy as np

from quintain.envs.engine.batch_kernel import Flags, Floats
from quintain.envs.files.errors import InputError

LEAST_PROBABILITY = 1e-30


def scores_in(answer: Any) -> Floats | None:
    """None unless it is a row of real numbers for each fight."""
    try:
        array = np.asarray(answer.detach().cpu() if hasattr(answer, "detach") else answer)
    except (ValueError, TypeError):
        return None
    return array.astype(np.float32, copy=False) if array.ndim == 2 and array.dtype.kind == "f" else None


def are_probabilities(scores: Floats) -> Flags:
    """For each row. Taken for logits, probabilities would play almost at random."""
    with np.errstate(invalid="ignore", over="ignore"):
        return np.asarray((scores.min(axis=1) >= 0) & (np.abs(scores.sum(axis=1) - 1) < 1e-3))


def legal_logits(scores: Floats, masks: Flags, name: str) -> Floats:
    """With minus infinity for each action that is not legal."""
    if (rows := are_probabilities(scores)).any():
        scores = np.where(rows[:, None], np.log(np.maximum(scores, np.float32(LEAST_PROBABILITY))), scores)
    logits = np.where(masks, scores, np.float32(-np.inf))
    if not np.isfinite(highest := logits.max(axis=1)[masks.any(axis=1)]).all():
        found = "NaN" if np.isnan(highest).any() else "infinite"
        raise InputError(f"{name} gave scores that are {found}. Its training may have diverged")
    return logits

"""Checks of what Gymnasium lets a caller ask of a vector environment."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode

from quintain.envs.adapters.episodes import Seeds
from quintain.envs.engine.batch_kernel import Flags
from quintain.envs.files.errors import InputError
from quintain.envs.files.names import checked_seed, pick, shown

AUTORESET_MODES = {
    "next-step": AutoresetMode.NEXT_STEP,
    "same-step": AutoresetMode.SAME_STEP,
    "disabled": AutoresetMode.DISABLED,
}


def checked_autoreset(mode: object) -> AutoresetMode:
    """By our name for it, or as Gymnasium's member or its value."""
    if mode in [*AutoresetMode, *(each.value for each in AutoresetMode)]:
        return AutoresetMode(mode)
    return AUTORESET_MODES[pick(mode, AUTORESET_MODES, "autoreset_mode")]


def checked_seeds(seed: object, count: int) -> Seeds:
    seed = seed.tolist() if isinstance(seed, np.ndarray) else seed
    if not isinstance(seed, Sequence) or isinstance(seed, str):
        return None if seed is None else checked_seed(seed)
    if len(seed) != count:
        raise InputError(f"give one seed, or one for each of {count} environments, not {shown(seed)}")
    return [None if each is None else checked_seed(each) for each in seed]


def reset_mask(options: Mapping[str, Any] | None, count: int) -> Flags:
    """It stays among the options, where Gymnasium's wrappers look for it afterwards."""
    if not options or "reset_mask" not in options:
        return np.ones(count, np.bool_)
    mask: Flags = np.array(options["reset_mask"])
    if mask.shape != (count,) or mask.dtype != np.bool_ or not mask.any():
        given = shown(options["reset_mask"])
        raise InputError(f"reset_mask must be {count} booleans, at least one of them true, not {given}")
    return mask

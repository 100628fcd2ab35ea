"""Gymnasium's `np_random` and `np_random_seed`, kept true to the fights that are played."""

from typing import Any

import numpy as np

from quintain.envs.adapters.episodes import Episodes, Seeds
from quintain.envs.engine.batch_kernel import Flags
from quintain.envs.files.names import MAX_SEED

CALLERS_GENERATOR = -1  # Gymnasium's `np_random_seed` once `np_random` has been assigned


class GymSeeding:
    _episodes: Episodes
    _np_random: np.random.Generator | None
    _np_random_seed: Any

    def __setstate__(self, values: dict[str, Any]) -> None:
        vars(self).update(values)
        if self._np_random_seed not in (CALLERS_GENERATOR, self._episodes.seed):
            self._show_seed()

    def _reset_episodes(self, seed: Seeds, which: Flags | None = None) -> None:
        if seed is None and self._np_random is not None and self._np_random_seed == CALLERS_GENERATOR:
            self._episodes.reset(int(self._np_random.integers(MAX_SEED)), which)
            return
        self._episodes.reset(seed, which)
        if seed is not None or self._np_random_seed != self._episodes.seed:
            self._show_seed()

    def _show_seed(self) -> None:
        seed = self._np_random_seed = self._episodes.seed
        entropy = seed if isinstance(seed, int) else [each for each in seed if each is not None] or None
        self._np_random = np.random.default_rng(entropy)

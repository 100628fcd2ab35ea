"""Where an environment's seed comes from, so that copies of one that was never given any do not share their fights."""

import os
from typing import Any

from quintain.envs.engine.batch_kernel import nth_seed
from quintain.envs.fights.fight import given_or_random


def first_turn(seed: int) -> int:
    """Where a seed starts the rotation of sides. Its last bit alone would make all round numbers start alike."""
    return seed.bit_count() % 2


def drawn_seed() -> int:
    """One that starts on the first side, as an unseeded environment does."""
    seed = given_or_random(None)
    return seed ^ first_turn(seed)


class CopyMark:
    """Tells whether its owner is a copy, be it by `deepcopy`, by a pickle or by a fork."""

    def __init__(self) -> None:
        self._process: int | None = os.getpid()

    def __reduce__(self) -> tuple[Any, ...]:
        return CopyMark, (), {"_process": None}

    def take(self) -> bool:
        """True only the first time that each copy asks."""
        before, self._process = self._process, os.getpid()
        return before != self._process


class SeedStream:
    """The seeds of one environment's fights."""

    def __init__(self) -> None:
        self._seed, self._fights = given_or_random(None), 0
        self._copy_mark: CopyMark | None = CopyMark()  # until it is given a seed

    def take(self, given: int | None) -> int:
        """The next fight's. One that is given starts the stream again."""
        if given is not None:
            self._seed, self._fights, self._copy_mark = given_or_random(given), 0, None
        elif self._copy_mark and self._copy_mark.take():
            self._seed = given_or_random(None)
        self._fights += 1
        return nth_seed(self._seed, self._fights - 1)

"""Runs jobs on several cores. Threads are enough, because kernels and torch release the interpreter's lock."""

import os
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from typing import Any, TypeVar

from quintain.envs.engine.jit.interruption import abandoned_on_leaving
from quintain.envs.files.names import whole_number

Job = TypeVar("Job")
Result = TypeVar("Result")
MAX_WORKERS = 256


class Workers:
    def __init__(self, count: int | None = None) -> None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        self.count = min(cores, MAX_WORKERS) if count is None else whole_number(count, 1, MAX_WORKERS, "workers")
        self._pool = ThreadPoolExecutor(self.count)

    def map(self, work: Callable[[Job], Result], jobs: Iterable[Job]) -> list[Result]:
        """The results are in the jobs' order. A job must not call `map` on the same workers."""
        if self.count == 1:
            return list(map(work, jobs))
        with abandoned_on_leaving() as heeding:
            return list(self._pool.map(heeding(work), jobs))

    @property
    def breadth(self) -> int:
        """How many jobs `spread` can run at once."""
        return self.count

    def admit(self, player: object, name: str) -> None:
        """Refuses a player that `spread` could not send to where its jobs run."""

    def spread(self, function: Callable[..., Result], jobs: Iterable[Sequence[Any]]) -> list[Result]:
        """Like `map`, for jobs that need nothing but their arguments, and so could run on another machine."""
        return self.map(lambda arguments: function(*arguments), jobs)


def as_workers(workers: int | Workers | None) -> Workers:
    return workers if isinstance(workers, Workers) else Workers(workers)


def split(total: int, parts: int) -> list[range]:
    edges = [total * part // parts for part in range(parts + 1)]
    return [range(start, stop) for start, stop in pairwise(edges) if stop > start]

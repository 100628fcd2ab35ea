"""Runs jobs on several cores. Threads are enough, because kernels and torch release the interpreter's lock."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from typing import TypeVar

from quintain.envs.names import whole_number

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
        return list(map(work, jobs) if self.count == 1 else self._pool.map(work, jobs))

    def split(self, total: int) -> list[range]:
        """`range(total)` in a part for each worker."""
        edges = [total * part // self.count for part in range(self.count + 1)]
        return [range(start, stop) for start, stop in pairwise(edges) if stop > start]

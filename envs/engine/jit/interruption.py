"""Lets Ctrl-C stop long work. Python notices it only between calls of compiled code, and only in the main thread."""

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from typing import Any

STRETCH = 0.1  # seconds
MOST_GROWTH = 8  # from one stretch to the next, since the first few say little about the rest

Work = Callable[[Any], Any]
_this_thread = threading.local()


def stretches(total: int, first: int) -> Iterator[slice]:
    """Cuts that many items into runs that each take a moment. Results must not depend on where the cuts fall."""
    start, size = 0, first
    while start < total:
        stop_if_abandoned()
        began, stop = time.perf_counter(), min(start + size, total)
        yield slice(start, stop)
        affordable = size * STRETCH / max(time.perf_counter() - began, 1e-9)
        start, size = stop, max(1, int(min(affordable, MOST_GROWTH * size)))


def stop_if_abandoned() -> None:
    """Ends a job for which nobody is waiting any more."""
    if any(event.is_set() for event in getattr(_this_thread, "events", ())):
        raise CancelledError


@contextmanager
def abandoned_on_leaving() -> Iterator[Callable[[Work], Work]]:
    """Gives a wrapper for jobs that run on other threads. Any still running when the block is left will stop."""
    events = (*getattr(_this_thread, "events", ()), threading.Event())

    def heeding(work: Work) -> Work:
        def run(job: Any) -> Any:
            _this_thread.events = events
            return work(job)

        return run

    try:
        yield heeding
    finally:
        events[-1].set()

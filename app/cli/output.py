"""What commands print. Only the result goes to stdout, so that other programs can read it."""

import json
import os
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TextIO

LINES_A_TASK, SECONDS_BETWEEN_LINES, LONGEST_SILENCE = 4, 3, 60


def print_result(result: object, summary: Iterable[str], as_json: bool) -> None:
    print(json.dumps(result) if as_json else "\n".join(summary))


def keep_ray_off_stdout() -> None:
    """Ray reports a lost worker on stdout, from a thread and again at exit, which would spoil --json."""
    os.environ["RAY_DEDUP_LOGS"] = "0"
    sys.stdout = _MainThreadOnly(sys.stdout)


class _MainThreadOnly:
    """Stands in for stdout, and sends what other threads write to stderr."""

    def __init__(self, stdout: TextIO) -> None:
        self._stdout = stdout

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stdout if threading.current_thread() is threading.main_thread() else sys.stderr, name)


@contextmanager
def progress() -> Iterator[Callable[[str, float], None]]:
    """Gives a function of a task's name and the share done. It draws bars on a terminal, and logs anywhere else."""
    if not sys.stderr.isatty():
        reported: dict[str, tuple[int, float, float]] = {}  # the latest part, when it began, and its latest line

        def log(task: str, done: float) -> None:
            now, part = time.monotonic(), int(min(done, 1) * LINES_A_TASK)
            if task not in reported:
                reported[task] = part, now, now
                print(task, file=sys.stderr, flush=True)
            shown, began, latest = reported[task]
            if 0 < done < 1 and now - latest > (SECONDS_BETWEEN_LINES if part > shown else LONGEST_SILENCE):
                reported[task], left = (part, began, now), (now - began) * (1 - done) / done
                print(f"{task}: {done:.0%}, about {left:.0f} s left", file=sys.stderr, flush=True)

        yield log
        return

    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskID, TaskProgressColumn, TextColumn, TimeRemainingColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
    with Progress(*columns, TimeRemainingColumn(elapsed_when_finished=True), console=Console(stderr=True)) as bars:
        tasks: dict[str, TaskID] = {}

        def draw(task: str, done: float) -> None:
            if task not in tasks:
                tasks[task] = bars.add_task(task, total=1)
            bars.update(tasks[task], completed=min(done, 1))

        yield draw

"""Progress on stderr: bars on a terminal, and a line now and then anywhere else."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

LINES_A_TASK, SECONDS_BETWEEN_LINES = 4, 3


@contextmanager
def progress() -> Iterator[Callable[[str, float], None]]:
    """Gives a function that takes a task's name and the share of it that is done."""
    if not sys.stderr.isatty():
        reported: dict[str, tuple[int, float, float]] = {}  # the latest part, when it began, and its latest line

        def log(task: str, done: float) -> None:
            now, part = time.monotonic(), int(min(done, 1) * LINES_A_TASK)
            if task not in reported:
                reported[task] = part, now, now
                print(task, file=sys.stderr, flush=True)
            shown, began, latest = reported[task]
            if shown < part < LINES_A_TASK and now - latest > SECONDS_BETWEEN_LINES:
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

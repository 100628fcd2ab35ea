"""Progress on stderr: bars on a terminal, and a line now and then anywhere else."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

LINES_A_TASK = 4


@contextmanager
def progress() -> Iterator[Callable[[str, float], None]]:
    """Gives a function that takes a task's name and the share of it that is done."""
    if not sys.stderr.isatty():
        reported: dict[str, int] = {}

        def log(task: str, done: float) -> None:
            if reported.get(task) != (part := int(min(done, 1) * LINES_A_TASK)):
                reported[task] = part
                print(f"{task}: {min(done, 1):.0%}", file=sys.stderr, flush=True)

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

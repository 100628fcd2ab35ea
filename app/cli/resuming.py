"""Where a long job writes, and what happens when it is interrupted."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from quintain.cli import options
from quintain.cli.output import progress
from quintain.envs.files.errors import InputError

if TYPE_CHECKING:
    from quintain.envs.scenarios.scenario import Scenario
    from quintain.evaluation.audit.lab.journal import Journal

INTERRUPTED = 130


def folder_for(job: str, scenario: Scenario, out: Path | None, journal: Callable[[Path], Journal] | None) -> Path:
    """With a way to open its `journal`, the latest folder in which the same job is unfinished."""
    if journal is None:
        return out or options.new_run_folder(job, scenario)
    if out and journal(out).resuming:
        return out
    for folder in () if out else sorted(options.RUNS.glob(f"{job}-*"), reverse=True):
        with suppress(InputError):  # it is another job's
            if journal(folder).resuming:
                return folder
    raise InputError(f"{out or options.RUNS} holds no unfinished {job} with these arguments")


@contextmanager
def interruptible(folder: Path, files: Collection[str]) -> Iterator[Callable[[str, float], None]]:
    from quintain.envs.files.folders import claimed

    try:
        with claimed(folder, files), progress() as show:
            yield show
    except KeyboardInterrupt:
        typer.echo(f"Interrupted. The finished stages are in {folder}. To go on, add --resume.", err=True)
        raise typer.Exit(INTERRUPTED) from None

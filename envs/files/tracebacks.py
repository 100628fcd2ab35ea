"""Turns a failure in a game's own code into its author's terms: the file and the line."""

import linecache
import sys
import sysconfig
import time
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from quintain.envs.files.errors import BrokenGame, QuintainError
from quintain.envs.files.names import shown

OURS = Path(__file__).parents[1]
NEVER_RETURNS = "the fight does not end: a rule never returns from this loop"
PATIENCE = 2  # seconds


@cache
def is_authors(filename: str) -> bool:
    """Neither Python's, a library's that we use, nor Quintain's own machinery."""
    path = Path(filename)
    ours = path.is_relative_to(OURS) and not path.is_relative_to(OURS / "games")
    library = any(part in ("numba", "numpy", "pydantic", "llvmlite") for part in path.parts)
    standard = path.is_relative_to(sysconfig.get_path("stdlib")) and "site-packages" not in path.parts
    return path.suffix == ".py" and not (ours or library or standard)


def place_among(places: Iterable[tuple[str, int | None]]) -> str:
    """The first that is the author's, with its source. Empty if none is."""
    for filename, line in places:
        if line and is_authors(filename):
            linecache.checkcache(filename)
            source = shown(linecache.getline(filename, line).strip(), 160, quote=False)
            return f"{filename}, line {line}:\n    {source}\n"
    return ""


def explain_error(error: BaseException) -> str:
    """For an error that Python raised while running the author's code."""
    frames = list(traceback.walk_tb(error.__traceback__))
    entered = next((index for index, (frame, _) in enumerate(frames) if not is_authors(frame.f_code.co_filename)), 0)
    places: list[tuple[str, int | None]] = [(frame.f_code.co_filename, line) for frame, line in frames[entered:]]
    if isinstance(error, SyntaxError):
        return place_among([(error.filename or "", error.lineno)]) + f"SyntaxError: {error.msg}"
    return place_among(reversed(places)) + cause_of(error)


def cause_of(error: BaseException) -> str:
    return ": ".join(filter(None, [type(error).__name__, shown(str(error), 600, quote=False)]))


def mistake(game: str, explanation: str) -> BrokenGame:
    return BrokenGame(f"the rules of {game} have a mistake.\n{explanation}")


@contextmanager
def blaming(game: str) -> Iterator[None]:
    """Goes round a call of the author's code that Python runs, or decorates it."""
    try:
        yield
    except Exception as error:
        frames = traceback.walk_tb(error.__traceback__)
        if isinstance(error, QuintainError) or not any(is_authors(frame.f_code.co_filename) for frame, _ in frames):
            raise
        raise mistake(game, explain_error(error)) from error


@contextmanager
def timed() -> Iterator[None]:
    """Stops a rule that Python runs, if it does not return. Under a debugger it may take its time."""
    deadline, tracer = time.thread_time() + PATIENCE, sys.gettrace()

    def watch(*_: object) -> Any:
        if time.thread_time() > deadline:
            raise RuntimeError(NEVER_RETURNS)
        return watch

    sys.settrace(tracer or watch)
    try:
        yield
    finally:
        sys.settrace(tracer)

"""Turns a failure in a game's own code into its author's terms: the file and the line."""

import linecache
import sysconfig
import traceback
from collections.abc import Iterable
from pathlib import Path

from quintain.envs.files.names import shown

OURS = Path(__file__).parents[1]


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
    return place_among(reversed(places)) + f"{type(error).__name__}: {shown(str(error), 600, quote=False)}"

"""Finds the line of a TOML file that a problem is about."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from quintain.envs.files.disk import read_text
from quintain.envs.files.errors import InputError
from quintain.envs.files.names import plain_name
from quintain.envs.files.toml import LONGEST_MENDED, valid_toml

Steps = tuple[str, ...]


def line_of(files: Sequence[Path], place: str, problem: str, source: str) -> str:
    """Such as " (line 12)", for the longest part of the place that a file has. Empty if none has any."""
    stray = re.match(r"unknown key '(.*?)'", problem)
    steps = tuple(map(plain_name, [*filter(None, place.split(", ")), *(stray.groups() if stray else ())]))
    for length in range(len(steps), 0, -1):
        for file in files:
            with suppress(InputError):
                if number := _places(file, read_text(file)).get(steps[:length]):
                    return f" (line {number}{'' if str(file) == source else f' of {file}'})"
    return ""


@lru_cache(maxsize=2)
def _places(file: Path, text: str) -> dict[Steps, int]:
    """tomlkit keeps a file's layout, so a mark put before each item shows its line when the file is written back."""
    import tomlkit.exceptions

    marked: list[Steps] = []

    def mark(item: Any, steps: Steps) -> None:
        if isinstance(item, list):
            for number, each in enumerate(item, 1):
                mark(each, (*steps[:-1], f"{steps[-1].removesuffix('s')}-{number}"))
        for key, inner in getattr(getattr(item, "value", None), "body", ()):
            if key is not None:
                mark(inner, (*steps, plain_name(key.key)))
        if hasattr(item, "trivia"):
            item.trivia.indent += f"\0{len(marked)}\0"
            marked.append(steps)

    try:
        document = tomlkit.parse(valid_toml(file) if len(text) < LONGEST_MENDED else "")  # it is slow on a huge file
    except (tomlkit.exceptions.TOMLKitError, RecursionError):
        return {}
    for key, item in document.body:
        if key is not None:
            mark(item, (plain_name(key.key),))
    places: dict[Steps, int] = {}
    for number, line in enumerate(document.as_string().split("\n"), 1):
        for index in line.split("\0")[1::2]:
            places.setdefault(marked[int(index)], number)
    return places

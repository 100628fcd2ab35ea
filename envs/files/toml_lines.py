"""Finds the line of a TOML file that a problem is about. The parser keeps no positions."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from quintain.envs.files.disk import read_text
from quintain.envs.files.errors import InputError
from quintain.envs.files.names import plain_name

HEADING, KEY = re.compile(r"\s*(\[\[?)([^\]]{1,200})\]"), re.compile(r"\s*([^=#\[]{1,200})=")
MOST_LINES = 5000


def line_of(files: Sequence[Path], place: str, problem: str, source: str) -> str:
    """Such as " (line 12)", for the longest part of the place that a file has. Empty if none has any."""
    stray = re.match(r"unknown key '(.*?)'", problem)
    steps = tuple(map(plain_name, [*filter(None, place.split(", ")), *(stray.groups() if stray else ())]))
    for length in range(len(steps), 0, -1):
        for file in files:
            with suppress(InputError):
                if number := _places(read_text(file)).get(steps[:length]):
                    return f" (line {number}{'' if str(file) == source else f' of {file}'})"
    return ""


@lru_cache(maxsize=2)
def _places(text: str) -> dict[tuple[str, ...], int]:
    def steps(dotted: str) -> tuple[str, ...]:
        return tuple(plain_name(step.strip("\"' ")) for step in dotted.split("."))

    places: dict[tuple[str, ...], int] = {}
    table: tuple[str, ...] = ()
    items: Counter[tuple[str, ...]] = Counter()
    for number, line in enumerate(text.split("\n", MOST_LINES)[:MOST_LINES], 1):
        if heading := HEADING.match(line):
            table = steps(heading[2])
            if heading[1] == "[[":
                items[table] += 1
                table = (*table[:-1], f"{table[-1].removesuffix('s')}-{items[table]}")
            places.setdefault(table, number)
        elif key := KEY.match(line):
            places.setdefault((*table, *steps(key[1])), number)
    return places

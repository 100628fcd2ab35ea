"""Writes TOML, and reads it, forgiving the slips that leave no doubt about what was meant."""

import re
import tomllib
from collections.abc import Mapping
from itertools import chain
from pathlib import Path
from typing import Any

from quintain.envs.files.disk import read_text
from quintain.envs.files.errors import InputError
from quintain.envs.files.names import shown

MOST_ENTRIES = 20_000  # far more than any scenario within the limits has, and few enough to parse at once
LONGEST_MENDED = 100_000  # characters
# Word processors and web pages swap these in for what was typed.
LOOKALIKES = str.maketrans({"\u201c": '"', "\u201d": '"', "\u201e": '"', "\u2018": "'", "\u2019": "'", "\u00a0": " "})
WORDS = r"[^\W][\w\u0300-\u1aff-]{0,80}(?: {1,4}[\w\u0300-\u1aff-]{1,80}){0,8}"
# Strings and comments come first, so that nothing inside one is touched.
PIECES = re.compile(
    r'''(?P<kept>"""[\s\S]*?(?:"""|\Z)|\'\'\'[\s\S]*?(?:\'\'\'|\Z)|"(?:[^"\\\n]|\\.)*"?|'[^'\n]*'?|#.*)'''
    rf"|(?P<words>{WORDS})(?P<after>[ \t]*[=.\]]?)"
)


def read_toml(path: Path) -> dict[str, Any]:
    return _read(path)[1]


def valid_toml(path: Path) -> str:
    """Its text with any slips mended, which leaves every line where it was."""
    return _read(path)[0]


def _read(path: Path) -> tuple[str, dict[str, Any]]:
    text = read_text(path)
    if sum(map(text.count, "=,[{")) > MOST_ENTRIES:
        raise InputError(f"{path} has more than the limit of {MOST_ENTRIES:,} keys and values")
    mended = (PIECES.sub(_mended, each) for each in (text, text.translate(LOOKALIKES)) if len(text) < LONGEST_MENDED)
    for attempt in chain([text], mended):
        try:
            return attempt, tomllib.loads(attempt)
        except (ValueError, RecursionError) as error:
            problem = str(error)
    raise InputError(f"{path} is not valid TOML: {shown(problem, 200, quote=False)}")


def _mended(piece: re.Match[str]) -> str:
    """Quotes keys and names that have spaces or other scripts, and takes True for true."""
    words = piece["words"]
    if piece["kept"] or re.fullmatch(r"[\d_-]+(e\d+)?", words, re.ASCII):
        return piece[0]
    is_truth = words.lower() in ("true", "false") and "=" not in piece["after"]
    return (words.lower() if is_truth else f'"{words}"') + piece["after"]


def toml_text(table: Mapping[str, Any]) -> str:
    import tomlkit  # only here and for a problem's line, since it is slow to import and tomllib reads faster

    def written(value: Any) -> Any:
        """TOML has no null, and a map should show as its rows."""
        if isinstance(value, Mapping):
            return {key: written(each) for key, each in value.items() if each is not None}
        if isinstance(value, str) and "\n" in value:
            rows = "".join(f"\n{tomlkit.string(row).as_string()[1:-1]}" for row in value.split("\n"))
            return tomlkit.string(rows, multiline=True, escape=False)  # TOML drops the first line break
        return list(map(written, value)) if isinstance(value, list) else value

    return tomlkit.dumps(written(table))

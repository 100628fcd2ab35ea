"""Writes TOML, and reads it, forgiving the slips that leave no doubt about what was meant."""

import re
import tomllib
from collections.abc import Mapping
from itertools import chain
from pathlib import Path
from typing import Any

from quintain.envs.files.disk import read_text
from quintain.envs.files.errors import InputError
from quintain.envs.files.names import DASHES, MOST_KEY_PARTS, plain_minus, shown

MOST_ENTRIES = 20_000  # far more than any scenario within the limits has, and few enough to parse at once
LONGEST_MENDED = 100_000  # characters
# Word processors and web pages swap these in for what was typed.
LOOKALIKES = str.maketrans({"\u201c": '"', "\u201d": '"', "\u201e": '"', "\u2018": "'", "\u2019": "'", "\u00a0": " "})
WORDS = r"[^\W][\w\u0300-\u1aff-]{0,80}(?: {1,4}[\w\u0300-\u1aff-]{1,80}){0,8}"
TEXT = r'''"""(?:[^\\]|\\[\s\S]?)*?(?:"{3,5}|\Z)|\'\'\'[\s\S]*?(?:'{3,5}|\Z)|"(?:[^"\\\n]|\\.)*"?|'[^'\n]*'?|#.*'''
SIGN, ENDS_VALUE = rf"(?<![\w.])[-+{DASHES}]?", r"(?=[ \t]*(?:[,\]}#\n]|\Z))"
NUMBER = rf"{SIGN}(?:(?:0|[1-9][0-9_]*+)(?:\.[0-9_]++)?(?:[eE][-+{DASHES}]?[0-9_]++)?|0[xob][0-9a-fA-F_]++|inf|nan)"
PAIR = r"(?<==)[ \t]*+\(?\d++ *+, *+\d++\)?(?=[ \t]*(?:[#\n]|\Z))"
# Strings, comments and numbers come first, so that nothing inside one is taken for words.
PIECES = (
    rf"(?P<kept>{TEXT})|(?P<unquoted>{PAIR}|{SIGN}[\d.]++ ?%)|(?P<number>{NUMBER}){ENDS_VALUE}"
    rf"|(?P<words>{WORDS})(?P<after>[ \t]*[=.\]]?)"
)
KEY_PART = r"\.[ \t]*+[\w-]++[ \t]*+"


def read_toml(path: Path) -> dict[str, Any]:
    return parse_toml(read_text(path), path)[1]


def valid_toml(path: Path) -> str:
    """Its text with any slips mended, which leaves every line where it was."""
    return parse_toml(read_text(path), path)[0]


def parse_toml(text: str, path: Path) -> tuple[str, dict[str, Any]]:
    """The mended text, and what it says. `path` only names it in an error."""
    if sum(map(text.count, "=,[{")) > MOST_ENTRIES:
        raise InputError(f"{path} has more than the limit of {MOST_ENTRIES:,} keys and values")
    mended = (re.sub(PIECES, _mended, each) for each in (text, text.translate(LOOKALIKES)))
    for attempt in chain([text], mended if len(text) < LONGEST_MENDED else ()):
        _limit_dotted_keys(attempt, path)
        try:
            table = tomllib.loads(attempt)
        except (ValueError, RecursionError) as error:
            problem = str(error)
        else:
            _limit_depth(table, path)
            return attempt, table
    raise InputError(f"{path} is not valid TOML: {shown(problem, 200, quote=False)}")


def _limit_dotted_keys(text: str, path: Path) -> None:
    bare = re.sub(TEXT, "x", text)
    if re.search(f"(?:{KEY_PART}){{{MOST_KEY_PARTS}}}", bare):
        raise InputError(f"{path} has a dotted key of more than the limit of {MOST_KEY_PARTS} parts")
    if len(re.findall(KEY_PART, bare)) > MOST_ENTRIES:
        raise InputError(f"{path} has more than the limit of {MOST_ENTRIES:,} keys and values")


def _limit_depth(table: dict[str, Any], path: Path) -> None:
    level: list[Any] = [table]
    for _ in range(MOST_KEY_PARTS):
        values = chain.from_iterable(each.values() if isinstance(each, dict) else each for each in level)
        if not (level := [each for each in values if isinstance(each, dict | list)]):
            return
    raise InputError(f"{path} has tables or lists nested deeper than the limit of {MOST_KEY_PARTS}")


def _mended(piece: re.Match[str]) -> str:
    """Quotes keys, names, pairs and percentages, and takes True for true and any dash for a minus."""
    if piece["kept"]:
        return piece[0]
    if piece["number"]:
        return plain_minus(piece[0])
    if piece["unquoted"]:
        return f'"{piece[0].strip()}"'
    words = piece["words"]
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

"""Reads a map's JSON or XML within limits, which are checked before the work that they bound."""

import json
from pathlib import Path
from typing import Annotated, Any, TypeVar
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from quintain.envs.files.disk import is_file, read_text
from quintain.envs.files.errors import InputError
from quintain.envs.files.names import shown

MOST_BYTES = 150_000_000
MOST_VALUES = 5_000_000
MOST_ENTRIES = 400_000
KINDS = "Universal VTT (.dd2vtt, .uvtt, .df2vtt) or Tiled (.tmx, .tmj, .json)"
PADDING = b"\xef\xbb\xbf\xff\xfe\0 \t\r\n"  # byte order marks, and white space in UTF-8 or UTF-16


class Allowance:
    """A limit on a total."""

    def __init__(self, most: int, what: str) -> None:
        self._left, self._problem = most, f"it has more than the limit of {most:,} {what}"

    def spend(self, amount: float) -> None:
        self._left -= int(amount)
        if self._left < 0:
            raise InputError(self._problem)


class Documents:
    """A map and the files that it refers to share one set of limits."""

    def __init__(self) -> None:
        self._bytes = Allowance(MOST_BYTES // 1000, "kB")
        self._values = Allowance(MOST_VALUES, "values")
        self._entries = Allowance(MOST_ENTRIES, "points, objects and lists")

    def read(self, path: Path) -> dict[str, Any] | Element:
        size = _size_if_promising(path)
        if size > MOST_BYTES:
            raise InputError(f"it is {size / 1e6:,.0f} MB, and the limit is {MOST_BYTES // 1_000_000} MB")
        self._bytes.spend(size // 1000)
        text = read_text(path, MOST_BYTES).lstrip()
        self._entries.spend(sum(map(text.count, "{[<")))
        self._values.spend(text.count(",") + text.count("="))
        try:
            return fromstring(text) if text.startswith("<") else dict(json.loads(text))
        except DefusedXmlException:
            raise InputError("it declares XML entities, which no map needs and which are not read") from None
        except RecursionError:
            raise InputError("it is nested too deeply to be a map") from None
        except (ParseError, ValueError) as error:
            raise InputError(f"it is damaged or cut short: {shown(error, 200, quote=False)}") from None


def _size_if_promising(path: Path) -> int:
    if not is_file(path):
        raise InputError("there is no such file")
    try:
        with path.open("rb") as file:
            start, size = file.read(4096).lstrip(PADDING), path.stat().st_size
    except OSError as error:
        raise InputError(f"it cannot be read: {error.strerror}") from None
    if not start.startswith((b"{", b"<")):
        raise InputError(f"it is {'neither JSON nor XML' if size else 'empty'}. Give a map from {KINDS}")
    return size


class Entry(BaseModel):
    """Part of another program's file. Keys that mean nothing here are passed over."""

    model_config = ConfigDict(allow_inf_nan=False, coerce_numbers_to_str=True)


AnyEntry = TypeVar("AnyEntry", bound=Entry)
Item = TypeVar("Item")
# It stops at its first mistake, since a million of them would take minutes to describe.
Many = Annotated[list[Item], Field(fail_fast=True)]


def checked(kind: type[AnyEntry], data: object) -> AnyEntry:
    try:
        return kind.model_validate(data)
    except ValidationError as error:
        first = error.errors(include_url=False, include_context=False)[0]
    place = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in first["loc"]).lstrip(".")
    if first["type"] == "recursion_loop":
        raise InputError("it is nested too deeply to be a map")
    if first["type"] == "missing":
        raise InputError(f"{shown(place, 100, quote=False)} is missing")
    problem = "should be a table" if first["type"] == "model_type" else first["msg"].removeprefix("Input ")
    found = "" if isinstance(first["input"], dict | list) else f", not {shown(first['input'])}"
    raise InputError(f"{shown(place, 100, quote=False)}: {problem}{found}")

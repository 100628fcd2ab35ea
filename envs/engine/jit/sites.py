"""Numbers a place in a rule, so that compiled code can say where it failed.

The number comes from the rule's bytecode and not from its line, which an edit can move without causing a recompile.
"""

import zlib
from collections.abc import Iterable
from types import CodeType, FunctionType

NO_SITE = 1  # the status with which Numba returns any exception. It takes every higher one to mean the same


def site_of(code: CodeType, line: int) -> int:
    return next((_number(code, start) for start, _, each in code.co_lines() if each == line), NO_SITE)


def places_of(site: int, rules: Iterable[FunctionType]) -> list[tuple[str, int | None]]:
    return [
        (code.co_filename, line)
        for code in (rule.__code__ for rule in rules)
        for start, end, line in code.co_lines()
        if any(_number(code, offset) == site for offset in range(start, end, 2))
    ]


def _number(code: CodeType, offset: int) -> int:
    return NO_SITE + 1 + (zlib.crc32(f"{code.co_qualname} {offset}".encode() + code.co_code) >> 2)

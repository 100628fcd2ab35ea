"""Turns Numba's complaint about a rule into its author's terms: the file, the line and a hint."""

import builtins
import dis
import re
from collections.abc import Iterable, Iterator
from enum import EnumMeta
from itertools import pairwise
from pathlib import Path
from types import FunctionType

from quintain.envs.files.names import shown
from quintain.envs.files.tracebacks import place_among

# What Numba's message says, and what the author can do about it.
HINTS = {
    r"the derived field (\w+) is set": "{0} is derived, so no rule can set it",
    r"(?:Unknown|Cannot resolve setattr:.*?\)\.|[Nn]o) ?(?:attribute )?'?(\w+)'? (?:of type|=)": (
        "that record declares no field {0}. Check its spelling, declare it, or add the base class that has it"
    ),
    r"Untyped global name '(\w+)'.*'function'": "rules can call only rules, so put @rule above {0}",
    r"Untyped global name '(\w+)'": "rules can read global numbers, tuples and NumPy arrays, but not {0}",
    r"(missing a required argument.*|too many positional arguments|got an unexpected keyword.*)": (
        "a call is wrong: {0}"
    ),
    r"(?:len|getiter).*Module": "a rule cannot count or loop over Names. Use a constant, as in COUNT = len(Names)",
    r"unknown operation": "the compiler lost a value in this rule. If it has a :=, use a line of its own instead",
    r"NRT|[Ll]ist|[Dd]ict|unicode|Literal\[str\]|yield|generator": (
        "rules cannot make lists, dicts, strings or generators. Use numbers, tuples, loops and the records' fields"
    ),
    r"[Cc]an(?:not|'t) unify|none|NoneType": (
        "a variable or a result must be of one type on every path. Is a return missing?"
    ),
    r"getitem|setitem": "an array takes one whole number as its index",
}
GENERAL_HINT = "rules can use only numbers, tuples, the records' fields and other rules"


def explain_compiling(error: BaseException, rules: Iterable[FunctionType]) -> str:
    """Numba nests its messages, and names the innermost place first. For a name that is missing it gives no place."""
    rules = list(rules)
    by_name = {rule.__name__: rule.__code__ for rule in rules}
    for rule in rules:
        for line, problem in _missing_names(rule):
            return f"{place_among([(rule.__code__.co_filename, line)])}This cannot be compiled: {problem}"
    message = re.sub(r"\x1b\[[\d;]*m", "", str(error))
    found = re.finditer(r'File "([^"]+)", line (\d+)|\bat (\S[^\n]*?\.py) \((\d+)\)', message)
    place = place_among((str(Path(each[1] or each[3]).resolve()), int(each[2] or each[4])) for each in found)
    called = [by_name[name] for name in re.findall(r"<function (\w+) at", message) if name in by_name]
    place = place or place_among((code.co_filename, code.co_firstlineno + 1) for code in reversed(called))
    hints = (hint.format(*match.groups()) for cause, hint in HINTS.items() if (match := re.search(cause, message)))
    if not place:
        return f"{type(error).__name__}: {shown(message, 1000, quote=False)}"
    return f"{place}This cannot be compiled: {next(hints, GENERAL_HINT)}"


def _missing_names(rule: FunctionType) -> Iterator[tuple[int | None, str]]:
    known = vars(builtins) | rule.__globals__
    for step, following in pairwise(dis.get_instructions(rule)):
        line, name = step.positions.lineno if step.positions else None, step.argval
        if step.opname == "LOAD_GLOBAL" and name not in known:
            yield line, f"{name} is not defined. Check its spelling, or import it"
        elif (
            step.opname == "LOAD_GLOBAL"
            and following.opname == "LOAD_ATTR"
            and isinstance(known[name], EnumMeta)
            and not hasattr(known[name], following.argval)
        ):
            yield line, f"{name} has no member {following.argval}"

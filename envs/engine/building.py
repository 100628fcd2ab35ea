"""Compiles a game's entry point, and tells its author where and why it has failed.

Kernels hold only its address, so they are compiled once for all games.
"""

import sys
from dataclasses import dataclass
from types import FunctionType
from typing import Any, NoReturn

from quintain.envs.engine.calls import core_at, setup_at
from quintain.envs.engine.core import MAX_POSITION_BYTES
from quintain.envs.engine.entry import POSITION_START, EntryFunction, Request, Rules, server
from quintain.envs.engine.fields import Array, Record, array
from quintain.envs.engine.jit.caching import DiskCache
from quintain.envs.engine.jit.compiling import forget_compiled, rule
from quintain.envs.engine.jit.diagnosis import explain_compiling
from quintain.envs.engine.jit.entry_points import Arguments, entry_point
from quintain.envs.engine.jit.fingerprint import fingerprint, functions_reached
from quintain.envs.engine.jit.layout import COMPILED
from quintain.envs.engine.jit.primitives import ENTRIES, address_of, copy_bytes, temporary
from quintain.envs.engine.jit.sites import places_of
from quintain.envs.engine.menu import BadOffer
from quintain.envs.engine.ranges import OVERFLOWED, OutOfRange, Ranges, has_strayed, last_writers
from quintain.envs.files.tracebacks import cause_of, mistake, place_among

UNPLACED = "To see where, run: quintain check GAME"


@dataclass(frozen=True)
class Entry:
    address: int
    call: EntryFunction
    owner: object  # keeps the machine code alive


def build_entry(rules: Rules, name: str, checked: bool) -> Entry:
    serve = server(rules)

    def on_failure(error: BaseException, site: int, arguments: Arguments) -> NoReturn:
        if isinstance(error, OutOfRange):
            raise mistake(name, _explain_overflow(rules, serve, arguments))
        place = place_among(places_of(site, functions_reached(vars(rules).values())))
        place = place or (home_of(rules.legal if isinstance(error, BadOffer) else rules.apply) if checked else "")
        raise mistake(name, f"{place}{cause_of(error)}" if checked else f"{cause_of(error)}\n{UNPLACED}")

    def uncompiled(*arguments: Any) -> int:
        try:
            return guarded(*arguments)
        except OutOfRange as error:
            on_failure(error, 0, arguments)

    guarded = _keeping_ranges(serve) if checked else serve
    if not COMPILED:
        ENTRIES[id(uncompiled)] = uncompiled
        return Entry(id(uncompiled), uncompiled, uncompiled)
    source = fingerprint([*vars(rules).values(), checked])
    symbol = f"{name.replace('-', '_')}_{source[:16]}"
    # Their arguments are the same for every game, so only their names keep two games' machine code apart.
    guarded.__qualname__, serve.__qualname__ = f"guard_{symbol}", f"serve_{symbol}"
    # A closure never hits Numba's cache. A function that finds its callee among its globals does.
    outer = FunctionType(_outer.__code__, {"__name__": __name__, "_serve": guarded}, "_outer")
    outer.__qualname__ = symbol

    def before_compiling() -> None:
        notice = f"Compiling the rules of {name}. This happens once and takes under a minute."
        print(notice, file=sys.stderr, flush=True)
        forget_compiled(vars(rules).values())

    try:
        entry = Entry(*entry_point(outer, DiskCache(name, lambda: source, before_compiling), checked, on_failure))
    except Exception as error:  # Numba raises many kinds
        raise mistake(name, explain_compiling(error, functions_reached(vars(rules).values()))) from error
    ENTRIES[entry.address] = entry.call
    return entry


def home_of(wrapped: object) -> str:
    """Where the author's own part of that rule begins, for a mistake that no one line made."""
    codes = [each.__code__ for each in functions_reached([wrapped])]
    return place_among((code.co_filename, code.co_firstlineno + 1) for code in codes)


_serve: EntryFunction


def _outer(request: int, state: int, setup: int, number: int, out: int) -> int:
    return _serve(request, state, setup, number, out)  # noqa: F821


class _Copy(Record):
    position: Array[int] = array(MAX_POSITION_BYTES // 2)


_new_copy = temporary(_Copy)


def _keeping_ranges(serve: EntryFunction) -> EntryFunction:
    @rule
    def serve_in_range(request: int, state: int, setup_address: int, number: int, out: int) -> int:
        if request > Request.SETTLE:
            return serve(request, state, setup_address, number, out)
        setup, scratchpad, before = setup_at(setup_address), core_at(state).scratchpad, _new_copy()
        choice = scratchpad.menu[number if request == Request.STEP else 0]
        kept = choice.verb, choice.target, choice.dice, scratchpad.supplied.used
        copy_bytes(address_of(before), state + POSITION_START, setup.position_bytes)
        serve(request, state, setup_address, number, out)
        if has_strayed(state, setup):
            copy_bytes(state + POSITION_START, address_of(before), setup.position_bytes)
            choice.verb, choice.target, choice.dice, scratchpad.supplied.used = kept
            raise OutOfRange
        return 1

    return serve_in_range


def _explain_overflow(rules: Rules, serve: EntryFunction, arguments: Arguments) -> str:
    ranges, scratchpad = Ranges.known[setup_at(arguments[2]).ranges], core_at(arguments[1]).scratchpad
    position, scratchpad.logged = ranges.position_at(arguments[1]), 0
    writers = last_writers(position, lambda: serve(*arguments))
    strays = ranges.strays(position)
    place = place_among(writers[each] for each in strays if each in writers) or home_of(rules.apply)
    return f"{place}{': '.join(filter(None, [OVERFLOWED, ', '.join(strays.values())]))}"

"""Refuses a position from which the rules could not go on, and finds the field to blame.

The game's check runs uncompiled here, so that compiled code never sees such a position.
"""

import ctypes
from collections.abc import Iterator
from itertools import islice

from quintain.envs.engine.core import TURN_STEP_LIMIT
from quintain.envs.engine.entry import SOUND, Request
from quintain.envs.engine.fields import NOBODY, Record
from quintain.envs.engine.jit.layout import offset_of, storage
from quintain.envs.fights.position import Position
from quintain.envs.files.problems import Problems
from quintain.envs.files.tracebacks import blaming
from quintain.envs.spec.record_data import stored_members

MOST_SUSPECTS = 60
Field = tuple[str, list[slice]]  # its place, and its bytes


def check_position(position: Position, problems: Problems, usual: Position | None = None) -> None:
    """Every field must be in range already. Those that differ from `usual`, by default the start, are suspects."""
    state, rounds = position.state, position.scenario.setup.rounds
    if state.actor == NOBODY:
        problems.add("actor", "somebody must be deciding")
    elif state.turn_steps >= TURN_STEP_LIMIT and not position.over:
        problems.add("turn_steps", f"a turn is cut off at {TURN_STEP_LIMIT}")
    elif state.round > rounds:
        problems.add("round", f"the scenario has only {rounds} rounds")
    elif fault := _fault(position):
        for place in _culprits(position, fault, usual) or [""]:
            problems.add(place, fault)
    problems.raise_any()


def _fault(position: Position) -> str:
    game = position.scenario.game
    position.scratchpad.choices = 0
    with blaming(game.name):
        try:
            fault = game.rules.check(position.state, position.scenario.setup)
        except LookupError:
            return "it refers to something that is not there"
    return "" if fault == SOUND else str(game.faults.at(fault).about)


def _culprits(position: Position, fault: str, usual: Position | None) -> list[str]:
    """The fields that, put back one at a time, are rid of the fault. If none is, then whole units or parts."""
    if usual is None:
        usual = Position(position.scenario)
        usual.send(Request.RESTART, 0)
    memory, record = position.memory, position.scenario.game.rules.state
    for depth in (9, 1):
        fields = _fields(position, record, 0, "", depth)
        changed = (each for each in fields if any((memory[part] != usual.memory[part]).any() for part in each[1]))
        cures: list[tuple[bool, str]] = []
        for place, parts in islice(changed, MOST_SUSPECTS):
            trial = position.copy()
            for part in parts:
                trial.memory[part] = usual.memory[part]
            if (left := _fault(trial)) != fault:
                cures.append((bool(left), place))
        if cures:
            return [place for partly, place in cures if partly == min(cures)[0]]
    return []


def _fields(position: Position, record: type[Record], start: int, place: str, depth: int) -> Iterator[Field]:
    def bytes_of(name: str) -> slice:
        return slice(first := start + offset_of(record, name), first + getattr(storage(record), name).size)

    for member in stored_members(record):
        inner, span = ", ".join(filter(None, [place, member.name])), bytes_of(member.name)
        if member.name == "units":
            size = ctypes.sizeof(member.item_storage)
            for unit in range(len(position.scenario.ids)):
                first, name = span.start + unit * size, f"unit {unit + 1}"
                whole = [(name, [slice(first, first + size)])]
                yield from _fields(position, member.item, first, name, depth - 1) if depth > 1 else whole
        elif member.is_record and not member.is_space and not member.field.length and depth > 1:
            yield from _fields(position, member.item, span.start, inner, depth - 1)
        else:
            yield inner, [span, *map(bytes_of, filter(None, [member.field.counted_by]))]

"""Writes what the runtime is compiled with: the engine's records and limits, and a game's data."""

import ctypes
import zlib
from collections.abc import Mapping
from typing import Any

from quintain.agents.arena.kernel import Method
from quintain.agents.chances import SIGNS
from quintain.envs.engine import battle_map, core
from quintain.envs.engine.entry import POSITION_START, SOUND, Fate, Request
from quintain.envs.engine.fields import BATTLE_UNITS, Record
from quintain.envs.engine.jit.layout import Member, members
from quintain.envs.fights.fight import MAX_FACE
from quintain.envs.fights.odds_kernel import MOST_EVENTS
from quintain.envs.fights.saving import FIGHT_FORMAT
from quintain.exporting.bot_program import Bot, Outcomes
from quintain.serving.messages import MOST_STOCKED
from quintain.serving.service import MOST_ALTERNATIVES, MOST_STEPS
from quintain.workbench.walks import MOST_SPACES

SCALARS = {ctypes.c_int16: "i16", ctypes.c_int64: "i64", ctypes.c_float: "f32"}
RECORDS = (core.Core, core.CoreUnit, core.CoreSetup, core.Space, battle_map.BattleMap, Bot, Outcomes)
NAMES = (Request, Fate, Method, core.Outcome, core.Aim)
CONSTANTS = {
    **{name: getattr(core, name) for name in ("MAX_SPAN", "MAX_ROUNDS", "MAX_SUPPLIED", "MAX_POSITION_BYTES")},
    **{name: getattr(core, name) for name in ("MOST_THINGS", "ROLL_ENTRY", "TURN_STEP_LIMIT")},
    **{name: getattr(battle_map, name) for name in ("BATTLE_SPAN", "MOST_DOORS", "WALL", "STRIP", "STRIP_WORDS")},
    "all_bits": battle_map.ALL_BITS,
    "battle_units": BATTLE_UNITS,
    "fight_format": FIGHT_FORMAT,
    "max_face": MAX_FACE,
    "most_alternatives": MOST_ALTERNATIVES,
    "most_events": MOST_EVENTS,
    "most_spaces": MOST_SPACES,
    "most_steps": MOST_STEPS,
    "most_stocked": MOST_STOCKED,
    "position_start": POSITION_START,
    "signs": SIGNS,
    "sound": SOUND,
}


class Tag(str):
    """A member of one of the runtime's enumerations."""


class Blobs:
    """Compressed bytes, end to end. Equal ones are kept once."""

    def __init__(self) -> None:
        self.content, self._places = bytearray(), dict[bytes, dict[str, int]]()

    def add(self, data: bytes) -> dict[str, int]:
        if data not in self._places:
            start = len(self.content)
            self.content += zlib.compress(data, 9, wbits=-zlib.MAX_WBITS)
            self._places[data] = {"start": start, "end": len(self.content), "size": len(data)}
        return self._places[data]


def layout_source() -> str:
    structs: dict[str, str] = {}

    def declared(record: type[Record]) -> str:
        structs[record.__name__] = ", ".join(f'@"{each.name}": {type_of(each)}' for each in members(record))
        return record.__name__

    def type_of(member: Member) -> str:
        item = declared(member.item) if member.is_record else SCALARS[member.item_storage]
        return f"[{member.field.length}]{item}" if member.field.length else item

    for record in RECORDS:
        declared(record)
    values = {name: f"extern struct {{ {fields} }}" for name, fields in structs.items()}
    values |= {each.__name__: f"enum(i64) {{ {', '.join(each.__members__).lower()} }}" for each in NAMES}
    values |= {name.lower(): str(number) for name, number in CONSTANTS.items()}
    return "".join(f"pub const {name} = {value};\n" for name, value in values.items())


def zon(value: Any) -> str:
    """Plain values in Zig's own notation."""
    if isinstance(value, Tag):
        return f".{value}"
    if isinstance(value, str):
        return (
            '"'
            + "".join(chr(each) if chr(each).isalnum() and each < 128 else f"\\x{each:02x}" for each in value.encode())
            + '"'
        )
    if isinstance(value, Mapping):
        return ".{" + ",".join(f".{key}={zon(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list | tuple):
        return ".{" + ",".join(map(zon, value)) + "}"
    return "null" if value is None else str(value).lower() if isinstance(value, bool) else repr(value + 0)

"""What a kernel can ask of the map, whether or not it is a battle map."""

from quintain.envs.engine import grid
from quintain.envs.engine.battle_map import (
    MOST_DOORS,
    NO_LINE,
    BattleMap,
    gap_between,
    line_cover,
    linked_ways,
    tile_on,
)
from quintain.envs.engine.core import MAX_SPAN, Core, CoreSetup, Space
from quintain.envs.engine.fields import Array, Record, array
from quintain.envs.engine.jit.compiling import rule
from quintain.envs.engine.jit.primitives import address_of, reader, shorts_at


class _Doors(Record):
    are_open: Array[bool] = array(MOST_DOORS)


_space_at, _battle_map_at, _doors_at = reader(Space), reader(BattleMap), reader(_Doors)
UP_AND_DOWN, LEFT_AND_RIGHT = 0b00010001, 0b01000100


@rule
def place_of(state: Core, setup: CoreSetup, unit: int) -> Space:
    return _space_at(address_of(state) + setup.rows.place_at + unit * setup.rows.unit_bytes)


@rule
def span_of_unit(state: Core, setup: CoreSetup, unit: int) -> int:
    if not setup.rows.battle_map_at:
        return 1
    return shorts_at(address_of(state) + setup.rows.span_at + unit * setup.rows.unit_bytes).values[0]


@rule
def battle_map_of(setup: CoreSetup) -> BattleMap:
    return _battle_map_at(address_of(setup) + setup.rows.battle_map_at)


@rule
def tile_of(setup: CoreSetup, x: int, y: int) -> int:
    return tile_on(battle_map_of(setup), x, y) if setup.rows.battle_map_at else setup.board.tiles[y * MAX_SPAN + x]


@rule
def sees(state: Core, setup: CoreSetup, one: Space, other: Space) -> bool:
    """On a battle map it is asked of units' top left squares."""
    if not setup.rows.battle_map_at:
        return grid.in_sight(setup.board, one, other)
    field, doors = battle_map_of(setup), _doors_at(address_of(state) + setup.rows.doors_at).are_open
    return field.is_bare or line_cover(field, doors, one.x, one.y, other.x, other.y) != NO_LINE


@rule
def units_touch(state: Core, setup: CoreSetup, unit: int, other: int) -> bool:
    return would_touch(state, setup, unit, place_of(state, setup, unit), other)


@rule
def would_touch(state: Core, setup: CoreSetup, unit: int, here: Space, other: int) -> bool:
    """If the unit stood on that space."""
    there = place_of(state, setup, other)
    if not setup.rows.battle_map_at:
        return grid.touches(setup.board, here, there)
    spans = span_of_unit(state, setup, unit), span_of_unit(state, setup, other)
    return gap_between(here.x, here.y, spans[0], there.x, there.y, spans[1]) <= 1 and sees(state, setup, here, there)


@rule
def is_doorway(setup: CoreSetup, space: Space) -> bool:
    """Nobody can pass to either side of it. With thin walls, it is also a square just inside a gap in one."""
    if setup.rows.battle_map_at:
        ways = linked_ways(battle_map_of(setup), 1, space.x, space.y)
        round_about = ways << 1 | ways >> 1 | ways << 7 | ways >> 7
        gaps = ways & ~round_about & (UP_AND_DOWN | LEFT_AND_RIGHT)
        return bool(gaps & (ways << 4 | ways >> 4))
    across = grid.is_open(setup.board, space.x - 1, space.y) + grid.is_open(setup.board, space.x + 1, space.y)
    along = grid.is_open(setup.board, space.x, space.y - 1) + grid.is_open(setup.board, space.x, space.y + 1)
    return abs(across - along) == 2

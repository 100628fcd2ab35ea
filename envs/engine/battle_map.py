"""Battle maps: large grids with thin walls and doors between their squares, for units that fill several squares."""

from quintain.envs.engine.core import DIRECTION_COUNT, MAX_TILES, Space
from quintain.envs.engine.fields import SHORT_HIGH, Array, Record, array, long, number
from quintain.envs.engine.grid import STEP_X, STEP_Y
from quintain.envs.engine.jit.compiling import rule

BATTLE_SPAN = 128  # a map's columns, and its rows
SQUARES = BATTLE_SPAN * BATTLE_SPAN
WIDEST_UNIT = 4
MOST_DOORS = 256
NO_EDGE, WALL = 0, -1  # what lies between two squares. Doors count from 1
NO_LINE = SHORT_HIGH

# A layer has a bit for each square. Its rows are cut into strips, so that each piece fits in one number. Bit 0 repeats
# the column before the strip, and its last bits those after it. Each strip has a blank row above it and one below.
STRIP = 56
STRIP_WORDS = BATTLE_SPAN + 2
WORDS = -(-BATTLE_SPAN // STRIP) * STRIP_WORDS
OWN_BITS, ALL_BITS = (1 << STRIP + 1) - 2, (1 << STRIP + 1 + WIDEST_UNIT) - 1


class Square(Space):
    """A space on a battle map."""

    x: int = number("Column, from the left.", 0, BATTLE_SPAN - 1)
    y: int = number("Row, from the top.", 0, BATTLE_SPAN - 1)


class Layer(Record):
    words: Array[int] = array(WORDS, long())


class Links(Record):
    """Where walls let a unit of one span have its top left corner, and step. Doors count as open."""

    fits: Array[int] = array(WORDS, long())
    east: Array[int] = array(WORDS, long())  # to the next square that way, and back
    south: Array[int] = array(WORDS, long())
    corner: Array[int] = array(WORDS, long())  # along both diagonals through the square's south-east corner


class BattleMap(Record):
    width: int
    height: int
    door_count: int
    is_bare: bool  # nothing on it blocks a line or gives cover
    used_kinds: int = long("A bit for each kind of tile on the map.")
    slow_kinds: int = long("A bit for each that takes two steps to enter.")
    screening: Array[int] = array(MAX_TILES)  # the cover that each kind gives, or NO_LINE
    links: Array[Links] = array(WIDEST_UNIT)  # by span, from 1
    kinds: Array[Layer] = array(MAX_TILES)
    tiles: Array[int] = array(SQUARES)  # row by row
    east_edges: Array[int] = array(SQUARES)
    south_edges: Array[int] = array(SQUARES)


@rule
def strip_of(x: int) -> int:
    """The same as `x // STRIP` for any column, and quicker."""
    return x * (65536 // STRIP + 1) >> 16


@rule
def word_of(x: int, y: int) -> int:
    return strip_of(x) * STRIP_WORDS + y + 1


@rule
def bit_of(x: int) -> int:
    return x - strip_of(x) * STRIP + 1


@rule
def has_bit(words: Array[int], x: int, y: int) -> bool:
    return (words[word_of(x, y)] >> bit_of(x)) & 1 == 1


@rule
def tile_on(field: BattleMap, x: int, y: int) -> int:
    return field.tiles[y * BATTLE_SPAN + x]


@rule
def walls_leave_room(field: BattleMap, span: int, x: int, y: int) -> bool:
    return 0 <= x < field.width and 0 <= y < field.height and has_bit(field.links[span - 1].fits, x, y)


@rule
def gap_between(x: int, y: int, span: int, other_x: int, other_y: int, other_span: int) -> int:
    """Between the nearest squares of two blocks. It is 0 where they overlap."""
    across = max(other_x - x - span, x - other_x - other_span)
    return max(across, other_y - y - span, y - other_y - other_span, -1) + 1


@rule
def linked_ways(field: BattleMap, span: int, x: int, y: int) -> int:
    """A bit for each direction in which walls allow a step. No step cuts a wall's corner."""
    links, word, bit = field.links[span - 1], word_of(x, y), bit_of(x)
    level, above, below = links.east[word] >> bit - 1, links.corner[word - 1] >> bit - 1, links.corner[word] >> bit - 1
    ways = (links.south[word - 1] >> bit) & 1 | ((links.south[word] >> bit) & 1) << 4
    return (
        ways | (level & 2) << 1 | (level & 1) << 6 | above & 2 | (above & 1) << 7 | (below & 2) << 2 | (below & 1) << 5
    )


@rule
def next_door(field: BattleMap, doors: Array[bool], is_open: bool, x: int, y: int, span: int, direction: int) -> int:
    """A door in that state which a block's step would pass, counted from 1, or else 0. The step must be on the map."""
    left, top = x + min(0, int(STEP_X[direction])), y + min(0, int(STEP_Y[direction]))
    right, bottom = left + span - 1 + abs(int(STEP_X[direction])), top + span - 1 + abs(int(STEP_Y[direction]))
    for row in range(top, bottom + 1):
        for column in range(left, right + 1):
            east, south = field.east_edges[row * BATTLE_SPAN + column], field.south_edges[row * BATTLE_SPAN + column]
            if east > 0 and column < right and doors[east - 1] == is_open:
                return east
            if south > 0 and row < bottom and doors[south - 1] == is_open:
                return south
    return 0


@rule
def ways_past_doors(field: BattleMap, doors: Array[bool], is_open: bool, x: int, y: int, span: int) -> int:
    """A bit for each direction in which walls allow a step that passes a door in that state."""
    linked, ways = linked_ways(field, span, x, y), 0
    for direction in range(DIRECTION_COUNT if field.door_count else 0):
        if (linked >> direction) & 1 and next_door(field, doors, is_open, x, y, span, direction):
            ways |= 1 << direction
    return ways


@rule
def line_cover(field: BattleMap, doors: Array[bool], x: int, y: int, end_x: int, end_y: int) -> int:
    """What the map gives to the end of the line between two squares' centres, or NO_LINE.

    A line through a corner needs only one way round it. Cover beside the start is leant over, unless the end is next.
    """
    across, down = abs(end_x - x), abs(end_y - y)
    east, south = 1 if end_x > x else -1, BATTLE_SPAN if end_y > y else -BATTLE_SPAN  # as steps from square to square
    square, lean = y * BATTLE_SPAN + x, down - across  # the line leaves its square sideways while `lean` is below 0
    columns = rows = best = 0
    while columns < across or rows < down:
        by_row = lean <= 0 and _passes(field, doors, field.east_edges, square, east)
        by_column = lean >= 0 and _passes(field, doors, field.south_edges, square, south)
        if lean == 0:
            by_row = by_row and _passes(field, doors, field.south_edges, square + east, south)
            by_column = by_column and _passes(field, doors, field.east_edges, square + south, east)
        if not (by_row or by_column):
            return NO_LINE
        sideways, onwards = lean <= 0, lean >= 0
        square, lean = square + east * sideways + south * onwards, lean + 2 * (down * sideways - across * onwards)
        columns, rows = columns + sideways, rows + onwards
        if field.screening[field.tiles[square]] > best and (max(columns, rows) > 1 or max(across, down) == 2):
            best = field.screening[field.tiles[square]]
    return best


@rule
def _passes(field: BattleMap, doors: Array[bool], edges: Array[int], square: int, step: int) -> bool:
    """Sight goes from that square into the next."""
    edge = edges[square + min(0, step)]
    is_clear = edge == NO_EDGE or (edge != WALL and doors[edge - 1] != 0)
    return is_clear and field.screening[field.tiles[square + step]] != NO_LINE

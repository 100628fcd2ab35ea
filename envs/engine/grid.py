"""Square grids: distance, sight and paths."""

import numpy as np

from quintain.envs.engine.core import DIRECTION_COUNT, Board, Scratchpad, Space
from quintain.envs.engine.jit.compiling import rule

DIRECTIONS = ("n", "ne", "e", "se", "s", "sw", "w", "nw")
HERE = DIRECTION_COUNT  # after the eight neighbours comes the space itself
STEP_X = np.array([0, 1, 1, 1, 0, -1, -1, -1, 0], np.int64)
STEP_Y = np.array([-1, -1, 0, 1, 1, 1, 0, -1, 0], np.int64)
NO_PATH = 9999
# The nine spaces of a neighbourhood, row by row: each one's direction, and for each pattern of them, their directions.
NEAR = np.array([7, 0, 1, 6, HERE, 2, 5, 4, 3], np.int8)
PATTERNS = np.array(
    [sum(1 << int(way) for bit, way in enumerate(NEAR) if near >> bit & 1) for near in range(512)], np.int16
)
EVERY_WAY, STRAIGHT_WAYS = 0b11111111, 0b01010101


@rule
def beside(space: Space, direction: int) -> tuple[int, int]:
    return space.x + int(STEP_X[direction]), space.y + int(STEP_Y[direction])


@rule
def distance(one: Space, other: Space) -> int:
    """A diagonal step counts as one."""
    return max(abs(one.x - other.x), abs(one.y - other.y))


@rule
def walking_distance(one: Space, other: Space) -> int:
    """With no diagonal steps."""
    return abs(one.x - other.x) + abs(one.y - other.y)


@rule
def on_board(board: Board, x: int, y: int) -> bool:
    return 0 <= x < board.width and 0 <= y < board.height


@rule
def is_open(board: Board, x: int, y: int) -> bool:
    return on_board(board, x, y) and (board.open[y] >> x) & 1 == 1


@rule
def open_directions(board: Board, start: Space) -> int:
    """A bit for each neighbouring space that is no wall."""
    near = three_open(board, start.x, start.y - 1) | three_open(board, start.x, start.y) << 3
    near |= three_open(board, start.x, start.y + 1) << 6
    return int(PATTERNS[near]) & (EVERY_WAY if board.diagonals else STRAIGHT_WAYS)


@rule
def three_open(board: Board, x: int, y: int) -> int:
    """A bit each for the space and those to its left and right."""
    row = board.open[y] if 0 <= y < board.height else 0
    return (row >> (x - 1) if x else row << 1) & (7 if x + 1 < board.width else 3)


@rule
def direction_to(start: Space, space: Space) -> int:
    """HERE unless the space is a neighbour."""
    return int(NEAR[4 + 3 * (space.y - start.y) + space.x - start.x]) if distance(start, space) <= 1 else HERE


@rule
def in_range(board: Board, one: Space, other: Space, reach: int) -> bool:
    gap = distance(one, other)
    return max(gap, 1) <= reach and (gap <= 1 or in_sight(board, one, other))


@rule
def in_sight(board: Board, one: Space, other: Space) -> bool:
    """No wall on the line between the centres. A line that runs between two spaces needs only one of them open."""
    if not board.has_walls:
        return True
    for step in range(1, distance(one, other)):
        x, y, other_x, other_y = crossed(one, other, step)
        if not (is_open(board, x, y) or is_open(board, other_x, other_y)):
            return False
    return True


@rule
def crossed(one: Space, other: Space, step: int) -> tuple[int, int, int, int]:
    """The two spaces that the line runs between, that many steps from `one`. Most often they are the same."""
    steps = distance(one, other)
    # In halves of a space, times `steps`, so that the answer is exact and the same from both ends.
    x = 2 * (one.x * steps + (other.x - one.x) * step) + steps
    y = 2 * (one.y * steps + (other.y - one.y) * step) + steps
    span = 2 * steps
    return x // span, y // span, (x - 1) // span, (y - 1) // span


@rule
def clear_paths(scratchpad: Scratchpad, board: Board) -> None:
    """Starts a path search in which only walls are in the way."""
    for y in range(board.height):
        scratchpad.passable[y], scratchpad.slow[y] = board.open[y], 0


@rule
def block_path(scratchpad: Scratchpad, space: Space) -> None:
    scratchpad.passable[space.y] &= ~(1 << space.x)


@rule
def measure_straight(scratchpad: Scratchpad, board: Board, start: Space, goal: Space) -> None:
    """`measure_steps` for a board with nothing in the way."""
    for direction in range(HERE + 1):
        x, y = beside(start, direction)
        across, down = abs(x - goal.x), abs(y - goal.y)
        scratchpad.steps[direction] = max(across, down) if board.diagonals else across + down
        scratchpad.slant[direction] = across * across + down * down


@rule
def measure_steps(scratchpad: Scratchpad, board: Board, start: Space, goal: Space) -> None:
    """Fills `steps` with the length of the path to `goal` from each neighbour of `start`, and from HERE.

    `slant` gets the squared straight distance, to choose between equally short paths. A space with its bit set
    in `slow` counts twice.
    """
    measure_straight(scratchpad, board, start, goal)
    for direction in range(HERE + 1):
        scratchpad.steps[direction] = NO_PATH
    begin_spreading(scratchpad, board, goal.x, goal.y)
    steps, spreading = 0, True
    while spreading and steps <= scratchpad.steps[HERE] + 1:
        near = scratchpad.reached[max(start.y - 1, 0)] | scratchpad.reached[min(start.y + 1, board.height - 1)]
        if ((near | scratchpad.reached[start.y]) >> max(start.x - 1, 0)) & 7:
            for direction in range(HERE + 1):
                x, y = beside(start, direction)
                if on_board(board, x, y) and (scratchpad.reached[y] >> x) & 1:
                    scratchpad.steps[direction] = min(scratchpad.steps[direction], steps)
        spreading = spread(scratchpad, board)
        steps += 1


@rule
def measure_detour(scratchpad: Scratchpad, board: Board, start: Space, goal: Space) -> None:
    """Round what `block_path` has marked if there is a way, and otherwise as if it were not there."""
    measure_steps(scratchpad, board, start, goal)
    if scratchpad.steps[HERE] == NO_PATH:
        clear_paths(scratchpad, board)
        measure_steps(scratchpad, board, start, goal)


@rule
def begin_spreading(scratchpad: Scratchpad, board: Board, x: int, y: int) -> None:
    for row in range(board.height):
        scratchpad.reached[row] = scratchpad.waiting[row] = 0
    scratchpad.reached[y] = 1 << x


@rule
def spread(scratchpad: Scratchpad, board: Board) -> bool:
    """One step of a breadth-first search, a row of spaces at a time. False once it reaches nothing new."""
    grew, above = False, 0
    for y in range(board.height):
        row = scratchpad.reached[y]
        near = above | row | (scratchpad.reached[y + 1] if y + 1 < board.height else 0)
        sideways = near if board.diagonals else row
        entering = (near | (sideways << 1) | (sideways >> 1)) & scratchpad.passable[y] & ~row
        scratchpad.reached[y] = row | (entering & (scratchpad.waiting[y] | ~scratchpad.slow[y]))
        scratchpad.waiting[y] = entering
        grew |= entering != 0
        above = row
    return grew

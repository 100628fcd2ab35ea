"""Square grids: distance, sight and paths."""

from typing import Any

import numpy as np

from quintain.envs.engine.core import DIRECTION_COUNT, Board, Paths, Space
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
def beside(place: Any, direction: int, spaces: int = 1) -> tuple[int, int]:
    """The column and row that lie so many spaces from a unit or a space."""
    return place.at.x + spaces * int(STEP_X[direction]), place.at.y + spaces * int(STEP_Y[direction])


@rule
def distance(one: Any, other: Any) -> int:
    """Between two units or spaces. A diagonal step counts as one."""
    return int(max(abs(one.at.x - other.at.x), abs(one.at.y - other.at.y)))


@rule
def walking_distance(one: Any, other: Any) -> int:
    """With no diagonal steps."""
    return int(abs(one.at.x - other.at.x) + abs(one.at.y - other.at.y))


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
def in_sight(board: Board, one: Space, other: Space) -> bool:
    """No wall on the line between the centres. A line that runs between two spaces needs only one of them open."""
    if not board.has_walls:
        return True
    for step in range(1, distance(one, other)):
        x, y, other_x, other_y = crossed(one, other, step)
        if not (board.clear[y] >> x | board.clear[other_y] >> other_x) & 1:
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
def clear_paths(paths: Paths, board: Board) -> None:
    """Starts a path search in which only walls are in the way."""
    for y in range(board.height):
        paths.passable[y], paths.slow[y] = board.open[y], board.slow[y]


@rule
def measure_straight(paths: Paths, board: Board, start: Space, goal_x: int, goal_y: int) -> None:
    """`measure_steps` for a board with nothing in the way."""
    for direction in range(HERE + 1):
        x, y = beside(start, direction)
        across, down = abs(x - goal_x), abs(y - goal_y)
        paths.steps[direction] = max(across, down) if board.diagonals else across + down
        paths.slant[direction] = across * across + down * down


@rule
def measure_steps(paths: Paths, board: Board, start: Space, goal: Space) -> None:
    """Fills `steps` and `slant`, over what is `passable`."""
    begin_spreading(paths, board, start, goal.x, goal.y)
    steps, spreading = 0, True
    while spreading and steps <= paths.steps[HERE] + 1:
        near = paths.reached[max(start.y - 1, 0)] | paths.reached[min(start.y + 1, board.height - 1)]
        if ((near | paths.reached[start.y]) >> max(start.x - 1, 0)) & 7:
            for direction in range(HERE + 1):
                x, y = beside(start, direction)
                if on_board(board, x, y) and (paths.reached[y] >> x) & 1:
                    paths.steps[direction] = min(paths.steps[direction], steps)
        spreading = spread(paths, board)
        steps += 1


@rule
def begin_spreading(paths: Paths, board: Board, start: Space, x: int, y: int) -> None:
    """Only the goal, at `x` and `y`, is reached, and no path from `start` is known yet."""
    measure_straight(paths, board, start, x, y)
    for direction in range(HERE + 1):
        paths.steps[direction] = NO_PATH
    for row in range(board.height):
        paths.reached[row] = paths.waiting[row] = 0
    paths.reached[y] = 1 << x


@rule
def spread(paths: Paths, board: Board) -> bool:
    """One step of a breadth-first search, a row of spaces at a time. False once it reaches nothing new."""
    grew, above = False, 0
    for y in range(board.height):
        row = paths.reached[y]
        near = above | row | (paths.reached[y + 1] if y + 1 < board.height else 0)
        sideways = near if board.diagonals else row
        entering = (near | (sideways << 1) | (sideways >> 1)) & paths.passable[y] & ~row
        paths.reached[y] = row | (entering & (paths.waiting[y] | ~paths.slow[y]))
        paths.waiting[y] = entering
        grew |= entering != 0
        above = row
    return grew

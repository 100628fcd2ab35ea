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
def can_enter(board: Board, start: Space, x: int, y: int) -> bool:
    """Walls allow a step to that neighbouring space."""
    past_corner = not board.has_corners or is_open(board, x, start.y) or is_open(board, start.x, y)
    return is_open(board, x, y) and past_corner


@rule
def open_directions(board: Board, start: Space) -> int:
    """A bit for each neighbouring space that is no wall, and is not behind two that meet at a corner."""
    near = three_open(board, start.x, start.y - 1) | three_open(board, start.x, start.y) << 3
    near |= three_open(board, start.x, start.y + 1) << 6
    ways = int(PATTERNS[near]) & (EVERY_WAY if board.diagonals else STRAIGHT_WAYS)
    if board.has_corners:
        straight = ways & STRAIGHT_WAYS
        ways &= straight | straight << 1 | straight >> 1 | straight << 7  # each opens the diagonals beside it
    return ways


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
    return not board.has_walls or passes_walls(board, one, other)


@rule
def passes_walls(board: Board, one: Space, other: Space) -> bool:
    for step in range(1, distance(one, other)):
        x, y, other_x, other_y = crossed(one, other, step)
        if not (board.clear[y] >> x | board.clear[other_y] >> other_x) & 1:
            return False
    return not board.has_corners or passes_corners(board, one, other)


@rule
def passes_corners(board: Board, one: Space, other: Space) -> bool:
    """The line must be one that could be walked a space at a time, so a diagonal wall has no gaps."""
    for step in range(1, distance(one, other) + 1):
        x, y, other_x, other_y = crossed(one, other, step)
        if not (sees_through(board, one, other, step, x, y) or sees_through(board, one, other, step, other_x, other_y)):
            return False
    return True


@rule
def sees_through(board: Board, one: Space, other: Space, step: int, x: int, y: int) -> bool:
    """The line can enter that space and leave it. It never runs between two spaces at two steps in a row."""
    last = step == distance(one, other)
    if not (last or (board.clear[y] >> x) & 1):
        return False
    for near in (step - 1, step if last else step + 1):
        near_x, near_y, other_x, other_y = crossed(one, other, near)
        certain = near_x == other_x and near_y == other_y
        if certain and x != near_x and y != near_y and not (board.clear[y] >> near_x | board.clear[near_y] >> x) & 1:
            return False
    return True


@rule
def touches(board: Board, one: Space, other: Space) -> bool:
    """On the same space or the next, and not across a closed corner."""
    return distance(one, other) <= 1 and (not board.has_corners or passes_corners(board, one, other))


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
    spread_to(paths, board, start)


@rule
def spread_to(paths: Paths, board: Board, start: Space) -> None:
    """From all that is `reached`."""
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
    if board.has_corners and board.diagonals:
        return spread_past_corners(paths, board)
    entered, above, row, last, slanting = 0, 0, paths.reached[0], board.height - 1, -int(board.diagonals)
    for y in range(last):
        below = paths.reached[y + 1]
        entered |= enter(paths, y, row, led_from(row, above | below, slanting))
        above, row = row, below
    return entered | enter(paths, last, row, led_from(row, above, slanting)) != 0


@rule
def led_from(row: int, around: int, slanting: int) -> int:
    """The spaces of a row that its own, and those of the rows around it, lead to. `slanting` is -1 with diagonals."""
    sideways = row | around & slanting
    return around | sideways << 1 | sideways >> 1


@rule
def spread_past_corners(paths: Paths, board: Board) -> bool:
    grew, above = False, 0
    for y in range(board.height):
        row, below = paths.reached[y], paths.reached[y + 1] if y + 1 < board.height else 0
        near = row << 1 | row >> 1 | led_to(board, above, y - 1, y) | led_to(board, below, y + 1, y)
        grew |= enter(paths, y, row, near) != 0
        above = row
    return grew


@rule
def enter(paths: Paths, y: int, reached: int, near: int) -> int:
    """Takes the search into those spaces of a row, and returns the new ones. It waits a step before a slow one."""
    entering = near & paths.passable[y] & ~reached
    paths.reached[y] = reached | (entering & (paths.waiting[y] | ~paths.slow[y]))
    paths.waiting[y] = entering
    return entering


@rule
def led_to(board: Board, spaces: int, y: int, next_y: int) -> int:
    """The spaces of the next row that those of row `y` lead to. A diagonal step needs an open space beside it."""
    if spaces == 0:
        return 0
    ahead = spaces & board.open[next_y]
    return spaces | (spaces << 1 | spaces >> 1) & board.open[y] | ahead << 1 | ahead >> 1

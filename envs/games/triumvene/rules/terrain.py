"""Tiles, cover and sight."""

from quintain.envs.authoring import Space, crossed, distance, on_board, rule, tile_at
from quintain.envs.games.triumvene.state import Setup, State
from quintain.envs.games.triumvene.vocabulary import Terrain

# What lies on a line, from the least in the way to the most.
CLEAR, SMOKY, WEAK, STURDY = 0, 1, 2, 4


@rule
def terrain_at(state: State, setup: Setup, x: int, y: int) -> int:
    if not on_board(setup, x, y):
        return Terrain.WALL
    for index in range(state.change_count):
        change = state.changes[index]
        if change.at.x == x and change.at.y == y:
            return change.tile
    return tile_at(setup, x, y)


@rule
def set_tile(state: State, x: int, y: int, tile: int, limit: int) -> None:
    """Once `limit` spaces have changed, no other does."""
    index = 0
    while index < state.change_count and not (state.changes[index].at.x == x and state.changes[index].at.y == y):
        index += 1
    if index < max(limit, state.change_count):
        change = state.changes[index]
        change.at.x, change.at.y, change.tile = x, y, tile
        state.change_count = max(state.change_count, index + 1)


@rule
def is_solid(tile: int) -> bool:
    """Walls block. So do cover and closed doors."""
    return tile >= Terrain.DOOR


@rule
def is_challenging(tile: int) -> bool:
    return tile == Terrain.CHALLENGING or tile == Terrain.WATER


@rule
def is_hazard(tile: int) -> bool:
    return Terrain.SUPERHEATED <= tile <= Terrain.SUPERCOOLED


@rule
def hindrance(tile: int) -> int:
    if tile >= Terrain.DOOR:
        return STURDY if tile >= Terrain.STURDY_COVER else WEAK
    return SMOKY if tile == Terrain.SMOKE else CLEAR


@rule
def line_between(state: State, setup: Setup, one: Space, other: Space) -> int:
    """The sum of SMOKY and WEAK as they lie on the line or at its ends, or else STURDY."""
    found = hindrance(terrain_at(state, setup, one.x, one.y)) | hindrance(terrain_at(state, setup, other.x, other.y))
    cornered = not setup.board.open_corners and (setup.solids_meet or state.change_count > 0)
    if cornered and distance(one, other) == 1:
        return found | corner(state, setup, one.x, one.y, other.x, other.y)
    for step in range(1, distance(one, other)):
        x, y, other_x, other_y = crossed(one, other, step)
        here = hindrance(terrain_at(state, setup, x, y))
        here |= corners_by(state, setup, one, other, step, x, y) if cornered else CLEAR
        if here:  # a line that runs between two spaces takes the easier
            there = corners_by(state, setup, one, other, step, other_x, other_y) if cornered else CLEAR
            found |= min(here, there | hindrance(terrain_at(state, setup, other_x, other_y)))
        if found >= STURDY:
            return STURDY
    return found


@rule
def corners_by(state: State, setup: Setup, one: Space, other: Space, step: int, x: int, y: int) -> int:
    """Those that the line meets as it enters that space and leaves it."""
    found = CLEAR
    for near in (step - 1, step + 1):
        near_x, near_y, other_x, other_y = crossed(one, other, near)
        if near_x == other_x and near_y == other_y:  # or else it is counted at that step, for each of the two spaces
            found |= corner(state, setup, x, y, near_x, near_y)
    return found


@rule
def corner(state: State, setup: Setup, x: int, y: int, near_x: int, near_y: int) -> int:
    """Two solid spaces that meet at a corner leave no gap. A line between them meets the weaker of the two."""
    if x == near_x or y == near_y:
        return CLEAR
    one = hindrance(terrain_at(state, setup, x, near_y)) & ~SMOKY
    return min(one, hindrance(terrain_at(state, setup, near_x, y)) & ~SMOKY) if one else CLEAR


@rule
def can_see(state: State, setup: Setup, one: Space, other: Space) -> bool:
    return line_between(state, setup, one, other) < WEAK

"""Tiles, cover and sight (V18-V24)."""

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
    """V18: walls block. So do cover and closed doors."""
    return tile >= Terrain.DOOR


@rule
def is_challenging(tile: int) -> bool:
    """V19, V21."""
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
    """VA8, VA17: the sum of SMOKY and WEAK as they lie on the line or at its ends, or else STURDY."""
    found = hindrance(terrain_at(state, setup, one.x, one.y)) | hindrance(terrain_at(state, setup, other.x, other.y))
    for step in range(1, distance(one, other)):
        x, y, other_x, other_y = crossed(one, other, step)
        here = hindrance(terrain_at(state, setup, x, y))
        if here:  # a line that runs between two spaces takes the easier
            found |= min(here, hindrance(terrain_at(state, setup, other_x, other_y)))
        if found >= STURDY:
            return STURDY
    return found


@rule
def can_see(state: State, setup: Setup, one: Space, other: Space) -> bool:
    return line_between(state, setup, one, other) < WEAK

"""Steps, forced movement and doors."""

from quintain.envs.authoring import NOBODY, Space, begin_paths, beside, note, occupant, rule, spread_paths
from quintain.envs.games.triumvene.rules.status import is_known_to, mention, tell
from quintain.envs.games.triumvene.rules.stealth import can_slip_away, hide, look_around, pass_lookouts, reveal
from quintain.envs.games.triumvene.rules.terrain import is_challenging, is_solid, set_tile, terrain_at
from quintain.envs.games.triumvene.state import MOST_DOORS, MOST_REMADE, Setup, State, Unit
from quintain.envs.games.triumvene.vocabulary import Event, Gait, Terrain

NORTH, EAST, SOUTH, WEST = 0, 2, 4, 6  # among the engine's eight directions
BLOCKED = 999


@rule
def stride(state: State, setup: Setup, unit: Unit, direction: int) -> tuple[int, int]:
    """The cost of an open step and the spaces that it covers. It passes through allies, and foes block it."""
    cost, spaces = 0, 0
    while True:
        x, y = beside(unit.at, direction, spaces + 1)
        tile = terrain_at(state, setup, x, y)
        if is_solid(tile):
            return BLOCKED, 0
        cost, spaces = cost + (2 if is_challenging(tile) else 1), spaces + 1
        other = occupant(state, setup, x, y)
        if other == NOBODY or not is_known_to(state.units[other], unit.side):
            return cost * (2 if unit.spasm else 1), spaces
        if state.units[other].side != unit.side:
            return BLOCKED, 0


@rule
def step(state: State, setup: Setup, unit: Unit, direction: int, gait: int) -> bool:
    """False if a hidden foe was in the way, which cancels the step."""
    turn, stealthy = state.turn, gait == Gait.STEALTHY
    cost, spaces = stride(state, setup, unit, direction)
    x, y = beside(unit.at, direction, spaces)
    if runs_into_somebody(state, setup, unit, x, y):
        return False
    if stealthy and not unit.hidden and can_slip_away(state, setup, unit):
        hide(state, unit)
    turn.points, turn.gait = turn.points - cost * (2 if stealthy else 1), gait
    unit.facing, unit.stealthy = direction // 2, stealthy and unit.hidden
    for _ in range(spaces - 1):
        ally = state.units[occupant(state, setup, *beside(unit.at, direction))]
        enter(state, setup, unit, direction)
        be_seen(state, setup, unit)
        if not unit.hidden:  # whoever watches it pass would know that somebody is there
            reveal(state, ally)
    enter(state, setup, unit, direction)
    return True


@rule
def be_seen(state: State, setup: Setup, unit: Unit) -> None:
    if unit.stealthy and not setup.sheets[unit.id].conspicuous:
        pass_lookouts(state, setup, unit, True)
    look_around(state, setup)


@rule
def walk(state: State, setup: Setup, unit: Unit, direction: int, gait: int) -> None:
    if step(state, setup, unit, direction, gait):
        tell(state, Event.SNEAK if gait == Gait.STEALTHY else Event.MOVE, unit, NOBODY, unit.at.x, unit.at.y)
        be_seen(state, setup, unit)


@rule
def runs_into_somebody(state: State, setup: Setup, unit: Unit, x: int, y: int) -> bool:
    other = occupant(state, setup, x, y)
    if other != NOBODY and state.units[other].hidden:
        reveal(state, unit)
        reveal(state, state.units[other])
        tell(state, Event.BUMP, unit, other, 0, 0)
    return other != NOBODY


@rule
def enter(state: State, setup: Setup, unit: Unit, direction: int) -> None:
    unit.at.x, unit.at.y = beside(unit.at, direction)
    douse(state, setup, unit)


@rule
def douse(state: State, setup: Setup, unit: Unit) -> None:
    """Water ends Burning, and nothing else."""
    if unit.burning and terrain_at(state, setup, unit.at.x, unit.at.y) == Terrain.WATER:
        unit.burning = 0
        mention(state, Event.DOUSED, unit)


@rule
def push(state: State, setup: Setup, unit: Unit, direction: int, spaces: int) -> None:
    """It stops at any obstacle."""
    moved = 0
    while moved < spaces:
        x, y = beside(unit.at, direction)
        if is_solid(terrain_at(state, setup, x, y)) or runs_into_somebody(state, setup, unit, x, y):
            break
        enter(state, setup, unit, direction)
        moved += 1
    if moved:
        tell(state, Event.PUSHED, unit, NOBODY, unit.at.x, unit.at.y)


@rule
def away_from(source: Space, space: Space) -> int:
    """Along the longer axis, since nothing moves diagonally."""
    across, down = space.x - source.x, space.y - source.y
    if abs(across) >= abs(down):
        return EAST if across >= 0 else WEST
    return SOUTH if down > 0 else NORTH


@rule
def work_door(state: State, setup: Setup, unit: Unit, direction: int, opens: bool) -> None:
    """Both sides learn of it, but not who did it."""
    x, y = beside(unit.at, direction)
    if opens or not runs_into_somebody(state, setup, unit, x, y):
        set_tile(state, x, y, Terrain.OPEN_DOOR if opens else Terrain.DOOR, MOST_DOORS + MOST_REMADE)
        note(state, Event.DOOR_OPENS if opens else Event.DOOR_CLOSES, NOBODY, NOBODY, x, y)


@rule
def place_near(state: State, setup: Setup, unit: Unit, x: int, y: int) -> bool:
    """Puts a unit that is off the map on the free space with the shortest walk from that one, if there is any."""
    paths, board = begin_paths(state, setup, unit.at, x, y), setup.board
    for row in range(board.height):
        paths.slow[row] = 0
        for column in range(board.width):
            paths.passable[row] &= ~((terrain_at(state, setup, column, row) == Terrain.DOOR) << column)
    for _ in range(board.width * board.height + 2):
        for row in range(board.height):
            for column in range(board.width if paths.reached[row] else 0):
                if (paths.reached[row] >> column) & 1 and has_room(state, setup, unit, column, row):
                    unit.at.x, unit.at.y = column, row
                    return True
        if not spread_paths(state, setup):  # a full room overflows through its walls
            for row in range(board.height):
                paths.passable[row] = -1
    return False


@rule
def has_room(state: State, setup: Setup, unit: Unit, x: int, y: int) -> bool:
    """Looking for room in the open finds whoever hides there."""
    taken = occupant(state, setup, x, y) != NOBODY if unit.hidden else runs_into_somebody(state, setup, unit, x, y)
    return not (taken or is_solid(terrain_at(state, setup, x, y)))

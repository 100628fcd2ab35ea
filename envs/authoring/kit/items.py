"""Items that units carry, drop and pick up. Each is a place in the scenario's list of gear."""

from quintain.envs.authoring.kit.records import BaseSetup, BaseState
from quintain.envs.engine.core import Space
from quintain.envs.engine.fields import MAX_UNITS, NOTHING, Array, Record, about, array, thing_ref
from quintain.envs.engine.grid import distance, is_open, touches
from quintain.envs.engine.jit.compiling import rule

MOST_CARRIED = 6
MOST_GEAR = 32  # kinds
MOST_ITEMS = MAX_UNITS * MOST_CARRIED


class Dropped(Record):
    gear: int = thing_ref("gear", "What lies there.")
    at: Space = about("Where.")


class WithGround(BaseState):
    """The state of a game in which things can lie on the ground."""

    ground_count: int
    ground: Array[Dropped] = array(MOST_ITEMS, counted_by="ground_count")


@rule
def place_of(items: Array[int], count: int, gear: int) -> int:
    """Where that gear is among the first `count` items, or else NOTHING."""
    for place in range(count):
        if items[place] == gear:
            return place
    return NOTHING


@rule
def without(items: Array[int], count: int, gear: int) -> int:
    """Takes one such item out of the list, and returns the new count."""
    for place in range(place_of(items, count, gear), count - 1):
        items[place] = items[place + 1]
    items[count - 1] = NOTHING
    return count - 1


@rule
def put_down(state: WithGround, space: Space, gear: int) -> None:
    """Leaves that gear on the ground at that space."""
    dropped = state.ground[state.ground_count]
    dropped.gear, dropped.at.x, dropped.at.y = gear, space.x, space.y
    state.ground_count += 1


@rule
def nearby_gear(state: WithGround, setup: BaseSetup, space: Space) -> int:
    """A bit for each kind of gear on the space or the next."""
    kinds = 0
    for index in range(state.ground_count):
        if touches(setup.board, space, state.ground[index].at):
            kinds |= 1 << state.ground[index].gear
    return kinds


@rule
def take_up(state: WithGround, setup: BaseSetup, space: Space, gear: int) -> None:
    """Removes one such item from the ground nearby."""
    taken = False
    for index in range(state.ground_count):
        item = state.ground[index]
        if taken:
            before = state.ground[index - 1]
            before.gear, before.at.x, before.at.y = item.gear, item.at.x, item.at.y
        taken |= item.gear == gear and touches(setup.board, space, item.at)
    state.ground_count -= 1


@rule
def nearest_gear(state: WithGround, space: Space, kinds: int) -> Space:
    """Where the nearest item of those kinds lies. With none, the space itself."""
    goal, nearest = space, -1
    for index in range(state.ground_count):
        item = state.ground[index]
        if (kinds >> item.gear) & 1 and (nearest < 0 or distance(space, item.at) < nearest):
            goal, nearest = item.at, distance(space, item.at)
    return goal


@rule
def ground_is_sound(state: WithGround, setup: BaseSetup, carried: int) -> bool:
    """Every item has a name and lies on open ground, and there is room for all that could still be dropped."""
    for index in range(state.ground_count):
        item = state.ground[index]
        if item.gear == NOTHING or not is_open(setup.board, item.at.x, item.at.y):
            return False
    return state.ground_count + carried <= MOST_ITEMS

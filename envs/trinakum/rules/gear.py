"""Hands, packs and the ground."""

from quintain.envs.engine.compiling import rule
from quintain.envs.engine.events import note
from quintain.envs.engine.fields import NOBODY, NOTHING, Array
from quintain.envs.engine.grid import distance
from quintain.envs.trinakum.rules.pool import has
from quintain.envs.trinakum.state import HANDS, Gear, Setup, State, Unit
from quintain.envs.trinakum.vocabulary import Event, Feature


@rule
def hands_for(setup: Setup, unit: Unit, gear: Gear) -> int:
    """For a Polearm master, every polearm is one-handed."""
    return 1 if gear.polearm and has(setup, unit, Feature.POLEARM_MASTER) else gear.hands


@rule
def free_hands(setup: Setup, unit: Unit) -> int:
    free = HANDS
    for hand in range(unit.held_count):
        free -= hands_for(setup, unit, setup.gear[unit.held[hand]])
    return free


@rule
def can_hold(setup: Setup, unit: Unit, gear: int) -> bool:
    return hands_for(setup, unit, setup.gear[gear]) <= free_hands(setup, unit)


@rule
def place_of(items: Array[int], count: int, gear: int) -> int:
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
def hold(unit: Unit, gear: int) -> None:
    unit.held[unit.held_count] = gear
    unit.held_count += 1


@rule
def let_fall(state: State, unit: Unit, gear: int) -> None:
    """A held item lands on the unit's own space, and loses any poison."""
    unit.held_count = without(unit.held, unit.held_count, gear)
    if unit.spells.poisoned == gear:
        unit.spells.poisoned = NOTHING
    dropped = state.ground[state.ground_count]
    dropped.gear, dropped.at.x, dropped.at.y = gear, unit.at.x, unit.at.y
    state.ground_count += 1
    note(state, Event.DROP, unit.id, NOBODY, gear, 0)


@rule
def nearby_gear(state: State, unit: Unit) -> int:
    """A bit for each kind of gear on the unit's space or the next."""
    kinds = 0
    for index in range(state.ground_count):
        if distance(unit.at, state.ground[index].at) <= 1:
            kinds |= 1 << state.ground[index].gear
    return kinds


@rule
def lift(state: State, unit: Unit, gear: int) -> None:
    lifted = False
    for index in range(state.ground_count):
        item = state.ground[index]
        if lifted:
            before = state.ground[index - 1]
            before.gear, before.at.x, before.at.y = item.gear, item.at.x, item.at.y
        lifted |= item.gear == gear and distance(unit.at, item.at) <= 1
    state.ground_count -= 1
    hold(unit, gear)

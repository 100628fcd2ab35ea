"""Hands, packs and the ground."""

from quintain.envs.authoring import NOBODY, NOTHING, note, put_down, rule, without
from quintain.envs.games.trinakum.rules.pool import has
from quintain.envs.games.trinakum.state import HANDS, Gear, Setup, State, Unit
from quintain.envs.games.trinakum.vocabulary import Event, Feature, Kind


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
def first_weapon(setup: Setup, unit: Unit) -> int:
    for hand in range(unit.held_count):
        if setup.gear[unit.held[hand]].kind != Kind.NONE:
            return unit.held[hand]
    return NOTHING


@rule
def hold(unit: Unit, gear: int) -> None:
    unit.held[unit.held_count] = gear
    unit.held_count += 1


@rule
def let_fall(state: State, unit: Unit, gear: int) -> None:
    """A held item lands on the unit's own space, and loses any poison."""
    unit.held_count = without(unit.held, unit.held_count, gear)
    if unit.spells.poisoned == gear:
        unit.spells.poisoned, unit.spells.poison = NOTHING, 0
    put_down(state, unit.at, gear)
    note(state, Event.DROP, unit.id, NOBODY, gear)

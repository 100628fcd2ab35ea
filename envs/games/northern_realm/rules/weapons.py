"""A unit wields one weapon at a time. Taking another in hand sheathes it."""

from quintain.envs.authoring import (
    MOST_CARRIED,
    NOBODY,
    NOTHING,
    nearby_gear,
    note,
    offer,
    put_down,
    rule,
    take_up,
    without,
)
from quintain.envs.games.northern_realm.state import HANDS, Setup, State, Unit
from quintain.envs.games.northern_realm.vocabulary import Event, Verb


@rule
def can_wield(setup: Setup, unit: Unit, weapon: int) -> bool:
    has_hands = setup.weapons[weapon].hands <= HANDS - unit.hands_lost
    return has_hands and (setup.sheets[unit.id].may_take >> weapon) & 1 == 1


@rule
def has_room(unit: Unit) -> bool:
    return unit.sheathed_count + (unit.wielded != NOTHING) < MOST_CARRIED


@rule
def sheathed_by(unit: Unit) -> int:
    """A bit for each kind."""
    kinds = 0
    for place in range(unit.sheathed_count):
        kinds |= 1 << unit.sheathed[place]
    return kinds


@rule
def offer_weapons(state: State, setup: Setup, unit: Unit, verb: int, kinds: int) -> None:
    weapon = 0
    while kinds >> weapon:
        if (kinds >> weapon) & 1 and can_wield(setup, unit, weapon):
            offer(state, verb, weapon)
        weapon += 1


@rule
def offer_pick_up(state: State, setup: Setup, unit: Unit) -> None:
    if has_room(unit):
        offer_weapons(state, setup, unit, Verb.PICK_UP, nearby_gear(state, setup, unit.at))


@rule
def wield(state: State, unit: Unit, weapon: int) -> None:
    if unit.wielded != NOTHING:
        unit.sheathed[unit.sheathed_count] = unit.wielded
        unit.sheathed_count += 1
    unit.wielded = weapon
    note(state, Event.WIELD, unit.id, NOBODY, weapon)


@rule
def sheathe_if_maimed(state: State, setup: Setup, unit: Unit) -> None:
    """It may come from an earlier fight without the hands for its weapon."""
    if unit.hands_lost and unit.wielded != NOTHING and not can_wield(setup, unit, unit.wielded):
        unit.sheathed[unit.sheathed_count], unit.wielded = unit.wielded, NOTHING
        unit.sheathed_count += 1


@rule
def draw(state: State, unit: Unit, owner: Unit, weapon: int) -> None:
    owner.sheathed_count = without(owner.sheathed, owner.sheathed_count, weapon)
    wield(state, unit, weapon)


@rule
def pick_up(state: State, setup: Setup, unit: Unit, weapon: int) -> None:
    take_up(state, setup, unit.at, weapon)
    wield(state, unit, weapon)


@rule
def let_fall(state: State, unit: Unit) -> None:
    if unit.wielded != NOTHING:
        put_down(state, unit.at, unit.wielded)
        note(state, Event.DROP, unit.id, NOBODY, unit.wielded)
        unit.wielded = NOTHING

"""What depends on several units of a scenario, and the units that an exported game offers."""

from typing import Any

from quintain.envs.authoring import MAX_UNITS, NOBODY, SIDES, SOUND, rule
from quintain.envs.games.trinakum.roles.roster import ARCHETYPES, ROLES
from quintain.envs.games.trinakum.state import MOST_DICE, Setup, State
from quintain.envs.games.trinakum.vocabulary import Feature

SIDE_COUNT = len(SIDES)


@rule
def arrange(opening: State, setup: Setup) -> int:
    setup.fixed_order = setup.has_gifts = setup.has_brews = False
    for first in range(SIDE_COUNT):
        alternate(setup, first)
    for index in range(setup.unit_count):
        sheet = setup.sheets[index]
        setup.has_gifts |= sheet.features[Feature.GIVE] or sheet.features[Feature.SHARE]
        setup.has_brews |= (sheet.brews | sheet.natural.brews) != 0
    for number in range(setup.gear_count):  # a saved fight may hold any
        setup.has_brews |= setup.gear[number].brews != 0
    return SOUND


@rule
def alternate(setup: Setup, first: int) -> None:
    """The order of turns if that side starts. The sides' units alternate."""
    place = first * MAX_UNITS
    for turn in range(SIDE_COUNT * setup.unit_count):
        side, before = (first + turn) % SIDE_COUNT, turn // SIDE_COUNT
        for index in range(setup.unit_count):
            if setup.sides[index] == side and setup.sheets[index].summoner == NOBODY:
                place = add_to_order(setup, place, index) if before == 0 else place
                before -= 1


@rule
def add_to_order(setup: Setup, place: int, unit: int) -> int:
    """A summoned creature follows its summoner. Returns the next place."""
    setup.orders[place] = unit
    if setup.sheets[unit].creature != NOBODY:
        place += 1
        setup.orders[place] = setup.sheets[unit].creature
    return place + 1


def roster() -> list[dict[str, Any]]:
    callings = [*({"role": name} for name in ROLES), *({"archetype": name} for name in ARCHETYPES)]
    levels = [{}, *({"level": level} for level in range(1, 10))]
    characters = [calling | level for calling in ({}, *callings) for level in levels]
    pools = [{}, *({"dice": dice} for dice in range(1, MOST_DICE + 1))]
    bonuses = [{}, *({"attributes": {"strength": bonus}} for bonus in range(1, 10))]
    monster = {"role": "monster", "defenses": 10, "max_wounds": 10}
    return [*characters, *(monster | pool | bonus for pool in pools for bonus in bonuses)]

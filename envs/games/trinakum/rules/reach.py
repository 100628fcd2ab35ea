"""Who stands where, which weapons a unit can use, and whom it can target."""

from typing import NamedTuple

from quintain.envs.authoring import (
    NOBODY,
    Space,
    block_path,
    direction_to,
    fills_space,
    in_range,
    open_directions,
    rule,
)
from quintain.envs.games.trinakum.state import Gear, Setup, State, Unit
from quintain.envs.games.trinakum.vocabulary import Health, Kind

ANY_KIND = -1


@rule
def on_the_field(unit: Unit) -> bool:
    """The dead and the unconscious take no further part."""
    return not unit.out


@rule
def free_directions(state: State, setup: Setup, start: Space) -> int:
    """A bit for each neighbouring space that holds no wall, obstacle or creature. The fallen can be stepped over."""
    free = open_directions(setup, start)
    for index in range(setup.unit_count):
        other = state.units[index]
        if fills_space(setup, other):
            free &= ~(1 << direction_to(start, other.at))
        if other.spells.has_obstacle:
            free &= ~(1 << direction_to(start, other.spells.obstacle))
    return free


@rule
def block_obstacles(state: State, setup: Setup) -> None:
    """The next search for a path or a free space goes round them."""
    for index in range(setup.unit_count):
        if state.units[index].spells.has_obstacle:
            block_path(state, state.units[index].spells.obstacle)


@rule
def weapon_slots(setup: Setup, unit: Unit) -> int:
    """How many places `weapon_in` can look: the hands, a natural weapon and, by house rule, what is stowed."""
    return unit.held_count + 1 + (unit.stowed_count if setup.house_rules.stowed_weapons_attack else 0)


@rule
def weapon_in(setup: Setup, unit: Unit, slot: int) -> Gear:
    """A weapon that the unit is not proficient with is no weapon to it."""
    sheet = setup.sheets[unit.id]
    if slot == unit.held_count:
        return sheet.natural
    gear = setup.gear[unit.held[slot] if slot < unit.held_count else unit.stowed[slot - unit.held_count - 1]]
    return gear if sheet.proficient[gear.kind] else setup.no_weapon


@rule
def reach_of(setup: Setup, unit: Unit, kind: int) -> int:
    """The longest reach among its weapons of a kind, or 0. Touch is 1, close 2, medium 3 and long 4."""
    longest = 0
    for slot in range(weapon_slots(setup, unit)):
        weapon = weapon_in(setup, unit, slot)
        if weapon.kind != Kind.NONE and (kind == ANY_KIND or weapon.kind == kind):
            longest = max(longest, weapon.reach)
    return longest


class Reaches(NamedTuple):
    melee: int
    ranged: int
    caster: int


@rule
def reaches_of(setup: Setup, unit: Unit) -> Reaches:
    """`reach_of` for every kind at once."""
    melee = ranged = caster = 0
    for slot in range(weapon_slots(setup, unit)):
        weapon = weapon_in(setup, unit, slot)
        melee = max(melee, weapon.reach * (weapon.kind == Kind.MELEE))
        ranged = max(ranged, weapon.reach * (weapon.kind == Kind.RANGED))
        caster = max(caster, weapon.reach * (weapon.kind == Kind.CASTER))
    return Reaches(melee, ranged, caster)


@rule
def within(setup: Setup, start: Space, target: Unit, reach: int) -> bool:
    return in_range(setup, start, target.at, reach)


@rule
def can_target(unit: Unit, target: Unit) -> bool:
    """A creature cannot aim any action at one that is hiding from it."""
    return on_the_field(target) and target.hiding_from[unit.id] == 0


@rule
def is_open_foe(unit: Unit, target: Unit) -> bool:
    return target.side != unit.side and can_target(unit, target)


@rule
def can_attack(state: State, unit: Unit, target: Unit) -> bool:
    """Attacks name enemies only, and a challenged unit's name only its challenger."""
    challenger = unit.spells.challenged_by
    bound = challenger != NOBODY and challenger != target.id and state.units[challenger].health == Health.UP
    return is_open_foe(unit, target) and not bound

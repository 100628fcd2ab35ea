"""Whom a power can be aimed at."""

from quintain.envs.authoring import (
    HERE,
    NOBODY,
    NOTHING,
    beside,
    distance,
    fills_space,
    fits,
    gap_at,
    has,
    has_line,
    is_open,
    rule,
)
from quintain.envs.games.fifth_edition.rules.areas import aim_area, catches, is_placed, new_area, new_square
from quintain.envs.games.fifth_edition.rules.harm import can_heal, is_dying
from quintain.envs.games.fifth_edition.rules.outcomes import can_affect, conditions_taken
from quintain.envs.games.fifth_edition.rules.status import apart, effect_from, perceives
from quintain.envs.games.fifth_edition.sheets import Power, Setup
from quintain.envs.games.fifth_edition.state import State, Unit
from quintain.envs.games.fifth_edition.vocabulary import Condition, Done, Shape, Special, Tag, Whom

WEAPONS_REACH = 5  # a floating weapon moves 20 feet, and strikes 5 further


@rule
def can_repeat(state: State, setup: Setup, unit: Unit, slot: int) -> bool:
    """Its floating weapon is there, or the foe that it marked has dropped."""
    special = setup.sheets[unit.id].powers[slot].special
    if special == Special.FLOATING_WEAPON:
        return unit.weapon.rounds > 0
    return special == Special.MOVING_MARK and unit.concentration == slot and has(state.turn.done, Done.QUARRY_DOWN)


@rule
def held_by(state: State, setup: Setup, unit: Unit, slot: int) -> int:
    """How many it is grappling with that power."""
    count = 0
    for index in range(setup.unit_count):
        place = effect_from(state.units[index], Condition.GRAPPLED, unit.id)
        count += place != NOTHING and state.units[index].effects[place].power == slot
    return count


@rule
def is_hostile_target(unit: Unit, other: Unit) -> bool:
    return (
        other.side != unit.side
        and not (other.out or other.hidden)
        and effect_from(unit, Condition.CHARMED, other.id) < 0
    )


@rule
def would_help(setup: Setup, unit: Unit, power: Power, other: Unit) -> bool:
    if power.special == Special.STABILIZE:
        return is_dying(other)
    if has(power.tags, Tag.TEMPORARY) or other.conditions & power.cures:
        return True
    if power.healing.count or power.healing.bonus or power.special == Special.LAY_ON_HANDS:
        return can_heal(setup, other) and other.hp < (
            other.max_hp // 2 if power.special == Special.PRESERVE_LIFE else other.max_hp
        )
    if has(power.effect.conditions, Condition.MAGE_ARMORED) and setup.sheets[other.id].mage_armor_ac == 0:
        return False
    return power.special != Special.NONE or conditions_taken(setup, unit, power, other) & ~other.conditions != 0


@rule
def can_target(state: State, setup: Setup, unit: Unit, slot: int, other: Unit, is_repeat: bool) -> bool:
    power = setup.sheets[unit.id].powers[slot]
    if power.whom == Whom.FOE:
        if not is_hostile_target(unit, other):
            return False
    elif other.side != unit.side or other.out or not would_help(setup, unit, power, other):
        return False
    if is_repeat and power.special == Special.FLOATING_WEAPON:
        return distance(unit.weapon.at, other) <= WEAPONS_REACH and has_line(state, setup, unit.weapon.at, other)
    if apart(unit, other) > power.range or not (power.rolls_to_hit or can_affect(setup, power, other)):
        return False
    if has(power.tags, Tag.SIGHT) and other.id != unit.id and not perceives(setup, unit, other):
        return False
    if (
        power.holds
        and effect_from(other, Condition.GRAPPLED, unit.id) < 0
        and held_by(state, setup, unit, slot) >= power.holds
    ):
        return False
    if has(power.tags, Tag.ON_PRONE) and not has(other.conditions, Condition.PRONE):
        return False
    if has(power.tags, Tag.ON_UNHELD) and effect_from(other, Condition.GRAPPLED, unit.id) != NOTHING:
        return False
    if power.from_self and power.shape != Shape.AROUND:
        area = new_area()
        aim_area(area, power, unit, other, HERE)
        if not catches(area, power, unit, other, other.at.x, other.at.y):
            return False
    return has_line(state, setup, unit, other)


@rule
def has_target(state: State, setup: Setup, unit: Unit, slot: int, only: int, is_repeat: bool) -> bool:
    """With `only`, it must be that unit."""
    power = setup.sheets[unit.id].powers[slot]
    if power.special == Special.TELEPORT:
        return shifts_open(state, setup, unit, power, unit) != 0
    if power.shape == Shape.AROUND and power.moments:
        return True
    if power.whom == Whom.SELF:
        return would_help(setup, unit, power, unit)
    for index in range(setup.unit_count):
        if only in (NOBODY, index) and can_target(state, setup, unit, slot, state.units[index], is_repeat):
            return True
    return False


@rule
def can_be_next(state: State, setup: Setup, other: Unit) -> bool:
    """For the deed that is under way."""
    deed = state.deed
    power = setup.sheets[deed.user].powers[deed.power]
    if (deed.only != NOBODY and deed.only != other.id) or (
        has(power.tags, Tag.DISTINCT) and has(deed.struck, other.id)
    ):
        return False
    return not has(deed.barred, other.id) and can_target(
        state, setup, state.units[deed.user], deed.power, other, deed.repeat != 0
    )


@rule
def teleport_squares(state: State, setup: Setup, unit: Unit, power: Power, direction: int) -> int:
    """To the furthest place that way which it can see, and believes to be free."""
    there = new_square()
    for squares in range(power.range, 0, -1):
        x, y = beside(unit, direction, squares)
        is_free = fits(state, setup, unit, x, y)
        for index in range(setup.unit_count if is_free else 0):
            other = state.units[index]
            is_known = index != unit.id and (other.side == unit.side or not other.hidden)
            is_free &= not (is_known and fills_space(setup, other) and gap_at(unit, x, y, other) == 0)
        if is_free:
            there.x, there.y = x, y
            if has_line(state, setup, unit, there):
                return squares
    return 0


@rule
def shifts_open(state: State, setup: Setup, unit: Unit, power: Power, target: Unit) -> int:
    """A bit for each way to teleport, or to shift an area whose centre must be in range and in line."""
    ways, area = 0, new_area()
    for direction in range(HERE):
        if power.special == Special.TELEPORT:
            ways |= (teleport_squares(state, setup, unit, power, direction) > 0) << direction
        elif is_placed(power):
            aim_area(area, power, unit, target, direction)
            is_there = is_open(setup, area.x, area.y) and distance(unit, area.at) <= power.range
            ways |= (is_there and has_line(state, setup, unit, area.at)) << direction
    return ways

"""What an ordinary player expects of each choice, in hit points. It looks no further than the choice itself."""

from quintain.envs.authoring import (
    BATTLE_UNITS,
    NOBODY,
    NOTHING,
    Array,
    Record,
    has,
    has_line,
    per_unit,
    rule,
    temporary,
)
from quintain.envs.games.fifth_edition.rules.areas import aim_area, catches, gets_to, new_area
from quintain.envs.games.fifth_edition.rules.attacks import (
    DEFENCELESS,
    ac_against,
    added_d6s,
    attack_advantage,
    attack_bonus,
    flat_damage,
    has_charged,
    is_consecrated,
    lowest_critical,
    once_a_turn_dice,
)
from quintain.envs.games.fifth_edition.rules.d20 import cannot_save, save_advantage
from quintain.envs.games.fifth_edition.rules.deeds import sculpted
from quintain.envs.games.fifth_edition.rules.effects import first_ending_by
from quintain.envs.games.fifth_edition.rules.harm import halves_taken
from quintain.envs.games.fifth_edition.rules.hits import hit_dice
from quintain.envs.games.fifth_edition.rules.outcomes import can_affect, conditions_taken, dice_at, healing_bonus
from quintain.envs.games.fifth_edition.rules.status import INCAPACITATING, apart
from quintain.envs.games.fifth_edition.sheets import Dice, Power, Setup
from quintain.envs.games.fifth_edition.state import State, Unit
from quintain.envs.games.fifth_edition.vocabulary import Condition, Ending, Moment, Special, Tag, Verb, Whom

FELLING = 2.0  # rounds of a foe's attacks that are saved by putting it down
ROUSING = 0.2  # what harm counts for if it would wake its target, so that sleepers are left for last
FRIENDLY_FIRE = 2.0  # what harm to a friend counts for, against the same harm to a foe
RAISING = 10.0  # an ally from 0 hit points, besides two rounds of its attacks
HEALING = 0.6  # of a hit point, to one who is at half or less
SCORCHING = 30.0  # a foe that would otherwise get up again


class Values(Record):
    of: Array[float] = per_unit(most=BATTLE_UNITS)


new_values = temporary(Values)


@rule
def mean(dice: Dice, count: int) -> float:
    return count * (dice.sides + 1) / 2 + dice.bonus


@rule
def with_advantage(chance: float, advantage: int) -> float:
    return chance if advantage == 0 else 1 - (1 - chance) * (1 - chance) if advantage > 0 else chance * chance


@rule
def harm_value(setup: Setup, unit: Unit, damage: float, kind: int) -> float:
    """Damage past its hit points is wasted, and the nearer it comes to them, the better."""
    sheet = setup.sheets[unit.id]
    scorches = not unit.scorched and has(sheet.stops_regeneration, kind)
    if unit.hp == 0:
        return SCORCHING * (unit.rallying != 0 and scorches)
    share = min(1.0, damage / (unit.hp + unit.temporary_hp))
    value = share * (unit.hp + unit.temporary_hp + share * FELLING * sheet.threat)
    value += scorches * min(sheet.regeneration, unit.max_hp - unit.hp + damage)
    return value * (ROUSING if first_ending_by(unit, Ending.DAMAGE) != NOTHING else 1.0)


@rule
def sway_value(setup: Setup, user: Unit, power: Power, unit: Unit) -> float:
    if (
        power.sway == 0
        or unit.status & INCAPACITATING
        or conditions_taken(setup, user, power, unit) & ~unit.conditions == 0
    ):
        return 0.0
    return power.sway * setup.sheets[unit.id].threat


@rule
def effect_value(setup: Setup, user: Unit, power: Power, level: int, unit: Unit) -> float:
    """Of its save, and the damage and conditions that follow."""
    if not (power.damage.count or power.damage.bonus or power.sway) or not can_affect(setup, power, unit):
        return 0.0
    is_magic, fails, ability = has(power.tags, Tag.MAGICAL), 1.0, power.effect.save
    if power.dc and not cannot_save(unit, ability):
        saves = min(1.0, max(0.0, (21 + setup.sheets[unit.id].saves[ability] - power.dc) / 20))
        fails = 1 - with_advantage(saves, save_advantage(setup, unit, ability, power.effect.conditions, is_magic))
    damage, sway = mean(power.damage, dice_at(power, power.damage, level)), sway_value(setup, user, power, unit)
    if has(power.tags, Tag.POOL):
        return sway
    damage *= halves_taken(setup, unit, power.damage.kind, is_magic) / 2
    damage *= not (has(power.tags, Tag.MISSILE) and has(unit.conditions, Condition.SHIELDED))
    full = harm_value(setup, unit, damage, power.damage.kind) if damage > 0 else 0.0
    half = harm_value(setup, unit, damage / 2, power.damage.kind) if damage > 0 and has(power.tags, Tag.HALF) else 0.0
    return fails * (full + sway) + (1 - fails) * half


@rule
def attack_value(state: State, setup: Setup, user: Unit, power: Power, level: int, unit: Unit) -> float:
    if unit.down:
        return 0.0
    advantage = attack_advantage(state, setup, user, power, unit, False)
    bonus = attack_bonus(setup, user, power) + 2.5 * (
        has(user.conditions, Condition.BLESSED) - has(user.conditions, Condition.BANED)
    )
    critical = (21 - lowest_critical(setup, user, power)) / 20
    hits = with_advantage(
        min(0.95, max(critical, (21 + bonus - ac_against(state, setup, user, power, unit)) / 20)), advantage
    )
    critical = hits if unit.status & DEFENCELESS and apart(user, unit) <= 1 else with_advantage(critical, advantage)
    times, is_magic = 1 + critical / hits, has(power.tags, Tag.MAGICAL) or is_consecrated(user, power)
    count, sides = once_a_turn_dice(state, setup, user, power, unit, advantage)
    dice = hit_dice(user, power, level) * (power.hit.sides + 1) / 2 + count * (sides + 1) / 2
    dice += 3.5 * added_d6s(state, setup, user, power, unit)
    if has_charged(state, setup, user, power, unit):
        charge = setup.sheets[user.id].powers[power.charge]
        dice += mean(charge.hit, charge.hit.count) + effect_value(setup, user, charge, 0, unit)
    damage = (
        max(0.0, times * dice + flat_damage(setup, user, power))
        * halves_taken(setup, unit, power.hit.kind, is_magic)
        / 2
    )
    damage += times * mean(power.extra, power.extra.count) * halves_taken(setup, unit, power.extra.kind, is_magic) / 2
    kind = power.extra.kind if power.extra.count and unit.hp == 0 else power.hit.kind
    return (
        hits
        * (harm_value(setup, unit, damage, kind) + effect_value(setup, user, power, level, unit))
        / (1 + unit.images / 2)
    )


@rule
def aid_value(setup: Setup, user: Unit, power: Power, level: int, unit: Unit) -> float:
    """Healing goes to those who are down, or at half their hit points."""
    threat, amount = setup.sheets[unit.id].threat, healing_bonus(setup, user, power, level)
    heals = dice_at(power, power.healing, level) * (power.healing.sides + 1) / 2 + amount
    heals = user.uses[power.pool] if power.special == Special.LAY_ON_HANDS else heals
    if power.special == Special.STABILIZE:
        return RAISING * unit.failures / 2
    if unit.conditions & power.cures:
        return threat * (2.0 if has(unit.conditions & power.cures, Condition.PARALYZED) else 0.6)
    if has(power.tags, Tag.TEMPORARY):
        return HEALING * max(0.0, heals - unit.temporary_hp)
    if power.healing.count or power.healing.bonus or power.special == Special.LAY_ON_HANDS:
        is_hurt = 2 * unit.hp <= unit.max_hp
        return HEALING * is_hurt * min(heals, unit.max_hp - unit.hp) + (RAISING + 2 * threat) * (unit.hp == 0)
    is_needless = has(power.effect.conditions, Condition.BARKSKINNED) and setup.sheets[unit.id].ac >= 16
    return 0.0 if is_needless else sway_value(setup, user, power, unit)


@rule
def value_on(state: State, setup: Setup, user: Unit, power: Power, level: int, unit: Unit) -> float:
    """For a power that has one target at a time."""
    if power.whom != Whom.FOE:
        return aid_value(setup, user, power, level, unit)
    if has(power.effect.conditions, Condition.MARKED):  # it goes on the foe that the user's first attack would pick
        weapon = setup.sheets[user.id].powers[0]
        return power.sway * attack_value(state, setup, user, weapon, 0, unit) if weapon.verb == Verb.ATTACK else 0.0
    return (
        attack_value(state, setup, user, power, level, unit)
        if power.rolls_to_hit
        else effect_value(setup, user, power, level, unit)
    )


@rule
def weigh_all(state: State, setup: Setup, user: Unit, power: Power, level: int, values: Values) -> None:
    """What catching each unit in the area would be worth. The user knows nothing of hidden foes."""
    spares = has(power.tags, Tag.SPARES_FRIENDS) or sculpted(setup, user, power, level) > 0
    repeats = 1.5 if power.moments > 1 << Moment.APPEARS else 1.0
    for index in range(setup.unit_count):
        unit = state.units[index]
        is_friend, value = unit.side == user.side, 0.0
        if unit.out or (unit.hidden and not is_friend):
            value = 0.0
        elif power.whom == Whom.ALLY:
            value = aid_value(setup, user, power, level, unit) * is_friend
        elif not is_friend:
            value = repeats * effect_value(setup, user, power, level, unit)
        elif not (power.from_self or has(power.tags, Tag.SPARES_FRIENDS) if index == user.id else spares):
            may_kill = unit.hp == 0 and power.damage.count > 0 and not has(power.tags, Tag.POOL)
            value = -FRIENDLY_FIRE * (effect_value(setup, user, power, level, unit) + RAISING * may_kill)
        values.of[index] = value


@rule
def area_value(
    state: State, setup: Setup, user: Unit, power: Power, level: int, target: Unit, shift: int, values: Values
) -> float:
    area, total, caught = new_area(), 0.0, 0
    aim_area(area, power, user, target, shift)
    for index in range(setup.unit_count):
        unit = state.units[index]
        if not (values.of[index] and catches(area, power, user, unit, unit.at.x, unit.at.y)):
            continue
        # It counts on no foe round a corner, and is careful of a friend there.
        if has_line(state, setup, area.at, unit) if values.of[index] > 0 else gets_to(state, setup, area, power, unit):
            total, caught = total + values.of[index], caught | 1 << index
    if not has(power.tags, Tag.POOL):
        return total
    pool, total = mean(power.damage, dice_at(power, power.damage, level)), 0.0
    while caught:
        weakest = NOBODY
        for index in range(setup.unit_count):
            if has(caught, index) and (weakest == NOBODY or state.units[index].hp < state.units[weakest].hp):
                weakest = index
        pool, caught = pool - state.units[weakest].hp, caught & ~(1 << weakest)
        total += values.of[weakest] * min(1.0, max(0.0, 0.5 + pool / 16))
    return total

"""What a hit does: its damage, then whatever rides on it."""

from quintain.envs.authoring import NOBODY, NOTHING, has, note, rule
from quintain.envs.games.fifth_edition.rules.attacks import (
    added_d6s,
    flat_damage,
    has_charged,
    is_consecrated,
    once_a_turn_dice,
    roll_weapon_dice,
)
from quintain.envs.games.fifth_edition.rules.d20 import plus, roll_many
from quintain.envs.games.fifth_edition.rules.harm import drain, felt, suffer
from quintain.envs.games.fifth_edition.rules.outcomes import (
    conditions_taken,
    damage_after_save,
    dice_at,
    impose,
    knock_out,
    margin_against,
    paralyze_fallen,
    roll_damage,
)
from quintain.envs.games.fifth_edition.rules.status import apart, bits, has_trait
from quintain.envs.games.fifth_edition.rules.zones import push_away
from quintain.envs.games.fifth_edition.sheets import Dice, Power, Setup
from quintain.envs.games.fifth_edition.state import State, Unit
from quintain.envs.games.fifth_edition.vocabulary import Bonus, Condition, Damage, Done, Event, Kind, Roll, Tag, Trait

UNHOLY = bits(Kind.FIEND, Kind.UNDEAD)


@rule
def hit_dice(unit: Unit, power: Power, level: int) -> int:
    is_thinned = has(power.tags, Tag.SWARMING) and 2 * unit.hp <= unit.max_hp
    return dice_at(power, power.hit, level) // (2 if is_thinned else 1)


@rule
def smite_dice(setup: Setup, target: Unit, level: int) -> int:
    return 1 + level + has(UNHOLY, setup.sheets[target.id].kind) if level else 0


@rule
def roll_part(state: State, unit: Unit, dice: Dice, times: int) -> int:
    rolled = roll_many(state, unit, times * dice.count, dice.sides, Roll.DAMAGE)
    return rolled + plus(state, dice.count, Bonus.DAMAGE, dice.bonus)


@rule
def hit_damage(state: State, setup: Setup, unit: Unit, power: Power, target: Unit, charged: bool) -> tuple[int, bool]:
    """What the target feels, and whether any is radiant. A critical hit rolls all the dice twice."""
    deed = state.deed
    times, share = 2 if deed.critical else 1, 2 if deed.halved else 1
    is_magic = has(power.tags, Tag.MAGICAL) or is_consecrated(unit, power)
    count = times * hit_dice(unit, power, deed.level)
    main = roll_weapon_dice(state, unit, power, count) + plus(state, count, Bonus.DAMAGE, power.hit.bonus)
    main += plus(state, count, Bonus.RAGE, flat_damage(setup, unit, power) - power.hit.bonus)
    count, sides = once_a_turn_dice(state, setup, unit, power, target, deed.advantage)
    state.turn.done |= (count > 0 and state.turn.unit == unit.id) << Done.EXTRA_DAMAGE
    main += roll_many(state, unit, times * count, sides, Roll.DAMAGE)
    main += roll_many(state, unit, times * added_d6s(state, setup, unit, power, target), 6, Roll.DAMAGE)
    if charged:
        main += roll_part(state, unit, setup.sheets[unit.id].powers[power.charge].hit, times)
    extra = roll_part(state, unit, power.extra, times)
    is_favored = has(unit.conditions, Condition.FAVORED) and has(power.tags, Tag.WEAPON)
    radiant = roll_many(state, unit, times * is_favored, 4, Roll.DAMAGE)
    radiant += roll_many(state, unit, times * smite_dice(setup, target, deed.smite), 8, Roll.DAMAGE)
    total = felt(state, setup, target, main // share, power.hit.kind, is_magic)
    total += felt(state, setup, target, extra // share, power.extra.kind, is_magic)
    total += felt(state, setup, target, radiant // share, Damage.RADIANT, True)
    return total, radiant > 0 or power.hit.kind == Damage.RADIANT


@rule
def land_hit(state: State, setup: Setup, unit: Unit, slot: int, target: Unit) -> None:
    deed, power, was_up = state.deed, setup.sheets[unit.id].powers[slot], target.hp > 0
    charged = has_charged(state, setup, unit, power, target)
    if deed.critical:
        note(state, Event.CRITICAL, unit.id, target.id, 0, 0)
    amount, is_radiant = hit_damage(state, setup, unit, power, target, charged)
    if power.hit.count or power.hit.bonus:
        suffer(state, setup, unit, target, amount, deed.critical != 0, is_radiant)
    ride(state, setup, unit, slot, target, amount)
    if charged:
        state.turn.done |= 1 << Done.CHARGE
        ride(state, setup, unit, power.charge, target, 0)
        follow_up = setup.sheets[unit.id].powers[power.charge].grants
        if follow_up != NOTHING and has(target.conditions, Condition.PRONE):
            state.turn.granted, state.turn.granted_against = 1 << follow_up, target.id
    if power.is_melee and was_up and target.hp == 0 and has_trait(setup, unit, Trait.RAMPAGE):
        rampage(state, setup, unit)
    if power.is_melee and apart(unit, target) <= 1:
        sting(state, setup, target, setup.sheets[target.id].heated_body, unit)


@rule
def sting(state: State, setup: Setup, owner: Unit, dice: Dice, unit: Unit) -> None:
    """The harm of touching a heated body or a barbed hide, if the owner has one."""
    if dice.count or dice.bonus:
        amount = felt(state, setup, unit, roll_part(state, owner, dice, 1), dice.kind, True)
        suffer(state, setup, owner, unit, amount, False, False)


@rule
def ride(state: State, setup: Setup, unit: Unit, slot: int, target: Unit, dealt: int) -> None:
    """The save, poison, conditions and push that follow a hit."""
    power = setup.sheets[unit.id].powers[slot]
    has_effect = conditions_taken(setup, unit, power, target) or power.damage.count or power.push
    if (
        target.out
        or not has(power.kinds, setup.sheets[target.id].kind)
        or not (has_effect or has(power.tags, Tag.DRAINS))
    ):
        return
    margin = margin_against(state, setup, power, target, 0)
    saved, was_up = margin >= 0, target.hp > 0
    if power.damage.count and (not saved or has(power.tags, Tag.HALF)):
        amount = damage_after_save(
            state, setup, power, target, roll_damage(state, unit, power, state.deed.level), saved
        )
        if has(power.tags, Tag.PARALYZES_FALLEN) and was_up:
            amount = min(amount, target.hp + target.temporary_hp)
        suffer(state, setup, unit, target, amount, False, False)
        if has(power.tags, Tag.PARALYZES_FALLEN) and was_up:
            paralyze_fallen(state, setup, unit, target)
    if not (saved or target.out):
        impose(state, setup, unit, slot, target)
        if margin <= -5 and has(power.tags, Tag.KNOCKS_OUT):
            knock_out(state, setup, unit, power, target)
        push_away(state, setup, unit, target, power.push if setup.sheets[target.id].size <= power.largest else 0)
        if has(power.tags, Tag.DRAINS) and not target.out:
            drain(state, setup, target, dealt)


@rule
def rampage(state: State, setup: Setup, unit: Unit) -> None:
    turn, sheet = state.turn, setup.sheets[unit.id]
    if turn.unit == unit.id and turn.bonus_action and not has(turn.done, Done.RAMPAGE) and sheet.bite != NOTHING:
        turn.done, turn.granted, turn.granted_against = turn.done | 1 << Done.RAMPAGE, 1 << sheet.bite, NOBODY

"""What a power does to one target once it has reached it: a save, then damage, healing and conditions."""

from quintain.envs.authoring import NOBODY, has, note, rule
from quintain.envs.games.fifth_edition.rules.d20 import plus, roll_many, save_advantage, save_margin
from quintain.envs.games.fifth_edition.rules.effects import PRONE, add_effect, cure, set_conditions
from quintain.envs.games.fifth_edition.rules.harm import die, felt, heal, stabilize, suffer
from quintain.envs.games.fifth_edition.rules.hiding import reveal
from quintain.envs.games.fifth_edition.rules.status import bits, has_trait
from quintain.envs.games.fifth_edition.sheets import Dice, Power, Setup
from quintain.envs.games.fifth_edition.state import MOST_HP, State, Unit
from quintain.envs.games.fifth_edition.vocabulary import (
    Bonus,
    Condition,
    Damage,
    Ending,
    Event,
    Kind,
    Roll,
    Special,
    Tag,
    Timer,
    Trait,
)

OTHERWORLDLY = bits(Kind.ABERRATION, Kind.CELESTIAL, Kind.ELEMENTAL, Kind.FEY, Kind.FIEND, Kind.UNDEAD)
WARDED_OFF = bits(Condition.CHARMED, Condition.FRIGHTENED)
SIGHTLESS = bits(Condition.BLINDED, Condition.UNCONSCIOUS)
DRUGGED, WAKING = bits(Condition.POISONED, Condition.UNCONSCIOUS), bits(Ending.DAMAGE, Ending.SHAKING)
HAUNTED = bits(Condition.HAUNTED)
VENOM = bits(Condition.POISONED, Condition.PARALYZED)


@rule
def dice_at(power: Power, dice: Dice, level: int) -> int:
    """How many are rolled with a slot of that level."""
    return dice.count + (power.more_dice * max(0, level - power.level) if dice.count else 0)


@rule
def roll_damage(state: State, user: Unit, power: Power, level: int) -> int:
    """That which follows the save. An area rolls it once for all."""
    dice = power.damage
    reason = Roll.POOL if has(power.tags, Tag.POOL) else Roll.DAMAGE
    rolled = roll_many(state, user, dice_at(power, dice, level), dice.sides, reason)
    return rolled + plus(state, dice.count, Bonus.DAMAGE, dice.bonus)


@rule
def can_affect(setup: Setup, power: Power, unit: Unit) -> bool:
    sheet = setup.sheets[unit.id]
    if not has(power.kinds, sheet.kind) or (has(power.tags, Tag.WIT) and sheet.is_witless):
        return False
    return not (has(power.tags, Tag.SEEN) and unit.status & SIGHTLESS)


@rule
def conditions_taken(setup: Setup, user: Unit, power: Power, unit: Unit) -> int:
    """Immunity to one of an effect's conditions keeps off all of them, but for being knocked prone."""
    sheet, conditions = setup.sheets[unit.id], power.effect.conditions
    immune = sheet.unaffected_by
    if has(unit.conditions, Condition.WARDED) and has(OTHERWORLDLY, setup.sheets[user.id].kind):
        immune |= WARDED_OFF
    resists_charm = has(power.tags, Tag.CHARM) and has(immune, Condition.CHARMED)
    stays_awake = has(power.tags, Tag.SLEEP) and has(sheet.traits, Trait.SLEEPLESS)
    walks_webs = has(power.tags, Tag.WEB) and has(sheet.traits, Trait.WEB_WALKER)
    is_stone_proof = has(power.effect.ends, Ending.STONE) and has(immune, Condition.PETRIFIED)
    if conditions & immune & ~PRONE or resists_charm or stays_awake or walks_webs or is_stone_proof:
        return 0
    return 0 if sheet.size > power.largest else conditions & ~immune


@rule
def margin_against(state: State, setup: Setup, power: Power, unit: Unit, cover: int) -> int:
    """Of its save. With none to make, it is as if it had just failed."""
    if power.dc == 0:
        return -1
    ability, shelter = power.effect.save, 0 if has(power.tags, Tag.IGNORES_COVER) else cover
    advantage = save_advantage(setup, unit, ability, power.effect.conditions, has(power.tags, Tag.MAGICAL))
    return save_margin(state, setup, unit, ability, power.dc, advantage, shelter)


@rule
def damage_after_save(state: State, setup: Setup, power: Power, unit: Unit, rolled: int, saved: bool) -> int:
    if has(power.tags, Tag.MISSILE) and has(unit.conditions, Condition.SHIELDED):
        return 0
    amount = (rolled // 2 if has(power.tags, Tag.HALF) else 0) if saved else rolled
    return felt(state, setup, unit, amount, power.damage.kind, has(power.tags, Tag.MAGICAL))


@rule
def affect(state: State, setup: Setup, user: Unit, slot: int, unit: Unit, rolled: int, cover: int) -> bool:
    """For a power that makes no attack roll. Says whether it took full effect."""
    power = setup.sheets[user.id].powers[slot]
    saved = margin_against(state, setup, power, unit, cover) >= 0
    if rolled > 0 and (not saved or has(power.tags, Tag.HALF)):
        amount = damage_after_save(state, setup, power, unit, rolled, saved)
        suffer(state, setup, user, unit, amount, False, power.damage.kind == Damage.RADIANT)
    if not saved:
        impose(state, setup, user, slot, unit)
    return not saved


@rule
def impose(state: State, setup: Setup, user: Unit, slot: int, unit: Unit) -> None:
    power = setup.sheets[user.id].powers[slot]
    model, conditions = power.effect, conditions_taken(setup, user, power, unit)
    if unit.out or conditions == 0:
        return
    if power.special == Special.TURN and setup.sheets[unit.id].challenge < power.amount:
        die(state, setup, unit)
    elif conditions == PRONE:
        set_conditions(state, unit, unit.conditions | PRONE)
    else:
        state.turn.hasted_action |= has(conditions & ~unit.conditions, Condition.HASTED) and state.turn.unit == unit.id
        if conditions & HAUNTED:  # it outlasts the rest of a chill touch
            add_effect(state, unit, HAUNTED, user.id, model.rounds, Timer.SOURCE_END)
        effect = add_effect(state, unit, conditions & ~HAUNTED, user.id, model.rounds, model.timer)
        effect.ends, effect.power, effect.save, effect.dc = model.ends, slot, model.save, model.dc
        unit.images = 3 if has(conditions, Condition.MIRRORED) else unit.images
        if unit.side != user.side:
            reveal(state, unit)


@rule
def paralyze_fallen(state: State, setup: Setup, user: Unit, unit: Unit) -> None:
    """A spider's venom."""
    if unit.down and not unit.out:
        stabilize(state, setup, unit)
        add_effect(state, unit, VENOM, user.id, 0, Timer.SOURCE_START)


@rule
def knock_out(state: State, setup: Setup, user: Unit, power: Power, unit: Unit) -> None:
    if not has(setup.sheets[unit.id].unaffected_by, Condition.UNCONSCIOUS):
        is_light = has(power.tags, Tag.LIGHTLY)
        effect = add_effect(state, unit, DRUGGED, user.id, power.effect.rounds * is_light, Timer.SOURCE_START)
        effect.ends = WAKING if is_light else 0


@rule
def healing_bonus(setup: Setup, user: Unit, power: Power, level: int) -> int:
    is_disciple = level > 0 and has_trait(setup, user, Trait.DISCIPLE_OF_LIFE) and not has(power.tags, Tag.TEMPORARY)
    return power.healing.bonus + power.more_bonus * max(0, level - power.level) + (2 + level) * is_disciple


@rule
def mend(state: State, setup: Setup, user: Unit, power: Power, level: int, unit: Unit) -> None:
    """Healing, temporary hit points, and the conditions that a power ends."""
    dice, count = power.healing, dice_at(power, power.healing, level)
    if power.special == Special.LAY_ON_HANDS:
        amount = min(user.uses[power.pool], unit.max_hp - unit.hp)
        user.uses[power.pool] -= amount
        heal(state, setup, unit, amount)
    elif power.special == Special.STABILIZE:
        stabilize(state, setup, unit)
    elif has(power.tags, Tag.TEMPORARY):
        amount = roll_many(state, user, count, dice.sides, Roll.HEALING)
        amount += plus(state, count, Bonus.HEALING, healing_bonus(setup, user, power, level))
        if amount > unit.temporary_hp and not has_trait(setup, unit, Trait.SWARM):  # they do not add up
            unit.temporary_hp = min(amount, MOST_HP)
            note(state, Event.TEMPORARY, unit.id, NOBODY, unit.temporary_hp, 0)
    elif count or dice.bonus:
        is_fullest = has(unit.conditions, Condition.HOPEFUL)
        rolled = count * dice.sides if is_fullest else roll_many(state, user, count, dice.sides, Roll.HEALING)
        bonus = plus(state, 0 if is_fullest else count, Bonus.HEALING, healing_bonus(setup, user, power, level))
        heal(state, setup, unit, rolled + bonus)
    curable = unit.conditions & power.cures
    if curable:
        cure(state, unit, 1 << Condition.PARALYZED if has(curable, Condition.PARALYZED) else curable & -curable)

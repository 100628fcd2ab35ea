"""Making an attack: advantage, the roll, and the damage of a hit."""

from quintain.envs.authoring import NOBODY, NOTHING, cover, distance, face, gap_at, has, note, note_bonus, roll, rule
from quintain.envs.games.fifth_edition.rules.areas import TOTAL_COVER, as_bonus
from quintain.envs.games.fifth_edition.rules.d20 import HANDFUL, bless_and_bane, net_advantage, roll_d20, roll_many
from quintain.envs.games.fifth_edition.rules.effects import cure, end_effects
from quintain.envs.games.fifth_edition.rules.hiding import reveal
from quintain.envs.games.fifth_edition.rules.outcomes import OTHERWORLDLY
from quintain.envs.games.fifth_edition.rules.status import (
    HELPLESS,
    apart,
    armor_class,
    bits,
    effect_from,
    has_blindsight_of,
    has_friend_beside,
    has_trait,
    is_able,
    is_afraid,
    is_dodging,
    is_within,
    perceives,
)
from quintain.envs.games.fifth_edition.sheets import Power, Setup
from quintain.envs.games.fifth_edition.state import State, Unit
from quintain.envs.games.fifth_edition.vocabulary import (
    Ability,
    Bonus,
    Condition,
    Done,
    Ending,
    Event,
    Kind,
    Roll,
    Special,
    Tag,
    Trait,
)

EASY_TO_HIT = HELPLESS | bits(Condition.RESTRAINED, Condition.RECKLESS, Condition.GLIMMERING)
HAMPERING = bits(Condition.POISONED, Condition.PRONE, Condition.RESTRAINED, Condition.MOCKED)
DEFENCELESS = bits(Condition.PARALYZED, Condition.UNCONSCIOUS)
IMAGE_ROLLS = (21, 11, 8, 6)  # that turn an attack to an image, by the number of images


@rule
def has_advantage(state: State, setup: Setup, unit: Unit, power: Power, target: Unit) -> bool:
    if target.status & EASY_TO_HIT or not perceives(setup, target, unit):
        return True
    if target.conditions | unit.conditions:
        if has(target.conditions, Condition.PRONE) and apart(unit, target) <= 1:
            return True
        is_helped = (
            has(target.conditions, Condition.DISTRACTED) and effect_from(target, Condition.DISTRACTED, unit.id) < 0
        )
        is_outlined = has(target.conditions, Condition.OUTLINED) and perceives(setup, unit, target)
        is_reckless = has(unit.conditions, Condition.RECKLESS) and state.turn.unit == unit.id
        if is_helped or is_outlined or (is_reckless and is_strong_blow(setup, unit, power)):
            return True
    traits = setup.sheets[unit.id].traits
    return (
        (has(traits, Trait.PACK_TACTICS) and has_friend_beside(state, setup, unit, target))
        or (has(traits, Trait.BLOOD_FRENZY) and power.is_melee != 0 and target.hp < target.max_hp)
        or (has(traits, Trait.AMBUSHER) and was_surprised(state, setup, target))
        or (has(traits, Trait.GRAPPLER) and effect_from(target, Condition.GRAPPLED, unit.id) != NOTHING)
        or (has(power.tags, Tag.METAL) and has_trait(setup, target, Trait.METAL_ARMOR))
    )


@rule
def is_strong_blow(setup: Setup, unit: Unit, power: Power) -> bool:
    """A character's Reckless Attack needs Strength. A monster's needs only a melee weapon."""
    is_melee_weapon = power.is_melee != 0 and has(power.tags, Tag.WEAPON)
    return has(power.tags, Tag.STRENGTH) if setup.sheets[unit.id].is_character else is_melee_weapon


@rule
def was_surprised(state: State, setup: Setup, unit: Unit) -> bool:
    return state.round == 1 and setup.sheets[unit.id].is_surprised != 0


@rule
def has_disadvantage(state: State, setup: Setup, unit: Unit, power: Power, target: Unit, knows_all: bool) -> bool:
    """Unless it `knows_all`, hidden foes are left out."""
    if unit.conditions & HAMPERING or not perceives(setup, unit, target) or is_afraid(state, setup, unit):
        return True
    if target.conditions:
        kind = setup.sheets[unit.id].kind
        if (
            (has(target.conditions, Condition.PRONE) and apart(unit, target) > 1)
            or (is_dodging(target) and perceives(setup, target, unit))
            or (has(target.conditions, Condition.BLURRED) and not has_blindsight_of(setup, unit, target))
            or (has(target.conditions, Condition.WARDED) and has(OTHERWORLDLY, kind))
        ):
            return True
    if effect_from(unit, Condition.HAUNTED, target.id) != NOTHING and setup.sheets[unit.id].kind == Kind.UNDEAD:
        return True
    if power.is_melee:
        return False
    return apart(unit, target) > power.normal_range or is_pressed(state, setup, unit, knows_all)


@rule
def is_pressed(state: State, setup: Setup, unit: Unit, knows_all: bool) -> bool:
    """A foe within five feet sees it, and is not incapacitated."""
    for index in range(setup.unit_count):
        foe = state.units[index]
        is_there = foe.side != unit.side and (knows_all or not foe.hidden) and is_able(foe)
        if is_there and is_within(state, setup, foe, unit, 1) and perceives(setup, foe, unit):
            return True
    return False


@rule
def attack_advantage(state: State, setup: Setup, unit: Unit, power: Power, target: Unit, knows_all: bool) -> int:
    advantage = has_advantage(state, setup, unit, power, target)
    return net_advantage(advantage, has_disadvantage(state, setup, unit, power, target, knows_all))


@rule
def attack_bonus(setup: Setup, unit: Unit, power: Power) -> int:
    charisma = max(1, setup.sheets[unit.id].modifiers[Ability.CHARISMA])
    return power.to_hit + charisma * is_consecrated(unit, power)


@rule
def is_consecrated(unit: Unit, power: Power) -> bool:
    return has(unit.conditions, Condition.CONSECRATED) and has(power.tags, Tag.WEAPON) and power.is_melee != 0


@rule
def ac_against(state: State, setup: Setup, unit: Unit, power: Power, target: Unit) -> int:
    shelter = 0 if power.special == Special.FLOATING_WEAPON else as_bonus(setup, cover(state, setup, unit, target))
    return min(armor_class(setup, target) + shelter % TOTAL_COVER, 70)


@rule
def lowest_critical(setup: Setup, unit: Unit, power: Power) -> int:
    return setup.sheets[unit.id].critical_on if has(power.tags, Tag.WEAPON) else 20


@rule
def roll_attack(state: State, setup: Setup, unit: Unit, power: Power, target: Unit) -> bool:
    """A 1 always misses, and a critical always hits. The deed keeps the roll for the target's reaction."""
    deed = state.deed
    at_image = target.images > 0 and perceives(setup, unit, target) and not has_blindsight_of(setup, unit, target)
    at_image = at_image and roll(state, target.id, 1, 20, Roll.IMAGE) >= IMAGE_ROLLS[target.images]
    deed.advantage = attack_advantage(state, setup, unit, power, target, True)
    reveal(state, unit)
    natural = roll_d20(state, unit, deed.advantage, Roll.ATTACK)
    note_bonus(state, Bonus.TO_HIT, power.to_hit)
    note_bonus(state, Bonus.SACRED_WEAPON, attack_bonus(setup, unit, power) - power.to_hit)
    deed.total = natural + attack_bonus(setup, unit, power) + bless_and_bane(state, unit)
    deed.ac = ac_against(state, setup, unit, power, target)
    deed.ac = 10 + setup.sheets[target.id].modifiers[Ability.DEXTERITY] if at_image else deed.ac
    deed.natural = natural >= lowest_critical(setup, unit, power)
    deed.critical = deed.natural != 0 or (target.status & DEFENCELESS != 0 and apart(unit, target) <= 1)
    deed.halved, deed.smite, unit.enraged = False, 0, True
    state.turn.done |= (state.turn.unit == unit.id) << Done.ATTACK
    end_effects(state, unit, Ending.ATTACKING, NOBODY)
    if effect_from(target, Condition.DISTRACTED, unit.id) == NOTHING:
        end_effects(state, target, Ending.ATTACKED, NOBODY)
    hits = deed.natural != 0 or (natural > 1 and deed.total >= deed.ac)
    if at_image:
        target.images -= hits
        note(state, Event.IMAGE if hits else Event.IMAGE_MISSED, unit.id, target.id, 0, 0)
        cure(state, target, 0 if target.images else 1 << Condition.MIRRORED)
        return False
    note(state, Event.HIT if hits else Event.MISS, unit.id, target.id, deed.total, deed.ac)
    own = note_bonus(state, Bonus.ARMOR_CLASS, armor_class(setup, target), True)
    note_bonus(state, Bonus.COVER, deed.ac - own, True)
    return hits


@rule
def roll_weapon_dice(state: State, unit: Unit, power: Power, count: int) -> int:
    """Great Weapon Fighting rolls each 1 and 2 again, once."""
    total = roll_many(state, unit, count, power.hit.sides, Roll.DAMAGE)
    low = 0
    for die in range(count if has(power.tags, Tag.REROLLS) and count <= HANDFUL else 0):
        if face(state, die) <= 2:
            total, low = total - face(state, die), low + 1
    return total + roll_many(state, unit, low, power.hit.sides, Roll.DAMAGE)


@rule
def once_a_turn_dice(
    state: State, setup: Setup, unit: Unit, power: Power, target: Unit, advantage: int
) -> tuple[int, int]:
    """How many, and their sides: Sneak Attack, Martial Advantage or Colossus Slayer."""
    sheet = setup.sheets[unit.id]
    if not has(power.tags, Tag.WEAPON) or (state.turn.unit == unit.id and has(state.turn.done, Done.EXTRA_DAMAGE)):
        return 0, 6
    if has(sheet.traits, Trait.COLOSSUS_SLAYER) and target.hp < target.max_hp:
        return 1, 8
    is_flanked = sheet.sneak_attack + sheet.martial_advantage > 0 and has_friend_beside(state, setup, unit, target)
    if sheet.sneak_attack and has(power.tags, Tag.SNEAKY) and (advantage > 0 or (is_flanked and advantage == 0)):
        return sheet.sneak_attack, 6
    return sheet.martial_advantage * is_flanked, 6


@rule
def added_d6s(state: State, setup: Setup, unit: Unit, power: Power, target: Unit) -> int:
    """Hunter's mark, and Surprise Attack."""
    is_marked = has(power.tags, Tag.WEAPON) and effect_from(target, Condition.MARKED, unit.id) != NOTHING
    return is_marked + setup.sheets[unit.id].surprise_attack * was_surprised(state, setup, target)


@rule
def flat_damage(setup: Setup, unit: Unit, power: Power) -> int:
    is_raging = has(unit.conditions, Condition.RAGING) and has(power.tags, Tag.STRENGTH)
    return power.hit.bonus + setup.sheets[unit.id].rage_damage * is_raging


@rule
def has_charged(state: State, setup: Setup, unit: Unit, power: Power, target: Unit) -> bool:
    """It has come that much nearer to the target in this turn."""
    turn = state.turn
    if power.charge == NOTHING or turn.unit != unit.id or has(turn.done, Done.CHARGE):
        return False
    run = gap_at(unit, turn.began_at.x, turn.began_at.y, target) - distance(unit, target)
    return run >= setup.sheets[unit.id].powers[power.charge].range

"""Turns the form of an attack, a spell or a feature into the record that the rules read."""

from collections.abc import Iterable
from functools import cache

from quintain.envs.authoring import NOTHING, Names
from quintain.envs.games.fifth_edition.dice_text import Part, parts_of
from quintain.envs.games.fifth_edition.forms import ChargeForm, CreatureForm, PowerForm, RiderForm, SpellForm
from quintain.envs.games.fifth_edition.sheets import FEET_A_SQUARE, Dice, Power
from quintain.envs.games.fifth_edition.vocabulary import (
    Ability,
    Condition,
    Cost,
    Damage,
    Ending,
    Kind,
    Moment,
    Shape,
    Size,
    Special,
    Tag,
    Timer,
    Verb,
    Whom,
)

# For bots, and all ours: the share of a unit's own attacks that a condition takes from a foe, or adds to an ally.
SWAY = {
    **dict.fromkeys(["paralyzed", "unconscious", "petrified"], 1.3),
    **dict.fromkeys(["stunned", "incapacitated", "turned"], 1.0),
    **dict.fromkeys(["restrained", "blinded", "raging", "hasted"], 0.5),
    **dict.fromkeys(["poisoned", "frightened", "outlined", "glimmering", "mocked", "blurred", "mirrored"], 0.3),
    **dict.fromkeys(["blessed", "baned", "marked", "reckless", "frenzied", "consecrated", "favored"], 0.2),
    **dict.fromkeys(["prone", "grappled", "charmed", "faithful", "mage-armored", "barkskinned", "invisible"], 0.1),
}
ROUNDS_FORESEEN = 3
CANTRIP_LEVELS = (5, 11, 17)  # at which a cantrip gains a die


@cache
def number_of(names: type[Names], label: str) -> int:
    return names.labels().index(label)


def mask(names: type[Names], labels: Iterable[str]) -> int:
    return sum({1 << number_of(names, label) for label in labels})


def squares(feet: int) -> int:
    return feet // FEET_A_SQUARE


def problem_with(form: PowerForm, verb: Verb) -> str:
    """Empty if there is none."""
    is_spell = isinstance(form, SpellForm)
    does = form.hit or form.damage or form.healing or form.conditions or form.cures or form.push or form.moments
    if not (does or form.special != "none"):
        return "it does nothing. Give it a hit, damage, healing or conditions"
    if verb == Verb.ATTACK and form.to_hit is None:
        return "an attack needs to_hit. One that makes no attack roll belongs under features"
    if form.hit and form.to_hit is None and not is_spell:
        return "a hit needs to_hit. Without an attack roll, write damage"
    if (form.hit or form.to_hit is not None) and (form.area != "none" or form.aim != "foe"):
        return "an attack roll is made on one foe at a time, so it has no area and no other aim"
    if not is_spell and bool(form.save) != bool(form.dc):
        return "give both save and dc, or neither"
    if {"save", "save-on-damage", "stone"} & {*form.ends} and not form.save:
        return "its conditions end on a save, so it needs one"
    if "struggle" in form.ends and not (form.save or form.escape_dc):
        return "it needs a save or an escape_dc to struggle against"
    if (form.area != "none") != bool(form.size):
        return "an area needs a size, and nothing else has one"
    if form.area == "sphere" and not form.range:
        return "a sphere needs a range. One that is centred on its user is the area around"
    if form.moments and not (form.area == "around" or (form.area in ("sphere", "cube") and form.range)):
        return "only an area that is round its user, or a sphere or a cube with a range, can last"
    if form.aim != "foe" and form.area not in ("none", "around"):
        return "only an area that is round its user can be aimed at allies"
    if form.long_range and form.long_range < form.range:
        return "its long range is shorter than its range"
    if form.special == "lay-on-hands" and not form.uses:
        return "it needs uses, which are the hit points that it can heal"
    if (form.cost == "reaction") != (number_of(Special, form.special) >= Special.SHIELD):
        return "a reaction is one of the specials shield, parry, halve and counter, and each of those is a reaction"
    costs = ("attack", "granted") if verb == Verb.ATTACK else ("action", "bonus", "reaction", "free", "death")
    if form.cost not in (None, *costs) or (form.cost == "death" and (is_spell or form.area != "around")):
        return f"its cost can be {', '.join(costs)}, and death only for a feature whose area is around"
    if form.cost == "free" and not (form.uses or form.recharge or (form.aim == "self" and form.conditions)):
        return "what is free needs uses, or it could be used without end"
    return (
        "only an attack has a charge, or grants another" if (form.charge or form.grants) and verb != Verb.ATTACK else ""
    )


def write_dice(dice: Dice, part: Part | None) -> None:
    dice.count, dice.sides, dice.bonus, kind = part or Part(0, 1, 0, "")
    dice.kind = number_of(Damage, kind) if kind else 0


def write_rider(power: Power, form: RiderForm, dc: int) -> None:
    for dice, part in zip((power.hit, power.extra), (*parts_of(form.hit), None, None), strict=False):
        write_dice(dice, part)
    write_dice(power.damage, next(iter(parts_of(form.damage)), None))
    power.tags, power.dc, power.push = mask(Tag, form.tags), dc if form.save else 0, squares(form.push)
    power.kinds = mask(Kind, form.only or Kind.labels()) & ~mask(Kind, form.never)
    power.largest, effect = number_of(Size, form.largest), power.effect
    effect.conditions, effect.rounds, effect.timer = (
        mask(Condition, form.conditions),
        form.rounds,
        number_of(Timer, form.timer),
    )
    effect.ends = mask(Ending, form.ends) | ("concentration" in form.tags) << Ending.CONCENTRATION
    effect.ends |= ("grappled" in form.conditions) << Ending.ESCAPE
    if "stone" in form.ends:
        effect.rounds, effect.timer = 1, Timer.TARGET_END
    effect.save, effect.dc = number_of(Ability, form.save or "strength"), form.escape_dc or power.dc
    effect.dc = dc if "sheltered" in form.conditions else effect.dc
    rounds = 1 if form.conditions == ["prone"] else min(form.rounds or ROUNDS_FORESEEN, ROUNDS_FORESEEN)
    is_shaken_off = bool({"save", "struggle", "damage", "escape"} & {*form.ends})
    power.sway = min(1.5, sum(SWAY.get(name, 0) for name in form.conditions)) * (
        min(rounds, 2) if is_shaken_off else rounds
    )
    power.pool = power.charge = power.grants = NOTHING


def write_charge(power: Power, form: ChargeForm) -> None:
    write_rider(power, form, form.dc)
    power.verb, power.cost, power.range = NOTHING, Cost.CHARGE, squares(form.feet)


def write_power(power: Power, form: PowerForm, verb: Verb, thing: int, owner: CreatureForm) -> None:
    is_spell = isinstance(form, SpellForm)
    write_rider(power, form, form.dc or owner.spell_dc)
    setattr(power, verb.about.things, thing)
    power.verb, power.whom, power.targets = verb, number_of(Whom, form.aim), form.targets
    power.cost = number_of(Cost, form.cost or ("attack" if verb == Verb.ATTACK else "action"))
    power.special, power.amount, power.holds = number_of(Special, form.special), form.amount, form.holds
    power.shape, power.size = number_of(Shape, form.area), squares(form.size)
    power.from_self = form.area != "none" and (not form.range or form.area not in ("sphere", "cube"))
    power.normal_range = power.size if power.from_self else squares(form.range or form.reach) or 1
    power.normal_range *= "swarming" not in form.tags
    power.range = max(power.normal_range, squares(form.long_range))
    power.is_melee = form.area == "none" and (not form.range or form.special == "floating-weapon")
    power.moments, power.lasts, power.cures = mask(Moment, form.moments), form.lasts, mask(Condition, form.cures)
    power.rolls_to_hit = bool(form.hit) or form.to_hit is not None
    power.to_hit = owner.spell_to_hit if form.to_hit is None else form.to_hit
    is_magic = is_spell or "spell-attack" in form.tags
    power.tags |= 1 << Tag.MAGICAL if is_magic else power.rolls_to_hit << Tag.WEAPON
    write_dice(power.healing, next(iter(parts_of(form.healing)), None))
    if isinstance(form, SpellForm):
        _write_spell(power, form, owner)


def _write_spell(power: Power, form: SpellForm, owner: CreatureForm) -> None:
    power.level, power.more_dice, power.more_bonus = form.level, form.more_dice, form.more_bonus
    power.more_targets = form.more_targets
    if form.pool:
        write_dice(power.damage, parts_of(form.pool)[0])
        power.tags |= 1 << Tag.POOL
    (power.healing if form.healing else power.hit).bonus += owner.spell_modifier * form.adds_modifier
    for dice in (power.hit, power.damage) if form.level == 0 else ():
        dice.count *= 1 + sum(owner.caster_level >= level for level in CANTRIP_LEVELS)

"""The keys of an attack, a spell, a creature and a scenario. Distances are in feet."""

import re
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, create_model, field_validator

from quintain.envs.authoring import (
    BATTLE_UNITS,
    MAX_ROUNDS,
    BattleForm,
    BattleUnitForm,
    Checked,
    Form,
    InputError,
    Name,
    NameList,
    Names,
    Text,
    between,
    name_list,
    named,
    pick,
    plain_name,
    shown,
    whole_number,
)
from quintain.envs.games.fifth_edition.dice_text import DamageDice, HitDice, PlainDice
from quintain.envs.games.fifth_edition.sheets import FEET_A_SQUARE, HIGHEST_SLOT, MOST_ATTACKS, MOST_DC, MOST_ROUTINES
from quintain.envs.games.fifth_edition.state import MOST_HP, MOST_TARGETS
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
    Trait,
    Whom,
)

HIGHEST_LEVEL = 5
CLASSES = ("fighter", "rogue", "cleric", "wizard", "barbarian", "paladin", "ranger")
STYLES = ("none", "archery", "defense", "dueling", "great-weapon-fighting", "two-weapon-fighting")
PROPERTIES = ("finesse", "light", "reach", "thrown", "two-handed", "ammunition", "loading", "ranged")


def one(names: type[Names], what: str) -> Checked:
    return named(names.labels(), what)


def some(names: Sequence[str], what: str) -> Checked:
    def read(value: object) -> list[str]:
        listed = name_list(value)
        if not isinstance(listed, list | tuple) or len(listed) > 100:
            raise InputError(f"expected a list of names, not {shown(value)}")
        return list(dict.fromkeys(pick(name, names, what) for name in listed))

    return Checked(read, {"type": "array", "items": {"enum": list(names)}})


def _feet(value: object) -> int:
    feet = whole_number(re.sub(r" ?(ft|feet)\.?$", "", value) if isinstance(value, str) else value, 0, 640, "feet")
    if feet % FEET_A_SQUARE:
        raise InputError(f"a distance is a multiple of {FEET_A_SQUARE} feet, not {feet}")
    return feet


def _challenge(value: object) -> str:
    text = shown(value, quote=False).strip()
    if not re.fullmatch(r"\d{1,2}(\.\d{1,3}|/[248])?", text) or (8 * Fraction(text)).denominator > 1:
        raise InputError(f'write a challenge rating such as 2 or "1/4", not {shown(value)}')
    return str(Fraction(text))


def _ability(value: object) -> str:
    short = {label[:3]: label for label in Ability.labels()}
    return short.get(plain_name(str(value))) or pick(value, Ability.labels(), "ability")


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else value


Feet = Annotated[int, Checked(_feet, {"type": "integer", "minimum": 0, "maximum": 640, "multipleOf": 5})]
Bonus = Annotated[int, between(-10, 25)]
Score = Annotated[int, between(1, 30)]
Few = Annotated[int, between(0, 20)]
AbilityName = Annotated[str, Checked(_ability, {"enum": list(Ability.labels())})]
Conditions = Annotated[list[str], some(Condition.labels(), "condition")]
Damages = Annotated[list[str], some(Damage.labels(), "kind of damage")]
Kinds = Annotated[list[str], some(Kind.labels(), "kind of creature")]


def key(default: Any, meaning: str) -> Any:
    return Field(default=default, description=meaning)


class RiderForm(Form):
    """What follows a hit, or a power that needs none."""

    hit: HitDice = key("", "The damage of a hit, in one or two parts.")
    save: AbilityName | None = key(None, "The save that avoids what follows.")
    dc: Annotated[int, between(0, MOST_DC)] = key(0, "For that save. A spell has its caster's.")
    damage: DamageDice = key("", "The damage that the save avoids, or with the tag half, halves.")
    conditions: Conditions = key([], "What the target is left under.")
    rounds: Annotated[int, between(0, MAX_ROUNDS)] = key(0, "How long those last. 0 is the whole fight.")
    timer: Annotated[str, one(Timer, "timer")] = key("source-start", "When they lose a round.")
    ends: Annotated[list[str], some(Ending.labels(), "ending")] = key([], "What ends them early.")
    escape_dc: Annotated[int, between(0, MOST_DC)] = key(0, "To escape, if that differs from the save's.")
    push: Feet = key(0, "How far the target is pushed.")
    largest: Annotated[str, one(Size, "size")] = key("gargantuan", "The largest that the conditions affect.")
    only: Kinds = key([], "The only kinds of creature that it affects, besides a hit's own damage.")
    never: Kinds = key([], "Kinds that it does not affect.")
    tags: Annotated[list[str], some(Tag.labels(), "tag")] = key([], "Its other properties.")


class ChargeForm(RiderForm):
    feet: Feet = key(20, "How much nearer to its target the attacker must have come.")
    follow_up: Name = key("", "An attack that it may then make on a prone target, as a bonus action.")


class PowerForm(RiderForm):
    """An attack, a spell or a feature."""

    cost: Annotated[str, one(Cost, "cost")] | None = key(None, "By default an action, or one attack of it.")
    aim: Annotated[str, one(Whom, "aim")] = key("foe", "Whom it is aimed at.")
    targets: Annotated[int, between(1, MOST_TARGETS)] = key(1, "How many times it is aimed.")
    reach: Feet = key(0, "For a melee attack or a touch. With no range and no area, it is 5.")
    range: Feet = key(0, "For anything else.")
    long_range: Feet = key(0, "Up to which it can be used with disadvantage.")
    to_hit: Bonus | None = key(None, "Its attack bonus. A spell with a hit has its caster's.")
    charge: ChargeForm | None = key(None, "What a hit adds after a charge.")
    holds: Few = key(0, "How many it can grapple at once. It is then used only on them.")
    grants: Name = key("", "An attack that it allows as a bonus action.")
    area: Annotated[str, one(Shape, "area")] = key("none", "With no range, it starts at the user.")
    size: Feet = key(0, "The area's radius, side or length.")
    moments: Annotated[list[str], some(Moment.labels(), "moment")] = key([], "When an area that lasts acts.")
    lasts: Annotated[int, between(1, MAX_ROUNDS)] = key(10, "Rounds, for such an area.")
    healing: PlainDice = key("", "Hit points regained.")
    cures: Conditions = key([], "It ends one of these.")
    uses: Annotated[int, between(0, MOST_HP)] = key(0, "How many it has in a fight. 0 is no limit.")
    recharge: Annotated[int, between(0, 6)] = key(0, "It has one use, which comes back on a d6 of at least this.")
    resource: Name = key("", "The name of its uses, if it shares them with another.")
    special: Annotated[str, one(Special, "special")] = key("none", "A rule of its own.")
    amount: Few = key(0, "What that rule needs, such as a parry's AC.")


class SpellForm(PowerForm):
    level: Annotated[int, between(0, HIGHEST_SLOT)] = key(1, "0 for a cantrip, which gains dice at level 5.")
    adds_modifier: bool = key(False, "The caster's ability modifier is added to its healing or its hit.")
    pool: PlainDice = key("", "The hit points' worth of creatures that it affects, the weakest first.")
    more_dice: Few = key(0, "For each higher slot.")
    more_bonus: Few = key(0, "Healing, for each higher slot.")
    more_targets: Few = key(0, "For each higher slot.")


class WeaponForm(Form):
    damage: DamageDice = key("1d6 bludgeoning", "In one hand.")
    versatile: PlainDice = key("", "Its dice in two hands.")
    range: Feet = key(0, "Shot or thrown.")
    long_range: Feet = key(0, "Up to which it can be used with disadvantage.")
    properties: Annotated[list[str], some(PROPERTIES, "property")] = key([], "As the rules name them.")
    bonus: Annotated[int, between(0, 3)] = key(0, "To hit and to damage. With any, it is magical.")


class ArmorForm(Form):
    ac: Annotated[int, between(0, 30)] = key(10, "Before Dexterity.")
    most_dexterity: Annotated[int, between(0, 10)] = key(10, "The most that Dexterity adds. With 0 it does not count.")
    strength: Annotated[int, between(0, 30)] = key(0, "With less than this, the wearer is 10 feet slower.")
    noisy: bool = key(False, "It gives disadvantage on Stealth.")
    metal: bool = key(False, "It is made of metal.")


class CreatureForm(Form):
    size: Annotated[str, one(Size, "size")] = "medium"
    kind: Annotated[str, one(Kind, "kind of creature")] = "humanoid"
    challenge: Annotated[str, Checked(_challenge, {"type": ["number", "string"]})] = key("0", "Its challenge rating.")
    ac: Annotated[int, between(1, 40)] = key(10, "Armor Class.")
    hp: Annotated[int, between(1, MOST_HP)] = key(10, "Its hit point maximum.")
    speed: Feet = 30
    fly: Feet = 0
    swim: Feet = 0
    blindsight: Feet = key(0, "Or truesight.")
    strength: Score = 10
    dexterity: Score = 10
    constitution: Score = 10
    intelligence: Score = 10
    wisdom: Score = 10
    charisma: Score = 10
    saves: dict[AbilityName, Bonus] = key({}, "Those that differ from the ability's modifier.")
    athletics: Bonus | None = None
    acrobatics: Bonus | None = None
    stealth: Bonus | None = None
    perception: Bonus | None = None
    medicine: Bonus | None = None
    resists: Damages = Field(default=[])
    resists_mundane: Damages = key([], "Resisted only if it is not magical.")
    immune: Damages = Field(default=[])
    immune_mundane: Damages = key([], "Harmless only if it is not magical.")
    vulnerable: Damages = Field(default=[])
    absorbs: Damages = key([], "What heals it instead.")
    unaffected_by: Conditions = key([], "Its condition immunities.")
    brave_against: Conditions = key([], "It has advantage on saves against these.")
    traits: Annotated[list[str], some(Trait.labels(), "trait")] = Field(default=[])
    sneak_attack: Few = key(0, "In d6s.")
    martial_advantage: Few = key(0, "In d6s.")
    surprise_attack: Few = key(0, "In d6s.")
    rage_damage: Few = 0
    critical_on: Annotated[int, between(2, 20)] = key(20, "The lowest roll with a weapon that is critical.")
    heated_body: DamageDice = key("", "What one who hits it in melee takes.")
    barbed_hide: DamageDice = key("", "What one who grapples it takes as its turn starts.")
    regeneration: Annotated[int, between(0, 100)] = key(0, "Hit points at the start of each of its turns.")
    stops_regeneration: Damages = Field(default=[])
    relentless: Annotated[int, between(0, 100)] = key(0, "The most damage that can leave it with 1 hit point, once.")
    attacks_per_action: Annotated[int, between(1, 8)] = key(1, "Of any of its attacks.")
    multiattack: Annotated[list[Text], BeforeValidator(_listed), Field(max_length=MOST_ROUTINES)] = key(
        [], 'Or else each way to attack several times, as in "bite, claw, claw".'
    )
    spells: NameList = key([], "Those that it casts with slots, and its cantrips.")
    innate: dict[Name, Few] = key({}, "Spells that it casts with no slot, each with its uses. 0 is at will.")
    slots: Annotated[list[Annotated[int, between(0, 9)]], Field(max_length=HIGHEST_SLOT)] = key([], "From level 1.")
    spell_dc: Annotated[int, between(1, MOST_DC)] = 10
    spell_to_hit: Bonus = 2
    spell_modifier: Bonus = 0
    caster_level: Annotated[int, between(1, 20)] = 1
    keeps_distance: bool | None = key(None, "`plain` fights at range with it. By default, if it does more harm so.")
    left_out: NameList = key([], "What it has in the rules, and does not have here.")
    attacks: dict[Name, PowerForm] = Field(default={}, max_length=MOST_ATTACKS)
    features: dict[Name, PowerForm] = Field(default={}, max_length=MOST_ATTACKS)


class _Combatant(CreatureForm, BattleUnitForm):
    """A monster or a character. Any key of a creature changes what that gives it."""

    monster: Name = key("", "One of the creatures.")
    level: Annotated[int, between(1, HIGHEST_LEVEL)] = key(1, "Of a character.")
    weapons: NameList = key([], "A character's, in place of its class's.")
    armor: Name = key("none", "A character's.")
    shield: bool = key(False, "A character carries one.")
    style: Annotated[str, named(STYLES, "fighting style")] = key("none", "A character's fighting style.")
    potions: Few = key(0, "Potions of healing.")
    starting_hp: Annotated[int, between(1, MOST_HP)] | None = key(None, "If it starts hurt.")
    conditions: Conditions = key([], "What it starts under, for the whole fight.")
    surprised: bool = key(False, "It loses its first turn.")
    hidden: bool = key(False, "It starts hidden, with a Stealth check of 10 plus its bonus.")
    initiative: Annotated[int, between(-10, 40)] = key(0, "Its initiative. With 0 it rolls.")


_CLASS: Any = {"class": (Annotated[str, named(CLASSES, "class")] | None, key(None, "Of a character."))}
CombatantForm: Any = create_model("Combatant", __base__=_Combatant, __module__=__name__, **_CLASS)


def class_of(unit: Any) -> str:
    return getattr(unit, "class") or ""


class EncounterForm(BattleForm):
    units: Sequence[CombatantForm] = Field(max_length=BATTLE_UNITS)
    creatures: dict[Name, CreatureForm] = Field(default={}, max_length=BATTLE_UNITS)
    spells: dict[Name, SpellForm] = Field(default={}, max_length=BATTLE_UNITS)
    weapons: dict[Name, WeaponForm] = Field(default={}, max_length=BATTLE_UNITS)
    armor: dict[Name, ArmorForm] = Field(default={}, max_length=BATTLE_UNITS)

    @field_validator("units")
    @classmethod
    def _name_the_nameless(cls, units: Sequence[Any]) -> list[Any]:
        """After what they are, with a number where there are several."""
        kinds = [plain_name(unit.monster or class_of(unit)).replace("-", " ").capitalize()[:56] for unit in units]
        counts, taken, named_units = Counter(kinds), {unit.name for unit in units}, []
        for unit, kind in zip(units, kinds, strict=True):
            names = [kind] * (counts[kind] == 1) + [f"{kind} {number}" for number in range(1, len(units) + 2)]
            name = unit.name or (kind and next(each for each in names if each not in taken))
            taken.add(name)
            named_units.append(unit if name == unit.name else unit.model_copy(update={"name": name}))
        return named_units

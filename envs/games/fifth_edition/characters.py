"""Makes a creature of a class and a level, with its gear."""

from collections.abc import Sequence
from typing import Any

from quintain.envs.authoring import InputError, pick
from quintain.envs.games.fifth_edition.classes import (
    CLASS_FEATURES,
    CLASS_TABLE,
    IMPROVEMENT_LEVEL,
    SCORES,
    Class,
    Keys,
)
from quintain.envs.games.fifth_edition.dice_text import parts_of
from quintain.envs.games.fifth_edition.forms import CreatureForm, WeaponForm, class_of
from quintain.envs.games.fifth_edition.stock import Book

SKILLS = {
    "athletics": "strength",
    "acrobatics": "dexterity",
    "stealth": "dexterity",
    "perception": "wisdom",
    "medicine": "wisdom",
}
MOST_WEAPONS = 4
UNARMED_STRIKE = WeaponForm(damage="1 bludgeoning")


def modifier(score: int) -> int:
    return score // 2 - 5


def gear_of(unit: Any) -> Keys:
    """What the scenario gives, or else the class. A two-handed melee weapon, or a second light one, needs no shield."""
    usual = CLASS_TABLE[class_of(unit)]
    gear = {"weapons": usual.weapons, "armor": usual.armor, "shield": usual.shield}
    gear["style"] = usual.style if unit.level >= usual.style_level else "none"
    return gear | {key: getattr(unit, key) for key in gear.keys() & unit.model_fields_set}


def character(unit: Any, book: Book, banned: frozenset[str]) -> CreatureForm:
    name, level, gear = class_of(unit), unit.level, gear_of(unit)
    usual, proficiency = CLASS_TABLE[name], 2 + (level - 1) // 4
    scores = dict(zip(usual.ranked(), SCORES, strict=True))
    scores[usual.ranked()[0]] += 2 * (level >= IMPROVEMENT_LEVEL)
    scores |= {ability: getattr(unit, ability) for ability in scores.keys() & unit.model_fields_set}
    modifiers = {ability: modifier(score) for ability, score in scores.items()}
    weapons = [pick(each, book.weapons, "weapon") for each in gear["weapons"]]
    weapons = [each for each in weapons if each not in banned]
    if len(weapons) > MOST_WEAPONS:
        raise InputError(f"a character carries at most {MOST_WEAPONS} weapons")
    if two_handed := [each for each in weapons if "two-handed" in book.weapons[each].properties and gear["shield"]]:
        if "shield" in unit.model_fields_set:
            raise InputError(f"a {two_handed[0]} takes two hands, so it cannot be used with a shield")
        gear["shield"] = False

    casting = modifiers.get(usual.casts_with, 0)
    keys: Keys = CLASS_FEATURES[name](level, 8 + proficiency + casting)
    worn = pick(gear["armor"], ["none", *book.armor], "armor")
    defences = _defences(name, level, gear | {"armor": "none" if worn in banned else worn}, scores, book)
    keys |= scores | defences | {"traits": [*keys.get("traits", ()), *defences["traits"]]}
    if (
        worn != "none" and worn not in banned and book.armor[worn].most_dexterity == 0
    ):  # rage gives nothing in heavy armor
        keys["features"] = {
            key: each for key, each in keys.get("features", {}).items() if key not in ("rage", "frenzy")
        }
    each_level = max(1, usual.hit_die // 2 + 1 + modifiers["constitution"])
    keys["hp"] = max(1, usual.hit_die + modifiers["constitution"]) + (level - 1) * each_level
    keys["saves"] = {ability: modifiers[ability] + proficiency for ability in usual.saves.split()}
    keys |= {skill: modifiers[SKILLS[skill]] + times * proficiency for skill, times in usual.skills.items()}
    keys["attacks"] = _attacks(weapons, gear, modifiers, proficiency, book)
    keys |= _spellcasting(usual, level, casting, proficiency)
    keys["left_out"] = [what for first, what in usual.left_out.items() if first <= level]
    keys |= (
        {} if "weapons" in unit.model_fields_set and not usual.casts_with else {"keeps_distance": usual.keeps_distance}
    )
    return CreatureForm.model_validate(keys)


def _defences(name: str, level: int, gear: Keys, scores: dict[str, int], book: Book) -> Keys:
    """Its AC, its speed, and the traits of its armor. A barbarian has Unarmored Defense, and later Fast Movement."""
    dexterity, shield, is_barbarian = modifier(scores["dexterity"]), 2 * gear["shield"], name == "barbarian"
    speed = 30 + 10 * (is_barbarian and level >= 5)
    if gear["armor"] == "none":
        toughness = max(0, modifier(scores["constitution"])) * is_barbarian
        return {"ac": 10 + dexterity + toughness + shield, "speed": speed, "traits": ["shield-bearer"] * gear["shield"]}
    armor = book.armor[gear["armor"]]
    is_heavy = armor.most_dexterity == 0
    return {
        "ac": armor.ac
        + (0 if is_heavy else min(dexterity, armor.most_dexterity))
        + shield
        + (gear["style"] == "defense"),
        "speed": (30 if is_heavy else speed) - 10 * (scores["strength"] < armor.strength),
        "traits": ["armored", *["metal-armor"] * armor.metal, *["noisy-armor"] * armor.noisy],
    }


def _spellcasting(usual: Class, level: int, casting: int, proficiency: int) -> Keys:
    return {
        "spells": [name for first, names in usual.spells.items() if first <= level for name in names.split()],
        "slots": usual.slots[level - 1],
        "spell_dc": 8 + proficiency + casting,
        "spell_to_hit": proficiency + casting,
        "spell_modifier": casting,
        "caster_level": level,
    }


def _is_ranged(weapon: WeaponForm) -> bool:
    return "ammunition" in weapon.properties or "ranged" in weapon.properties


def _attacks(names: Sequence[str], gear: Keys, modifiers: dict[str, int], proficiency: int, book: Book) -> Keys:
    """With two light melee weapons and no shield, the second is in the other hand."""
    weapons = {name: book.weapons[name] for name in names}
    if all(_is_ranged(each) for each in weapons.values()):
        weapons["unarmed-strike"] = UNARMED_STRIKE
    light = [name for name in names if {"light", "ammunition"} & {*weapons[name].properties} == {"light"}]
    off_hand = light[1] if len(light) > 1 and not gear["shield"] else ""
    attacks: Keys = {}
    for name, weapon in weapons.items():
        is_alone = not (off_hand and name in light) and name != "unarmed-strike"
        attacks[name] = _attack(weapon, gear, modifiers, proficiency, "alone" if is_alone else "paired")
        attacks[name] |= {"grants": f"off-hand-{off_hand}"} if off_hand and name == light[0] else {}
        if "thrown" in weapon.properties and not _is_ranged(weapon):
            attacks[f"thrown-{name}"] = _attack(weapon, gear, modifiers, proficiency, "thrown")
    if off_hand:
        attacks[f"off-hand-{off_hand}"] = _attack(weapons[off_hand], gear, modifiers, proficiency, "off-hand")
    return attacks


def _attack(weapon: WeaponForm, gear: Keys, modifiers: dict[str, int], proficiency: int, grip: str) -> Keys:
    """`grip` is alone, paired, off-hand or thrown."""
    properties, style, (damage,) = weapon.properties, gear["style"], parts_of(weapon.damage)
    is_shot, is_finesse = _is_ranged(weapon), "finesse" in properties
    with_dexterity = modifiers["dexterity"] > modifiers["strength"] if is_finesse else is_shot
    ability = modifiers["dexterity" if with_dexterity else "strength"]
    widens = bool(weapon.versatile) and grip == "alone" and not gear["shield"] and style != "dueling"
    in_two_hands = "two-handed" in properties or widens
    damage = parts_of(weapon.versatile)[0]._replace(kind=damage.kind) if widens else damage
    bonus = min(ability, 0) if grip == "off-hand" and style != "two-weapon-fighting" else ability
    bonus += weapon.bonus + 2 * (style == "dueling" and grip in ("alone", "thrown") and not (in_two_hands or is_shot))
    is_melee = not is_shot and grip != "thrown"
    tags = {
        "magical": weapon.bonus > 0,
        "strength": is_melee and not with_dexterity,
        "sneaky": is_finesse or is_shot,
        "rerolls": style == "great-weapon-fighting" and is_melee and in_two_hands,
        "loading": "loading" in properties,
    }
    attack = {
        "to_hit": proficiency + ability + weapon.bonus + 2 * (style == "archery" and is_shot),
        "hit": f"{max(0, damage.bonus + bonus)} {damage.kind}"
        if not damage.dice
        else str(damage._replace(bonus=damage.bonus + bonus)),
        "tags": [tag for tag, holds in tags.items() if holds],
    }
    reach = {"reach": 10 if "reach" in properties else 5}
    attack |= reach if is_melee else {"range": weapon.range, "long_range": weapon.long_range}
    return attack | ({"cost": "granted"} if grip == "off-hand" else {})

"""Writes one creature's sheet, and what it starts the fight with."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from quintain.envs.authoring import NOTHING, InputError, name_list, pick, pick_each, plain_name
from quintain.envs.games.fifth_edition.characters import SKILLS, modifier
from quintain.envs.games.fifth_edition.dice_text import parts_of
from quintain.envs.games.fifth_edition.forms import CreatureForm, PowerForm
from quintain.envs.games.fifth_edition.powers import (
    mask,
    number_of,
    problem_with,
    squares,
    write_charge,
    write_dice,
    write_power,
)
from quintain.envs.games.fifth_edition.sheets import MOST_ATTACKS, MOST_POWERS, Power, Sheet
from quintain.envs.games.fifth_edition.state import MOST_RESOURCES
from quintain.envs.games.fifth_edition.stock import Book
from quintain.envs.games.fifth_edition.vocabulary import Ability, Condition, Cost, Damage, Kind, Size, Trait, Verb, Whom

MOST_THINGS = 63
MIDDLING_AC = 14
DAMAGE_KEYS = ("resists", "resists_mundane", "immune", "immune_mundane", "vulnerable", "absorbs", "stops_regeneration")
NUMBER_KEYS = (
    "ac",
    "critical_on",
    "rage_damage",
    "sneak_attack",
    "martial_advantage",
    "surprise_attack",
    "regeneration",
    "relentless",
)


@dataclass
class Lists:
    """The scenario's names of attacks, spells, features and resources, which grow as units are enlisted."""

    things: dict[str, list[str]] = field(default_factory=dict)

    def number(self, kind: str, name: str) -> int:
        names, most = self.things[kind], MOST_RESOURCES if kind == "resource" else MOST_THINGS
        if name not in names and len(names) == most:
            raise InputError(f"a fight has room for {most} different {kind}s, and {name} is one too many")
        names += [name] * (name not in names)
        return names.index(name)


def without_banned(creature: CreatureForm, book: Book, banned: frozenset[str]) -> CreatureForm:
    """With every name in our spelling."""

    def kept(entries: dict[str, Any]) -> dict[str, Any]:
        return {plain_name(name): each for name, each in entries.items() if plain_name(name) not in banned}

    innate = {pick(name, book.spells, "spell"): uses for name, uses in creature.innate.items()}
    spells = [
        name
        for name in dict.fromkeys(pick(each, book.spells, "spell") for each in creature.spells)
        if name not in innate
    ]
    for routine in creature.multiattack:
        pick_each(routine_of(routine), creature.attacks, "attack in its multiattack")
    update = {"attacks": kept(creature.attacks), "features": kept(creature.features), "innate": kept(innate)}
    names = {
        "spells": [name for name in spells if name not in banned],
        "traits": [name for name in creature.traits if name not in banned],
    }
    dice = {"sneak_attack": 0} if "sneak-attack" in banned else {}
    return creature.model_copy(update=update | names | dice)


def routine_of(text: str) -> list[str]:
    names: Any = name_list(text)
    return [plain_name(name) for name in names]


def write_sheet(sheet: Sheet, creature: CreatureForm, book: Book, lists: Lists) -> dict[int, int]:
    """Returns how much it has of each resource."""
    sheet.size, sheet.kind = number_of(Size, creature.size), number_of(Kind, creature.kind)
    top, _, bottom = creature.challenge.partition("/")
    sheet.challenge, sheet.attacks = 8 * int(top) // int(bottom or 1), creature.attacks_per_action
    for key in NUMBER_KEYS:
        setattr(sheet, key, getattr(creature, key))
    for key in ("speed", "fly", "swim", "blindsight"):
        setattr(sheet, key, squares(getattr(creature, key)))
    for key in DAMAGE_KEYS:
        setattr(sheet, key, mask(Damage, getattr(creature, key)))
    sheet.traits, sheet.is_witless = mask(Trait, creature.traits), creature.intelligence <= 4
    sheet.unaffected_by, sheet.brave_against = (
        mask(Condition, creature.unaffected_by),
        mask(Condition, creature.brave_against),
    )
    for ability in Ability:
        sheet.modifiers[ability] = modifier(getattr(creature, ability.label))
        sheet.saves[ability] = creature.saves.get(ability.label, sheet.modifiers[ability])
    for skill, label in SKILLS.items():
        setattr(
            sheet,
            skill,
            modifier(getattr(creature, label)) if getattr(creature, skill) is None else getattr(creature, skill),
        )
    sheet.mage_armor_ac = (
        0
        if "armored" in creature.traits
        else 13 + modifier(creature.dexterity) + 2 * ("shield-bearer" in creature.traits)
    )
    write_dice(sheet.heated_body, next(iter(parts_of(creature.heated_body)), None))
    write_dice(sheet.barbed_hide, next(iter(parts_of(creature.barbed_hide)), None))
    resources = _write_powers(sheet, creature, book, lists)
    _write_routines(sheet, creature)
    _size_up(sheet, creature)
    return resources


def _write_powers(sheet: Sheet, creature: CreatureForm, book: Book, lists: Lists) -> dict[int, int]:
    attacks, resources = list(creature.attacks), dict[int, int]()
    forms: list[tuple[Verb, str, PowerForm]] = [(Verb.ATTACK, *each) for each in creature.attacks.items()]
    forms += [(Verb.USE, *each) for each in creature.features.items()]
    forms += [(Verb.CAST, name, book.spells[name]) for name in (*creature.spells, *creature.innate)]
    charges = [(slot, form.charge) for slot, (_, _, form) in enumerate(forms) if form.charge]
    if len(attacks) > MOST_ATTACKS or len(forms) + len(charges) > MOST_POWERS:
        raise InputError(
            f"a creature has at most {MOST_ATTACKS} attacks, and {MOST_POWERS} with its spells and features"
        )
    sheet.attack_count, sheet.power_count, sheet.death_burst = len(attacks), len(forms), NOTHING
    sheet.bite = attacks.index("bite") if "bite" in attacks else NOTHING
    for slot, (verb, name, form) in enumerate(forms):
        if problem := problem_with(form, verb):
            raise InputError(f"{name}: {problem}")
        power = sheet.powers[slot]
        write_power(power, form, verb, lists.number(verb.about.things, name), creature)
        power.uses_slot = verb == Verb.CAST and power.level > 0 and name not in creature.innate
        power.grants = attacks.index(plain_name(form.grants)) if plain_name(form.grants) in attacks else NOTHING
        if uses := (creature.innate.get(name, 0) if verb == Verb.CAST else 0) or (1 if form.recharge else form.uses):
            power.pool = lists.number("resource", plain_name(form.resource or name))
            power.recharge = 0 if power.pool in resources else form.recharge  # those that share a use roll once
            resources[power.pool] = uses
        sheet.death_burst = slot if power.cost == Cost.DEATH else sheet.death_burst
        sheet.has_reactions |= power.cost == Cost.REACTION
    for place, (slot, charge) in enumerate(charges, len(forms)):
        if bool(charge.save) != bool(charge.dc):
            raise InputError(f"{forms[slot][1]}: give its charge both save and dc, or neither")
        write_charge(sheet.powers[place], charge)
        sheet.powers[slot].charge = place
        sheet.powers[place].grants = (
            attacks.index(plain_name(charge.follow_up)) if plain_name(charge.follow_up) in attacks else NOTHING
        )
    return resources


def _write_routines(sheet: Sheet, creature: CreatureForm) -> None:
    sheet.routine_count = len(creature.multiattack)
    for number, text in enumerate(creature.multiattack):
        counts, routine = Counter(routine_of(text)), sheet.routines[number]
        if counts.total() > MOST_ATTACKS:
            raise InputError(f"a multiattack has at most {MOST_ATTACKS} attacks")
        for slot, name in enumerate(creature.attacks):
            routine.counts[slot] = counts[name]


def _usual_damage(power: Power) -> float:
    """Against middling armor and saves."""
    hit, extra, after = (
        dice.count * (dice.sides + 1) / 2 + dice.bonus for dice in (power.hit, power.extra, power.damage)
    )
    chance = min(0.95, max(0.05, (21 + power.to_hit - MIDDLING_AC) / 20)) if power.rolls_to_hit else 1.0
    return chance * (hit + extra + after * (0.6 if power.dc else 1))


def _size_up(sheet: Sheet, creature: CreatureForm) -> None:
    """What bots need to know of it."""
    powers = [sheet.powers[slot] for slot in range(sheet.power_count)]
    hostile = [each for each in powers if each.whom == Whom.FOE and each.cost <= Cost.BONUS]
    best = {}
    for is_melee in (True, False):
        harm = [_usual_damage(each) * (each.is_melee == is_melee) for each in powers[: sheet.attack_count]]
        routines = [sheet.routines[number].counts for number in range(sheet.routine_count)]
        ways = [sum(counts[slot] * each for slot, each in enumerate(harm)) for counts in routines]
        ways += [each * (1 if routines else sheet.attacks) for each in harm]
        cantrips = [
            each for each in hostile if each.verb == Verb.CAST and each.level == 0 and each.is_melee == is_melee
        ]
        best[is_melee] = max([*ways, *map(_usual_damage, cantrips)], default=0.0)
    sheet.threat = max(1.0, *best.values()) + 2 * creature.sneak_attack + 1.5 * len(creature.slots)
    sheet.reach = max((each.range for each in powers[: sheet.attack_count] if each.is_melee), default=0)
    sheet.range = max((each.normal_range for each in hostile if each.pool == NOTHING and not each.uses_slot), default=1)
    sheet.keeps_distance = best[False] > best[True] if creature.keeps_distance is None else creature.keeps_distance

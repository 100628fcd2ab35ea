"""Turns a scenario's form into the setup and the opening position."""

import zlib
from collections.abc import Mapping
from typing import Any

from quintain.envs.authoring import Draft, Form, InputError, Prepared, has, pick, plain_name
from quintain.envs.games.fifth_edition.arranging import arrange
from quintain.envs.games.fifth_edition.characters import character, gear_of
from quintain.envs.games.fifth_edition.classes import CLASS_TABLE, POTION, USUAL_FEATURES
from quintain.envs.games.fifth_edition.enlisting import MOST_THINGS, Lists, without_banned, write_sheet
from quintain.envs.games.fifth_edition.forms import CreatureForm, EncounterForm, PowerForm, class_of
from quintain.envs.games.fifth_edition.powers import mask, problem_with
from quintain.envs.games.fifth_edition.stock import Book, changed, stock
from quintain.envs.games.fifth_edition.vocabulary import Condition, Damage, Size, Terrain, Timer, Trait, Verb

GEAR_KEYS = ("level", "weapons", "armor", "shield", "style")
UNBANNABLE_TRAITS = ("armored", "shield-bearer", "eyeless", "metal-armor", "noisy-armor", "swarm")
UNTOLD_CONDITIONS = (
    "petrified",
    "surprised",
    "grappled",
    "charmed",
    "turned",
    "mirrored",
    "marked",
    "haunted",
    "sheltered",
)


def span(form: EncounterForm, unit: Any) -> int:
    size = unit.size
    if (
        "size" not in unit.model_fields_set
        and plain_name(unit.monster) in (creatures := Book(form).creatures).own.keys() | stock("creatures").keys()
    ):
        size = creatures[plain_name(unit.monster)].size
    return int(Size[size.upper()].about)


def challenge_of(form: EncounterForm, unit: Any) -> str:
    """Empty for a character, and for a new creature that was given no rating."""
    if not unit.monster or "challenge" in unit.model_fields_set:
        return str(unit.challenge) if unit.monster else ""
    name = plain_name(unit.monster)
    creature = Book(form).creatures[name]
    return creature.challenge if name in stock("creatures") or "challenge" in creature.model_fields_set else ""


def tables(form: EncounterForm) -> dict[str, Mapping[str, Form]]:
    """Of the creatures, those that the scenario has."""
    book = Book(form)
    names = sorted(_monsters_in(form) & stock("creatures").keys() | book.creatures.own.keys())
    creatures = {name: book.creatures[name] for name in names}
    return {"creatures": creatures, "spells": book.spells, "weapons": book.weapons, "armor": book.armor}


def _monsters_in(form: EncounterForm) -> set[str]:
    return {plain_name(unit.monster) for unit in form.units}


def options(form: EncounterForm) -> list[str]:
    book = Book(form)
    creatures: list[Any] = [*tables(form)["creatures"].values(), *form.units]
    own = [plain_name(name) for each in creatures for name in (*each.attacks, *each.features)]
    traits = [name for name in Trait.labels() if name not in UNBANNABLE_TRAITS]
    return list(
        dict.fromkeys([*book.spells, *USUAL_FEATURES, "sneak-attack", *traits, *book.weapons, *book.armor, *own])
    )


def creature_of(unit: Any, book: Book, banned: frozenset[str]) -> CreatureForm:
    if bool(unit.monster) == bool(class_of(unit)):
        raise InputError('give it either a class, as in class = "fighter", or a monster, as in monster = "goblin"')
    if unit.monster and (stray := [key for key in GEAR_KEYS if key in unit.model_fields_set]):
        raise InputError(f"{stray[0]} is for a character. For a monster, change its ac, hp or attacks")
    usual = (
        book.creatures[pick(unit.monster, book.creatures, "monster")] if unit.monster else character(unit, book, banned)
    )
    creature = changed(usual, unit)
    if unit.potions:
        potion = PowerForm.model_validate(POTION | {"uses": unit.potions})
        creature = creature.model_copy(update={"features": {"healing-potion": potion, **creature.features}})
    return without_banned(creature, book, banned)


def prepare(draft: Draft) -> Prepared:
    form: EncounterForm = draft.form
    book, notes = Book(form), list[str]()
    lists = Lists({"attack": [], "spell": list(book.spells), "feature": list(USUAL_FEATURES), "resource": []})
    if len(book.spells) > MOST_THINGS:
        draft.problems.add("spells", f"there is room for {MOST_THINGS - len(stock('spells'))} new ones")
    for name in book.spells.own:
        if problem := problem_with(book.spells[name], Verb.CAST):
            draft.problems.add(f"spells, {name}", problem)
    _refuse_misspelt_creatures(draft, book)
    draft.problems.raise_any()
    written: dict[str, tuple[int, CreatureForm, dict[int, int]]] = {}
    for index, unit in enumerate(form.units):
        with draft.problems.at(f"unit {index + 1}"):
            likeness = unit.model_dump_json(exclude={"id", "name", "at", "tactic"}, exclude_unset=True)
            if likeness not in written:
                creature = creature_of(unit, book, draft.banned[draft.members[index].side])
                written[likeness] = index, creature, write_sheet(draft.setup.sheets[index], creature, book, lists)
            first, creature, resources = written[likeness]
            draft.setup.sheets[index] = draft.setup.sheets[first]
            _enlist(draft, index, creature, resources)
            notes += _notes_on(unit, creature, draft)
    arrange(draft.opening, draft.setup)
    return Prepared(lists.things, warnings=notes + ([] if draft.problems.found else _unkillable(draft)))


def _unkillable(draft: Draft) -> list[str]:
    """A table would reach for a torch, and here a unit has only what is on its sheet."""
    sheets, kinds, notes = draft.setup.sheets, [0, 0], []
    for index, member in enumerate(draft.members):
        for power in sheets[index].powers[: sheets[index].power_count]:
            for dice in (power.hit, power.extra, power.damage):
                kinds[member.side] |= bool(dice.count or dice.bonus) << dice.kind
    for index, (given, member) in enumerate(zip(draft.form.units, draft.members, strict=True)):
        needed = sheets[index].stops_regeneration
        if has(sheets[index].traits, Trait.UNDYING) and not needed & kinds[1 - member.side]:
            cure = " or ".join(kind.label for kind in Damage if has(needed, kind)) or "any such"
            what = plain_name(given.monster).replace("-", " ") or member.name
            notes.append(f"The {what} always gets up again, since no foe has an attack or spell of {cure} damage.")
    return notes


def _refuse_misspelt_creatures(draft: Draft, book: Book) -> None:
    """A new creature that nobody is, and that has no attack, was meant to change one of ours."""
    for name, entry in book.creatures.own.items():
        if name not in _monsters_in(draft.form) and not entry.attacks:
            with draft.problems.at(f"creatures, {name}"):
                pick(name, stock("creatures"), "creature")


def _enlist(draft: Draft, index: int, creature: CreatureForm, resources: Mapping[int, int]) -> None:
    given, sheet, unit = draft.form.units[index], draft.setup.sheets[index], draft.opening.units[index]
    if given.starting_hp and given.starting_hp > creature.hp:
        raise InputError(f"its starting_hp are {given.starting_hp}, and its hp only {creature.hp}")
    if untold := [name for name in given.conditions if name in UNTOLD_CONDITIONS]:
        advice = "Write surprised = true" if untold[0] == "surprised" else "That needs somebody to have caused it"
        raise InputError(f"it cannot start {untold[0]}. {advice}")
    sheet.is_character, sheet.is_surprised, sheet.initiative = not given.monster, given.surprised, given.initiative
    sheet.species = zlib.crc32(plain_name(given.monster).encode())
    unit.hp, unit.max_hp = given.starting_hp or creature.hp, creature.hp
    unit.conditions, unit.shares_space = mask(Condition, given.conditions), "swarm" in creature.traits
    if calling := class_of(given):
        sheet.hit_die, unit.hit_dice = CLASS_TABLE[calling].hit_die, given.level
        sheet.arcane_recovery = (given.level + 1) // 2 * (calling == "wizard")
    unit.slots[: len(creature.slots)] = creature.slots
    unit.hidden, unit.stealth = given.hidden, (10 + sheet.stealth) * given.hidden
    for resource, amount in resources.items():
        unit.uses[resource] = amount
    if given.surprised:
        effect, unit.effect_count, unit.conditions = unit.effects[0], 1, unit.conditions | 1 << Condition.SURPRISED
        effect.conditions, effect.source, effect.rounds, effect.timer = (
            1 << Condition.SURPRISED,
            index,
            1,
            Timer.TARGET_END,
        )
    draft.readings[index].clear()
    draft.readings[index].update(_reading(given, creature))


def _reading(given: Any, creature: CreatureForm) -> dict[str, Any]:
    what = {"monster": plain_name(given.monster), "challenge": creature.challenge}
    if not given.monster:
        what = {"class": class_of(given), "level": given.level, "style": gear_of(given)["style"]}
    return what | {
        **{key: getattr(creature, key) for key in ("hp", "ac", "speed", "fly", "slots", "left_out")},
        "attacks": list(creature.attacks),
        "spells": [*creature.spells, *creature.innate],
        "features": list(creature.features),
        "traits": [name for name in creature.traits if name not in UNBANNABLE_TRAITS]
        + ["sneak-attack"] * bool(creature.sneak_attack),
    }


def _notes_on(given: Any, creature: CreatureForm, draft: Draft) -> list[str]:
    what = plain_name(given.monster).replace("-", " ") or f"level {given.level} {class_of(given)}"
    notes = [f"The {what} is played without: {', '.join(creature.left_out)}."] * bool(creature.left_out)
    is_stranded = (
        creature.swim and not (creature.speed or creature.fly) and Terrain.WATER.about.symbol not in "".join(draft.rows)
    )
    return notes + [f"The {what} can only swim, and the map has no water."] * bool(is_stranded)

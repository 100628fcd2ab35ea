"""Turns a scenario's form into the setup and the opening position."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial, reduce

from pydantic import Field

from quintain.envs.authoring import (
    MAX_UNITS,
    MOST_CARRIED,
    MOST_GEAR,
    NOBODY,
    NOTHING,
    SIDES,
    Draft,
    Form,
    InputError,
    Name,
    NameList,
    Prepared,
    ScenarioForm,
    amended,
    pick,
    pick_each,
    plain_name,
)
from quintain.envs.games.trinakum.armoury import ARMOURY, GearForm
from quintain.envs.games.trinakum.arranging import add_to_order, arrange
from quintain.envs.games.trinakum.characters import (
    CharacterForm,
    add_homebrew,
    calling,
    write_character,
    write_creature,
    write_monster,
)
from quintain.envs.games.trinakum.homebrew.book import Book, builds_of, check_book, drafts, in_words, write_book
from quintain.envs.games.trinakum.homebrew.forms import ArchetypeForm, FeatureForm
from quintain.envs.games.trinakum.homebrew.records import MOST_BREWS
from quintain.envs.games.trinakum.rules.gear import can_hold, hold
from quintain.envs.games.trinakum.state import MOST_DICE, Setup, Unit
from quintain.envs.games.trinakum.vocabulary import Attribute, Feature, Health, Kind

FACES = ("1", "2", "3", "4", "5", "6")
OUR_NUMBERS = "The source gives no Defenses, Maximum Wounds, weapon ranges or order of turns. Those are ours."
SPELLINGS = {"armor": "armour", "handaxe": "hand-axe", "greatclub": "great-club"}


class EncounterForm(ScenarioForm):
    units: Sequence[CharacterForm] = Field(max_length=MAX_UNITS)
    gear: dict[Name, GearForm] = Field(default_factory=dict, max_length=MOST_GEAR - len(ARMOURY))
    features: dict[Name, FeatureForm] = Field(default_factory=dict, max_length=MOST_BREWS)
    archetypes: dict[Name, ArchetypeForm] = Field(default_factory=dict, max_length=MOST_BREWS)
    first: Name = ""
    order: NameList | None = None


def armoury_of(form: EncounterForm) -> dict[str, GearForm]:
    """The standard gear, with the scenario's changes and additions."""
    return amended(ARMOURY, {_gear_name(name): item for name, item in form.gear.items()})


def book_of(form: EncounterForm) -> Book:
    return drafts().with_entries(form.features, form.archetypes)


def tables(form: EncounterForm) -> dict[str, Mapping[str, Form]]:
    book = book_of(form)
    return {"gear": armoury_of(form), "features": book.features, "archetypes": book.archetypes}


def options(form: EncounterForm) -> list[str]:
    return [*Feature.labels(), *armoury_of(form), *book_of(form).features]


def companions(form: CharacterForm) -> list[str]:
    with suppress(InputError):  # `prepare` reports it
        _, archetype = calling(form, drafts())
        if archetype and archetype.companion:
            return [archetype.companion]
    return []


def prepare(draft: Draft) -> Prepared:
    form: EncounterForm = draft.form
    setup: Setup = draft.setup
    armoury, book, notes = armoury_of(form), book_of(form), [OUR_NUMBERS]
    known_problems = len(draft.problems.found)
    check_book(book, armoury, draft.problems)
    if len(draft.problems.found) > known_problems:  # the units would only repeat them
        draft.problems.raise_any()
    write_book(book, setup)
    # The standard items keep their numbers whatever a scenario does to them, since policies know them by number.
    handheld = [name for name, item in armoury.items() if ARMOURY.get(name, item).in_hand or item.in_hand]
    for name, item in armoury.items():
        if problem := item.problem() or ("" if name else "it needs a name"):
            draft.problems.add(f"gear, {name}", problem)
        with draft.problems.at(f"gear, {name}, features"):
            pick_each(item.features, book.features, "homebrew feature")
    for number, name in enumerate(handheld):
        armoury[name].write(setup.gear[number], number, book.bits(armoury[name].features))
    setup.gear_count, setup.no_weapon.id = len(handheld), NOTHING

    for index, member in enumerate(draft.members):
        sheet = setup.sheets[index]
        sheet.summoner, sheet.creature, sheet.natural.id = NOBODY, NOBODY, NOTHING
        if member.player != index:
            sheet.summoner, setup.sheets[member.player].creature = member.player, index
            write_creature(sheet, setup.sheets[member.player], setup.house_rules)
            draft.opening.units[index].health = Health.ABSENT
            continue
        with draft.problems.at(f"unit {index + 1}"):
            notes += _enlist(draft, index, armoury, handheld, book)
    arrange(draft.opening, setup)
    _order_turns(setup, form, draft)

    sheets = [setup.sheets[index] for index in range(len(draft.members))]
    most_dice = MOST_DICE if setup.has_gifts else max((sheet.pool for sheet in sheets), default=1)
    things = {"gear": handheld, "feature": list(book.features), "face": FACES}
    return Prepared(things, most_dice, notes, meanings=in_words(book, setup), builds=builds_of(book))


def _enlist(
    draft: Draft, index: int, armoury: Mapping[str, GearForm], handheld: Sequence[str], book: Book
) -> list[str]:
    form: CharacterForm = draft.form.units[index]
    sheet, unit = draft.setup.sheets[index], draft.opening.units[index]
    role, archetype = calling(form, book)
    entry = book.archetypes.get(archetype.name if archetype else "", ArchetypeForm())
    notes: list[str] = []
    usual_gear: Sequence[str] = ()
    if role is None:
        write_monster(sheet, form)
    else:
        write_character(sheet, form, role, archetype, draft.setup.house_rules)
        usual_gear = entry.gear if entry.gear is not None else (archetype and archetype.gear) or role.gear
        if role.draft:
            notes.append(f"The {role.name.title()} is our draft: the source gives it no numbers.")
        if archetype and not (archetype.has_rules or archetype.name in book.archetypes):
            notes.append(f"The source only names the {archetype.name.title()}, so it plays as a {role.name.title()}.")
    add_homebrew(sheet, form, entry, book)
    banned = draft.banned[unit.side]
    sheet.banned_brews = book.bits(banned)
    for feature in Feature:
        sheet.features[feature] &= feature.label not in banned
    sheet.may_take = sum(1 << number for number, name in enumerate(handheld) if name not in banned)
    wanted = usual_gear if form.gear is None else form.gear
    gear = pick_each([_gear_name(name, armoury) for name in wanted], armoury, "gear")
    _equip(draft.setup, unit, [name for name in gear if name not in banned], armoury, handheld, role is None)
    lent = 0
    for item in (armoury[name] for name in gear if name not in banned):
        lent |= book.bits(item.features)
        sheet.natural.brews |= book.bits(item.features) * item.natural
        sheet.brews |= book.bits(item.features) * (not item.in_hand and not item.natural)
    brews = book.names((sheet.brews | lent) & ~sheet.banned_brews)
    draft.readings[index].update(
        role=role.name if role else "monster",
        archetype=archetype and archetype.name,
        attributes={each.label: sheet.attributes[each] for each in Attribute if sheet.attributes[each]},
        gear=[name for name in gear if name not in banned],
        defenses=sheet.defenses,
        max_wounds=sheet.max_wounds,
        features=[feature.label for feature in Feature if sheet.features[feature]] + brews,
    )
    if form.wounds >= sheet.max_wounds:
        raise InputError(f"it would start Downed: its Maximum Wounds are {sheet.max_wounds}")
    unit.dice, unit.wounds, unit.life = sheet.pool, form.wounds, form.life
    return notes


def _equip(
    setup: Setup,
    unit: Unit,
    gear: Sequence[str],
    armoury: Mapping[str, GearForm],
    handheld: Sequence[str],
    monster: bool,
) -> None:
    """Items go into the hands in the order listed. What does not fit is stowed."""
    sheet = setup.sheets[unit.id]
    if sum(armoury[name].in_hand for name in gear) > MOST_CARRIED:
        raise InputError(f"a unit carries at most {MOST_CARRIED} items, besides what it wears")
    if sum(armoury[name].natural for name in gear) > monster:
        raise InputError("only a monster has a natural weapon, and only one")
    for name in gear:
        item = armoury[name]
        if not sheet.proficient[item.kind]:
            raise InputError(f"its role is not proficient with {item.kind.label} weapons such as the {name}")
        if item.natural:
            item.write(sheet.natural, NOTHING)
            sheet.defenses += item.defenses
        elif item.kind == Kind.NONE and not item.in_hand:
            if gear.count(name) > 1:
                raise InputError(f"it can wear only one {name}")
            sheet.defenses += item.defenses
        elif can_hold(setup, unit, handheld.index(name)):
            hold(unit, handheld.index(name))
        else:
            unit.stowed[unit.stowed_count] = handheld.index(name)
            unit.stowed_count += 1


def _gear_name(given: str, known: Mapping[str, GearForm] = ARMOURY) -> str:
    name = plain_name(given)
    return name if name in known else SPELLINGS.get(name, name)


def _order_turns(setup: Setup, form: EncounterForm, draft: Draft) -> None:
    """If the scenario fixes who starts, or the whole order."""
    ids = [member.id for member in draft.members[: len(form.units)]]
    with draft.problems.at("first"):
        if form.first:
            start = SIDES.index(pick(form.first, SIDES, "side")) * MAX_UNITS
            for place in range(len(draft.members)):
                setup.orders[MAX_UNITS - start + place] = setup.orders[start + place]
            setup.fixed_order = True
    with draft.problems.at("order"):
        if form.order is not None:
            order = [ids.index(pick(name, ids, "unit")) for name in form.order]
            if form.first or sorted(order) != list(range(len(ids))):
                raise InputError(f"list each of {', '.join(ids)} once, and leave out `first`")
            for side in range(len(SIDES)):
                reduce(partial(add_to_order, setup), order, side * MAX_UNITS)
            setup.fixed_order = True

"""Turns a scenario's form into the setup and the opening position."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from pydantic import Field

from quintain.envs.authoring import (
    MAX_UNITS,
    MOST_CARRIED,
    MOST_GEAR,
    SOUND,
    Draft,
    Form,
    InputError,
    Name,
    NameList,
    Prepared,
    Problems,
    ScenarioForm,
    UnitForm,
    amended,
    between,
    named,
    pick,
    pick_each,
    plain_name,
    rule,
)
from quintain.envs.games.northern_realm.faults import Fault
from quintain.envs.games.northern_realm.state import (
    FEET_A_SQUARE,
    INJURY_TOTALS,
    MOST_INJURIES,
    MOST_LIFE,
    MOST_POINTS,
    MOST_SPELLS,
    Setup,
    State,
)
from quintain.envs.games.northern_realm.tables import (
    ARMOUR,
    BUILDS,
    INJURIES,
    SPELLS,
    WEAPONS,
    ArmourForm,
    InjuryForm,
    SpellForm,
    WeaponForm,
)

OUR_NUMBERS = "The source gives no attack die, AC, Life, damage, spell or injury table. Those are ours."

Score = Annotated[int, between(0, 9)]


class CharacterForm(UnitForm):
    """What is left out comes from the build."""

    build: Annotated[str, named(BUILDS, "build")] = "warrior"
    strength: Score = 0
    dexterity: Score = 0
    intuition: Score = 0
    life: Annotated[int, between(1, MOST_LIFE)] = 12
    speed: Annotated[int, between(FEET_A_SQUARE, 120)] = 30
    armour: Name = "none"
    weapons: NameList = Field(default=[])
    spells: NameList = Field(default=[])
    points: Annotated[int, between(0, MOST_POINTS)] = 0
    unaware: bool = False


class EncounterForm(ScenarioForm):
    units: Sequence[CharacterForm] = Field(max_length=MAX_UNITS)
    weapons: dict[Name, WeaponForm] = Field(default={}, max_length=MOST_GEAR - len(WEAPONS))
    armour: dict[Name, ArmourForm] = Field(default={}, max_length=MOST_GEAR)
    spells: dict[Name, SpellForm] = Field(default={}, max_length=MOST_SPELLS - len(SPELLS))
    injuries: dict[Name, InjuryForm] = Field(default={}, max_length=MOST_INJURIES - len(INJURIES))


def tables(form: EncounterForm) -> dict[str, Mapping[str, Form]]:
    weapons, armour = amended(WEAPONS, form.weapons), amended(ARMOUR, form.armour)
    return {"weapons": weapons, "armour": armour, "spells": amended(SPELLS, form.spells)}


def options(form: EncounterForm) -> list[str]:
    armour = [name for name in amended(ARMOUR, form.armour) if name != "none"]
    return [*amended(WEAPONS, form.weapons), *armour, *amended(SPELLS, form.spells)]


def prepare(draft: Draft) -> Prepared:
    form: EncounterForm = draft.form
    setup: Setup = draft.setup
    weapons, spells = amended(WEAPONS, form.weapons), amended(SPELLS, form.spells)
    injuries = amended(INJURIES, form.injuries)
    for number, (name, weapon) in enumerate(weapons.items()):
        weapon.write(setup.weapons[number])
        _report(draft.problems, "weapons", name, weapon.problem())
    for number, (name, spell) in enumerate(spells.items()):
        spell.write(setup.spells[number])
        _report(draft.problems, "spells", name, spell.problem())
    _write_injuries(setup, injuries, {plain_name(name) for name in form.injuries}, draft.problems)
    setup.spell_count = len(spells)
    for index in range(len(form.units)):
        with draft.problems.at(f"unit {index + 1}"):
            _enlist(draft, index, list(weapons), spells)
    if arrange(draft.opening, setup) != SOUND and form.units:
        draft.problems.add("units", Fault.UNAWARE.about)
    things = {"gear": list(weapons), "spell": list(spells), "injury": list(injuries)}
    return Prepared(things, notes=[OUR_NUMBERS])


@rule
def arrange(opening: State, setup: Setup) -> int:
    unaware = 0
    for index in range(setup.unit_count):
        unaware += setup.sheets[index].unaware
    setup.surprise = unaware > 0
    return SOUND if unaware < setup.unit_count else Fault.UNAWARE


def roster() -> list[dict[str, Any]]:
    """Each build as it is, and with any one weapon and any armour."""
    kits = [{}, *({"weapons": [weapon], "armour": armour} for weapon in WEAPONS for armour in ARMOUR)]
    return [{}, *({"build": name} | kit for name in BUILDS for kit in kits)]


def _report(problems: Problems, table: str, name: str, problem: str) -> None:
    if problem or not name:
        problems.add(f"{table}, {name}", problem or "it needs a name")


def _write_injuries(setup: Setup, injuries: Mapping[str, InjuryForm], own: set[str], problems: Problems) -> None:
    """The scenario's `own` entries take their rolls from ours."""
    for number, (name, injury) in sorted(enumerate(injuries.items()), key=lambda entry: entry[1][0] in own):
        injury.write(setup.injuries[number])
        _report(problems, "injuries", name, "" if injury.rolls else "it needs rolls, as in rolls = [3, 5]")
        for total in range(injury.rolls[0], injury.rolls[1] + 1) if injury.rolls else ():
            setup.injury_table[injury.fire * INJURY_TOTALS + total] = number
    for fire in (False, True):
        spans = [injury.rolls for injury in injuries.values() if injury.rolls and injury.fire == fire]
        if gaps := [total for total in range(3, INJURY_TOTALS) if not any(low <= total <= high for low, high in spans)]:
            problems.add("injuries", f"the {'fire ' * fire}table has no entry for a roll of {gaps[0]}")


def _enlist(draft: Draft, index: int, weapons: Sequence[str], spells: Mapping[str, SpellForm]) -> None:
    given: CharacterForm = draft.form.units[index]
    form = given.model_copy(update=BUILDS[given.build] | given.model_dump(exclude_unset=True))
    sheet, unit = draft.setup.sheets[index], draft.opening.units[index]
    banned, armours = draft.banned[unit.side], amended(ARMOUR, draft.form.armour)
    if form.speed % FEET_A_SQUARE:
        raise InputError(f"speed must be a multiple of {FEET_A_SQUARE} feet, not {form.speed}")
    if len(form.weapons) > MOST_CARRIED:
        raise InputError(f"a character carries at most {MOST_CARRIED} weapons")
    worn = pick(form.armour, armours, "armour")
    armour = armours["none" if worn in banned else worn]
    sheet.attributes[:] = [form.strength, form.dexterity, form.intuition]
    sheet.life, sheet.speed, sheet.unaware = form.life, form.speed // FEET_A_SQUARE, form.unaware
    sheet.armour_class, sheet.heavy_armour = armour.ac, armour.heavy
    sheet.may_take = sum(1 << number for number, name in enumerate(weapons) if name not in banned)
    unit.life, unit.points, unit.flat_footed = form.life, form.points, form.unaware

    for name in pick_each(form.spells, spells, "spell"):
        if spells[name].cost > form.points:
            cost = spells[name].cost
            raise InputError(f"it could never cast {name}: that costs {cost}, and it has {form.points} points")
        sheet.spells |= (name not in banned) << list(spells).index(name)
    carried = pick_each(form.weapons, weapons, "weapon")
    numbers = [weapons.index(name) for name in carried if name not in banned]
    known = [name for number, name in enumerate(spells) if sheet.spells >> number & 1]
    draft.readings[index].update({key: getattr(form, key) for key in draft.readings[index]}, armour=worn, spells=known)
    draft.readings[index].update(weapons=[weapons[number] for number in numbers])
    if numbers:
        unit.wielded, unit.sheathed_count = numbers[0], len(numbers) - 1
        unit.sheathed[: len(numbers) - 1] = numbers[1:]

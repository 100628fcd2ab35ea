"""Character building: a unit as a scenario describes it, checked against the rules and written to its sheet."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from quintain.envs.authoring import (
    NOTHING,
    InputError,
    Name,
    NameList,
    UnitForm,
    between,
    name_list,
    pick,
    pick_each,
    plain_name,
    shown,
    whole_number,
)
from quintain.envs.games.trinakum.armoury import FISTS, GearForm
from quintain.envs.games.trinakum.homebrew.book import LENDABLE, Book
from quintain.envs.games.trinakum.homebrew.forms import ArchetypeForm
from quintain.envs.games.trinakum.house_rules import HouseRules
from quintain.envs.games.trinakum.roles.duelere import moves_known
from quintain.envs.games.trinakum.roles.roster import ARCHETYPES, ROLES
from quintain.envs.games.trinakum.roles.training import Archetype, Grant, Role
from quintain.envs.games.trinakum.state import FULL_LIFE, MOST_DICE, MOST_WOUNDS, POOL, Sheet
from quintain.envs.games.trinakum.vocabulary import Attribute, Feature, Kind

MONSTER = "monster"
MONSTER_KEYS = ("defenses", "max_wounds", "dice")
SPELLINGS = {"deulere": "duelere", "hoode": "hood"}  # the source has both


class CharacterForm(UnitForm):
    role: Name = ""
    archetype: Name = ""
    level: Annotated[int, between(1, 9)] = 1
    attributes: Annotated[Any, BeforeValidator(name_list)] = None  # two names, or a monster's table of numbers
    moves: NameList | None = None
    gear: NameList | None = None
    features: NameList = Field(default_factory=list, description="Features besides those of its role.")
    wounds: Annotated[int, between(0, MOST_WOUNDS)] = 0
    life: Annotated[int, between(1, FULL_LIFE)] = FULL_LIFE
    defenses: Annotated[int, between(1, 99)] | None = None
    max_wounds: Annotated[int, between(1, MOST_WOUNDS)] | None = None
    dice: Annotated[int, between(1, MOST_DICE)] | None = None


def calling(form: CharacterForm, book: Book) -> tuple[Role | None, Archetype | None]:
    """The role, which is None for a monster, and the archetype. An archetype implies its role."""
    role_name, name = (SPELLINGS.get(plain_name(given), given) for given in (form.role, form.archetype))
    archetypes = dict.fromkeys([*ARCHETYPES, *book.archetypes])
    role_name = role_name and pick(role_name, [*ROLES, MONSTER, *archetypes], "role")
    if role_name in archetypes and not name:
        role_name, name = "", role_name
    if not name:
        return (None if role_name == MONSTER else ROLES[role_name or "kempe"]), None
    role, archetype = book.calling(pick(name, archetypes, "archetype"))
    if role_name not in ("", role.name):
        raise InputError(f"{archetype.name} is an archetype of the {role.name}, not of the {role_name}")
    return role, archetype


def write_character(
    sheet: Sheet, form: CharacterForm, role: Role, archetype: Archetype | None, rules: HouseRules
) -> None:
    if given := [key for key in MONSTER_KEYS if getattr(form, key) is not None]:
        keys = " and ".join(given)
        raise InputError(f'a character\'s {keys} follow from its role. For plain numbers, use role = "monster"')
    grants = [role.grant(rules), archetype.grant(rules) if archetype and archetype.grant else Grant()]
    sheet.level, sheet.pool = form.level, POOL
    sheet.defenses = rules.base_defenses + rules.defenses_per_level * form.level
    level_wounds = rules.wounds_per_level * min(form.level, rules.wounds_until_level)
    sheet.max_wounds = rules.base_wounds + level_wounds + grants[0].extra_wounds
    if sheet.max_wounds < 1:
        raise InputError("base_wounds and wounds_per_level leave it with no Wounds")
    later = sum(wounds for level, wounds in grants[1].later_wounds.items() if form.level >= level)
    sheet.max_wounds = max(1, sheet.max_wounds + grants[1].extra_wounds + later)
    for grant in grants:
        for attribute, bonus in grant.attributes.items():
            sheet.attributes[attribute] += bonus
        for feature, level in grant.features.items():
            sheet.features[feature] = form.level >= level
    for kind in (Kind.NONE, *role.weapons):
        sheet.proficient[kind] = True
    sheet.knows_spells = Kind.CASTER in role.weapons
    for attribute in _raised(sheet, form, archetype):
        sheet.attributes[attribute] = 1
    for move in _moves(form, archetype):
        sheet.features[move] = True
    if rules.unarmed_attack:
        FISTS.write(sheet.natural, NOTHING)


def add_homebrew(sheet: Sheet, form: CharacterForm, archetype: ArchetypeForm, book: Book) -> None:
    """What its archetype's entry gives it by its level, and the features that it lists itself."""
    sheet.max_wounds = max(1, sheet.max_wounds + archetype.extra_max_wounds)
    for name, bonus in archetype.attributes.items():
        sheet.attributes[Attribute[name.upper()]] += bonus
    for kind in archetype.weapons:
        sheet.proficient[Kind[kind.upper()]] = True
    gained = book.known([*(name for name, level in archetype.features.items() if level <= form.level), *form.features])
    sheet.brews = book.bits(gained)
    for feature in (LENDABLE[name] for name in gained if name in LENDABLE):
        sheet.features[feature] = True
        sheet.knows_spells |= feature >= Feature.HEALING


def _raised(sheet: Sheet, form: CharacterForm, archetype: Archetype | None) -> Sequence[Attribute]:
    """The written archetypes raise two different attributes from 0 to 1."""
    defaults = archetype.raises if archetype else ()
    if not form.attributes:
        return defaults
    if not defaults:
        raise InputError("only a Brut, a Duelere or a Scirmishere chooses attributes")
    given = form.attributes
    if not isinstance(given, list) or len(given) > len(defaults):
        raise InputError(f'attributes names the two that go from 0 to 1, as in ["speed", "sense"], not {shown(given)}')
    chosen = [Attribute[name.upper()] for name in pick_each(given, Attribute.labels(), "attribute")]
    if len(set(chosen)) < len(chosen):
        raise InputError("the two attributes must differ")
    for attribute in chosen:
        if sheet.attributes[attribute]:
            raise InputError(f"{attribute.name} is {sheet.attributes[attribute]} already, so it cannot go from 0 to 1")
    return list(dict.fromkeys([*chosen, *defaults]))[: len(defaults)]


def _moves(form: CharacterForm, archetype: Archetype | None) -> Sequence[Feature]:
    moves = {move.label: move for move in (archetype.moves if archetype else ())}
    if form.moves and not moves:
        raise InputError("only a Duelere has Moves")
    chosen = pick_each(form.moves or (), moves, "Duelere Move")
    if len(set(chosen)) < len(chosen):
        raise InputError("a Move is listed twice")
    if len(chosen) > (known := moves_known(form.level)):
        raise InputError(f"a level {form.level} Duelere knows {known} of the Moves, not {len(chosen)}")
    return [moves[name] for name in dict.fromkeys([*chosen, *moves])][:known]


def write_monster(sheet: Sheet, form: CharacterForm) -> None:
    if form.defenses is None or form.max_wounds is None:
        raise InputError("a monster needs defenses and max_wounds")
    if form.moves or "level" in form.model_fields_set:
        raise InputError("a monster has no level and no Moves. Give it attributes, as in { strength = 4 }")
    if not isinstance(form.attributes, Mapping | None):
        raise InputError("a monster's attributes are numbers, as in { strength = 4 }")
    sheet.level, sheet.pool, sheet.defenses, sheet.max_wounds = 1, form.dice or POOL, form.defenses, form.max_wounds
    for name, value in (form.attributes or {}).items():
        attribute = Attribute[pick(name, Attribute.labels(), "attribute").upper()]
        sheet.attributes[attribute] = whole_number(value, 0, 30, attribute.name)
    for kind in Kind:
        sheet.proficient[kind] = True
    if form.gear is None:
        write_claws(sheet)


def write_creature(sheet: Sheet, summoner: Sheet, rules: HouseRules) -> None:
    sheet.level, sheet.pool = summoner.level, rules.creature_dice
    sheet.defenses, sheet.max_wounds = rules.creature_defenses, rules.creature_wounds
    sheet.attributes[Attribute.STRENGTH] = rules.creature_strength + summoner.level
    write_claws(sheet)


def write_claws(sheet: Sheet) -> None:
    GearForm(dice=(1, sheet.pool), traits=["melee", "natural"]).write(sheet.natural, NOTHING)

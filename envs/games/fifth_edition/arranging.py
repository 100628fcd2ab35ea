"""What depends on several units of a scenario, and the units that an exported game offers."""

from typing import Any

from quintain.envs.authoring import SOUND, rule
from quintain.envs.games.fifth_edition.forms import CLASSES, HIGHEST_LEVEL
from quintain.envs.games.fifth_edition.sheets import Setup
from quintain.envs.games.fifth_edition.state import State
from quintain.envs.games.fifth_edition.stock import stock


@rule
def arrange(opening: State, setup: Setup) -> int:
    for index in range(setup.unit_count):
        unit = opening.units[index]
        unit.order, unit.last_seen.x, unit.last_seen.y = index, unit.at.x, unit.at.y
        setup.sheets[index].group = first_of_its_kind(setup, index)
    return SOUND


@rule
def first_of_its_kind(setup: Setup, unit: int) -> int:
    sheet = setup.sheets[unit]
    for index in range(0 if sheet.is_character else unit):
        other = setup.sheets[index]
        is_alike = other.species == sheet.species and other.initiative == sheet.initiative
        if is_alike and setup.sides[index] == setup.sides[unit]:
            return index
    return unit


def roster() -> list[dict[str, Any]]:
    characters = [{"class": name, "level": level} for name in CLASSES for level in range(1, HIGHEST_LEVEL + 1)]
    return [*characters, *({"monster": name} for name in stock("creatures"))]

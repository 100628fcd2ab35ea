"""Writes out a unit's `build` and `count`, so that nothing after this needs to know of them."""

from collections.abc import Mapping, Sequence
from typing import Any

from quintain.envs.files.errors import InputError
from quintain.envs.files.forms import key_spelling, keyed
from quintain.envs.files.merging import overlaid
from quintain.envs.files.names import pick, unknown, whole_number
from quintain.envs.files.problems import Problems
from quintain.envs.scenarios.maps import spaces_from
from quintain.envs.spec.game import Game
from quintain.envs.spec.scenario_form import is_shorthand, unit_form_of
from quintain.envs.spec.tiles import Legend


def written_out(game: Game, data: object, problems: Problems) -> tuple[object, list[int]]:
    """The data with a table for each unit, and for each of those the first of its copies."""
    if not isinstance(data, dict):
        return data, []
    key = next((key for key in data if key_spelling(key) == "units"), None)
    if not isinstance(data.get(key), list) or len(data[key]) > game.most_units:
        return data, []
    units: list[object] = []
    firsts: list[int] = []
    numbers: list[int] = []
    for number, unit in enumerate(data[key], 1):
        copies = _copies(game, unit, f"unit {number}", problems) if isinstance(unit, dict) else [unit]
        firsts += [len(units)] * len(copies)
        numbers += [number] * len(copies)
        units += copies
    problems.renumber("unit", numbers)
    return {**data, key: units}, firsts


def _copies(game: Game, unit: dict[Any, Any], place: str, problems: Problems) -> Sequence[object]:
    form = unit_form_of(game.form)
    if not any(is_shorthand(form, key_spelling(key)) for key in unit):
        return [unit]
    keys, count = {}, 1
    with problems.at(place):
        keys = keyed(unit)
    if is_shorthand(form, "build") and "build" in keys:
        with problems.at(f"{place}, build"):
            name = keys.pop("build")
            if not game.builds:
                raise InputError(f"{game.title} declares no builds")
            build = keyed(dict(game.builds[pick(name, game.builds, "build")]))
            for key in sorted(build.keys() - form.model_fields.keys()):
                raise InputError(f"in the game's own build {name}, {unknown(key, form.model_fields, 'key')}")
            keys = overlaid(build, keys)
    if is_shorthand(form, "count"):
        with problems.at(f"{place}, count"):
            count = whole_number(keys.pop("count", 1), 1, game.most_units)
    return [keys] if count == 1 else [_numbered(keys, number) for number in range(1, count + 1)]


def _numbered(keys: Mapping[str, Any], number: int) -> dict[str, Any]:
    labels = {key: f"{keys[key]}{gap}{number}" for key, gap in (("id", "_"), ("name", " ")) if keys.get(key)}
    return {key: value for key, value in keys.items() if key != "at" or number == 1} | labels


def gathered(form: Any, firsts: Sequence[int], rows: Sequence[str], legend: Legend) -> Any:
    """The form with the copies of each unit that has an `at` on the free spaces that are the shortest walk from it."""
    units, taken = list(form.units), {unit.at for unit in form.units}
    for index, first in enumerate(firsts if len(firsts) == len(units) else ()):
        if first != index and units[first].at:
            place = next((each for each in spaces_from(units[first].at, rows, legend) if each not in taken), None)
            units[index] = units[index].model_copy(update={"at": place}) if place else units[index]
            taken.add(place)
    return form if units == list(form.units) else form.model_copy(update={"units": units})

"""A scenario in the editor. Its TOML is the one truth, so that a file keeps its comments and its order."""

import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.items import AoT

from quintain.envs.engine.battle_map import BATTLE_SPAN
from quintain.envs.engine.entry import POSITION_START
from quintain.envs.engine.jit.layout import blank
from quintain.envs.engine.jit.primitives import address_of, copy_bytes
from quintain.envs.files.errors import InputError
from quintain.envs.files.forms import joined_lines, key_spelling, keyed
from quintain.envs.files.names import plain_name, shown, whole_number
from quintain.envs.files.problems import Problems
from quintain.envs.files.toml import parse_toml, toml_text
from quintain.envs.scenarios.maps import DEFAULT_MAP
from quintain.envs.scenarios.scenario import Scenario
from quintain.envs.spec.claims import check_claims
from quintain.envs.spec.game import Game
from quintain.envs.spec.scenario_form import is_shorthand, unit_form_of
from quintain.evaluation.pages.frames import stage_of
from quintain.serving.refusals import field_path
from quintain.workbench.portraits import portraits, with_names

SOURCE = "the scenario"
MOST_DRAWN = BATTLE_SPAN  # columns and rows, of a map that may be past every limit
Change = tuple[Sequence[str | int], Any]  # a path, and its new value. None removes it


def data_of(text: str) -> dict[str, Any]:
    return keyed(parse_toml(text, Path(SOURCE))[1])


def scenario_of(game: Game, text: str, name: str = "draft") -> Scenario:
    keys = {"game": game.name} | data_of(text)
    if plain_name(str(keys["game"])) != game.name:
        raise InputError(f"this is a scenario for {game.name}, so its game cannot be {shown(keys['game'])}")
    scenario = Scenario(game, name, keys, SOURCE, {})
    check_claims(scenario.form.claims, Problems(SOURCE))
    return scenario


def edited(text: str, changes: Sequence[Change]) -> str:
    if not changes:
        return text
    document = tomlkit.parse(parse_toml(text, Path(SOURCE))[0])
    for path, value in changes:
        try:
            _put(document, path, value, is_top=True)
        except (LookupError, TypeError, ValueError, AttributeError):
            raise InputError(f"{shown('.'.join(map(str, path)))} cannot be set in this file. Edit its text") from None
    return tomlkit.dumps(document)


def _put(holder: Any, path: Sequence[str | int], value: Any, *, is_top: bool = False) -> None:
    key, rest = path[0], path[1:]
    if isinstance(key, int) and key == len(holder) and not rest:
        return holder.append(_item(value, is_heading=isinstance(holder, AoT)))  # type: ignore[no-any-return]
    if isinstance(key, str):
        key = next((each for each in holder if key_spelling(each) == key_spelling(key)), key)
        if key not in holder and value is None:
            return None
        if key not in holder and rest:
            is_list = isinstance(rest[0], int)
            tables = (tomlkit.aot, tomlkit.table) if is_top else (tomlkit.array, tomlkit.inline_table)
            holder[key] = tables[0]() if is_list else tables[1]()
    if rest:
        _put(holder[key], rest, value)
    elif value is None:
        del holder[key]
    else:
        holder[key] = _item(value, is_heading=is_top and isinstance(value, Mapping))
    return None


def _item(value: Any, *, is_heading: bool) -> Any:
    if isinstance(value, Mapping):
        table = tomlkit.table() if is_heading else tomlkit.inline_table()
        table.update({key: _item(each, is_heading=False) for key, each in value.items() if each is not None})
        return table
    if isinstance(value, list):
        items = tomlkit.array()
        items.extend(_item(each, is_heading=False) for each in value)
        return items
    return tomlkit.parse(toml_text({"value": value}))["value"]


def inspected(game: Game, text: str) -> dict[str, Any]:
    """All that the editor draws. With a problem in the scenario, the map and the units are shown as written."""
    data = json.loads(json.dumps(data_of(text), default=str))
    units = data["units"] = [keyed(each) for each in _tables_in(data.get("units"))]
    try:
        scenario = scenario_of(game, text)
    except InputError as error:
        return {"data": data, "problems": problems_in(error), "notes": [], **_as_written(game, data, units)}
    named, opening = scenario.changed(units=with_names(scenario)["units"]), blank(game.rules.state)
    copy_bytes(address_of(opening) + POSITION_START, address_of(scenario.setup.opening), scenario.setup.position_bytes)
    counts = (unit.get("count", 1) if is_shorthand(unit_form_of(game.form), "count") else 1 for unit in units)
    entries = [entry for entry, count in enumerate(counts) for _ in range(whole_number(count, 1, game.most_units))]
    tokens = [
        portrait | {"entry": entry} | _place_of(game, unit)
        for portrait, entry, unit in zip(portraits(named), entries, opening.units, strict=False)  # type: ignore[attr-defined]
    ]
    stage = stage_of(scenario)
    shown_map = {"map": stage["map"], "plan": stage.get("plan"), "tokens": tokens}
    return {"data": data, "problems": [], "notes": list(scenario.warnings), **shown_map}


def _tables_in(value: object) -> list[dict[str, Any]]:
    return value if isinstance(value, list) and all(isinstance(each, dict) for each in value) else []


def _place_of(game: Game, unit: Any) -> dict[str, Any]:
    return {"at": [unit.at.x, unit.at.y] if game.has_grid else None, "span": unit.span if game.has_battle_map else 1}


def _as_written(game: Game, data: Mapping[str, Any], units: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    rows: list[str] = []
    with suppress(InputError):
        rows = ["".join(line.split()).lower() for line in str(joined_lines(data.get("map", ""))).splitlines()]
    tokens = []
    for entry, unit in enumerate(units):
        at = unit.get("at")
        is_pair = isinstance(at, list) and len(at) == 2 and all(isinstance(each, int) for each in at)
        who = {
            "name": str(unit.get("name") or f"Unit {entry + 1}"),
            "side": "blue" if unit.get("side") == "blue" else "red",
        }
        tokens.append(who | {"badge": str(entry + 1), "entry": entry, "at": at if is_pair else None, "span": 1})
    rows = [*filter(None, rows)] or list(DEFAULT_MAP)
    return {
        "map": [row[:MOST_DRAWN] for row in rows[:MOST_DRAWN]] if game.has_grid else [],
        "plan": None,
        "tokens": tokens,
    }


def problems_in(error: InputError) -> list[dict[str, str]]:
    """Each with the path of its field, such as units[1].at."""
    lines = str(error).splitlines()
    if not error._places:
        return [{"field": "", "message": str(error)}]
    told = [line.strip() for line in lines[1:]] if len(lines) > 1 else [lines[0].removeprefix(f"{SOURCE}: ")]
    return [
        {"field": field_path("", place), "message": re.sub(f"^{re.escape(place)}: ", "", message), "place": place}
        for place, message in zip(error._places, told, strict=False)
    ]

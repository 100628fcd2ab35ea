"""The saved form of a fight."""

from collections.abc import Mapping, Sequence
from typing import Any

from quintain.envs.engine.core import SIDES
from quintain.envs.engine.entry import POSITION_START, Request
from quintain.envs.engine.jit.layout import members
from quintain.envs.engine.jit.primitives import address_of, copy_bytes
from quintain.envs.fights.position import Position
from quintain.envs.fights.position_check import check_position
from quintain.envs.files.errors import InputError
from quintain.envs.files.names import whole_number
from quintain.envs.files.problems import Problems
from quintain.envs.loading.games import game_named
from quintain.envs.loading.registry import UNCORRECTED
from quintain.envs.loading.scenarios import stored_scenario
from quintain.envs.scenarios.scenario import Scenario
from quintain.envs.spec.game import Game
from quintain.envs.spec.headers import check_header, header
from quintain.envs.spec.house_rules import settings_of
from quintain.envs.spec.record_data import dump_record, load_record

FIGHT_FORMAT = 2  # format 1 has the same keys, but takes the uncorrected rules for granted
HEADER = ("format", "game", "game_version", "scenario")
META = "meta"  # a unit's key for the caller's own data, unless the game has a field of that name


def dump_position(position: Position) -> dict[str, Any]:
    scenario = position.scenario
    values = dump_record(scenario.game.rules.state, position.state, scenario.lists)
    units = zip(scenario.members, values["units"], strict=True)
    meta = {unit: {META: data} for unit, data in position.meta.items()}
    values["units"] = [
        {"id": each.id, "side": SIDES[each.side], **unit, **meta.get(each.id, {})} for each, unit in units
    ]
    version, stored = saved_scenario(scenario)
    return {**header(version, scenario.game), "scenario": stored, **values}


def saved_scenario(scenario: Scenario) -> tuple[int, dict[str, Any]]:
    """With the format of the fights that hold it. One in format 1 stays in it."""
    stored, implied = scenario.to_dict(), _uncorrected(scenario.game)
    if not implied.items() <= scenario.house_rules.items():
        return FIGHT_FORMAT, stored
    return 1, stored | {"house_rules": {key: each for key, each in stored["house_rules"].items() if key not in implied}}


def _uncorrected(game: Game) -> dict[str, Any]:
    return {
        name: UNCORRECTED[name] for name, each in settings_of(game).items() if each.field.added and name in UNCORRECTED
    }


def _scenario_of(data: Mapping[str, Any], game: Game | None) -> Scenario:
    stored = data["scenario"]
    version = whole_number(data["format"], 1, FIGHT_FORMAT, "for this Quintain, the saved fight's format")
    if isinstance(stored, Mapping) and "set" in stored:
        raise InputError("a saved fight has one scenario, and not a set of them")
    if version == 1 and isinstance(stored, Mapping) and isinstance(given := stored.get("house_rules", {}), Mapping):
        game = game or game_named(stored.get("game"))
        stored = {**stored, "house_rules": {**_uncorrected(game), **given}}
    return stored_scenario(stored, game)


def load_position(data: object, game: Game | None = None) -> Position:
    position = read_position(data, game)
    position.send(Request.SETTLE)
    return position


def read_position(data: object, game: Game | None = None) -> Position:
    """Checked, but with no menu yet. No compiled rule has seen it."""
    if not isinstance(data, Mapping) or not all(key in data for key in HEADER):
        raise InputError(f"a saved fight is a table with {', '.join(HEADER)} and more, as Fight.to_dict makes")
    scenario, problems = _scenario_of(data, game), Problems("the saved fight")
    check_header(data, FIGHT_FORMAT, scenario.game, problems.source)
    position = Position(scenario)
    copy_bytes(position.address + POSITION_START, address_of(scenario.setup.opening), scenario.setup.position_bytes)
    values = {key: value for key, value in data.items() if key not in HEADER}
    if isinstance(values.get("units"), list):
        values["units"] = [_without_identity(scenario, *each, problems) for each in enumerate(values["units"])]
        values["units"] = take_meta(position, values["units"])
    load_record(scenario.game.rules.state, position.state, values, scenario.lists, problems)
    problems.raise_any()
    check_position(position, problems)
    return position


def take_meta(position: Position, units: Sequence[Any]) -> list[Any]:
    """Gives the position its units' own data, and returns what else they say."""
    rest = list(units)
    if META in [each.name for each in members(members(position.scenario.game.rules.state)[-1].item)]:
        return rest
    for index, (name, unit) in enumerate(zip(position.scenario.ids, units, strict=False)):
        if isinstance(unit, Mapping) and META in unit:
            position.meta = {**position.meta, name: unit[META]}
            rest[index] = {key: value for key, value in unit.items() if key != META}
    return rest


def _without_identity(scenario: Scenario, index: int, unit: object, problems: Problems) -> object:
    if not isinstance(unit, Mapping) or index >= len(scenario.members):
        return unit
    member = scenario.members[index]
    if (unit.get("id"), unit.get("side")) != (member.id, SIDES[member.side]):
        problems.add(f"unit {index + 1}", f"the scenario gives it the id {member.id} and the side {SIDES[member.side]}")
    return {key: value for key, value in unit.items() if key not in ("id", "side")}

"""A position written by hand: a scenario's keys and a saved fight's together, with defaults for all the rest."""

from collections.abc import Iterator, Mapping
from secrets import randbelow
from typing import Any

from quintain.envs.engine.dice import branch_seed
from quintain.envs.engine.entry import Request
from quintain.envs.engine.fields import NOBODY
from quintain.envs.engine.jit.layout import members
from quintain.envs.engine.menu import passing_choice
from quintain.envs.fights.changing import write_fields
from quintain.envs.fights.position import Position
from quintain.envs.fights.position_check import check_position
from quintain.envs.fights.saving import META
from quintain.envs.files.errors import InputError
from quintain.envs.files.forms import keyed
from quintain.envs.files.names import MAX_SEED, checked_seed, pick, plain_name, shown
from quintain.envs.files.problems import Problems
from quintain.envs.loading.scenarios import scenario_from_dict
from quintain.envs.scenarios.scenario import Scenario
from quintain.envs.spec.game import Game
from quintain.envs.spec.record_data import dump_record, stored_members
from quintain.envs.spec.scenario_form import is_shorthand, unit_form_of

Table = dict[str, Any]
ONE_SQUARE = ("1", "1.0", "tiny", "small", "medium")
PASSES_A_UNIT = 12


def read_hand_written(game: Game, written: Mapping[str, Any], base: Mapping[str, Any]) -> tuple[Position, Table]:
    """The position, checked but with no menu yet, and the default that each unwritten field took.

    `base` has scenario keys. Where a scenario and a fight have a key of one name, the fight's is meant.
    """
    problems, seed = Problems("the position"), randbelow(MAX_SEED)
    with problems.at(""):
        written = keyed(dict(written))
    with problems.at("seed"):
        seed = checked_seed(written.get("seed", seed))
    own = {member.name for member in stored_members(game.rules.state)} - {"units"}
    values = {key: value for key, value in written.items() if key in own}
    keys = {**base, **{key: value for key, value in written.items() if key not in own | {"seed", "grid"}}}
    if plain_name(str(written.get("grid", "square"))) not in ("square", "squares"):
        problems.add("grid", f"hexes are not supported: the grid must be square, not {shown(written['grid'])}")
    units = written.get("units", [])
    if not isinstance(units, list) or len(units) > game.most_units or not all(isinstance(unit, dict) for unit in units):
        problems.add("units", f"expected a list of at most {game.most_units} tables")
    problems.raise_any()
    parts = [_split(game, unit, f"unit {number}", problems) for number, unit in enumerate(units, 1)]
    problems.raise_any()
    # A summoned creature has no sheet of its own.
    keys |= {"units": [sheet for sheet, _ in parts if "side" in sheet or not sheet.get("id")]} if parts else {}
    scenario = scenario_from_dict({**keys, "game": game.name})
    values["units"] = _in_order(scenario, parts, problems)
    usual = _at_turn_of(scenario, values, problems)
    position, given = usual.copy(), set(_paths(values))
    position.state.generator = branch_seed(seed, 0)
    write_fields(position, values, problems, rest_stands=False)
    check_position(position, problems, usual)
    return position, _defaults(position, keys, given) | ({} if "seed" in written else {"seed": seed})


def _split(game: Game, unit: Table, place: str, problems: Problems) -> tuple[Table, Table]:
    """Its sheet, and its state. What it lists under `sheet` goes to the first whatever its name."""
    sheet: Table = {}
    state: Table = {}
    with problems.at(place):
        unit, own = keyed(unit), {member.name for member in stored_members(members(game.rules.state)[-1].item)}
        own |= {META} - unit_form_of(game.form).model_fields.keys()
        if not game.has_battle_map and plain_name(str(size := unit.pop("size", 1))) not in ONE_SQUARE:
            problems.add(f"{place}, size", f"units larger than one square are not supported, and this is {shown(size)}")
        if isinstance(unit.get("at"), list) and len(unit["at"]) == 3:
            problems.add(f"{place}, at", "hexes and heights are not supported: give a square's column and row")
        if not isinstance(listed := unit.pop("sheet", {}), dict):
            raise InputError(f"its sheet must be a table, not {shown(listed)}")
        if is_shorthand(unit_form_of(game.form), "count") and "count" in {*unit, *keyed(listed)}:
            problems.add(f"{place}, count", "a position lists each unit by itself")
        fights = {member.name for member in stored_members(game.rules.state)} | {"seed", "grid"}
        for key in sorted(unit.keys() & fights - own - unit_form_of(game.form).model_fields.keys()):
            problems.add(place, f"the key {key!r} belongs to the position as a whole. Move it up, out of this unit")
        state = {key: value for key, value in unit.items() if key in own}
        sheet = {key: value for key, value in unit.items() if key not in own or (key == "at" and game.starts_matter)}
        sheet |= listed
    return sheet, state


def _in_order(scenario: Scenario, parts: list[tuple[Table, Table]], problems: Problems) -> list[Table]:
    states = [state for sheet, state in parts if "side" in sheet or not sheet.get("id")]
    states += [{} for _ in scenario.ids[len(states) :]]
    for number, (sheet, state) in enumerate(parts, 1):
        if "side" not in sheet and sheet.get("id"):
            if str(sheet["id"]) in scenario.ids[len(scenario.form.units) :] and len(sheet) == 1:
                states[scenario.ids.index(str(sheet["id"]))] = state
            else:
                problems.add(f"unit {number}, side", "this is missing")
    return states


def _at_turn_of(scenario: Scenario, values: Table, problems: Problems) -> Position:
    """The start, after all who come before that unit have passed. It has the defaults for a turn that is under way."""
    position, wanted = Position(scenario), NOBODY
    position.send(Request.RESTART, 0)
    turn = values.get("turn")
    with problems.at("actor"):
        if "actor" in values:
            values["actor"] = str(values["actor"])
            wanted = scenario.ids.index(pick(values["actor"], scenario.ids, "unit"))
    problems.raise_any()
    if isinstance(turn, dict) and turn.get("unit") in scenario.ids:
        wanted = scenario.ids.index(turn["unit"])
    ending, start = next(verb for verb in scenario.game.verbs if verb.about.passes), position.copy()
    for _ in range(PASSES_A_UNIT * len(scenario.ids)):
        if position.over or position.state.round > 1:
            break
        choice = passing_choice(position.scratchpad, scenario.setup)
        if wanted in (NOBODY, position.state.actor) and position.scratchpad.menu[choice].verb == ending:
            return position
        position.send(Request.STEP, choice)
    return start


def _paths(value: Any, path: str = "", depth: int = 3) -> Iterator[str]:
    yield path
    if isinstance(value, dict) and depth:
        for key, inner in value.items():
            yield from _paths(inner, f"{path}.{key}".lstrip("."), depth - 1)
    elif path == "units":
        for place, unit in enumerate(value):
            yield from _paths(unit, f"units[{place}]", depth)


def _defaults(position: Position, keys: Table, given: set[str]) -> Table:
    scenario, form, found = position.scenario, position.scenario.form, Table()

    def note(record: Any, values: Table, path: str) -> None:
        for member in stored_members(record):
            if member.name not in values:  # it was added, and has its default
                continue
            inner, value = f"{path}.{member.name}".lstrip("."), values[member.name]
            if member.name == "units":
                for place, unit in enumerate(value):
                    note(member.item, unit, f"units[{place}]")
            elif member.is_record and isinstance(value, dict) and inner in given:
                note(member.item, value, inner)
            elif inner not in given and inner != "generator":
                found[inner] = value

    usual = form.model_dump(mode="json", exclude={"units", "claims", "description", "format"})
    found |= {
        f"scenario.{key}": value for key, value in (usual | {"map": list(scenario.rows)}).items() if key not in keys
    }
    for place, (unit, reading) in enumerate(zip(form.units, scenario.readings, strict=True)):
        found |= {
            f"units[{place}].sheet.{key}": each for key, each in reading.items() if key not in unit.model_fields_set
        }
    note(scenario.game.rules.state, dump_record(scenario.game.rules.state, position.state, scenario.lists), "")
    return found

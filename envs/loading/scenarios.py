"""Finds a scenario: by its name, in a file, or in what was saved."""

import copyreg
import json
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, cast

from quintain.envs.files.disk import FilePath, is_file
from quintain.envs.files.errors import InputError
from quintain.envs.files.forms import key_spelling, keyed
from quintain.envs.files.merging import overlaid
from quintain.envs.files.names import misplaced, pick, plain_name, shown
from quintain.envs.files.problems import Problems
from quintain.envs.files.toml import read_toml
from quintain.envs.loading.games import GameLike, game_named, is_game_file, load_game
from quintain.envs.loading.registry import GAMES
from quintain.envs.scenarios.scenario import Scenario
from quintain.envs.scenarios.scenario_set import SETS, ScenarioSet
from quintain.envs.scenarios.stored import restored
from quintain.envs.spec.claims import check_claims
from quintain.envs.spec.game import ONE_AGAINST_ONE, Game
from quintain.envs.spec.house_rules import holds_only_rules, rule_set, table_keys


def load_scenario(
    game: GameLike,
    scenario: FilePath | None = None,
    rules: FilePath | None = None,
    house_rules: Mapping[str, Any] | None = None,
    party: Sequence[Mapping[str, Any]] = (),
) -> Scenario:
    """`game` is a game or a scenario file. `rules` replaces the file's preset, and `house_rules` go on top.

    The units of `party` join a file that has nobody on their side.
    """
    named = load_game(game) if is_game_file(game) or not names_a_file(game, GAMES) else None
    if not isinstance(house_rules, Mapping | None):
        raise InputError(f"house_rules must be a dict of settings, not {shown(house_rules)}")
    if named and isinstance(scenario, str) and plain_name(scenario) in SETS.keys() - named.scenarios.keys():
        given = {**rule_set(named, str(rules or "as-written")), **keyed(dict(house_rules or {}))}
        return scenario_from_dict({"game": named.name, "set": plain_name(scenario), "house_rules": given}, named)
    if named is None:
        if scenario is not None:
            raise InputError(f"{game} is a scenario already, so the scenario {shown(str(scenario))} cannot apply")
        path = Path(cast(FilePath, game))
    elif scenario is not None and names_a_file(scenario, named.scenarios):
        path = Path(scenario)
    else:
        wanted = named.default_scenario if scenario is None else scenario
        path = named.scenarios[pick(wanted, named.scenarios, "scenario")]

    problems, data = Problems(str(path)), read_toml(path)
    with problems.at(""):
        data = keyed(data)
        if named is None and "game" not in data:
            if any("game" in map(key_spelling, table) for table in _tables_in(data)):
                raise InputError(misplaced("game", "key"))
            raise InputError('the game is missing. Add a line such as: game = "' + next(iter(GAMES)) + '"')
        if named and plain_name(str(data.setdefault("game", named.name))) != named.name:
            raise InputError(f"this is a scenario for {shown(data['game'], quote=False)}, not for {named.name}")
        played = named or game_named(data["game"])
    problems.raise_any()

    overrides, files = keyed(dict(house_rules or {})), [path]
    if holds_only_rules(played, data):
        overrides = overlaid(rule_set(played, str(path)), overrides)
        path = played.scenarios[played.default_scenario]
        data = keyed(read_toml(path)) | {"game": played.name}
    if rules is not None and plain_name(str(rules)) in played.presets:
        data["rules"] = str(rules)
    elif rules is not None:
        overrides, files = overlaid(rule_set(played, str(rules)), overrides), [Path(rules), *files]
    if party and isinstance(units := data.get("units"), list) and party[0]["side"] not in map(_side_of, units):
        data["units"] = [*units, *party]
    name = next((name for name, shipped in played.scenarios.items() if shipped == path), None)
    source = name if name and (played.name in GAMES or path == ONE_AGAINST_ONE) else str(path)
    loaded = Scenario(played, name or path.stem, data, source, overrides, files)
    check_claims(loaded.form.claims, Problems(source, files))
    return loaded


def default_scenario_under(scenario: Scenario) -> Scenario:
    """With that scenario's house rules and homebrew."""
    game, data = scenario.game, scenario.to_dict()
    tables = {key: data[key] for key in table_keys(game) if key in data}
    return load_scenario(game, house_rules=scenario.house_rules | tables)


def _side_of(unit: object) -> str | None:
    sides = (side for key, side in unit.items() if key_spelling(key) == "side") if isinstance(unit, dict) else ()
    return next((plain_name(str(side)) for side in sides), None)


def _tables_in(value: object) -> Iterator[dict[str, Any]]:
    if isinstance(value, dict):
        yield value
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from _tables_in(inner)


def stored_scenario(data: object, game: Game | None = None) -> Scenario:
    """As it was when Quintain wrote it, in this version or an earlier one."""
    if isinstance(data, Mapping):
        game = game or game_named(data.get("game"))
        data = restored(game, data)
    return scenario_from_dict(data, game)


def scenario_from_dict(data: object, game: Game | None = None) -> Scenario:
    if not isinstance(data, Mapping):
        raise InputError(f"the saved scenario must be a table, not {shown(data)}")
    try:
        text = json.dumps(data)
    except (TypeError, ValueError, RecursionError) as error:
        raise InputError(f"the saved scenario is not plain data: {error}") from None
    return _scenario_from_json(game or game_named(data.get("game")), text)


@lru_cache(maxsize=32)
def _scenario_from_json(game: Game, text: str) -> Scenario:
    data = json.loads(text)
    if "set" in data:
        return ScenarioSet(game, pick(data["set"], SETS, "set of scenarios"), dict(data.get("house_rules") or {}))
    return Scenario(game, str(data.pop("name", "saved")), data, "the saved scenario", {})


def names_a_file(name: object, known: Mapping[str, object]) -> bool:
    if not isinstance(name, str):
        return hasattr(name, "__fspath__")
    return plain_name(name) not in known and (is_file(name) or name.lower().endswith(".toml"))


def _reduce(scenario: Scenario) -> tuple[Any, ...]:
    return scenario_from_dict, (scenario.to_dict(), scenario.game)


copyreg.pickle(Scenario, _reduce)
copyreg.pickle(ScenarioSet, _reduce)

"""The party and the foes that a game puts on a new map."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from quintain.envs.engine.battle_map import BATTLE_SPAN, WIDEST_UNIT
from quintain.envs.engine.core import MAX_SPAN, SIDES
from quintain.envs.files.errors import InputError
from quintain.envs.files.forms import Form, keyed
from quintain.envs.files.problems import Problems
from quintain.envs.files.toml import read_toml
from quintain.envs.scenarios.scenario import Scenario
from quintain.envs.scenarios.shorthand import written_out
from quintain.envs.spec.game import Game
from quintain.envs.spec.scenario_form import unit_form_of

OF_ITS_OWN_FIGHT = {"format", "game", "description", "claims", "map", "map_image", "walls", "doors", "open_doors"}


class Troop(NamedTuple):
    """One of a scenario's tables of units."""

    table: dict[str, Any]
    side: str
    span: int
    number: int


class Newcomers(NamedTuple):
    troops: list[Troop]
    keys: dict[str, Any]  # of the scenario, that they need: its house rules and its own gear, for instance
    notes: Sequence[str]  # that the game has for them on any map

    @property
    def squares(self) -> int:
        return sum(troop.number * troop.span**2 for troop in self.troops)


def newcomers_of(game: Game) -> Newcomers:
    """The first of the choices that can stand with no map of its own."""
    problems = []
    for keys in _choices(game):
        data = {"game": game.name, **keys}
        try:
            trial = Scenario(game, "newcomers", data, f"the units that {game.name} puts on a new map", {})
        except InputError as error:
            problems.append(error)
            continue
        form, firsts, troops = trial.form, written_out(game, data, Problems(game.name))[1], []
        for table, first in zip(keys.pop("units"), sorted(set(firsts)), strict=True):
            span = min(game.span(form, form.units[first]), WIDEST_UNIT) if game.has_battle_map else 1
            troops.append(Troop(table, form.units[first].side, max(1, span), firsts.count(first)))
        return Newcomers(troops, keys, trial.notes)
    raise InputError(f"{problems[0]}\nGive the game `newcomers` that need no map of their own")


def _choices(game: Game) -> Iterator[dict[str, Any]]:
    if game.newcomers:
        yield {"units": [keyed(dict(unit)) for unit in game.newcomers]}
        return
    usual = _placeless(keyed(read_toml(game.scenarios[game.default_scenario])), game.form)
    units = [_placeless(keyed(unit), unit_form_of(game.form)) for unit in usual.pop("units", [])]
    keys = {key: value for key, value in usual.items() if key not in OF_ITS_OWN_FIGHT}
    yield keys | {"units": units}
    yield keys | {"units": [{key: unit[key] for key in ("side", "build", "count") if key in unit} for unit in units]}
    yield {"units": [{"side": side} for side in SIDES]}


def _placeless(table: dict[str, Any], form: type[Form]) -> dict[str, Any]:
    """Without the keys that can hold a place, such as a patrol or a goal."""
    schema = form.model_json_schema()
    shapes, named = schema["properties"], schema.get("$defs", {})
    return {key: each for key, each in table.items() if key == "units" or not _has_place(shapes.get(key), named)}


def _has_place(shape: object, named: dict[str, Any]) -> bool:
    if not isinstance(shape, dict):
        return isinstance(shape, list) and any(_has_place(each, named) for each in shape)
    if isinstance(reference := shape.get("$ref"), str):
        name = reference.rpartition("/")[2]
        return _has_place(named.get(name), named | {name: None})
    ends = [each.get("maximum") for each in shape.get("prefixItems", ())]
    return ends in ([MAX_SPAN - 1] * 2, [BATTLE_SPAN - 1] * 2) or _has_place(list(shape.values()), named)

"""The games, scenarios and agents that a server offers. A request picks among these by name, and reaches no more."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from quintain.agents.agent import AgentLike
from quintain.agents.levels import LEVELS
from quintain.agents.shipped import shipped_policy
from quintain.envs.engine.fields import Record
from quintain.envs.fights.hand_written import read_hand_written
from quintain.envs.fights.position import Position
from quintain.envs.fights.saving import META, read_position, take_meta
from quintain.envs.files.errors import InputError
from quintain.envs.files.forms import keyed
from quintain.envs.files.names import pick, shown, whole_number
from quintain.envs.loading.registry import GAMES
from quintain.envs.loading.scenarios import load_scenario, scenario_from_dict
from quintain.envs.scenarios.scenario import Scenario
from quintain.envs.spec.game import Game
from quintain.envs.spec.record_data import stored_members
from quintain.envs.spec.scenario_form import is_shorthand, unit_form_of
from quintain.serving.own_bots import open_bots


class Library:
    def __init__(self, own: Sequence[Scenario] = (), agents: Mapping[str, AgentLike] | None = None) -> None:
        """`own` are the defaults of their games. With none, it has every game that ships."""
        self.defaults = {each.game.name: each.alone("be served") for each in own or map(load_scenario, GAMES)}
        self._scenarios = {
            name: {key: load_scenario(each.game, key) for key in each.game.scenarios}
            for name, each in self.defaults.items()
        }
        for each in own:
            self._scenarios[each.game.name][each.name] = each
        offered = {name: [each, *self._scenarios[name].values()] for name, each in self.defaults.items()}
        self.bots = open_bots(agents or {}, offered)

    def game(self, name: object) -> Game:
        if name is None:
            raise InputError(f"the game is missing. Choose from: {', '.join(self.defaults)}")
        return self.defaults[pick(name, self.defaults, "game")].game

    def keys_of(self, game: Game, scenario: object, rules: object, house_rules: object) -> dict[str, Any]:
        """A scenario's keys. A preset takes the place of a named scenario's own settings."""
        if isinstance(scenario, Mapping):
            keys = keyed(dict(scenario))
        else:
            known = self._scenarios[game.name]
            keys = known[pick(scenario or self.defaults[game.name].name, known, "scenario")].to_dict()
        own = keys.get("house_rules") or {}
        if not isinstance(house_rules or {}, Mapping) or not isinstance(own, Mapping):
            raise InputError(f"house_rules must be a table, not {shown(house_rules or own)}")
        if rules is not None:
            keys["rules"] = pick(rules, game.presets, "rules")
            preset = () if isinstance(scenario, Mapping) else set[str]().union(*game.presets.values())
            own = {key: value for key, value in own.items() if key not in preset}
        return keys | {"game": game.name, "house_rules": {**own, **keyed(dict(house_rules or {}))}}  # type: ignore[call-overload]

    def opening(self, game: Game, scenario: object, rules: object, house_rules: object) -> Position:
        """Not yet begun. Each copy of a unit gets that unit's `meta`."""
        keys, form = _single(self.keys_of(game, scenario, rules, house_rules)), unit_form_of(game.form)
        units, metas = keys.get("units"), []
        if isinstance(units, list) and all(isinstance(each, dict) for each in units) and META not in form.model_fields:
            keys["units"] = [{key: value for key, value in unit.items() if key != META} for unit in units]
            metas = [{key: value for key, value in keyed(unit).items() if key in (META, "count")} for unit in units]
        with _pointing_to_meta():
            position = Position(scenario_from_dict(keys))
        counts = (meta.get("count", 1) if is_shorthand(form, "count") else 1 for meta in metas)
        copies = [[meta] * whole_number(count, 1, game.most_units) for meta, count in zip(metas, counts, strict=True)]
        take_meta(position, [meta for each in copies for meta in each])
        return position

    def position(self, data: Mapping[str, Any]) -> tuple[Position, dict[str, Any]]:
        """With the defaults that it took."""
        game = self.game(data.get("game"))
        if "game_version" in data and "generator" in data:
            self.vet_saved(data)
            with _pointing_to_meta():
                position, defaults = read_position(data), dict[str, Any]()
        else:
            written = {key: value for key, value in data.items() if key not in ("scenario", "rules", "house_rules")}
            scenario = data.get("scenario", {} if "units" in data else None)
            base = self.keys_of(game, scenario, data.get("rules"), data.get("house_rules"))
            with _pointing_to_meta():
                position, defaults = read_hand_written(game, _single(written), _single(base))
        position.hold()
        return position, defaults

    def vet_saved(self, data: object) -> None:
        if isinstance(data, Mapping) and isinstance(data.get("scenario"), Mapping):
            self.game(data["scenario"].get("game"))

    @cached_property
    def listing(self) -> dict[str, Any]:
        def entry(name: str, default: Scenario) -> dict[str, Any]:
            levels = [*LEVELS, *["trained"] * bool(shipped_policy(default)), "plain", "random", *self.bots[name]]
            return game_entry(default, self._scenarios[name].values(), levels)

        return {"games": [entry(*each) for each in self.defaults.items()]}


def game_entry(default: Scenario, scenarios: Iterable[Scenario], levels: Sequence[str]) -> dict[str, Any]:
    game = default.game
    return {
        **{key: getattr(game, key) for key in ("name", "title", "credit", "version")},
        "rules": list(game.presets),
        "default_scenario": default.name,
        "scenarios": {each.name: each.form.description for each in scenarios},
        "levels": levels,
        "actions": {verb.label: verb.about.meaning for verb in game.verbs},
        "counts": {verb.label: verb.about.counts for verb in game.verbs if verb.about.counts},
        "passing": [verb.label for verb in game.verbs if verb.about.passes],
        "exploits": list(game.exploits),
        "deadline_seconds": game.deadline or None,
        "position_fields": dict(_meanings(game.rules.state, "")),
    }


@contextmanager
def _pointing_to_meta() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        if re.search(r"unit \d+: unknown key", str(error)):
            error.args = (f"{error}\nData of your own can go under a unit's {META}, and is handed back.",)
        raise


def _single(keys: dict[str, Any]) -> dict[str, Any]:
    if "set" in keyed(keys):
        raise InputError("unknown key 'set'")
    return keys


def _meanings(record: type[Record], path: str) -> Iterator[tuple[str, str]]:
    for member in stored_members(record):
        field, name = member.field, f"{path}{member.name}"
        if member.is_record and not member.is_space:
            yield from _meanings(member.item, f"{name}{'[]' * bool(field.length)}.")
        else:
            yield name, field.meaning + (f" One of: {', '.join(field.names.labels())}." if field.names else "")

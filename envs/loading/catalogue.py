"""What a game declares, as plain data for listings and for the manual's tables."""

from typing import Any

from quintain.envs.engine.core import SIDES
from quintain.envs.engine.jit.layout import Member, members
from quintain.envs.loading.scenarios import load_scenario
from quintain.envs.scenarios.scenario_set import SETS
from quintain.envs.spec.game import Game
from quintain.envs.spec.house_rules import BAN_KEYS, settings_of
from quintain.envs.spec.record_data import dump_item


def describe_game(game: Game) -> dict[str, Any]:
    scenarios = {name: load_scenario(game, name) for name in game.scenarios}
    meaning = "Actions, features and gear taken from {}."
    bans = {
        key: {"meaning": meaning.format(whom), "values": "names", "default": [], "ours": False}
        for key, whom in zip(BAN_KEYS, ("both sides", *SIDES), strict=True)
    }
    options = game.options(scenarios[game.default_scenario].form)
    return {
        "name": game.name,
        "title": game.title,
        "credit": game.credit,
        "version": game.version,
        "rules": list(game.presets),
        "default_scenario": game.default_scenario,
        "scenarios": {name: scenario.form.description for name, scenario in scenarios.items()},
        "sets": {
            name: f"One of {size} generated scenarios for each fight." for name, size in SETS.items() if game.generate
        },
        "builds": {name: dict(unit) for name, unit in game.builds.items()},
        "actions": {verb.label: verb.about.meaning for verb in game.verbs},
        "facts": {fact.name.replace("_", " "): fact.field.meaning for fact in members(game.rules.fact_record)},
        "settings": bans | {name: _setting(setting) for name, setting in settings_of(game).items()},
        "options": [option for option in options if option not in game.verbs.labels()],
    }


def _setting(setting: Member) -> dict[str, Any]:
    field = setting.field
    values = "true or false" if setting.item is bool else f"{field.low} to {field.high}"
    return {
        "meaning": field.meaning,
        "values": "any of " * field.many + ", ".join(field.names.labels()) if field.names else values,
        "default": dump_item(setting, field.default, {}),
        "ours": field.ours,
    }

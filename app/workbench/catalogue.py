"""What the editor offers for a game: its forms, its tiles and its units."""

from functools import cache
from typing import Any

from quintain.envs.engine.battle_map import BATTLE_SPAN
from quintain.envs.engine.core import MAX_SPAN
from quintain.envs.loading.schema import scenario_schema
from quintain.envs.spec.game import Game
from quintain.envs.spec.scenario_form import is_shorthand, unit_form_of


@cache
def catalogue(game: Game) -> dict[str, Any]:
    named = is_shorthand(unit_form_of(game.form), "build")
    builds = [{"build": name} if named else dict(keys) for name, keys in game.builds.items()]
    units: dict[str, Any] = {}
    for keys in (*builds, *(game.fielding.roster() if game.fielding else ()), *[{}] * (not builds)):
        units.setdefault(_label(keys), keys)
    return {
        "schema": scenario_schema(game),
        "tiles": {symbol: {"name": tile.name, "colour": tile.colour} for symbol, tile in game.tiles.items()},
        "span": (BATTLE_SPAN if game.has_battle_map else MAX_SPAN) * game.has_grid,
        "units": [{"label": label, "keys": keys} for label, keys in units.items()],
    }


def _label(keys: Any) -> str:
    """As in "Fighter, level 3"."""
    return (
        ", ".join(filter(None, (_words(*each) for each in keys.items()))).replace("-", " ").capitalize()
        or "A basic unit"
    )


def _words(key: str, value: object) -> str:
    if isinstance(value, dict):
        return _label(value).lower()
    if isinstance(value, list):
        return ", ".join(map(str, value))
    if isinstance(value, str) and value != "none":
        return value
    return key if value is True else f"{key.replace('_', ' ')} {value}"

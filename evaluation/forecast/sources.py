"""Reads the scenarios of a forecast, and the rests between them, from what the user named."""

from collections.abc import Mapping, Sequence
from typing import Any

from quintain.envs.engine.core import SIDES
from quintain.envs.files.disk import is_file
from quintain.envs.files.errors import InputError
from quintain.envs.files.names import pick, plain_name, shown
from quintain.envs.loading.games import is_game_file
from quintain.envs.loading.registry import GAMES
from quintain.envs.loading.scenarios import load_scenario, names_a_file
from quintain.envs.scenarios.scenario import Scenario
from quintain.envs.spec.game import Game
from quintain.evaluation.forecast.day import MOST_FIGHTS, Leg


def listing(given: Any) -> list[Any]:
    return [] if given is None else list(given) if isinstance(given, list | tuple) else [given]


def split_sources(game: Any, scenario: Any) -> tuple[Any, list[Any]]:
    """The game, or None if the files name their own, and then the scenarios."""
    first, *more = listing(game) or [None]
    if first is None:
        raise InputError("name a game or a scenario file")
    if (is_game_file(first) or not names_a_file(first, GAMES)) and not _rest_in(first):
        return first, [*more, *listing(scenario)]
    return None, [first, *more, *listing(scenario)]


def read_legs(game: Any, scenario: Any, rules: Any, house_rules: Any, rest: str | None, side: int) -> list[Leg]:
    game, sources = split_sources(game, scenario)
    if len(sources) > 3 * MOST_FIGHTS:
        raise InputError(f"a day has at most {MOST_FIGHTS} fights")
    legs, rests = list[Leg](), list[str]()
    for source in sources or [None]:
        if word := _rest_in(source):
            rests.append(word)
            continue
        if rests and not legs:
            raise InputError("a rest goes between two fights, and this day starts with one")
        loaded = load_source(game, source, rules, house_rules, _party_of(legs[-1].scenario, side) if legs else ())
        taken = rests or ([rest] if rest and legs and plain_name(rest) != "none" else [])
        legs.append(Leg(loaded, [_known_rest(loaded.game, each) for each in taken]))
        rests = []
    if rests or (rest and len(legs) == 1):
        raise InputError("a rest goes between two fights, and there is no fight after this one")
    return legs


def load_source(
    game: Any, source: Any, rules: Any, house_rules: Any, party: Sequence[Mapping[str, Any]] = ()
) -> Scenario:
    if game is None and not names_a_file(source, {}):
        advice = "For a game's own scenarios, name the game first. A rest is written as in short-rest"
        raise InputError(f"there is no scenario file at {shown(source)}. {advice}")
    game, source = (source, None) if game is None else (game, source)
    return load_scenario(game, source, rules, house_rules, party)


def _party_of(scenario: Scenario, side: int) -> list[dict[str, Any]]:
    """Without where they stood."""
    units = (unit for unit in scenario.to_dict()["units"] if unit["side"] == SIDES[side])
    return [{key: value for key, value in unit.items() if key not in ("at", "hidden", "surprised")} for unit in units]


def _rest_in(source: object) -> str:
    """As in short-rest."""
    word = plain_name(source) if isinstance(source, str) and not is_file(source) else ""
    return word if word == "rest" or word.endswith("-rest") else ""


def _known_rest(game: Game, word: str) -> str:
    if not (rests := game.forecasting.rests):
        raise InputError(f"{game.title} has no rests")
    return (
        rests[0] if word == "rest" and len(rests) == 1 else pick(plain_name(word).removesuffix("-rest"), rests, "rest")
    )

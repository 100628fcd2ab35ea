"""The fights on which a network that sees entities learns a whole game."""

from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from random import Random
from typing import Any, cast

from quintain.envs.engine.core import MAX_VARIANTS
from quintain.envs.engine.jit.layout import blank
from quintain.envs.engine.jit.primitives import address_of
from quintain.envs.files.errors import InputError
from quintain.envs.scenarios.random_parts import random_house_rules
from quintain.envs.scenarios.scenario import Scenario
from quintain.envs.scenarios.scenario_set import ATTEMPTS, ScenarioSet
from quintain.envs.spec.actions import is_step
from quintain.envs.spec.game import Game

WITH_CHANGED_RULES, WITH_BANS = 0.25, 0.3  # shares of the scenarios


class Practice:
    """Only a compiled loop can play these, since their maps and their tables of actions differ."""

    def __init__(self, like: ScenarioSet, generate: Callable[[Random], Mapping[str, Any]], draw: int) -> None:
        self.variants = tuple(islice(_generated(like, generate, Random(f"practice {draw}")), MAX_VARIANTS))
        setup = cast(Any, blank(like.game.rules.setup))
        setup.variant_count, setup.variants[:] = MAX_VARIANTS, [each.address for each in self.variants]
        self._setup, self.address = setup, address_of(setup)


def _generated(
    like: ScenarioSet, generate: Callable[[Random], Mapping[str, Any]], chance: Random
) -> Iterator[Scenario]:
    game, refusals = like.game, 0
    while True:
        data = dict(generate(chance))
        rules = random_house_rules(game, chance) if chance.random() < WITH_CHANGED_RULES else {}
        rules |= {"banned": _random_bans(game, chance)} if chance.random() < WITH_BANS else {}
        data |= {"game": game.name, "house_rules": rules | data.get("house_rules", {})}
        try:
            scenario = Scenario(game, "practice", data, f"a practice scenario of {game.name}", like.given_rules)
        except InputError:
            if (refusals := refusals + 1) == ATTEMPTS:
                raise
        else:
            refusals = 0
            yield scenario


def _random_bans(game: Game, chance: Random) -> list[str]:
    """From a few actions to most. Each side can still attack, step and pass."""
    share = chance.random()
    optional = [verb for verb in game.verbs if not (verb.about.passes or verb.about.attack or is_step(verb.about))]
    return [verb.label for verb in optional if chance.random() < share]

"""A fixed set of random scenarios that stands in for one. Each fight's seed picks which is played."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice
from random import Random
from typing import Any

from quintain.envs.files.errors import InputError
from quintain.envs.scenarios.random_parts import random_house_rules
from quintain.envs.scenarios.scenario import Scenario
from quintain.envs.scenarios.stored import AS_TYPED, restored
from quintain.envs.spec.game import Game

SETS = {"random": 256, "random-test": 64}  # and how many scenarios each has
ATTEMPTS = 20  # for each scenario wanted


class ScenarioSet(Scenario):
    """Its own units are those of its largest member. All members have the same observations and actions."""

    def __init__(self, game: Game, name: str, house_rules: Mapping[str, Any], draw: int = 0) -> None:
        self.given_rules = house_rules
        self._variants = tuple(islice(_generated(game, name, house_rules, draw), SETS[name]))
        largest = max(self._variants, key=lambda each: len(each.members))
        super().__init__(game, name, largest._data() | {"house_rules": {}}, name, house_rules)
        if not all({*each.ids} <= {*self.ids} and len(each.rows) == len(self.rows) for each in self._variants):
            needed = "one size of map, and a largest party on both sides"
            raise InputError(f"{game.name}'s random scenarios must have {needed}")

    @property
    def variants(self) -> Sequence[Scenario]:
        return self._variants

    @cached_property
    def address(self) -> int:
        self.setup.variant_count = len(self._variants)
        self.setup.variants[: len(self._variants)] = [each.address for each in self._variants]
        return super().address

    @cached_property
    def mirrored(self) -> bool:
        """Either side is as likely to get any party."""
        return self.same_aims and self.banned[0] == self.banned[1]

    def redrawn(self, draw: int) -> "ScenarioSet":
        """As many others from the same generator."""
        return ScenarioSet(self.game, self.name, self.given_rules, draw)

    def to_dict(self) -> dict[str, Any]:
        data = {"game": self.game.name, "set": self.name, "house_rules": dict(self.given_rules)}
        return data if restored(self.game, data) == data else {**data, AS_TYPED: True}


def _generated(game: Game, name: str, house_rules: Mapping[str, Any], draw: int) -> Iterator[Scenario]:
    if game.generate is None:
        raise InputError(f"{game.title} has no random scenarios: its definition needs `generate`")
    chance, made = Random(f"{game.name} {name}{f' {draw}' * bool(draw)}"), False
    refusal = f"{game.name}'s random scenarios have more units or dice than its portable block of actions can name"
    for number in range(ATTEMPTS * SETS[name]):
        data = {"game": game.name, "house_rules": random_house_rules(game, chance), **game.generate(chance)}
        try:
            scenario = Scenario(game, f"{name}-{number}", data, f"a random scenario of {game.name}", house_rules)
        except InputError as error:
            refusal = str(error)
        else:
            beyond = scenario.actions[scenario.setup.portable_actions :]
            if all(game.verbs.at(row.verb).about.only_with for row in beyond):
                yield scenario
                made = True
        if not made and number == ATTEMPTS:
            break
    raise InputError(refusal)

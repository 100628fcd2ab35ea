"""Random fights between stock builds."""

from random import Random
from typing import Any

from quintain.envs.authoring import party_size, random_field, random_map, random_places
from quintain.envs.games.northern_realm.tables import BUILDS


def generate(chance: Random) -> dict[str, Any]:
    life, size = chance.choice([8, 12, 12, 16]), party_size(chance)
    parties = [[{"build": chance.choice(list(BUILDS)), "life": life} for _ in range(size)] for _ in range(2)]
    return {"map": random_map(chance), "units": random_places(chance, *parties)}


def practice(chance: Random) -> dict[str, Any]:
    """Some sides are alike, and some are taken by surprise. Cramped duels are many, since they are soon over."""
    life, size = chance.choice([8, 12, 12, 12, 16]), chance.choice([1, 1, 1, 1, 2, 2, 3, 3, 3, 4])
    if cramped := chance.random() < 0.4:
        life, size = chance.randint(4, 10), 1
    first, second = ([{"build": chance.choice(list(BUILDS)), "life": life} for _ in range(size)] for _ in range(2))
    surprise, layer = {"unaware": chance.random() < 0.1}, chance.choice([1, 2, 2, 3, 3, 3, 3, 3])
    second = [sheet | surprise for sheet in (first if chance.random() < 0.2 else second)]
    return random_field(chance, *chance.sample([first, second], 2), cramped=cramped) | {"house_rules": {"layer": layer}}

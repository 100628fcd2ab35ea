"""Random fights between stock builds."""

from random import Random
from typing import Any

from quintain.envs.authoring import party_size, random_map, random_places
from quintain.envs.games.northern_realm.tables import BUILDS


def generate(chance: Random) -> dict[str, Any]:
    life, size = chance.choice([8, 12, 12, 16]), party_size(chance)
    parties = [[{"build": chance.choice(list(BUILDS)), "life": life} for _ in range(size)] for _ in range(2)]
    return {"map": random_map(chance), "units": random_places(chance, *parties)}

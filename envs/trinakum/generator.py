"""Random fights between parties of one level."""

from random import Random
from typing import Any

from quintain.envs.generating import party_size, random_map, random_places
from quintain.envs.trinakum.roles.roster import ROLES


def generate(chance: Random) -> dict[str, Any]:
    level, size = chance.choice([1, 1, *range(1, 10)]), party_size(chance)

    def character() -> dict[str, Any]:
        role = chance.choice([*ROLES.values(), *[ROLES["kempe"]] * 4])
        archetype = chance.choice(
            [None, *[each for each in role.archetypes if each.has_rules and not each.companion] * 2]
        )
        return {"role": role.name, "level": level} | ({"archetype": archetype.name} if archetype else {})

    parties = [[character() for _ in range(size)] for _ in range(2)]
    return {"map": random_map(chance), "units": random_places(chance, *parties)}

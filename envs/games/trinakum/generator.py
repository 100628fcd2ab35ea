"""Random fights between parties of one level."""

from random import Random
from typing import Any

from quintain.envs.authoring import party_size, random_map, random_places
from quintain.envs.games.trinakum.armoury import ARMOURY, KITS
from quintain.envs.games.trinakum.roles.duelere import moves_known
from quintain.envs.games.trinakum.roles.roster import ROLES
from quintain.envs.games.trinakum.roles.training import MARTIAL


def generate(chance: Random) -> dict[str, Any]:
    level, size = chance.choice([1, 1, *range(1, 10)]), party_size(chance)
    parties = [
        [_monster(chance, level) if chance.random() < 0.05 else _character(chance, level) for _ in range(size)]
        for _ in range(2)
    ]
    return {"map": random_map(chance), "units": random_places(chance, *parties)}


def _character(chance: Random, level: int) -> dict[str, Any]:
    role = chance.choice([*ROLES.values(), *[ROLES["kempe"]] * 6])
    archetype = chance.choice([None, *[each for each in role.archetypes if each.has_rules and not each.companion] * 2])
    unit: dict[str, Any] = {"role": role.name, "level": level} | ({"archetype": archetype.name} if archetype else {})
    gear = list((archetype and archetype.gear) or role.gear)
    if role.weapons == MARTIAL and chance.random() < 0.5:
        gear = chance.choice([kit for kit in KITS if ARMOURY[kit[0]].kind == ARMOURY[gear[0]].kind])
    if archetype and archetype.moves:
        unit["moves"] = [move.label for move in chance.sample(archetype.moves, moves_known(level))]
    return unit | {"gear": gear + ["armour"] * (chance.random() < 0.2)}


def _monster(chance: Random, level: int) -> dict[str, Any]:
    numbers = {"defenses": level + chance.randint(6, 9), "max_wounds": level + chance.randint(3, 9)}
    return {"role": "monster", "attributes": {"strength": level + chance.randint(1, 4)}, **numbers}

"""Random fights between parties of one level."""

from random import Random
from typing import Any

from quintain.envs.authoring import party_size, random_field, random_map, random_places
from quintain.envs.games.trinakum.armoury import ARMOURY, KITS
from quintain.envs.games.trinakum.roles.duelere import moves_known
from quintain.envs.games.trinakum.roles.roster import ROLES
from quintain.envs.games.trinakum.roles.training import MARTIAL

MOST_IN_A_MOB = 11


def generate(chance: Random) -> dict[str, Any]:
    level, size = chance.choice([1, 1, *range(1, 10)]), party_size(chance)
    parties = [
        [_monster(chance, level) if chance.random() < 0.05 else _character(chance, level) for _ in range(size)]
        for _ in range(2)
    ]
    return {"map": random_map(chance), "units": random_places(chance, *parties)}


def practice(chance: Random) -> dict[str, Any]:
    """Mostly even fights, from which there is most to learn. Some are against a mob, or one great monster."""
    if chance.random() < 0.45:  # these are so brief that they take little of the training
        level = chance.choice([1, 1, 1, 2, 3])
        brawl = random_field(chance, [_character(chance, level)], [_character(chance, level)], cramped=True)
        return brawl | {"house_rules": {"base_wounds": chance.randint(1, 4)}}
    level, size = chance.choice([1, 1, *range(1, 10)]), chance.choice([1] * 9 + [2, 2, 3, 3, 3, 3, 3, 3, 4, 5])
    party, kind = [_character(chance, level) for _ in range(size)], chance.random()
    if size > 1 and kind < 0.1:
        weak = _monster(chance, level) | {"max_wounds": chance.randint(2, 2 + level), "dice": chance.randint(1, 3)}
        others = [weak] * min(chance.randint(2 * size, 4 * size), MOST_IN_A_MOB)
    elif size > 1 and kind < 0.25:
        great = {"max_wounds": size * (level + chance.randint(3, 9)), "dice": chance.randint(3, 5)}
        others = [_monster(chance, level + 2) | great | {"gear": chance.choice(KITS)}]
    else:
        others = party if kind > 0.65 else [_character(chance, level) for _ in range(size)]
    return random_field(chance, *chance.sample([party, others], 2))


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

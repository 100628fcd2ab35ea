"""Random jobs: a party, an objective at the far end, and an opposition between."""

from random import Random
from typing import Any

from quintain.envs.generating import party_size, random_map, random_places

CHARACTERS, FOES = ("soldier", "scout", "marksman", "adept", "duellist"), ("guard", "guard", "archer", "brute")


def generate(chance: Random) -> dict[str, Any]:
    size, hidden = party_size(chance), chance.random() < 0.4
    party = [{"build": chance.choice(CHARACTERS), "hidden": hidden} for _ in range(size)]
    foes = [
        {"build": chance.choice(FOES), "lookout": chance.random() < 0.4} for _ in range(size + chance.randint(0, 1))
    ]
    units = random_places(chance, party, foes)
    home, far = units[0]["at"], units[-1]["at"]
    jobs: list[dict[str, Any]] = [
        {"objective": "defeat-all", "turns": chance.randint(4, 8)},
        {"objective": "reach", "goal": far, "everyone": True, "turns": chance.randint(3, 6)},
        {"objective": "retrieve", "item": far, "goal": home, "turns": chance.randint(6, 10)},
    ]
    return {"map": random_map(chance, "##o=+^~hcs"), "units": units, "encounters": [chance.choice(jobs)]}

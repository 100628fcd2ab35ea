"""Random jobs: a party, an objective at the far end, and an opposition between."""

from random import Random
from typing import Any

from quintain.envs.authoring import party_size, random_map, random_places
from quintain.envs.games.triumvene.features import FOES as MOST_FOES

LARGEST_PARTY = 3  # counting a prisoner
CHARACTERS, FOES = ("soldier", "scout", "marksman", "adept", "duellist"), ("guard", "guard", "archer", "brute")


def generate(chance: Random) -> dict[str, Any]:
    """Outnumbered and short of time, as the parties of the shipped scenarios are."""
    size, hidden = party_size(chance), chance.random() < 0.4
    party = [{"build": chance.choice(CHARACTERS), "hidden": hidden} for _ in range(size)]
    count = min(2 * size + chance.randint(-1, 1), MOST_FOES)
    foes = [{"build": chance.choice(FOES), "lookout": chance.random() < 0.4} for _ in range(count)]
    units = random_places(chance, party, [*foes, {}])
    home, far = units[0]["at"], units.pop()["at"]
    jobs: list[dict[str, Any]] = [
        {"objective": "defeat-all", "turns": chance.randint(4, 7)},
        {"objective": "defeat-all", "turns": chance.randint(4, 7)},
        {"objective": "reach", "goal": far, "everyone": True, "turns": chance.randint(3, 5)},
        {"objective": "retrieve", "item": far, "goal": home, "turns": chance.randint(5, 8)},
    ]
    encounters = [chance.choice(jobs)]
    if size < LARGEST_PARTY and chance.random() < 0.2:
        units.append({"side": "red", "name": "Prisoner", "at": far, "build": "ward", "captive": True})
        encounters = [
            {"objective": "rescue", "person": "Prisoner", "turns": chance.randint(4, 7)},
            {"objective": "protect", "person": "Prisoner", "goal": home, "turns": chance.randint(4, 7)},
        ]
    return {"map": random_map(chance, "##o=+^~hcs"), "units": units, "encounters": encounters}

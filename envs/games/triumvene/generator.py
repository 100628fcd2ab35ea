"""Random jobs: a party, an objective at the far end, and an opposition between."""

from random import Random
from typing import Any

from quintain.envs.authoring import party_size, random_field, random_map, random_places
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


def practice(chance: Random) -> dict[str, Any]:
    return chance.choice([generate, generate, _between_players, *[_long_job] * 5])(chance)


def _between_players(chance: Random) -> dict[str, Any]:
    size = chance.choice([1, 1, 1, 2, 3])
    field = random_field(chance, *([{"build": chance.choice(CHARACTERS)} for _ in range(size)] for _ in range(2)))
    return field | {"map": field["map"].replace("#", chance.choice("#o=")), "house_rules": {"both_players": True}}


def _long_job(chance: Random) -> dict[str, Any]:
    """On a larger map, with rooms, patrols and reinforcements. The foes are spread out, or massed at the far end."""
    party = [{"build": chance.choice(CHARACTERS)} for _ in range(chance.choice([1, 2, 2, 3, 3, 3]))]
    width, height = size = chance.randint(11, 19), chance.randint(7, 10)
    rows = [list(row) for row in random_map(chance, "##oo==+^^~hacss", size=size).splitlines()]
    for x in chance.sample(range(4, width - 3, 2), chance.choice([0, 0, 0, 1, 2])):
        for y, row in enumerate(rows):
            row[x] = chance.choice("+_") if y == height // 2 or chance.random() < 0.1 else "#"
    hidden = chance.random() < 0.5
    units = [sheet | {"side": "red", "hidden": hidden} for sheet in party]
    foes = [_opponent(chance, hidden) for _ in range(2 * len(party) + chance.randint(-1, 1))]
    free = [[x, y] for y in range(height) for x in range(width) if rows[y][x] == "."]
    starts = chance.sample([spot for spot in free if spot[0] < 2], len(units))
    front = chance.choice([width // 2, width - 3])
    far, *posts = chance.sample([spot for spot in free if spot[0] >= front], 1 + len(foes))
    units = [unit | {"at": spot} for unit, spot in zip(units + foes, starts + posts, strict=True)]
    for unit in units:
        if unit.get("lookout") and chance.random() < 0.4:
            unit["patrol"] = [unit["at"], chance.choice(posts)]
    far = [width - 1, far[1]] if [width - 1, far[1]] not in posts and chance.random() < 0.7 else far
    encounters = _errands(chance, starts[0], far, sneaking=hidden and chance.random() < 0.7)
    if encounters[-1]["objective"] == "protect":
        units.append({"side": "red", "name": "Prisoner", "at": far, "build": "ward", "captive": True})
    if len(foes) > 2 and chance.random() < (0.5 if hidden else 0.2):
        encounters[0]["timers"] = [{"name": "help", "turns": 3, "from_alarm": hidden, "then": "nothing"}]
        for unit in units[len(party) + len(foes) // 2 : len(party) + len(foes)]:
            unit["joins"] = "help"
    return {"map": "\n".join(map("".join, rows)), "units": units, "encounters": encounters}


def _opponent(chance: Random, wary: bool) -> dict[str, Any]:
    return {"side": "blue", "build": chance.choice([*FOES, "archer"]), "lookout": wary and chance.random() < 0.5}


def _errands(chance: Random, home: list[int], far: list[int], sneaking: bool) -> list[dict[str, Any]]:
    """Each has time for the walk, at half speed if it is `sneaking`, and a little or a lot to spare."""

    def turns(walks: int) -> int:
        return walks * (2 + far[0] // 6) * (1 + sneaking) + chance.choice([0, 0, 0, 1, 2, 4, 8])

    fight = [{"objective": "defeat-all", "turns": chance.randint(4, 8)}]
    cross = [{"objective": "reach", "goal": far, "everyone": True, "turns": turns(1)}]
    fetch = [{"objective": "retrieve", "item": far, "goal": home, "turns": turns(2)}]
    enter = [{"objective": "reach", "goal": [far[0] // 2, far[1]], "everyone": True, "turns": turns(1)}]
    rescue = [
        {"objective": "rescue", "person": "Prisoner", "turns": turns(1)},
        {"objective": "protect", "person": "Prisoner", "goal": home, "alerted": True, "turns": turns(1)},
    ]
    return chance.choice([*[fight] * (1 if sneaking else 4), cross, cross, fetch, fetch, rescue, enter + rescue])

"""Random fights between a party and monsters of about its strength."""

from functools import cache
from random import Random
from typing import Any

from quintain.envs.authoring import random_map
from quintain.envs.games.fifth_edition.forms import CLASSES, HIGHEST_LEVEL
from quintain.envs.games.fifth_edition.stock import stock

Keys = dict[str, Any]

SIZE = 15, 11
MOST_A_SIDE = 4
# Ours: sides whose mights add up alike are about even when both play plainly.
MIGHT = {"0": 0.25, "1/8": 0.7, "1/4": 1.1, "1/2": 1.7, "1": 2.6, "2": 4.2, "3": 5.8, "4": 7.2, "5": 10}  # by challenge
HERO_MIGHT = (1.7, 2.7, 3.7, 4.5, 6.4)  # by level


@cache
def _mights() -> dict[str, float]:
    """Of those that are played in full and can walk or fly."""
    creatures = {
        name: keys for name, keys in stock("creatures").items() if keys.get("attacks") and not keys.get("left_out")
    }
    ratings = {
        name: keys.get("challenge", "0") for name, keys in creatures.items() if keys.get("speed", 30) or keys.get("fly")
    }
    return {name: MIGHT[rating] for name, rating in ratings.items() if rating in MIGHT}


def _of_one_kind(chance: Random, names: list[str]) -> list[str]:
    """Half of all creatures are beasts, so a kind such as undead is rare unless it is drawn first."""
    kinds: dict[str, list[str]] = {}
    for name in names:
        kinds.setdefault(stock("creatures")[name].get("kind", ""), []).append(name)
    return chance.choice(list(kinds.values()))


def _sides(chance: Random, heroes: int, most_foes: int, fewest_foes: int = 1, themed: bool = False) -> list[list[Keys]]:
    level = chance.randint(1, HIGHEST_LEVEL)
    party = [
        {"class": chance.choice(CLASSES), "level": level, "potions": chance.choice([0, 0, 1])} for _ in range(heroes)
    ]
    if chance.random() < 0.15:
        return [party, [{"class": chance.choice(CLASSES), "level": level} for _ in party]]
    count = chance.randint(fewest_foes, most_foes)
    share = HERO_MIGHT[level - 1] * heroes * chance.uniform(0.8, 1.25) / count
    misfit = {name: max(might / share, share / might) for name, might in _mights().items()}
    fitting = sorted(misfit, key=lambda name: (misfit[name], chance.random()))
    close = [name for name in fitting if misfit[name] < 1.5] or fitting[:1]
    candidates = _of_one_kind(chance, close) if themed else fitting[:30]
    kinds = chance.choices(candidates, k=chance.choice([1, 2, 2, 3]))
    return chance.sample([party, [{"monster": kinds[number % len(kinds)]} for number in range(count)]], 2)


def _units(sides: list[list[Keys]]) -> list[Keys]:
    return [{"side": side, **keys} for side, units in zip(("red", "blue"), sides, strict=True) for keys in units]


def _walls(chance: Random, width: int, height: int) -> Keys:
    """Now and then a wall runs down the middle, with a wide gap and a door."""
    if chance.random() < 0.75 or height < 7:
        return {}
    x, gap, door = width // 2, chance.randint(2, height - 3), chance.randrange(2)
    return {"walls": f"{x},0 {x},{gap}\n{x},{gap + 3} {x},{height}", "doors": f"{x},{door} {x},{door + 1}"}


def _shut_rooms(chance: Random, width: int, height: int) -> Keys:
    """The sides begin in two rooms, with a wide door between them."""
    x, door = chance.randint(4, width - 4), chance.randint(0, height - 3)
    return {"walls": f"{x},0 {x},{height}", "doors": f"{x},{door} {x},{door + chance.randint(2, 3)}"}


def generate(chance: Random) -> Keys:
    sides = _sides(chance, chance.choice([1, 2, 3, 4, 4]), MOST_A_SIDE)
    return {
        "map": random_map(chance, "#::oo~", size=SIZE),
        **_walls(chance, *SIZE),
        "units": _units(sides),
        "rounds": 20,
    }


def practice(chance: Random) -> Keys:
    """Of any size, mostly against one kind of monster, and sometimes against a horde or with a side surprised."""
    size, heroes = (chance.randint(9, 20), chance.randint(7, 14)), chance.choice([1, 1, 2, 3, 4, 4, 4])
    themed = chance.random() < 0.8
    if heroes == 4 and chance.random() < 0.4:
        sides = _sides(chance, heroes, most_foes=12, fewest_foes=7, themed=themed)
    else:
        sides = _sides(chance, heroes, min(7, 2 + heroes + heroes // 2), themed=themed)
    if chance.random() < 0.1:
        sides[0] = [keys | {"surprised": True} for keys in sides[0]]
        chance.shuffle(sides)
    return {
        "map": random_map(chance, "#::oo~x", size=size),
        **(_shut_rooms if chance.random() < 0.12 else _walls)(chance, *size),
        "units": _units(sides),
        "rounds": 20,
    }

"""Random fifth-edition scenarios, which between them have every creature, class, spell and weapon."""

from quintain.envs.games.fifth_edition.forms import CLASSES, STYLES
from quintain.envs.games.fifth_edition.stock import stock

CREATURES, SPELLS = list(stock("creatures")), list(stock("spells"))


def battle(chance, seed):
    """The seed names one creature and one class, so that a run of seeds leaves none out."""
    count = chance.choice([2, 2, 3, 3, 4, 5]) if seed % 100 else 64
    units = [{"monster": CREATURES[seed % len(CREATURES)]}, _character(chance, CLASSES[seed % len(CLASSES)])]
    for _ in range(count - 2):
        units.append(_character(chance, chance.choice(CLASSES)) if chance.random() < 0.5 else _monster(chance))
    sides = [*chance.sample(["red", "blue"], 2), *chance.choices(["red", "blue"], k=count - 2)]
    width, height = (chance.randint(4, 9), chance.randint(3, 7)) if count < 64 else (60, 12)
    rows = ["".join(chance.choices(".#:~ox", [40, 1, 3, 3, 2, 1], k=width)) for _ in range(height)]
    edges = [_edge(chance, width, height) for _ in range(chance.choice([0, 0, 3, 8]))]
    return {
        "map": "\n".join(rows),
        **{key: edges[place::3] for place, key in enumerate(["walls", "doors", "open_doors"])},
        "rounds": chance.choice([2, 4, 6]) if count < 64 else 1,
        "units": [{"side": side, **unit, **_start(chance)} for side, unit in zip(sides, units, strict=True)],
    }


def _edge(chance, width, height):
    x, y, across = chance.randrange(width), chance.randrange(height), chance.randrange(2)
    return [x, y, x + across, y + 1 - across]


def _monster(chance):
    return {"monster": chance.choice(CREATURES), **({"hp": chance.randint(1, 15)} if chance.random() < 0.5 else {})}


def _character(chance, calling):
    unit = {"class": calling, "level": chance.randint(1, 5), "potions": chance.randrange(2)}
    if chance.random() < 0.5:
        unit |= {"spells": chance.sample(SPELLS, 6), "slots": [3, 3, 3]}
    if chance.random() < 0.3:
        unit |= {"weapons": chance.choices(list(stock("weapons")), k=2), "style": chance.choice(STYLES)}
    return unit


def _start(chance):
    keys = {"hidden": True, "surprised": True, "starting_hp": 1, "conditions": ["invisible"], "fly": 30}
    return {key: value for key, value in keys.items() if chance.random() < 0.1}

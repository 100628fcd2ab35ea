"""Random legal scenarios: parties, maps, gear, switches and bans."""

from functools import cache
from random import Random

from quintain.envs.contract import ContractError, soak_scenario
from quintain.envs.engine.layout import members
from quintain.envs.house_rules import BAN_KEYS
from quintain.envs.northern_realm.tables import BUILDS, SPELLS, WEAPONS
from quintain.envs.registry import load_game
from quintain.envs.scenario import load_scenario, scenario_from_dict
from quintain.envs.stored import dump_item
from quintain.envs.trinakum.armoury import ARMOURY
from quintain.envs.trinakum.roles.duelere import MOVES, moves_known
from quintain.envs.trinakum.roles.roster import ROLES
from quintain.envs.trinakum.vocabulary import Attribute, Kind


def random_encounter(game, seed):
    chance = Random(seed)
    count = chance.choice([2, 2, 2, 3, 4, 4, 6, 6, 8]) if seed % 50 else 32
    width, height = (chance.randint(1, 9), chance.randint(2, 9)) if seed % 77 else (64, 3)
    while width * height < count:
        width += 1
    spaces = chance.sample([(x, y) for x in range(width) for y in range(height)], width * height)
    walls = set(spaces[count:][: int(chance.choice([0, 0, 0.1, 0.3]) * len(spaces))])
    sides = ["red", "blue", *chance.choices(["red", "blue"], k=count - 2)]
    encounter = {"trinakum": _trinakum, "northern-realm": _northern_realm}[game](chance, count)
    return encounter | {
        "game": game,
        "rounds": chance.choice([3, 10, 10, 30]),
        "map": "\n".join("".join("#" if (x, y) in walls else "." for x in range(width)) for y in range(height)),
        "house_rules": _house_rules(chance, game) | encounter.get("house_rules", {}),
        "units": [
            {"side": side, "at": list(at), **unit}
            for side, at, unit in zip(sides, spaces, encounter["units"], strict=False)
        ],
    }


def _trinakum(chance, count):
    gear = {f"relic-{number}": _weapon(chance) for number in range(chance.choice([0, 0, 1, 4]))}
    units = [_unit(chance, gear, count) for _ in range(count)]
    return {"gear": gear, "units": units, "house_rules": {"base_wounds": chance.choice([1, 1, 6])}}


def _northern_realm(chance, count):
    weapons = {
        f"relic-{n}": {"damage": chance.randint(1, 20), "range": chance.choice([5, 10, 30])}
        for n in range(chance.choice([0, 5]))
    }
    storm = {
        "kind": "area",
        "range": 50,
        "radius": 30,
        "damage": 1,
        "drains": {"strength": 3, "intuition": 9},
        "traits": ["injures"],
    }
    units = []
    for index in range(count):
        unit = {"build": chance.choice(list(BUILDS)), "unaware": index > 0 and chance.random() < 0.15}
        if chance.random() < 0.6:
            unit |= {name: chance.randint(0, chance.choice([1, 9])) for name in ("strength", "dexterity", "intuition")}
            unit |= {"life": chance.choice([1, 6, 12, 40]), "speed": chance.choice([5, 15, 30])}
            unit |= {"weapons": chance.choices([*WEAPONS, *weapons], k=chance.randint(0, 6))}
            unit |= {"spells": chance.sample([*SPELLS, "storm"], chance.randint(0, 3)), "points": chance.randint(3, 12)}
        units.append(unit)
    return {"weapons": weapons, "spells": {"storm": storm}, "units": units}


def _weapon(chance):
    kind = chance.choice(["melee", "melee", "ranged", "caster"])
    traits = [kind, *chance.sample(["heavy", "polearm"], chance.randint(0, 2) * (kind == "melee"))]
    numbers = {"range": chance.randint(1, 5), "wounds": chance.randint(1, 4), "hands": chance.randint(1, 2)}
    return {"dice": sorted(chance.choices(range(1, 5), k=2)), "traits": traits, **numbers}


def _unit(chance, relics, count):
    if chance.random() < 0.1:
        numbers = {"defenses": chance.randint(1, 20), "max_wounds": chance.randint(1, 12), "dice": chance.randint(1, 6)}
        return {"role": "monster", "attributes": {name: chance.randint(0, 9) for name in Attribute.labels()}, **numbers}
    role = chance.choice([*ROLES.values(), *[ROLES["kempe"]] * 5])
    unit = {"role": role.name, "level": chance.choice([*range(1, 10), 9, 9]), "life": chance.choice([100, 100, 25, 10])}
    archetype = chance.choice([None, *[each for each in role.archetypes if count <= 16 or not each.companion] * 3])
    if archetype:
        unit["archetype"] = archetype.name
    if archetype and archetype.moves:
        unit["moves"] = [move.label for move in chance.sample(MOVES, moves_known(unit["level"]))]
    if chance.random() < 0.5:
        kinds = [kind.label for kind in role.weapons]
        usable = [name for name, item in ARMOURY.items() if item.kind in (*role.weapons, Kind.NONE) and item.hands]
        usable += [name for name, item in relics.items() if item["traits"][0] in kinds]
        unit["gear"] = chance.choices(usable, k=chance.randint(0, 6)) + ["armour"] * chance.randint(0, 1)
    return unit


@cache
def _bannable(game):
    scenario = load_scenario(game)
    return [
        *(verb.label for verb in scenario.game.verbs if not verb.about.passes),
        *scenario.game.options(scenario.form),
    ]


def _house_rules(chance, game):
    rules = {key: chance.sample(_bannable(game), chance.choice([0, 0, 0, 2, 12])) for key in BAN_KEYS}
    for setting in members(load_game(game).house_rules):
        if chance.random() < 0.15:
            rules[setting.name] = dump_item(setting, chance.randint(setting.field.low, setting.field.high), {})
    return rules


def soak_encounters(game, seeds, fights):
    """Returns the number of steps played."""
    steps = 0
    for seed in seeds:
        try:
            steps += soak_scenario(scenario_from_dict(random_encounter(game, seed)), fights, seed)
        except (ContractError, RuntimeError) as error:
            raise ContractError(f"in random_encounter({game!r}, {seed}): {error}") from error
    return steps

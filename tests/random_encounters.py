"""Random legal scenarios: parties, maps, gear, switches and bans."""

from contextlib import suppress
from functools import cache
from random import Random

from quintain import BrokenGame, InputError
from quintain.envs.checks.contract import soak_scenario
from quintain.envs.games.northern_realm.tables import BUILDS, SPELLS, WEAPONS
from quintain.envs.games.steam_thieves.vocabulary import Skill
from quintain.envs.games.trinakum.armoury import ARMOURY
from quintain.envs.games.trinakum.roles.duelere import MOVES, moves_known
from quintain.envs.games.trinakum.roles.roster import ROLES
from quintain.envs.games.trinakum.vocabulary import Attribute, Kind
from quintain.envs.games.triumvene import tables as triumvene
from quintain.envs.games.triumvene.vocabulary import Effect, Hit, Objective
from quintain.envs.loading.games import load_game
from quintain.envs.loading.scenarios import load_scenario, scenario_from_dict
from quintain.envs.spec.house_rules import BAN_KEYS, settings_of
from quintain.envs.spec.record_data import dump_item
from random_battles import battle


def random_encounter(game, seed):
    chance = Random(seed)
    if game == "steam-thieves":
        return _job(chance) | {"game": game, "house_rules": _house_rules(chance, game)}
    while game == "fifth-edition":  # until every unit has room
        with suppress(InputError):
            scenario_from_dict(data := battle(chance, seed) | {"game": game, "house_rules": _house_rules(chance, game)})
            return data
    if game != "triumvene":
        return _encounter(game, seed, chance)
    while True:  # until the objectives can be reached
        with suppress(InputError):
            scenario_from_dict(data := _with_objectives(_encounter(game, seed, chance), chance))
            return data


def _encounter(game, seed, chance):
    count = chance.choice([2, 2, 2, 3, 4, 4, 6, 6, 8]) if seed % 50 else 32
    width, height = (chance.randint(1, 9), chance.randint(2, 9)) if seed % 77 else (64, 3)
    while width * height < count:
        width += 1
    spaces = chance.sample([(x, y) for x in range(width) for y in range(height)], width * height)
    walls = set(spaces[count:][: int(chance.choice([0, 0, 0.1, 0.3]) * len(spaces))])
    sides = ["red", "blue", *chance.choices(["red", "blue"], k=count - 2)]
    encounter = {"trinakum": _trinakum, "northern-realm": _northern_realm, "triumvene": _triumvene}[game](chance, count)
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


def _job(chance):
    def obstacle():
        fits = {
            key: chance.sample(Skill.labels(), chance.randint(0, 4)) for key in ("safe", "dangerous", "potent", "weak")
        }
        factors = {"quality": chance.randint(-1, 1), "scale": chance.randint(-1, 1), "tier": chance.randint(0, 3)}
        return fits | factors | {"clock": chance.choice([4, 6, 8])}

    def thief():
        ratings = {skill: chance.choice([0, 0, 1, 2, 4]) for skill in Skill.labels()}
        return {"side": "red", "ratings": ratings, "armour": chance.randint(0, 2), "grit": chance.randint(0, 3)}

    units = [thief() for _ in range(chance.choice([1, 2, 3, 4, 6, 31]))]
    units.insert(chance.randint(0, len(units)), {"side": "blue"})
    clocks = {"obstacles": [obstacle() for _ in range(chance.randint(1, 8))], "danger": chance.choice([4, 6, 8])}
    return clocks | {"units": units, "rounds": chance.choice([1, 5, 20]), "trading": chance.random() < 0.8}


def _triumvene(chance, count):
    def power():
        numbers = {"range": chance.randint(1, 6), "blast": chance.randint(0, 2), "recharge": chance.randint(0, 2)}
        effects = chance.sample(Effect.labels(), chance.randint(0, 3))
        return numbers | {"hit": chance.choice(Hit.labels()), "effects": effects, "piercing": chance.random() < 0.5}

    weapons = {"relic": power() | {"punch_through": chance.randint(0, 3), "ammunition": chance.randint(0, 3)}}
    ground = {"leaves": chance.choice(triumvene.GROUND), "targets": chance.choice(["foe", "ally", "anyone"])}
    manipulations = {"trick": power() | ground | {"uses": chance.randint(0, 3), "heals": chance.random() < 0.3}}
    units = [
        {
            "weapons": chance.sample([*triumvene.WEAPONS, *["relic"] * 4], chance.randint(0, 3)),
            "manipulations": chance.sample([*triumvene.MANIPULATIONS, *["trick"] * 4], chance.randint(0, 2)),
            "conspicuous": chance.random() < 0.1,
            "lookout": chance.random() < 0.4,
        }
        for _ in range(count)
    ]
    return {"units": units, "weapons": weapons, "manipulations": manipulations}


def _with_objectives(data, chance):
    rows, units = [list(row) for row in data["map"].split()], data["units"]
    taken = [unit["at"] for unit in units]
    for y, row in enumerate(rows):
        for x, tile in enumerate(row):
            if chance.random() < (0.2 if tile == "." else 0.6):
                row[x] = chance.choice("^~hacs_" if [x, y] in taken or tile == "." else "+=o")
    floor = [[x, y] for y, row in enumerate(rows) for x, tile in enumerate(row) if tile not in "#+=o"]
    party = [unit for unit in units if unit["side"] == "red"]
    person = f"red_{len(party) - 1}"
    if len(party) > 1 and chance.random() < 0.5:
        party[-1] |= {"build": "ward", "captive": chance.random() < 0.7}
    encounters = []
    for number in range(count := chance.choice([1, 1, 2, 3])):
        objective = chance.choice([each for each in Objective.labels() if each != "rescue" or party[-1].get("captive")])
        timer = {"name": f"t{number}", "turns": chance.randint(1, 3), "from_alarm": chance.random() < 0.5}
        encounter = {"name": f"e{number}", "objective": objective, "turns": chance.randint(1, 9)}
        encounter["timers"] = [timer | {"then": chance.choice(["end", "alarm", "nothing"])}]
        encounter["on_failure"] = chance.choice(["lose", "win", *(f"e{later}" for later in range(number + 1, count))])
        if objective == "reach" or (objective != "defeat-all" and chance.random() < 0.6):
            encounter |= {
                "goal": chance.choice(floor),
                "within": chance.randint(0, 2),
                "everyone": chance.random() < 0.3,
            }
        encounter |= {"item": chance.choice(floor)} if objective == "retrieve" else {}
        encounter |= {"person": person} if objective in ("rescue", "protect") else {}
        encounters.append(encounter | ({"start": chance.choice(floor)} if number and chance.random() < 0.2 else {}))
    for number, unit in enumerate(units):
        if number > 1 and not unit.get("captive") and chance.random() < 0.2:
            unit["joins"] = chance.choice("et") + str(chance.randrange(count))
        elif not unit.get("captive") and (unit["side"] == "red" or data["house_rules"].get("both_players")):
            unit["hidden"] = chance.random() < 0.6
        if unit["side"] == "blue" and chance.random() < 0.4:
            unit["patrol"] = chance.choices(floor, k=chance.randint(1, 3))
    return data | {"map": "\n".join(map("".join, rows)), "encounters": encounters}


@cache
def _bannable(game):
    scenario = load_scenario(game)
    return [
        *(verb.label for verb in scenario.game.verbs if not verb.about.passes),
        *scenario.game.options(scenario.form),
    ]


def _house_rules(chance, game):
    rules = {key: chance.sample(_bannable(game), chance.choice([0, 0, 0, 2, 12])) for key in BAN_KEYS}
    for setting in settings_of(load_game(game)).values():
        if chance.random() < 0.15:
            rules[setting.name] = dump_item(setting, chance.randint(setting.field.low, setting.field.high), {})
    return rules


def soak_encounters(game, seeds, fights):
    """Returns the number of steps played."""
    steps = 0
    for seed in seeds:
        try:
            steps += soak_scenario(scenario_from_dict(random_encounter(game, seed)), fights, seed)
        except RuntimeError as error:
            raise BrokenGame(f"in random_encounter({game!r}, {seed}): {error}") from error
    return steps

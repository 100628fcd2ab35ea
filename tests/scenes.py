"""Small scenes with supplied dice. Red acts first, and by default stands next to blue."""

from collections import defaultdict
from fractions import Fraction

import pytest

from outcomes import branches, check_odds
from quintain import DiceNeeded, Fight
from quintain.envs.fights.fight import start_fight
from quintain.envs.loading.scenarios import scenario_from_dict


def red(x=3, y=3, **sheet):
    return {"side": "red", "at": [x, y], **sheet}


def blue(x=4, y=3, **sheet):
    return {"side": "blue", "at": [x, y], **sheet}


def dummy(x=4, y=3, defenses=9, max_wounds=50, **sheet):
    return blue(x, y, role="monster", defenses=defenses, max_wounds=max_wounds, **sheet)


def scenario(*units, rules=None, **extra):
    units = list(units or (red(), blue()))
    order = {} if "order" in extra else {"first": "red"}
    return scenario_from_dict({"game": "trinakum", "units": units, "house_rules": rules or {}, **order, **extra})


class Scene:
    def __init__(self, *units, **extra):
        self.fight = start_fight(scenario(*units, **extra), 0)
        self.events = []

    def do(self, action, *faces):
        """Fails on missing dice and on unused ones."""
        self.events = self.fight.apply(action, faces, secrets=True)
        return self

    def until(self, unit):
        """Everybody passes until it is that unit's decision again."""
        while True:
            self.do("end" if self.can("end") else "decline")
            if self.fight.actor in (unit, None):
                return self

    def edit(self, unit, **values):
        saved = self.fight.to_dict()
        next(each for each in saved["units"] if each["id"] == unit).update(values)
        self.fight = Fight.from_dict(saved)
        return self

    def can(self, action):
        return action in self.fight.legal()

    def legal(self, verb):
        return [name for name in self.fight.legal() if name.split()[0] == verb]

    def dice_for(self, action):
        """How many dice the action's first roll takes."""
        with pytest.raises(DiceNeeded) as needed:
            self.fight.apply(action, [])
        return needed.value.count

    @property
    def saved(self):
        return self.fight.to_dict()

    def event(self, kind):
        (found,) = (event for event in self.events if event.kind == kind)
        return found

    def happened(self, kind):
        return any(event.kind == kind for event in self.events)

    @property
    def contest(self):
        """The last attack's total, and the Defenses that it met."""
        (found,) = (event for event in self.events if event.kind in ("hit", "miss", "fumble"))
        return found.amount, found.against

    @property
    def actor(self):
        return self.fight.actor

    def __getitem__(self, unit):
        return unit_of(self.fight, unit)

    @property
    def red(self):
        return self["red_0"]

    @property
    def blue(self):
        return self["blue_0"]


class Realm(Scene):
    """Northern Realm. Red has Initiative 4 and blue 2. The commonest interruptions are banned unless `rules` says."""

    def __init__(self, *units, rules=None, **extra):
        units = [{"intuition": 3} | unit if unit["side"] == "red" else unit for unit in units or (red(), blue())]
        rules = {"banned": ["boost", "parry", "free-attack", "draw"]} | (rules or {})
        data = {"game": "northern-realm", "units": units, "house_rules": rules, **extra}
        self.fight, self.events = start_fight(scenario_from_dict(data), 0), []


class Job(Scene):
    """Triumvene. `tiles` maps a symbol to the spaces of a 13 by 13 floor that have it."""

    def __init__(self, *units, rules=None, tiles=None, **extra):
        symbols = {tuple(place): symbol for symbol, places in (tiles or {}).items() for place in places}
        rows = ["".join(symbols.get((x, y), ".") for x in range(13)) for y in range(13)]
        units = list(units or (red(), blue()))
        data = {"game": "triumvene", "map": "\n".join(rows), "units": units, "house_rules": rules or {}, **extra}
        self.fight, self.events = start_fight(scenario_from_dict(data), 0), []

    def walk(self, *directions, verb="move"):
        for direction in directions:
            self.do(f"{verb} {direction}")
        return self


class Score(Scene):
    """Steam Thieves. Each thief has 2 dice in study unless its sheet says, and faces a risky, standard clock of 8."""

    def __init__(self, *thieves, rules=None, obstacle=None, **extra):
        units = [{"side": "red", "ratings": {"study": 2}} | thief for thief in thieves or [{}]]
        data = {"game": "steam-thieves", "units": [*units, {"side": "blue"}], "house_rules": rules or {}}
        data |= {"obstacles": [{"clock": 8} | (obstacle or {})], **extra}
        self.fight, self.events = start_fight(scenario_from_dict(data), 0), []

    def study(self, *faces):
        return self.do("attempt study").do("roll", *faces)

    @property
    def pair(self):
        return self.saved["attempt"]["position"], self.saved["attempt"]["effect"]


class Encounter(Scene):
    """Fifth edition, on open ground unless it has a `map`. Turns go in the order in which the units are given."""

    def __init__(self, *units, rules=None, **extra):
        units = [{"initiative": 40 - place} | unit for place, unit in enumerate(units)]
        data = {"game": "fifth-edition", "units": units, "house_rules": rules or {}, **extra}
        self.fight, self.events = start_fight(scenario_from_dict(data), 0), []


def hero(calling, level=1, x=3, y=3, **sheet):
    return red(x, y, **{"class": calling, "level": level, **sheet})


def monster(name, x=4, y=3, **sheet):
    return blue(x, y, monster=name, **sheet)


WIN, TIE, LOSE = (5, 2), (3, 3), (2, 5)  # grapple checks between equals
FREE_ATTACKS = {"banned": ["boost", "parry", "draw"]}


def held(first=None, second=None, **extra):
    """Red has won the first check."""
    return Realm(first or red(), second or blue(), **extra).do("grapple blue_0", *WIN)


def pinned(**extra):
    return held(**extra).do("decline", *WIN).do("pin", *WIN)


def unit_of(fight, unit):
    return next(each for each in fight.to_dict()["units"] if each["id"] == unit)


def distribution(fight, action, measure):
    """The exact chance of each value of `measure(branch)`, over every roll. `Fight.odds` must agree."""
    chances, every = defaultdict(Fraction), list(branches(fight, action))
    for branch in every:
        chances[measure(branch)] += branch.chance
    assert sum(chances.values()) == 1
    check_odds(fight, action, every)
    return chances


def mean(chances):
    return sum(value * chance for value, chance in chances.items())

"""Exact chances through the engine, against values worked out by hand, and numbers of the SRD's creatures."""

from collections import Counter
from fractions import Fraction
from functools import cache

import pytest

from scenes import Encounter, distribution, hero, mean, monster, red, unit_of


def duel(own=(), theirs=(), **attack):
    """+4 for 1d6 + 2, against AC 15."""
    goblin = red(monster="goblin", conditions=list(own), attacks={"scimitar": attack})
    return Encounter(goblin, monster("commoner", ac=15, hp=100, conditions=list(theirs))).fight


def chance_of(kind, own=(), theirs=()):
    fight = duel(own, theirs, hit="1 slashing")
    return distribution(fight, "attack scimitar", lambda branch: kind in [each.kind for each in branch.events])[True]


@pytest.mark.parametrize(
    ("own", "theirs", "chance"), [((), (), "0.5"), ((), ["prone"], "0.75"), (["prone"], (), "0.25")]
)
def test_the_chance_to_hit(own, theirs, chance):
    assert chance_of("hit", own, theirs) == Fraction(chance)


def test_the_chance_of_a_critical_hit_with_advantage():
    assert chance_of("critical", theirs=["prone"]) == Fraction("0.0975")


def test_the_mean_damage_of_an_attack():
    chances = distribution(duel(), "attack scimitar", lambda branch: 100 - unit_of(branch.fight, "blue_0")["hp"])
    assert mean(chances) == Fraction("2.925")


def test_the_chance_that_a_dying_character_left_alone_dies():
    def fate(branch):
        unit = unit_of(branch.fight, "red_0")
        return (
            int(unit["out"]) if unit["out"] or unit["stable"] or unit["hp"] else (unit["successes"], unit["failures"])
        )

    @cache
    def dies(successes, failures):
        scene = Encounter(monster("commoner"), hero("fighter"), hero("fighter", 1, 9))
        chances = distribution(scene.edit("red_0", hp=0, successes=successes, failures=failures).fight, "end", fate)
        return sum(chance * (dies(*end) if isinstance(end, tuple) else end) for end, chance in chances.items())

    assert dies(0, 0) == Fraction("0.404875")


def test_the_mean_of_8d6_with_a_save_for_half_at_even_odds():
    ways = Counter([0])
    for _ in range(8):
        ways = sum((Counter({total + face: count for total, count in ways.items()}) for face in range(1, 7)), Counter())
    blast = {"blast": {"range": 30, "save": "dexterity", "dc": 11, "damage": "8d6 fire", "tags": ["half"]}}
    fight = Encounter(red(monster="commoner", features=blast), monster("commoner", hp=100)).fight

    def damage(total, save):
        faces = [(total + die) // 8 for die in range(8)]
        return next(each.amount for each in fight.copy().apply("use blast", [*faces, save]) if each.kind == "damage")

    harm = sum(count * damage(total, save) for total, count in ways.items() for save in range(1, 21))
    assert Fraction(harm, 20 * 6**8) == Fraction("20.875")


@pytest.mark.parametrize(
    ("name", "kind", "damage"),
    [("wight", "slashing", 5), ("wight", "necrotic", 5), ("wight", "poison", 0), ("zombie", "poison", 0)],
)
def test_what_the_undead_feel_of_10_damage(name, kind, damage):
    attacker = red(monster="commoner", attacks={"club": {"hit": f"10 {kind}"}})
    scene = Encounter(attacker, monster(name)).do("attack club", 19)
    assert scene.blue["max_hp"] - scene.blue["hp"] == damage


@pytest.mark.parametrize(
    ("name", "bonus"),
    [("camel", 3), ("draft-horse", 4), ("elephant", 6), ("mule", 2), ("pony", 2), ("riding-horse", 3), ("warhorse", 4)],
)
def test_a_mount_saves_with_its_strength(name, bonus):
    gust = {"gust": {"save": "strength", "dc": 25, "damage": "1 cold"}}
    scene = Encounter(red(monster="commoner", features=gust), monster(name))
    assert scene.do("use gust", 10).event("fail").amount == 10 + bonus


@pytest.mark.parametrize("name", ["veteran", "half-red-dragon-veteran"])
def test_a_veteran_with_a_shortsword_drawn_has_one_hand_for_its_longsword(name):
    scene = Encounter(red(monster=name), monster("commoner", hp=100)).do("attack shortsword", 1)
    assert (
        max(distribution(scene.fight, "attack longsword", lambda branch: 100 - unit_of(branch.fight, "blue_0")["hp"]))
        == 19
    )


def test_a_cult_fanatic_has_the_mean_of_its_6d8_and_6():
    assert Encounter(hero("fighter"), monster("cult-fanatic")).blue["hp"] == 33


@pytest.mark.parametrize(("name", "ac"), [("werebear", 11), ("wereboar", 11), ("werewolf", 12)])
def test_a_lycanthrope_that_fights_in_hybrid_form_has_that_forms_ac(name, ac):
    assert Encounter(red(monster="commoner"), monster(name)).do("attack club", 2).contest == (4, ac)

"""Exact chances, found by trying every roll through the engine, against values worked out apart from it."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from outcomes import branches
from quintain.envs.games.trinakum.odds import mean_multiplier
from scenes import Scene, blue, distribution, dummy, mean, red, unit_of

TABLES = json.loads(Path(__file__).with_name("probabilities.json").read_text())
ANY_DICE = {"flail": {"dice": [1, 4], "traits": ["melee"]}}


def rows(table):
    return [{key: Fraction(value) for key, value in row.items()} for row in TABLES[table]]


def wounds(branch):
    return sum(event.amount for event in branch.events if event.kind == "wound")


def happens(kind):
    return lambda branch: any(event.kind == kind for event in branch.events)


def wounds_from(fight, first, *rest):
    """The mean Wounds of a turn's STRIKEs."""
    return sum(
        branch.chance * (wounds(branch) + (wounds_from(branch.fight, *rest) if rest else 0))
        for branch in branches(fight, f"strike blue_0 {first}")
    )


@pytest.mark.parametrize("row", rows("special_rolls"))
def test_fumbles_criticals_and_brutals(row):
    scene = Scene(red(0, 3, role="poete"), red(gear=["flail"]), dummy(defenses=1), gear=ANY_DICE)
    fight, action = scene.do("give red_1 1").until("red_1").fight, f"strike blue_0 {row['dice']}"
    dealt = distribution(fight, action, wounds)
    assert distribution(fight, action, happens("fumble"))[True] == row["fumble"] == dealt[0]
    assert (dealt[2], dealt[3], dealt[2] + dealt[3]) == (row["Critical only"], row["Brutal"], row["either"])
    assert mean(dealt) / (1 - dealt[0]) == row["mean multiplier"]


def test_crushing_miss_cuts_a_one_die_fumble_to_1_in_36():
    fight = Scene(red(archetype="brut", level=7, gear=["dagger"]), dummy()).fight
    rerolls = [branch for branch in branches(fight, "strike blue_0 1") if "crushing-miss" in branch.fight.legal()]
    assert sum(b.chance * distribution(b.fight, "crushing-miss", happens("fumble"))[True] for b in rerolls) == Fraction(
        1, 36
    )


@pytest.mark.parametrize("row", rows("hits"))
def test_hit_chance_and_mean_wounds(row):
    need = int(row["need"])
    fight = Scene(red(gear=["flail"]), dummy(defenses=need + 4), gear=ANY_DICE).fight
    for dice in (1, 2, 3):
        assert distribution(fight, f"strike blue_0 {dice}", happens("hit"))[True] == row[f"hit {dice}d"]
        assert mean_multiplier(dice, need, True) == pytest.approx(float(wounds_from(fight, dice)))
    assert wounds_from(fight, 1, 1, 1) == row["Wounds 1+1+1"]
    assert wounds_from(fight, 2, 1) == row["Wounds 2+1"]
    assert wounds_from(fight, 3) == row["Wounds 3"]
    assert wounds_from(Scene(red(archetype="brut"), dummy(defenses=need + 5)).fight, 3) == row["Brut 3"]


@pytest.mark.parametrize("row", rows("sprint"))
def test_dice_returned_by_sprint(row):
    fight = Scene(red(role="monster", defenses=9, max_wounds=7, attributes={"speed": int(row["SPEED"])}), blue()).fight
    for dice in (1, 2, 3):
        left = distribution(fight, f"sprint w {dice}", lambda branch: unit_of(branch.fight, "red_0")["dice"])
        for returned, name in enumerate(("none", "one", "two")):
            if f"{dice}d: {name}" in row:
                assert left[3 - dice + returned] == row[f"{dice}d: {name}"]


def felled(dice):
    scene = Scene(red(), blue(wounds=6), rules={"fight_to_the_death": True})
    return scene.edit("blue_0", dice=dice).do("strike blue_0 1", 6)


def test_recovery():
    expected = {key: Fraction(value) for key, value in TABLES["recovery"].items()}
    scene, still_down = felled(1).do("end"), Fraction(1)
    for key in ("one check", "within 2", "within 3", "within 4"):
        chance = distribution(scene.fight, "recover", happens("recovered"))[True]
        still_down *= 1 - chance
        assert (1 - still_down, 1 / chance) == (expected[key], expected["mean checks"])
        scene.do("recover", 1).do("end")
    assert (
        distribution(felled(0).fight, "end", lambda branch: "recover" in branch.fight.legal())[True]
        == expected["empty pool"]
    )


def test_finishing_a_downed_character():
    expected = {key: Fraction(value) for key, value in TABLES["recovery"].items()}
    scene, hits, attacks = felled(0), 0, Fraction(0)
    while scene.blue["health"] == "downed":
        chance = distribution(scene.do("end").fight, "strike blue_0 1", happens("hit"))[True]
        assert chance == expected["one die hits"]
        hits, attacks = hits + 1, attacks + 1 / chance
        if scene.do("strike blue_0 1", 2).can("decline"):
            scene.do("decline")
    assert (scene.blue["health"], hits, attacks) == (
        "dead",
        expected["wounds to kill"],
        expected["mean attacks to kill"],
    )

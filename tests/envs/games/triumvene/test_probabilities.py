"""Exact chances through the engine, against tables that were worked out separately."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from scenes import Job, blue, distribution, mean, red, unit_of

TABLES = json.loads(Path(__file__).with_name("probabilities.json").read_text())
EFFECTS = {row["quantity"]: row["value"] for row in TABLES["GV1"]["rows"]}


def casting(name):
    return Job(red(manipulations=[name]), blue(5, 3))


def faces(branch):
    return next(event.faces for event in branch.events if event.kind == "roll")


def test_hurl():
    fight = casting("heave").do("manipulate heave").fight
    stuns = distribution(fight, "hurl e", lambda branch: unit_of(branch.fight, "blue_0")["stunned"])
    assert stuns[1] == Fraction(EFFECTS["Hurl stuns"])
    assert distribution(fight, "hurl e", faces)[12, 12] == Fraction(EFFECTS["Hurl shows two 12s"])
    feet = distribution(fight, "hurl e", lambda branch: faces(branch)[0])
    assert mean(feet) == Fraction(EFFECTS["Knock-Back or Hurl mean feet"])


def test_knock_back():
    fight = casting("gust").fight
    feet = distribution(fight, "manipulate gust", lambda branch: faces(branch)[0])
    assert mean(feet) == Fraction(EFFECTS["Knock-Back or Hurl mean feet"])
    tiles = distribution(fight, "manipulate gust", lambda branch: unit_of(branch.fight, "blue_0")["at"][0] - 5)
    expected = EFFECTS["Knock-Back 0 / 1 / 2 tiles (assumes 5 ft, rounded down)"].split(",")
    assert tiles == dict(enumerate(map(Fraction, expected)))


def test_spasm():
    spasm = distribution(casting("shock").fight, "manipulate shock", lambda b: unit_of(b.fight, "blue_0")["spasm"] > 0)
    assert spasm[True] == Fraction(EFFECTS["Electrocuted spasm on a bare d12"])


@pytest.mark.parametrize("row", TABLES["GV2"]["rows"], ids=lambda row: row["bonus"])
@pytest.mark.parametrize("edge", ["plain", "advantage", "disadvantage"])
def test_a_check(row, edge):
    """Stats run from 1 to 3, so the threshold makes up the rest of a bonus."""
    bonus = int(row["bonus"])
    stat = max(1, min(bonus, 3))
    rules = {"threshold": 9 + stat - bonus, "smoke": "advantage" if edge == "plain" else edge}
    scene = Job(red(attack=stat, defence=stat), blue(), rules=rules, tiles={"s": [] if edge == "plain" else [(3, 3)]})
    assert distribution(scene.fight, "attack blue_0", lambda branch: branch.fight.result)["red"] == Fraction(row[edge])
    defended = distribution(scene.do("end").fight, "attack red_0", lambda b: any(e.kind == "defend" for e in b.events))
    assert defended[True] == Fraction(row[edge])


@pytest.mark.parametrize("conditions", range(8))
def test_movement(conditions):
    challenging, stealth, spasm = (conditions >> bit & 1 for bit in range(3))
    row = TABLES["GV3"]["rows"][challenging + stealth + spasm]
    tiles = {"^": [(x, y) for x in range(13) for y in range(13) if challenging]}
    start = Job(red(6, 6, manipulations=[]), blue(12, 12), tiles=tiles).edit("red_0", spasm=3 * spasm).fight
    reached, frontier = {(6, 6): 6}, [start]
    for fight in frontier:
        for action in [name for name in fight.legal() if name.startswith("sneak" if stealth else "move")]:
            (after := fight.copy()).apply(action, [])
            if (place := tuple(unit_of(after, "red_0")["at"])) not in reached:
                reached[place] = after.to_dict()["turn"]["points"]
                frontier.append(after)
    assert len(reached) == int(row["tiles reachable, own included"])
    assert max(x - 6 for x, _ in reached) == int(row["tiles moved"])
    assert reached.get((7, 6), -2) == 6 - int(row["cost a tile"])

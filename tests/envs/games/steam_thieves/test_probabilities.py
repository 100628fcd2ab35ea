"""Exact chances through the engine, against tables that were worked out separately."""

import json
from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement
from math import factorial, prod
from pathlib import Path

import pytest

from scenes import Score, unit_of

TABLES = json.loads(Path(__file__).with_name("probabilities.json").read_text())
RESULTS = ["1-3", "4/5", "one 6", "critical"]


def pools(count):
    """Each roll of that many dice, in one order only, with its chance in any order."""
    for faces in combinations_with_replacement(range(1, 7), count):
        orders = factorial(count) // prod(map(factorial, Counter(faces).values()))
        yield list(faces), Fraction(orders, 6**count)


def result_of(events):
    return RESULTS[next(event.amount for event in events if event.kind == "result")]


@pytest.mark.parametrize("row", TABLES["GS1"]["rows"], ids=lambda row: row["dice"])
def test_an_action_roll(row):
    dice, chances = int(row["dice"]), Counter()
    scene = Score({"ratings": {"study": min(dice, 4)}}, {}).do("attempt study")
    for bonus in ["push-die", "assist red_1"][: max(0, dice - 4)]:
        scene.do(bonus)
    for faces, chance in pools(dice or 2):
        for order in (faces, faces[::-1]):
            chances[result_of(scene.fight.copy().apply("roll", order))] += chance / 2
    assert {result: chances[result] for result in RESULTS} == {result: Fraction(row[result]) for result in RESULTS}


@pytest.mark.parametrize("row", TABLES["GS1"]["rows"], ids=lambda row: row["dice"])
def test_the_cost_of_resisting(row):
    dice, cost = int(row["dice"]), 0
    ratings = dict.fromkeys(["finesse", "prowl", "skirmish"][:dice], 1)
    scene = Score({"ratings": ratings, "grit": max(0, dice - 3), "stress": 1}).study(1, 1).do("harm")
    for faces, chance in pools(dice or 2):
        (fight := scene.fight.copy()).apply("resist", faces)
        cost += chance * (unit_of(fight, "red_0")["stress"] - 1)
    assert cost == Fraction(row["mean stress to resist"].split()[0])


@pytest.mark.parametrize("row", TABLES["GS3"]["rows"], ids=lambda row: row["dice each"])
@pytest.mark.parametrize("rolling", [1, 2, 3, 4])
def test_a_group_action(row, rolling):
    """Only whether a die is under 4 matters here, and half of its faces are, so a 2 and a 5 stand for all six."""
    dice = int(row["dice each"])
    scene = Score(*[{"ratings": {"study": dice}}] * rolling).do("attempt study")
    for ally in range(1, rolling):
        scene.do(f"lead red_{ally}")
    count, success, stress = rolling * (dice or 2), 0, 0
    for bits in range(2**count):
        fight = scene.fight.copy()
        events = fight.apply("roll", [5 if bits >> die & 1 else 2 for die in range(count)])
        success += Fraction(result_of(events) != "1-3", 2**count)
        stress += Fraction(unit_of(fight, "red_0")["stress"], 2**count)
    assert success == Fraction(row[f"{rolling} rolling"])
    assert rolling < 4 or stress == Fraction(row["mean leader stress, 4 rolling"])

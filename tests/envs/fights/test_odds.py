"""Fight.odds. The games' tests of their probabilities also hold it to every roll, through `distribution`."""

import json
from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest

import dice_games
import quintain
from outcomes import branches, check_odds
from quintain.envs.fights import odds_method
from quintain.envs.fights.odometer import ways_to_sum
from quintain.envs.loading.registry import GAMES
from scenes import Encounter, Job, Scene, Score, blue, dummy, hero, monster, red
from support import TESTS

BLAST = {"range": 30, "save": "dexterity", "dc": 11, "damage": "8d6 fire", "tags": ["half"]}


def mean_harm(outcomes, unit="blue_0"):
    return sum(Fraction(each["fraction"]) * Fraction(each["harm"].get(unit, 0)) for each in outcomes)


def test_an_attack_is_listed_by_what_happens():
    fight = Encounter(red(monster="goblin"), monster("commoner", ac=15, hp=8)).fight
    before, outcomes = fight.to_dict(), fight.odds("Attack Scimitar")
    miss, kill = outcomes[0], next(each for each in outcomes if each["down"])
    assert (miss["chance"], miss["fraction"], miss["sampled"], miss["harm"]) == (0.5, "1/2", False, {})
    assert miss["text"] == "Goblin attacks with its scimitar. Goblin misses Commoner: 5 to 14 against AC 15."
    assert miss["events"][1]["amount"] == [5, 14]
    assert (kill["fraction"], kill["result"], kill["actor"], kill["changes"]["blue_0"]["out"]) == (
        "3/40",
        "red",
        None,
        True,
    )
    assert sum(Fraction(each["fraction"]) for each in outcomes) == 1
    assert fight.to_dict() == before
    assert json.loads(json.dumps(outcomes)) == outcomes


def test_the_mean_of_8d6_with_a_save_for_half_at_even_odds():
    fight = Encounter(red(monster="commoner", features={"blast": BLAST}), monster("commoner", hp=100)).fight
    assert mean_harm(fight.odds("use blast")) == Fraction("20.875")


def test_a_sneak_attack_with_advantage_is_exact():
    """It hits on a 4 for 1d8 + 3d6 + 4, and a critical hit doubles the dice."""
    fight = Encounter(hero("rogue", 5, weapons=["rapier"]), monster("ogre", conditions=["prone"], hp=100)).fight
    assert mean_harm(fight.odds("attack rapier")) == (1 - Fraction(3, 20) ** 2) * 19 + Fraction("0.0975") * 15


STEAM = json.loads((TESTS / "envs/games/steam_thieves/probabilities.json").read_text())


@pytest.mark.parametrize("row", STEAM["GS1"]["rows"], ids=lambda row: row["dice"])
def test_a_thiefs_action_roll(row):
    dice, chances = int(row["dice"]), Counter()
    scene = Score({"ratings": {"study": min(dice, 4)}}, {}).do("attempt study")
    for bonus in ["push-die", "assist red_1"][: max(0, dice - 4)]:
        scene.do(bonus)
    for outcome in scene.fight.odds("roll"):
        (result,) = (event["amount"][0] for event in outcome["events"] if event["kind"] == "result")
        chances[result] += Fraction(outcome["fraction"])
    assert [chances[result] for result in range(4)] == [
        Fraction(row[key]) for key in ("1-3", "4/5", "one 6", "critical")
    ]


@pytest.mark.parametrize("row", STEAM["GS3"]["rows"], ids=lambda row: row["dice each"])
def test_a_group_action_of_four_thieves(row):
    scene = Score(*[{"ratings": {"study": int(row["dice each"])}}] * 4).do("attempt study")
    outcomes = scene.do("lead red_1").do("lead red_2").do("lead red_3").fight.odds("roll")
    stress = [each["changes"].get("red_0", {}).get("stress", 0) for each in outcomes]
    mean = sum(each["chance"] * amount for each, amount in zip(outcomes, stress, strict=True))
    tolerance = 0.08 if outcomes[0]["sampled"] else 1e-12
    assert mean == pytest.approx(float(Fraction(row["mean leader stress, 4 rolling"])), abs=tolerance)
    assert outcomes[0]["sampled"] == (int(row["dice each"]) > 2)


@pytest.mark.parametrize("scene", ["triples", "first die"])
def test_rolls_are_not_counted_alike_where_the_rules_tell_them_apart(monkeypatch, scene):
    monkeypatch.setattr(odds_method, "FEW_ROLLS", 1)
    fight, action = (
        Scene(red(gear=["flail"]), dummy(), gear={"flail": {"dice": [1, 4], "traits": ["melee"]}}).fight,
        "strike blue_0 3",
    )
    if scene == "first die":
        fight, action = Job(red(manipulations=["heave"]), blue(5, 3)).do("manipulate heave").fight, "hurl e"
    check_odds(fight, action, list(branches(fight, action)))


@pytest.mark.parametrize(("count", "sides"), [(1, 6), (3, 6), (4, 3), (3, 20)])
def test_the_ways_to_each_sum(count, sides):
    ways = Counter(map(sum, product(range(sides), repeat=count)))
    assert {total: ways_to_sum(count, sides, total) for total in ways} == ways


def test_too_many_rolls_are_sampled_and_marked():
    blast = BLAST | {"area": "around", "size": 15, "range": 0}
    crowd = [monster("commoner", 4, row, hp=100) for row in range(1, 6)]
    outcomes = Encounter(red(monster="commoner", features={"blast": blast}), *crowd).fight.odds("use blast")
    assert all(each["sampled"] and each["fraction"] is None for each in outcomes)
    assert sum(each["chance"] for each in outcomes) == pytest.approx(1)
    assert sum(each["chance"] * each["harm"]["blue_0"] for each in outcomes) == pytest.approx(20.875, abs=0.6)


def lurking(x, y):
    scene = Encounter(hero("fighter"), monster("commoner", 3, 4), monster("goblin", 9, 9, hidden=True))
    return scene.edit("blue_1", at=[x, y], last_seen=[5, 3]).fight


def test_the_odds_do_not_give_away_a_hidden_foe():
    in_the_way, elsewhere = lurking(4, 3), lurking(8, 8)
    assert "bump" in [event.kind for event in in_the_way.copy().apply("move e")]
    assert in_the_way.odds("move e") == elsewhere.odds("move e")
    assert in_the_way.odds("end") == elsewhere.odds("end")


def test_a_secret_that_does_not_bear_on_an_action_leaves_it_exact():
    outcomes = lurking(8, 8).odds("dodge")
    assert [(each["fraction"], each["sampled"]) for each in outcomes] == [("1", False)]


def test_a_game_with_no_events_tells_its_outcomes_by_their_fields():
    saved = quintain.new_fight(dice_games.PIG, seed=1).to_dict() | {"at_stake": 10}
    one, other = (quintain.Fight.from_dict(saved | {"generator": dice}).odds("roll") for dice in ("1", "2"))
    assert one == other
    assert {12, 13, 14, 15, 16} < {each["shared"].get("at_stake") for each in one}


@pytest.mark.parametrize("game", GAMES)
def test_what_happens_was_listed(game):
    """In random play, the chances sum to 1 and an exact list holds whatever then comes about."""
    chance = Random(game)
    for seed in range(3):
        fight = quintain.new_fight(game, scenario="random", seed=seed)
        for step in range(40):
            if fight.result:
                break
            action = chance.choice(fight.legal())
            outcomes = fight.odds(action) if step % 4 == 0 else []
            happened = [(each.kind, each.unit, each.target) for each in fight.apply(action) if each.kind != "roll"]
            listed = [[(each["kind"], each["unit"], each["target"]) for each in one["events"]] for one in outcomes]
            assert not outcomes or sum(each["chance"] for each in outcomes) == pytest.approx(1)
            assert not outcomes or outcomes[0]["sampled"] or happened in listed


def test_an_illegal_action_has_no_odds():
    with pytest.raises(quintain.IllegalAction, match="cannot play"):
        Scene().fight.odds("strike blue_0 3")

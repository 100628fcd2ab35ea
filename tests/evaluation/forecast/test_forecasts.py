"""The forecast of one fight."""

import json

import numpy as np
import pytest
from forecasts import PARTY, foes, sure, unit_in

import dice_games
import quintain
from quintain.agents.arena.workers import Workers
from quintain.envs.engine.dice import branch_seed
from quintain.envs.engine.entry import Fate, Request
from quintain.envs.fights.position import Position
from quintain.envs.fights.replays import replay_steps
from quintain.envs.games.fifth_edition.budget import rating
from quintain.envs.loading.registry import GAMES
from quintain.envs.loading.scenarios import load_scenario
from quintain.evaluation.forecast import kernel
from quintain.evaluation.forecast.figures import difficulty
from quintain.evaluation.forecast.watching import Seats, watch
from quintain.evaluation.pages.publishing import render_page
from support import ROOT


def test_a_fight_with_no_luck_in_it(encounter):
    result = quintain.simulate(encounter(sure("red", "Ann", 10, 4, 20), sure("blue", "Bob", 10, 3, 10)), games=50)
    ann, bob = result["units"]
    assert result["outcome"] == {"wins": 1, "draws": 0, "losses": 0}
    assert result["rounds"] == {"mean": 3, "median": 3, "usual": [3, 3], "shares": [0, 0, 1]}
    assert [ann[key] for key in ("down", "dies", "dealt", "taken")] == [0, 0, 10, 6]
    assert [bob[key] for key in ("down", "dies", "dealt", "taken")] == [1, 1, 6, 10]
    assert (result["difficulty"], result["warnings"], result["going_first"]["worth"]) == ("easy", [], None)
    assert result["intervals"]["wins"][0] < 0.95


def test_the_party_can_be_blue(encounter):
    path = encounter(sure("red", "Ann", 10, 4, 20), sure("blue", "Bob", 10, 3, 10))
    result = quintain.simulate(path, side="Blue", games=20)
    assert (result["outcome"]["losses"], result["difficulty"]) == (1, "hopeless")
    assert result["risks"] == {"down": 1, "dies": 1, "wipeout": 1}


def test_monsters_that_are_taken_for_the_party(encounter):
    path = encounter(PARTY[0] | {"side": "blue"}, foes("orc") | {"side": "red"})
    assert "Add --side blue" in quintain.simulate(path, games=5)["warnings"][0]
    assert quintain.simulate(path, side="blue", games=5)["warnings"] == []


def test_a_character_who_goes_down_has_not_died(encounter):
    hero = {"side": "red", "class": "fighter", "initiative": 1, "at": [0, 0]}
    result = quintain.simulate(encounter(hero, sure("blue", "Bob", 10, 12, 30, at=[9, 0])), games=20)
    assert result["risks"] == {"down": 1, "dies": 0, "wipeout": 1}


def test_harm_is_credited_to_whoever_caused_it(encounter):
    """Bob's aura burns Ann as her own turn starts, although Cal is the last to have done anything."""
    aura = {"cost": "bonus", "area": "around", "size": 60, "moments": ["starts"], "damage": "2 fire", "uses": 1}
    bob = sure("blue", "Bob", 99, 0, 30, features={"aura": aura}, tactic="use aura")
    units = sure("red", "Ann", 30, 0, 10), bob, sure("blue", "Cal", 99, 1, 20)
    result = quintain.simulate(encounter(*units, rounds=3), games=5)
    assert [unit_in(result, name)["dealt"] for name in ("Bob", "Cal")] == [6, 3]
    assert unit_in(result, "Bob")["spent"] == {"aura": 1}


@pytest.mark.parametrize("game", GAMES)
def test_its_fights_are_those_of_a_match_on_any_number_of_workers(game):
    one, two = (quintain.simulate(game, games=240, seed=4, workers=count) for count in (1, 2))
    match = quintain.match(game, "plain", "plain", side="red", games=240, seed=4)
    assert one == two
    assert one["outcome"] == {key: match[key] / 240 for key in ("wins", "draws", "losses")}
    assert sum(one["rounds"]["shares"]) == pytest.approx(1)
    assert one["risks"]["wipeout"] <= one["risks"]["down"] >= one["risks"]["dies"]
    assert one["skill"]["careless"]["outcome"]["wins"] < one["outcome"]["wins"]
    for example in one["examples"].values():
        *_, (end, _, _) = replay_steps(json.loads(json.dumps(example["replay"])))
        assert (end.state.outcome, end.state.round) == (
            ["wins", "losses", "draws"].index(example["outcome"]),
            example["rounds"],
        )
    assert "<h3>A bad fight: " in render_page(one)


def test_what_is_watched_is_what_the_fight_shows(encounter):
    scenario = load_scenario(encounter(*PARTY, foes("ogre", 3)))
    watched = watch(scenario, Seats(0), range(12), 7, Workers(1))
    for number in range(12):
        fight = quintain.Fight(position := Position(scenario))
        position.send(Request.RESTART, branch_seed(7, number))
        agent, fell = quintain.load_agent("plain", "fifth-edition"), set()
        while not fight.result:
            fell |= {event.unit for event in fight.apply(agent.decide(fight)) if event.kind in ("down", "death")}
        units = watched.units[number]
        assert [each in fell for each in scenario.ids] == (units[:, kernel.FELL] > 0).tolist()
        assert [unit["out"] for unit in fight.to_dict()["units"]] == (units[:, kernel.FATE] == Fate.DEAD).tolist()
    assert np.allclose(watched.units[:, :4, kernel.DEALT].sum(axis=1), watched.units[:, 4:, kernel.TAKEN].sum(axis=1))


def test_answers_come_rough_and_then_sharper():
    answers = []
    result = quintain.simulate("northern-realm", games=1500, on_answer=answers.append)
    assert [each["games"] for each in answers] == [200, 1000, 1500]
    assert answers[-1]["outcome"] == result["outcome"]


def test_a_thousand_draws_are_no_even_fight(encounter):
    walled = {"map": "..#..", "rounds": 8}
    result = quintain.simulate(
        encounter(PARTY[0] | {"at": [0, 0]}, foes("ogre", size="medium", at=[4, 0]), **walled), games=1000
    )
    assert (result["outcome"]["draws"], result["difficulty"]) == (1, "undecided")
    assert "Time ran out in 100% of fights" in result["warnings"][0]
    assert "neither side got anywhere" in result["warnings"][0]
    page = render_page(result)
    assert page.index("Time ran out") < page.index("No verdict")


def test_a_fight_that_is_cut_short_says_so(encounter):
    result = quintain.simulate(
        encounter(sure("red", "Ann", 99, 1, 20), sure("blue", "Bob", 99, 1, 10), rounds=5), games=9
    )
    assert "Raise the scenario's rounds" in result["warnings"][0]


def test_a_side_that_never_closes_spoils_a_victory(encounter):
    units = sure("red", "Ann", 10, 2, 20, at=[0, 0]), foes("zombie", speed=0, at=[9, 0], traits=[])
    result = quintain.simulate(encounter(*units), games=20)
    assert (result["outcome"]["wins"], result["difficulty"]) == (1, "undecided")
    assert "In no fight did the foes (blue) make any attack" in result["warnings"][0]


@pytest.mark.parametrize(("monster", "warning"), [("troll", "acid or fire"), ("werewolf", "Nothing that red did ever")])
def test_a_foe_that_the_party_cannot_finish(encounter, monster, warning):
    without, with_fire = (quintain.simulate(encounter(each, foes(monster)), games=100) for each in (PARTY[0], PARTY[3]))
    assert [warning in " ".join(each["warnings"]) for each in (without, with_fire)] == [True, False]


def test_a_feature_that_is_left_out_is_named_but_spoils_nothing(encounter):
    result = quintain.simulate(encounter(*PARTY, foes("bulette")), games=20)
    assert "deadly leap" in result["warnings"][0]
    assert result["difficulty"] != "undecided"


@pytest.mark.parametrize(
    ("wins", "draws", "down", "dies", "label"),
    [
        (0.99, 0, 0.1, 0, "easy"),
        (0.99, 0, 0.5, 0.02, "moderate"),
        (0.99, 0, 0.5, 0.2, "hard"),
        (0.5, 0, 1, 1, "even"),
        (0.5, 0.4, 0, 0, "undecided"),
        (0.2, 0, 1, 1, "desperate"),
        (0.05, 0, 1, 1, "hopeless"),
    ],
)
def test_the_scale_of_difficulty(wins, draws, down, dies, label):
    assert difficulty({"outcome": {"wins": wins, "draws": draws}, "risks": {"down": down, "dies": dies}}, True) == label


@pytest.mark.parametrize(
    ("units", "label"),
    [
        ([foes("goblin", 12)], "low"),
        ([foes("goblin", 13)], "moderate"),
        ([foes("ogre", 3), foes("Goblin", 5)], "high"),
        ([foes("troll")], "beyond high"),
        ([foes("troll", challenge="1/2")], "low"),
        ([{"side": "blue", "class": "rogue"}], None),
        ([foes("blob")], None),
    ],
)
def test_the_xp_budget_of_four_characters_of_level_3(encounter, units, label):
    blob = {"blob": {"attacks": {"slam": {"to_hit": 2, "hit": "1d6 acid"}}}}
    rated = rating(load_scenario(encounter(*PARTY, *units, creatures=blob)), 0)
    assert (rated and rated[0]) == label


@pytest.mark.slow
def test_a_game_that_declares_nothing():
    """Its resources are found by watching, and where red always starts, blue is given the first turn too."""
    delve, brawl = (quintain.simulate(ROOT / f"examples/{name}/{name}.py", games=1000) for name in ("delve", "brawl"))
    assert list(unit_in(delve, "Cleric")["spent"]) == ["prayers"]
    assert unit_in(delve, "Knight")["dealt"] > 0
    assert (brawl["going_first"]["share"], brawl["skill"]["skilled"]["player"]) == (1, "tactic")
    assert brawl["going_first"]["interval"][0] > 0
    assert brawl["skill"]["skilled"]["outcome"]["wins"] > brawl["outcome"]["wins"] + 0.1


def test_a_game_with_no_map_and_no_harm():
    result = quintain.simulate(dice_games.PIG, games=30)
    assert (sum(result["outcome"].values()), result["risks"]["down"], result["warnings"]) == (1, 0, [])


def test_names_stay_text_on_the_page(encounter, tmp_path):
    name = "<script>x</script>"
    quintain.simulate(
        encounter(sure("red", name, 10, 4, 20), sure("blue", "Bob", 10, 3, 10)), games=5, out=tmp_path / "out"
    )
    assert name not in (tmp_path / "out" / "forecast.html").read_text(encoding="utf-8")
    with pytest.raises(quintain.InputError, match="already holds"):
        quintain.simulate("trinakum", out=tmp_path / "out")


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"games": 0}, "games"),
        ({"side": "green"}, "side"),
        ({"foes": "expert"}, "too slow"),
        ({"scenario": "random"}, "only one at a time"),
        ({"fit": "rounds"}, "go together"),
        ({"rest": "short"}, "no fight after"),
    ],
)
def test_a_mistake_is_named(keys, cause):
    with pytest.raises(quintain.InputError, match=cause):
        quintain.simulate("trinakum", **keys)

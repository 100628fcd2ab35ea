"""Comparing builds and weapons."""

import pytest
from forecasts import PARTY, foes

import quintain
from quintain.envs.loading.games import load_game
from quintain.envs.loading.registry import GAMES
from quintain.evaluation.pages.publishing import render_page
from quintain.evaluation.pages.ranking_document import beaten_by, ranking_verdict


def test_a_better_weapon_ranks_higher_and_wins_the_duel(encounter):
    path = encounter(PARTY[0], foes("ogre"))
    result = quintain.rank(path, "club, Longsword, battleaxe", games=1000)
    first, second, last = result["ranking"]
    assert (last["name"], first["better_than"], second["better_than"]) == ("club", ["club"], ["club"])
    assert last["interval"][0] < last["outcome"]["wins"] < last["interval"][1] < first["interval"][0]
    assert ranking_verdict(result) == "The best is longsword, though not clearly better than battleaxe."
    assert "Every fight went the same with longsword and battleaxe" in result["warnings"][0]
    assert [beaten_by(result, place) for place in range(3)] == [["club"], ["club"], []]
    assert result["duels"]["table"][0][2]["wins"] == result["duels"]["table"][2][0]["losses"]


def test_a_class_takes_the_named_units_place_and_level(encounter):
    path = encounter(PARTY[0] | {"level": 1}, PARTY[3] | {"level": 5}, foes("ogre", 2))
    result = quintain.rank(path, ["rogue", "barbarian", "level=1"], unit="wizard", games=100)
    assert result["scenarios"] == [{"name": "fight", "unit": "Wizard"}]
    assert [each["name"] for each in result["ranking"]] == ["barbarian", "rogue", "level=1"]


@pytest.mark.parametrize("game", GAMES)
def test_every_games_builds_can_be_ranked_over_its_scenarios(game):
    builds = list(load_game(game).builds)[:2]
    result = quintain.rank(game, builds, games=6)
    wins = [each["outcome"]["wins"] for each in result["ranking"]]
    assert wins == sorted(wins, reverse=True)
    assert len(result["ranking"][0]["fights"]) == len(result["scenarios"]) > 2
    assert "Fight by fight" in render_page(result)


def test_a_table_stands_for_its_entries():
    result = quintain.rank("northern-realm", "weapons", scenario="duel", games=4)
    assert {"sword", "bow", "dagger"} < {each["name"] for each in result["ranking"]}


@pytest.mark.parametrize(
    ("names", "unit", "cause"),
    [
        (["fighter"], None, "from 2 to 40"),
        (["fihgter", "rogue"], None, "Did you mean 'fighter'"),
        (["hp=0", "hp=9"], None, "hp=0 cannot fight in duel"),
        ([], "nobody", "unknown unit of red"),
    ],
)
def test_a_mistake_is_named(names, unit, cause):
    with pytest.raises(quintain.InputError, match=cause):
        quintain.rank("fifth-edition", names, scenario="duel", unit=unit, games=2)

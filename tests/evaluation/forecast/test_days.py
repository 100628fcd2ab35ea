"""Several fights in a row."""

import pytest
from forecasts import PARTY, foes, sure, unit_in

import quintain
from quintain.envs.loading.registry import GAMES
from quintain.envs.loading.scenarios import load_scenario
from quintain.evaluation.pages.day_document import running_dry
from quintain.evaluation.pages.figures import Figures
from quintain.evaluation.pages.publishing import render_page
from support import ROOT

BOB = sure("blue", "Bob", 10, 3, 10)  # he deals 6 to one who deals 4


def left(stock):
    return {(each["unit"], each["resource"]): each["left"] for each in stock["resources"]}


def test_wounds_are_carried_until_the_party_falls(encounter):
    first, later = encounter(sure("red", "Ann", 15, 4, 20), BOB), encounter(BOB, name="later")
    result = quintain.simulate([first, later, later, later], games=6)
    assert [fight["before"]["health"] for fight in result["fights"]] == pytest.approx([1, 9 / 15, 3 / 15])
    assert [(fight["outcome"]["wins"], fight["fresh_wins"]) for fight in result["fights"]] == [(1, 1), (1, 1), (0, 1)]
    assert (result["outcome"]["losses"], result["unreached"], result["rounds"]["mean"]) == (1, ["later"], 7)
    assert [unit_in(result, "Ann")[key] for key in ("dealt", "taken", "dies")] == [24, 15, 1]
    assert running_dry(result, Figures()) == [
        "After fight 2, later, as a rule: the party is down to 20% of its health."
    ]


def test_a_long_rest_heals_all(encounter):
    path = encounter(sure("red", "Ann", 7, 4, 20), BOB)
    assert quintain.simulate([path, "Long rest", path], games=4)["outcome"]["wins"] == 1
    assert quintain.simulate([path, path, path], rest="long", games=4)["outcome"]["wins"] == 1
    assert quintain.simulate([path, path], games=4)["outcome"]["wins"] == 0


def test_the_dead_stay_dead_and_the_rest_go_on(encounter):
    party = sure("red", "Ann", 50, 4, 20, at=[0, 0]), sure("red", "Cal", 1, 4, 5, at=[1, 0])
    path = encounter(*party, BOB | {"at": [5, 0], "tactic": "target weakest foe"})
    result = quintain.simulate([path, "long-rest", path], games=4)
    assert [unit_in(fight, "Cal")["dies"] for fight in result["fights"]] == [1, 0]
    assert unit_in(result["fights"][1], "Cal")["dealt"] == 0
    assert result["risks"] == {"down": 1, "dies": 1, "wipeout": 0}


def test_what_each_rest_gives_back(encounter):
    path = encounter(*(unit | {"potions": 1} for unit in PARTY), foes("ogre", 2), foes("goblin", 4))
    after, none, short, long = (
        quintain.simulate([path, path], rest=rest, games=60)["fights"][place][moment]
        for rest, place, moment in (
            ("none", 0, "after"),
            ("none", 1, "before"),
            ("short", 1, "before"),
            ("long", 1, "before"),
        )
    )
    surge, slots, dice = ("Fighter", "action surge"), "slots of level 2", ("Wizard", "Hit Dice")
    assert left(after) == left(none)
    assert after["health"] < none["health"] < 0.9 < short["health"] < long["health"]
    assert left(none)[surge] < 0.2 < left(short)[surge] == left(long)[surge] == 1
    assert left(none)["Cleric", slots] == left(short)["Cleric", slots] < left(long)["Cleric", slots] == 2
    assert left(short)["Wizard", slots] == pytest.approx(left(none)["Wizard", slots] + 1)
    assert left(short)[dice] < left(none)[dice] == 3
    potions = [
        sum(count for (_, name), count in left(each).items() if name == "healing potion") for each in (none, long)
    ]
    assert potions[0] == potions[1] < 4


def test_resources_are_carried_by_name(encounter):
    """The second file lists other resources first."""
    once = {"zap": {"range": 600, "damage": "20 force", "uses": 1}}
    first = encounter(sure("red", "Ann", 9, 0, 20, features=once), BOB)
    second = encounter(BOB | {"features": {"puff": {"range": 600, "damage": "9 fire", "uses": 5}}}, name="second")
    result = quintain.simulate([first, second], games=3)
    assert [fight["outcome"]["wins"] for fight in result["fights"]] == [1, 0]
    assert running_dry(result, Figures()) == ["After fight 1, fight, as a rule: Ann has run out of zap."]


@pytest.mark.parametrize("game", [*GAMES, pytest.param(ROOT / "examples/delve/delve.py", marks=pytest.mark.slow)])
def test_in_every_game_the_second_fight_is_harder(game):
    name = load_scenario(game).name
    result = quintain.simulate(game, scenario=[name, name], games=300, workers=2)
    first, second = result["fights"]
    assert result == quintain.simulate(game, scenario=[name, name], games=300, workers=1)
    assert second["reached"] == first["outcome"]["wins"]
    assert result["outcome"]["wins"] == pytest.approx(second["reached"] * second["outcome"]["wins"])
    assert second["outcome"]["wins"] < second["fresh_wins"]
    assert "Where does the party run dry?" in render_page(result)


def test_a_wizard_is_the_same_one_when_a_second_joins(encounter):
    first, second = encounter(PARTY[3], foes("kobold", 3)), encounter(PARTY[3], PARTY[3], foes("rat"), name="second")
    result = quintain.simulate([first, second], games=40)
    slots = left(result["fights"][1]["before"])
    assert slots["Wizard 1", "slots of level 1"] < slots["Wizard 2", "slots of level 1"] == 4
    assert "new to the party, and start fresh: wizard 2" in result["warnings"][-1]


def test_nameless_units_are_told_apart_by_what_they_are(encounter):
    kempe, brut, foe = {"side": "red", "role": "kempe"}, {"side": "red", "archetype": "brut"}, {"side": "blue"}
    first, second = encounter(kempe, foe, game="trinakum"), encounter(brut, kempe, foe, game="trinakum", name="second")
    result = quintain.simulate([first, second], games=40)
    assert [unit["name"] for unit in result["units"]] == ["kempe 1", "brut 1"]


def test_a_mistake_is_named(encounter):
    ann, cal = (encounter(sure("red", name, 9, 4, 20), BOB, name=name) for name in ("Ann", "Cal"))
    other = encounter({"side": "red"}, {"side": "blue"}, game="trinakum")
    for day, cause in (
        ([ann, cal], "nobody in the party of Cal"),
        ([ann, other], "a day is of one game"),
        ([other, "short-rest", other], "Trinakum has no rests"),
        ([ann, "shrot-rest", ann], "Did you mean 'short'"),
        (["short-rest", ann], "starts with one"),
        ([ann, "long-rest"], "no fight after"),
        ([ann, "missing"], "no scenario file"),
        ([ann] * 21, "at most 20"),
    ):
        with pytest.raises(quintain.InputError, match=cause):
            quintain.simulate(day)

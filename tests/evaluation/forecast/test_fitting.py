"""Fitting a fight to an aim."""

import pytest
from forecasts import PARTY, foes, sure

import quintain
from quintain.envs.loading.scenarios import load_scenario
from quintain.evaluation.forecast.aims import read_aim
from quintain.evaluation.forecast.dials import Dial
from quintain.evaluation.pages.forecast_document import fitted


@pytest.fixture
def duel(encounter):
    """Ann deals 4 a round, and lasts for 10."""
    return encounter(sure("red", "Ann", 30, 4, 20), sure("blue", "Bob", 10, 3, 10))


@pytest.mark.parametrize(
    ("fit", "aim", "values"),
    [
        ("bob.hp", "rounds=7", range(25, 29)),
        ("bob.hp", "wins >= 90%", [40]),
        ("Ann.HP", "ann.dies<=5%", [7]),
        ("bob.hp", "ann.taken=12", range(17, 21)),
        ("bob.count", "wins<1%", [3]),
        ("bob.hp=1..20", "wins>=90%", [10]),
    ],
)
def test_it_finds_the_value(duel, fit, aim, values):
    result = quintain.simulate(duel, fit=fit, aim=aim, games=4)["fit"]
    assert result["met"]
    assert result["value"] in values
    assert {result["value"] - 1, result["value"] + 1} < {each["value"] for each in result["neighbours"]}


def test_the_chosen_value_has_the_forecasts_own_figures():
    result = quintain.simulate("trinakum", fit="blue.count=1..2", aim="wins=50%", games=300)
    (chosen,) = (each for each in result["fit"]["neighbours"] if each["value"] == result["fit"]["value"])
    assert 0 < chosen["figure"] == result["outcome"]["wins"] < 1


@pytest.mark.parametrize(
    ("fit", "aim", "why"), [("bob.hp", "wins=50%", "between two values"), ("bob.hp=1..20", "rounds=9", "from 1 to 20")]
)
def test_an_aim_that_cannot_be_met(duel, fit, aim, why):
    result = quintain.simulate(duel, fit=fit, aim=aim, games=4)
    assert not result["fit"]["met"]
    assert "cannot be met" in fitted(result["fit"])
    assert why in fitted(result["fit"])


def test_draws_never_pass_for_a_low_chance_of_losing(duel):
    result = quintain.simulate(duel, house_rules={"banned": ["zap"]}, fit="bob.hp=5..15", aim="losses<=10%", games=4)
    assert not result["fit"]["met"]
    assert "not real play" in fitted(result["fit"])


def test_the_written_scenario_is_the_one_forecast(encounter, tmp_path):
    path = encounter(*PARTY, foes("ogre"), map_image="cave.png")
    path.with_name("cave.png").write_bytes(b"a picture")
    result = quintain.simulate(path, fit="ogre.count", aim="wins=90%", games=200, out=tmp_path / "out")
    written = tmp_path / "out" / "fitted.toml"
    assert [member.name for member in load_scenario(written).members[4:]] == [
        "Ogre",
        *(f"Ogre {each}" for each in range(2, result["fit"]["value"] + 1)),
    ]
    assert quintain.match(written, "plain", "plain", side="red", games=200)["wins"] / 200 == result["outcome"]["wins"]
    assert load_scenario(written).image.read_bytes() == b"a picture"
    assert 0.7 < result["outcome"]["wins"] < 0.99


def test_more_of_a_unit_stand_beside_it(encounter):
    scenario = load_scenario(encounter(PARTY[0], foes("wolf", name="Fang", at=[7, 7])))
    places = [unit.at for unit in Dial(scenario, "wolf.count").at(4).form.units[1:]]
    assert len(set(places)) == 4
    assert all(max(abs(x - 7), abs(y - 7)) <= 1 for x, y in places)


def test_an_order_of_turns_follows_a_count(encounter):
    units = {"side": "red"}, {"side": "blue", "count": 2}
    dial = Dial(load_scenario(encounter(*units, game="trinakum", order=["blue_1", "red_0", "blue_0"])), "blue.count")
    assert [dial.at(count).form.order for count in (1, 3)] == [
        ["red_0", "blue_0"],
        ["blue_1", "red_0", "blue_0", "blue_2"],
    ]
    assert dial.at(0) is None


def test_a_distance_goes_up_in_fives(encounter):
    dial = Dial(load_scenario(encounter(PARTY[0], foes("wolf"))), "wolf.speed")
    assert (dial.given, dial.step) == (40, 5)


@pytest.mark.parametrize("text", ["wins=90%", " Wins = 90 % ", "win==0.9"])
def test_an_aim_as_people_type_it(duel, text):
    aim = read_aim(text, load_scenario(duel))
    assert (aim.measure, aim.relation, aim.target) == ("wins", 0, 0.9)


@pytest.mark.parametrize(
    ("fit", "aim", "cause"),
    [
        ("bbo.hp", "wins=9%", "Did you mean 'bob'"),
        ("bob.hpp", "wins=9%", "Did you mean 'hp'"),
        ("bob", "wins=9%", "which of its numbers"),
        ("bob.monster", "wins=9%", "only a whole number"),
        ("bob.hp=a..b", "wins=9%", "a range is two whole numbers"),
        ("bob.hp", "wins=90", "write 90%"),
        ("bob.hp", "wins=nan", "a chance from 0"),
        ("bob.hp", "rounds=9%", "is an amount"),
        ("bob.hp", "winning", "a figure and a value"),
        ("bob.hp", "cal.dies=5%", "unknown unit"),
    ],
)
def test_a_mistake_is_named(duel, fit, aim, cause):
    with pytest.raises(quintain.InputError, match=cause):
        quintain.simulate(duel, fit=fit, aim=aim)

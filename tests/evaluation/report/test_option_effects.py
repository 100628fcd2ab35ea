"""What changes when a side loses an option."""

import json

from quintain.agents.arena.players import PLAIN
from quintain.envs.loading.scenarios import load_scenario
from quintain.evaluation.pages.figures import Figures
from quintain.evaluation.pages.option_answers import why_an_option_matters
from quintain.evaluation.report.option_effects import option_effects

ORDINARY = ((PLAIN, PLAIN),) * 2


def answers(scenario, option, side):
    effects = json.loads(json.dumps(option_effects(scenario, option, side, ORDINARY, 0)))
    finding = {"subject": option, "side": ("red", "blue")[side], "option_effects": effects}
    return effects, list(why_an_option_matters(finding, Figures()))


def test_a_thrown_rock_matters_for_its_reach():
    effects, told = answers(load_scenario("fifth-edition", "hill-giants"), "rock", 1)
    far, near = effects["distance"]
    assert far > 3 > 2 > near  # a giant's club reaches two squares
    assert told[0].startswith(f"It gives reach. With rock, blue hurts its foes from {far:.1f} spaces away")
    assert f"Without it, that is {near:.1f}." in told[0]
    assert "range = 60; " in " ".join(told)


def test_a_side_that_can_hurt_nobody_without_it_has_no_distance_to_compare():
    effects, told = answers(load_scenario("trinakum", "axe-and-bow"), "longbow", 1)
    assert (effects["distance"][1], effects["drew_blood"][1]) == (None, 0)
    assert "hurts a foe in 100% of its fights. Without it, that is 0%." in told[1]


def test_against_a_clock_it_matters_for_winning_in_time():
    effects, told = answers(load_scenario("triumvene", "skirmish"), "rifle", 0)
    assert effects["out_of_time"][0] < effects["out_of_time"][1]
    assert told[0].startswith("It wins sooner, which matters since time is up after round 6.")
    assert told[0].partition(". ")[2].startswith("With rifle, red runs out of time in")
    assert "safer" not in " ".join(told)


def test_an_option_that_is_never_used_is_given_no_cause():
    effects, told = answers(load_scenario("trinakum", "duel"), "hide", 0)
    assert (effects["dealt"][0] == effects["dealt"][1] > 0, told) == (True, [])


def test_it_says_what_the_side_falls_back_on_with_that_weapons_own_values():
    effects, told = answers(load_scenario("fifth-edition", "hill-giants"), "rock", 1)
    assert set(effects["means"][0]) <= {"rock", "greatclub"} and effects["means"][1] == {"greatclub": 1}
    assert told[-2].endswith("Without it, blue falls back on greatclub for 100%.")
    assert told[-1].startswith("The game's table gives greatclub these values")

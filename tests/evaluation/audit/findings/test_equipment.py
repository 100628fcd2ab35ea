"""An item is special only if no other kit can take its place."""

from dataclasses import replace

import pytest

from audits import SMALL, tiny_plan
from quintain.agents.arena.bouts import BOTH_SIDES
from quintain.agents.arena.players import PLAIN
from quintain.agents.tactics.text import read_tactic
from quintain.envs.engine.core import SIDES
from quintain.envs.loading.scenarios import load_scenario, scenario_from_dict
from quintain.evaluation.audit.findings.equipment import is_ordinary
from quintain.evaluation.audit.findings.options import Option
from quintain.evaluation.audit.lab.lab import Lab
from quintain.evaluation.audit.search.population import Population


@pytest.mark.parametrize(
    ("name", "gear", "ordinary"),
    [
        ("longbow", {}, True),
        ("spear", {}, True),
        ("longbow", {"longbow": {"wounds": 9, "range": 12}}, False),
        ("powerful-strikes", {}, False),
    ],
)
def test_a_units_weapon_is_ordinary_unless_it_outdoes_every_other(name, gear, ordinary):
    scenario = load_scenario("trinakum", "skirmish", "patched", {"gear": gear})
    lab = Lab(tiny_plan(scenario, replace(SMALL, selection_fights=200)), scenario)
    option = Option(name, BOTH_SIDES, [], lab.depriving(name, BOTH_SIDES))
    assert is_ordinary(Population(lab), option, [PLAIN], PLAIN) == ordinary


def test_a_weapon_does_not_look_special_because_the_players_are_used_to_it():
    units = [{"side": side, "at": [x, 0], "gear": ["longbow"]} for side, x in zip(SIDES, (0, 4), strict=True)]
    scenario = load_scenario("trinakum", rules="patched").changed(map="." * 5, units=units)
    lab = Lab(tiny_plan(scenario, replace(SMALL, selection_fights=200)), scenario)
    archer = read_tactic(scenario, "best attack\nend", "")
    option = Option("longbow", BOTH_SIDES, [], lab.depriving("longbow", BOTH_SIDES))
    assert is_ordinary(Population(lab), option, [archer], archer)


def test_an_item_that_its_users_cannot_swap_for_any_other_is_ordinary():
    scenario = scenario_from_dict({"game": "trinakum", "units": [{"side": s, "archetype": "hexer"} for s in SIDES]})
    lab = Lab(tiny_plan(scenario), scenario)
    option = Option("staff", BOTH_SIDES, [], lab.depriving("staff", BOTH_SIDES))
    assert is_ordinary(Population(lab), option, [PLAIN], PLAIN)

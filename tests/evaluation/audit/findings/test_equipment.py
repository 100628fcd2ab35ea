"""An item is special only if no other kit can take its place."""

from dataclasses import replace

import pytest

from audits import SMALL, tiny_plan
from quintain.agents.arena.bouts import BOTH_SIDES
from quintain.agents.arena.players import PLAIN
from quintain.envs.loading.scenarios import load_scenario
from quintain.evaluation.audit.findings.equipment import is_replaceable
from quintain.evaluation.audit.findings.options import Option
from quintain.evaluation.audit.lab.lab import Lab


@pytest.mark.parametrize(
    ("name", "gear", "replaceable"),
    [
        ("longbow", {}, True),
        ("spear", {}, True),
        ("longbow", {"longbow": {"wounds": 9, "range": 12}}, False),
        ("powerful-strikes", {}, False),
    ],
)
def test_a_units_weapon_is_ordinary_unless_it_outdoes_every_other(name, gear, replaceable):
    scenario = load_scenario("trinakum", "skirmish", "patched", {"gear": gear})
    lab = Lab(tiny_plan(scenario, replace(SMALL, selection_fights=200)), scenario)
    option = Option(name, BOTH_SIDES, [], lab.depriving(name, BOTH_SIDES))
    assert is_replaceable(lab, option, [PLAIN], PLAIN) == replaceable

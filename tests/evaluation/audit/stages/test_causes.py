"""What a finding is said to rest on."""

import pytest

from audits import SMALL, tiny_plan
from quintain.agents.arena.bouts import BOTH_SIDES
from quintain.envs.loading.scenarios import scenario_from_dict
from quintain.evaluation.audit.findings.finding import Finding, Probe
from quintain.evaluation.audit.lab.lab import Lab
from quintain.evaluation.audit.stages.causes import trace


@pytest.mark.parametrize(
    ("at_a_glance", "in_truth", "rests_on"),
    [(0.02, 0.12, []), (0.09, 0.09, []), (0.02, 0.02, ["a wall"]), (-0.2, 0.12, ["a wall"])],
)
def test_a_small_effect_goes_only_if_it_falls_by_more_than_luck_or_a_trifle(at_a_glance, in_truth, rests_on):
    units = [{"side": "red", "at": [0, 1]}, {"side": "blue", "at": [4, 1]}]
    scenario = scenario_from_dict(
        {"game": "trinakum", "map": "..#..\n..#..\n..#..\n..#..\n..#..\n..#..\n.....", "units": units}
    )

    def effect(lab, fights, seed):
        if "#" in "".join(lab.scenario.rows):
            return 0.12
        return at_a_glance if fights == SMALL.selection_fights else in_truth

    lab = Lab(tiny_plan(scenario, SMALL), scenario)
    trace(finding := Finding("seat-advantage", lab, BOTH_SIDES, {}, probe=Probe(effect, 0.1)))
    assert finding.rests_on == rests_on

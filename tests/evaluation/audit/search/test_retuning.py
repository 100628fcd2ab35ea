"""A policy's habits are fitted to homebrew that it never trained on."""

from dataclasses import replace

import numpy as np
import pytest

from audits import SMALL, tiny_plan
from quintain.agents.arena.bouts import BOTH_SIDES, RED, play_bout
from quintain.agents.arena.players import judgement_of, likeliest
from quintain.agents.shipped import trained
from quintain.envs.engine.entry import Request
from quintain.envs.engine.fields import NOTHING
from quintain.envs.fights.position import Position
from quintain.envs.loading.scenarios import load_scenario, scenario_from_dict
from quintain.evaluation.audit.lab.lab import Lab
from quintain.evaluation.audit.search.population import Population
from quintain.evaluation.audit.search.retuning import retuned


def hexers(**features):
    units = [{"side": side, "archetype": "hexer", "at": [x, 0]} for side, x in (("red", 0), ("blue", 2))]
    keys = {"rules": "patched", "map": "....\n....", "units": units, "features": features}
    return scenario_from_dict({"game": "trinakum", **keys})


def population_of(scenario):
    return Population(Lab(tiny_plan(scenario, replace(SMALL, selection_fights=200), workers=1), scenario))


def action(scenario, label, feature=None):
    verb = next(each for each in scenario.game.verbs if each.label == label)
    return int(verb), scenario.lists[verb.about.things].index(feature) if feature else NOTHING


@pytest.mark.parametrize("names", [["end"], ["use", "hex"]])
def test_an_urge_moves_the_logits_of_its_own_action_and_no_others(names):
    policy, position = trained(scenario := hexers()), Position(scenario)
    position.send(Request.RESTART, 0)
    menu = [position.scratchpad.menu[place] for place in range(position.scratchpad.choices)]
    verb, thing = action(scenario, *names)
    urged = np.array([each.verb == verb and thing in (NOTHING, each.target) for each in menu])
    before, after = (judgement_of(each, position)[0] for each in (policy, replace(policy, urges={(verb, thing): 7})))
    assert urged.any() and not urged.all() and after - before == pytest.approx(7 * urged, abs=1e-3)


def test_a_spell_that_homebrew_made_deadly_is_taken_up():
    population = population_of(scenario := hexers(hex={"hex": 20, "to_hit": "roll + 20"}))
    before = population.best_play(BOTH_SIDES)
    population.retune(BOTH_SIDES)
    after = population.best_play(BOTH_SIDES)
    assert likeliest(after).urges[action(scenario, "use", "hex")] > 0
    assert play_bout(scenario, after, before, BOTH_SIDES, range(400), 0).score > 0.6


def test_a_policy_that_nothing_betters_is_left_alone():
    population = population_of(scenario := load_scenario("northern-realm", "corridor"))
    policy = trained(scenario)
    assert retuned(population.lab, population.grammars[RED], policy, policy, RED) is None

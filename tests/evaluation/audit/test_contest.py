"""Two sides that reply to each other, after one has lost an option."""

from dataclasses import replace

import pytest
from sparring import SPARRING

from audits import SMALL, close_duel, tiny_plan
from quintain.agents.arena.bouts import BOTH_SIDES, RED
from quintain.agents.arena.players import PLAIN
from quintain.envs.loading.scenarios import load_scenario
from quintain.evaluation.audit.attacks import contest as contests
from quintain.evaluation.audit.attacks.contest import Contest
from quintain.evaluation.audit.detectors.dominant_option import ban_of, find_dominant_option
from quintain.evaluation.audit.findings.layer import Layer, Weighing
from quintain.evaluation.audit.lab.lab import Lab
from quintain.evaluation.audit.search.population import Population
from quintain.evaluation.audit.stages.challenge import read_verdicts
from quintain.evaluation.stats.levelling import Course


@pytest.fixture
def weighed():
    """Nothing has been searched, so both sides play plainly, and the loss costs nothing."""
    scenario = load_scenario(SPARRING)
    layer = Layer(1, Population(Lab(tiny_plan(scenario, replace(SMALL, attacks=4)), scenario)))
    option = next(each for each in layer.options[BOTH_SIDES] if each.name == "wind")
    return layer, Weighing(option, Contest(Population(option.deprived), RED), False)


def test_the_sides_reply_in_turn_and_the_deprived_one_last(weighed, monkeypatch):
    replies = []
    monkeypatch.setattr(contests, "seek_replies", lambda _, target, view, size, **keys: replies.append((*view, size)))
    weighed[1].contest.play_out(lambda course: False)
    assert replies == [(1, 1), (0, 1)] * 2 + [(1, 2), (0, 2)] * 3


@pytest.mark.parametrize(
    ("scores", "verdict"), [((0.1, 0.1, 0.15, 0.5), "inconclusive"), ((0.1, 0.5, 0.5, 0.5), None), ((0.1, 0.5), None)]
)
def test_a_cost_that_is_still_swinging_when_the_budget_ends_is_reported_as_in_doubt(weighed, scores, verdict):
    layer, weighing = weighed
    layer.enter(layer.population.players[BOTH_SIDES][0], BOTH_SIDES)
    read_verdicts(layer)
    weighing.contest.course = Course(scores, 0.04)
    found = find_dominant_option(layer, weighing, ban_of(layer, weighing))
    assert (found and found.verdict) == verdict


@pytest.mark.parametrize(
    ("scores", "settled"), [((0.7, 0.6, 0.5), True), ((0.3, 0.4, 0.5), False), ((0.55, 0.75, 0.5), False)]
)
def test_a_side_has_adapted_once_it_stops_gaining_though_its_foe_still_does(weighed, scores, settled):
    layer, weighing = weighed
    weighing.contest.course = Course(scores, 0.04)
    assert ban_of(layer, weighing).settled == settled


def test_a_side_that_always_loses_first_looks_for_ways_to_last(monkeypatch):
    """Eight levels down it cannot win, but it can hold out until time is up."""
    units = [{"side": "red", "at": [0, 0]}, {"side": "blue", "at": [9, 0], "level": 9}]
    scenario = close_duel(rounds=8).changed(map="." * 10, units=units)
    population = Population(Lab(tiny_plan(scenario, SMALL), scenario))
    population.players = {(0,): [PLAIN], (1,): [PLAIN]}
    monkeypatch.setattr(contests, "seek_replies", lambda *arguments, **keys: None)
    contest = Contest(population, RED)
    assert contest.bout().score < 0.1
    contest.play_out()
    assert contest.bout().score > 0.4

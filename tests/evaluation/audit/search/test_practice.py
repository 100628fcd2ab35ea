"""A party's policy practises the fight at hand, with every option and again without one."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from audits import TINY, close_duel, tiny_plan
from quintain.agents.arena.bouts import BOTH_SIDES, RED
from quintain.agents.policies.policy import Policy
from quintain.agents.shipped import trained
from quintain.evaluation.audit.attacks import contest as contests
from quintain.evaluation.audit.attacks.contest import Contest
from quintain.evaluation.audit.detectors import bans
from quintain.evaluation.audit.detectors.bans import weigh
from quintain.evaluation.audit.detectors.dominant_option import ban_of, find_dominant_option
from quintain.evaluation.audit.findings.layer import Layer, Weighing
from quintain.evaluation.audit.findings.options import Option
from quintain.evaluation.audit.lab.lab import Lab
from quintain.evaluation.audit.search import population as populations
from quintain.evaluation.audit.search.population import Population
from quintain.evaluation.audit.search.practice import practised
from quintain.evaluation.audit.search.table import Table
from quintain.evaluation.audit.stages.challenge import read_verdicts
from quintain.evaluation.stats.intervals import Figure
from quintain.evaluation.stats.levelling import Course

EFFORT = replace(TINY, attacks=4, reference_steps=4000, practice_steps=4000)


def lab_of(each_side, train):
    units = [{"side": side, "at": [x, y]} for side, x in (("red", 1), ("blue", 2)) for y in range(each_side)]
    scenario = close_duel(units=units, rules="patched")
    return Lab(tiny_plan(scenario, EFFORT, train), scenario)


def evading(layer):
    return next(each for each in layer.options[BOTH_SIDES] if each.name == "evade")


def scoring(score):
    """Stands in for a bout of 100 fights with no draws."""
    bout = SimpleNamespace(score=score, outcomes=np.where(np.arange(100) < 100 * score, 1, -1), share=lambda _: 0)
    bout.reversed = lambda: scoring(1 - score)
    return bout


@pytest.mark.parametrize(
    ("scores", "is_novice", "sizes"),
    [
        ([0.55], False, [1]),
        ([0.9, 0.7, 0.5], False, [1, 1, 2]),
        ([0.9] * 4, False, [1, 1, 2, 4]),
        ([0.5] * 4, True, [1, 1, 2, 4]),
    ],
)
def test_practice_doubles_while_the_policy_gains_or_is_a_novice(monkeypatch, scores, is_novice, sizes):
    lab, spent, left = lab_of(2, True), [], iter(scores)
    monkeypatch.setattr(Lab, "practise", lambda _, start, size: spent.append(size) or start)
    monkeypatch.setattr(Lab, "bout", lambda *_: scoring(next(left)))
    practised(lab, trained(lab.scenario), is_novice=is_novice)
    assert spent == sizes


@pytest.mark.parametrize(("has_policy", "novices"), [(True, [False, False]), (False, [True, False])])
def test_only_the_first_policy_of_a_game_that_has_none_is_a_novice(monkeypatch, has_policy, novices):
    policy, seen = trained((lab := lab_of(2, True)).scenario), []
    monkeypatch.setattr(populations, "shipped_policies", lambda _: [policy] * has_policy)
    monkeypatch.setattr(Lab, "train_reference", lambda _, start: policy)
    monkeypatch.setattr(populations, "practised", lambda _, learner, is_novice: seen.append(is_novice) or learner)
    (first := Population(lab)).train_reference()
    Population(lab, first).train_reference()
    assert seen == novices


def practising(monkeypatch):
    """A party's population, whose practice changes nothing."""
    monkeypatch.setattr(Lab, "train_reference", lambda _, start: start)
    monkeypatch.setattr(Lab, "practise", lambda _, start, size: start)
    (population := Population(lab_of(2, True))).train_reference()
    return population


@pytest.mark.parametrize(("by_tactics", "sizes"), [(0.2, [1]), (0.4, [1, 1, 2, 2])])
def test_a_practising_side_seeks_only_tactics_and_gives_that_up_when_they_are_outclassed(
    monkeypatch, by_tactics, sizes
):
    population, sought = practising(monkeypatch), []

    def ratings(_, view, rows, columns, rate=None):
        worth = [[0.5 if isinstance(each, Policy) else by_tactics for each in players] for players in (rows, columns)]
        return 0.5 + np.subtract.outer(*worth)

    monkeypatch.setattr(Table, "ratings", ratings)
    monkeypatch.setattr(Contest, "bout", lambda _: scoring(0.5))
    monkeypatch.setattr(contests, "seek_tactics", lambda _, target, view, size, stalls: sought.append(size))
    monkeypatch.setattr(contests, "seek_replies", lambda *arguments, **keys: pytest.fail("it trained a reply"))
    Contest(population, BOTH_SIDES).play_out(lambda course: False)
    assert sought == sizes


def test_only_a_policy_that_does_not_practise_is_retuned(monkeypatch):
    tried = []
    monkeypatch.setattr(populations, "retuned", lambda lab, *rest: tried.append(lab.plan.trains))
    for population in (practising(monkeypatch), Population(lab_of(2, False))):
        population.retune(BOTH_SIDES)
    assert tried == [False]


def test_a_party_goes_on_practising_under_a_ban_and_both_sides_get_the_new_policy():
    (population := Population(lab_of(2, True))).train_reference()
    steps = [point["steps"] for point in population.reference.provenance["curve"]]
    assert steps == sorted(steps) and steps[-1] > EFFORT.practice_steps
    adapted = Population(evading(Layer(1, population)).deprived, population)
    known = set(adapted.learners)
    Contest(adapted, RED).play_out(lambda course: True)
    (new,) = set(adapted.learners) - known
    assert all(new in players for players in adapted.players.values())
    assert "evade" in str(new.provenance["scenario"]["house_rules"])
    assert not np.array_equal(new.tensors["value"], population.reference.tensors["value"])


def test_a_duel_does_not_practise():
    (population := Population(lab := lab_of(1, True))).train_reference()
    assert not population.is_practising and 0 < lab.ledger.training_steps < EFFORT.practice_steps


@pytest.mark.parametrize(
    ("each_side", "train", "score", "doublings"),
    [(2, True, 0.2, 4), (2, True, 0.05, 3), (2, True, 0.45, 2), (1, True, 0.2, 3), (2, False, 0.2, 3)],
)
def test_a_cost_that_practice_might_undo_gets_the_whole_budget(monkeypatch, each_side, train, score, doublings):
    for search in ("explore", "retune"):
        monkeypatch.setattr(Population, search, lambda *arguments: None)
    monkeypatch.setattr(contests, "seek_replies", lambda *arguments, **keys: None)
    monkeypatch.setattr(contests, "seek_holdouts", lambda *arguments: None)
    monkeypatch.setattr(bans, "both_thinking", lambda *arguments: None)
    layer = Layer(1, Population(lab_of(each_side, train)))
    monkeypatch.setattr(Contest, "bout", lambda _: scoring(score))
    assert len(weigh(layer, evading(layer), False).contest.course.scores) == doublings


@pytest.mark.parametrize(
    ("each_side", "train", "score", "verdict"),
    [
        (2, False, 0.2, "inconclusive"),
        (2, False, 0.05, "confirmed"),
        (2, True, 0.2, "confirmed"),
        (1, False, 0.2, "confirmed"),
    ],
)
def test_without_training_a_partys_policy_confirms_only_a_huge_cost(monkeypatch, each_side, train, score, verdict):
    layer = Layer(1, Population(lab := lab_of(each_side, train)))
    layer.enter(layer.population.players[BOTH_SIDES][0], BOTH_SIDES)
    read_verdicts(layer)
    contest = Contest(Population((option := evading(layer)).deprived), RED, Course((score,) * 3, 0.04))
    monkeypatch.setattr(contest.population, "best_pair", lambda view: (trained(lab.scenario),) * 2)
    monkeypatch.setattr(Contest, "course_now", property(lambda self: self.course))
    monkeypatch.setattr(Contest, "score", Figure(score, score - 0.02, score + 0.02))
    weighing = Weighing(option, contest, False)
    found = find_dominant_option(layer, weighing, ban_of(layer, weighing))
    assert found.verdict == verdict and (found.ban.cost.low > 0.2) == (verdict == "confirmed")
    assert found.ban.cost.high <= 0.5


def test_a_policy_is_measured_against_its_self_of_two_doublings_before(monkeypatch):
    lab, formers = lab_of(2, True), []
    monkeypatch.setattr(Policy, "sharpened", lambda self, factor: self)
    monkeypatch.setattr(Lab, "practise", lambda _, start, size: replace(start, provenance={"age": len(formers) + 1}))
    monkeypatch.setattr(Lab, "bout", lambda _, new, former, *rest: formers.append(former) or scoring(0.9))
    practised(lab, replace(trained(lab.scenario), provenance={"age": 0}), is_novice=False)
    assert [each.provenance["age"] for each in formers] == [0, 0, 1, 2]


@pytest.mark.parametrize(
    ("train", "scores", "weighed"),
    [
        (True, [0.5, 0.1, 0.5, 0.1], ["a", "e", "d", "c"]),
        (True, [0.5] * 5, ["a", "e", "d", "c"]),
        (True, [0.1, 0.1], ["a", "e"]),
        (False, [0.5, 0.5], ["a", "b"]),
    ],
)
def test_with_practice_suspects_are_ranked_afresh_and_a_cheap_ban_makes_room_for_another(
    monkeypatch, train, scores, weighed
):
    layer, left = Layer(1, Population(lab_of(2, train))), iter(scores)
    options = [Option(name, BOTH_SIDES, (), layer.lab) for name in "abcde"]

    def suspects(_):
        """The first ban turns the order round."""
        fresh = [each for each in options if each not in [done.option for done in layer.weighings]]
        turn = -1 if layer.weighings else 1
        return [bans.Suspect(each, False, turn * place, [], None, 0) for place, each in enumerate(fresh)]

    def weighing(_, option, always_on):
        return Weighing(option, SimpleNamespace(score=Figure(*[next(left)] * 3)), always_on)

    monkeypatch.setattr(bans, "_suspects", suspects)
    monkeypatch.setattr(bans, "weigh", weighing)
    bans.weigh_leading_options(layer, 2)
    assert [each.option.name for each in layer.weighings] == weighed


@pytest.mark.parametrize(
    ("before", "now", "doublings"),
    [((0.02,) * 3, 0.1, 4), ((0.02,) * 3, 0.03, 3), ((0.02,) * 3, 0.4, 3), ((0.02,) * 4, 0.1, 4)],
    ids=["rising", "level", "cheap", "spent"],
)
def test_a_costly_ban_goes_on_if_a_later_player_has_raised_its_score(monkeypatch, before, now, doublings):
    layer = Layer(1, Population(lab_of(2, False)))
    layer.enter(layer.population.players[BOTH_SIDES][0], BOTH_SIDES)
    contest = Contest(Population((option := evading(layer)).deprived), RED, Course(before, 0.04))
    layer.weighings.append(Weighing(option, contest, False))
    monkeypatch.setattr(contest, "bout", lambda closely=False: scoring(now))
    monkeypatch.setattr(contest, "_reply", lambda *arguments: None)
    read_verdicts(layer)
    assert len(contest.course.scores) == doublings

import numpy as np
import pytest

from audits import tiny_plan
from quintain.agents.arena.bouts import BOTH_SIDES, Bout
from quintain.agents.arena.kernel import Column
from quintain.agents.arena.players import PLAIN
from quintain.agents.search.searcher import Searcher
from quintain.agents.tactics.text import read_tactic
from quintain.envs.loading.scenarios import load_scenario
from quintain.evaluation.audit.detectors.tactics import find_in_trials
from quintain.evaluation.audit.findings.trials import Judge, Trial
from quintain.evaluation.audit.lab.lab import Lab


def bout(wins, draws, losses):
    results = np.zeros((wins + draws + losses, len(Column)), np.float32)
    results[:, Column.OUTCOME] = [1] * wins + [0] * draws + [-1] * losses
    return Bout(np.zeros(len(results), np.int64), results, np.zeros(0, np.int64))


def verdicts(kind, text, against_plain, against_counter, counter=PLAIN, best=(5000, 0, 5000), **thresholds):
    duel = load_scenario("trinakum")
    trials = [
        Trial(PLAIN, BOTH_SIDES, PLAIN, bout(5000, 0, 5000), bout(1000, 0, 9000)),
        Trial("best known", BOTH_SIDES, PLAIN, bout(9000, 0, 1000), bout(*best)),
        Trial(read_tactic(duel, text, ""), BOTH_SIDES, counter, bout(*against_plain), bout(*against_counter)),
    ]
    findings = find_in_trials(Judge(Lab(tiny_plan(duel, thresholds=thresholds), duel), trials))
    return [finding.verdict for finding in findings if finding.kind == kind]


@pytest.mark.parametrize(
    ("against_plain", "against_counter", "expected"),
    [
        ((9000, 0, 1000), (4900, 0, 5100), ["confirmed"]),
        ((9000, 0, 1000), (4450, 0, 5550), ["inconclusive"]),
        ((9, 0, 1), (5, 0, 5), ["inconclusive"]),
        ((9000, 0, 1000), (3000, 0, 7000), ["counterable"]),
        ((3000, 0, 7000), (4900, 0, 5100), []),
    ],
)
def test_a_dominant_tactic_must_win_stand_up_to_its_counter_and_match_the_best(
    against_plain, against_counter, expected
):
    assert verdicts("dominant-tactic", "evade", against_plain, against_counter) == expected


def test_the_margin_is_a_setting():
    assert verdicts("dominant-tactic", "evade", (9000, 0, 1000), (3000, 0, 7000), margin=0.15) == ["counterable"]
    assert verdicts("dominant-tactic", "evade", (9000, 0, 1000), (4000, 0, 6000), margin=0.15) == ["confirmed"]


def test_a_tactic_that_thinking_beats_is_not_sufficient_though_nothing_better_is_known():
    figures = {"against_plain": (9000, 0, 1000), "against_counter": (3000, 0, 7000), "best": (3000, 0, 7000)}
    assert verdicts("dominant-tactic", "evade", **figures) == ["confirmed"]
    assert verdicts("dominant-tactic", "evade", **figures, counter=Searcher()) == ["counterable"]


def test_a_sufficient_tactic_of_basic_actions_is_shallow_and_not_dominant():
    figures = ("strike nearest foe with 1 die", (9000, 0, 1000), (5000, 0, 5000))
    assert (verdicts("shallow", *figures), verdicts("dominant-tactic", *figures)) == (["confirmed"], [])


@pytest.mark.parametrize(("draws", "expected"), [(6000, ["confirmed"]), (5000, ["inconclusive"]), (4000, [])])
def test_a_stalemate_draws_half_of_the_fights_against_its_best_counter(draws, expected):
    assert verdicts("stalemate", "evade", (0, 10_000, 0), (0, draws, 10_000 - draws)) == expected

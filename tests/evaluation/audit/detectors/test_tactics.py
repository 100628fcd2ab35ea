import numpy as np
import pytest

from audits import tiny_plan
from quintain.agents.arena.bouts import BOTH_SIDES, Bout
from quintain.agents.arena.kernel import Column
from quintain.agents.arena.players import PLAIN
from quintain.agents.tactics.text import read_tactic
from quintain.envs.loading.scenarios import load_scenario
from quintain.evaluation.audit.detectors.tactics import find_in_trials
from quintain.evaluation.audit.findings.trials import Judge, Trial
from quintain.evaluation.audit.lab.lab import Lab
from quintain.evaluation.stats.intervals import Figure
from quintain.evaluation.stats.levelling import Course


def bout(wins, draws, losses):
    results = np.zeros((wins + draws + losses, len(Column)), np.float32)
    results[:, Column.OUTCOME] = [1] * wins + [0] * draws + [-1] * losses
    return Bout(np.zeros(len(results), np.int64), results, np.zeros(0, np.int64))


LEVEL = (0.5, 0.5, 0.5)


def verdicts(
    kind,
    text,
    against_plain,
    against_counter,
    course=LEVEL,
    methods="ab",
    judging=(),
    strong=True,
    basic=(),
    **thresholds,
):
    duel, records = load_scenario("trinakum"), (bout(*against_plain), bout(*against_counter))
    attacks = course and Course(course, 0.03)
    trials = [
        Trial(PLAIN, BOTH_SIDES, PLAIN, bout(5000, 0, 5000), bout(1000, 0, 9000)),
        Trial(
            read_tactic(duel, text, ""),
            BOTH_SIDES,
            PLAIN,
            *records,
            course=attacks,
            methods=methods,
            met_strong_play=strong,
        ),
    ]
    trials += [Trial(read_tactic(duel, "best attack", ""), BOTH_SIDES, PLAIN, *basic)] if basic else []
    findings = find_in_trials(Judge(Lab(tiny_plan(duel, thresholds=thresholds), duel), trials, *judging))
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


@pytest.mark.parametrize(("wins", "expected"), [(8800, []), (8400, ["inconclusive"]), (7000, ["confirmed"])])
def test_a_dominant_tactic_must_clearly_outdo_the_best_of_basic_actions(wins, expected):
    basic = bout(wins, 0, 10_000 - wins), bout(4900, 0, 5100)
    assert verdicts("dominant-tactic", "evade", (9000, 0, 1000), (5000, 0, 5000), basic=basic) == expected


@pytest.mark.parametrize(("wins", "expected"), [(4900, False), (4620, True), (4510, False), (4380, True)])
def test_more_fights_are_played_only_where_they_would_settle_a_doubt(wins, expected):
    duel, even = load_scenario("trinakum"), bout(5000, 0, 5000)
    trial = Trial(PLAIN, BOTH_SIDES, PLAIN, even, bout(wins, 0, 10_000 - wins))
    assert Judge(Lab(tiny_plan(duel), duel), [trial]).is_close_call(trial) == expected


def test_the_margin_is_a_setting():
    assert verdicts("dominant-tactic", "evade", (9000, 0, 1000), (3000, 0, 7000), margin=0.15) == ["counterable"]
    assert verdicts("dominant-tactic", "evade", (9000, 0, 1000), (4000, 0, 6000), margin=0.15) == ["confirmed"]


@pytest.mark.parametrize(
    "attacks", [{"course": None}, {"course": (0.5, 0.5)}, {"course": (0.9, 0.6, 0.52, 0.5)}, {"methods": "a"}]
)
def test_nothing_is_confirmed_until_independent_attacks_have_levelled_off(attacks):
    assert verdicts("dominant-tactic", "evade", (9000, 0, 1000), (5000, 0, 5000), **attacks) == ["inconclusive"]
    assert verdicts("stalemate", "evade", (0, 9000, 0), (0, 9000, 0), **attacks) == ["inconclusive"]


def test_what_the_last_doublings_gained_widens_the_interval():
    figures = ("dominant-tactic", "evade", (9000, 0, 1000), (4800, 0, 5200))
    assert (verdicts(*figures), verdicts(*figures, (0.505, 0.49, 0.48))) == (["confirmed"], ["inconclusive"])


@pytest.mark.parametrize(
    ("par", "settled", "verdict"), [(0.3, True, "confirmed"), (0.3, False, "inconclusive"), (0.5, True, "counterable")]
)
def test_between_unequal_sides_a_tactic_must_match_what_the_best_play_scores(par, settled, verdict):
    judging = Figure(par, par - 0.01, par + 0.01), settled
    assert verdicts("dominant-tactic", "evade", (9000, 0, 1000), (3000, 0, 7000), judging=judging) == [verdict]


def test_a_tactic_that_scores_below_plain_is_not_shallow():
    assert verdicts("shallow", "strike nearest foe with 1 die", (4800, 0, 5200), (4800, 0, 5200)) == []


def test_a_sufficient_tactic_of_basic_actions_is_shallow_and_not_dominant():
    figures = ("strike nearest foe with 1 die", (9000, 0, 1000), (5000, 0, 5000))
    assert (verdicts("shallow", *figures), verdicts("dominant-tactic", *figures)) == (["confirmed"], [])


@pytest.mark.parametrize(
    ("kind", "text", "wins", "expected"),
    [
        ("shallow", "strike nearest foe with 1 die", 9000, "inconclusive"),
        ("dominant-tactic", "evade", 6000, "inconclusive"),
        ("dominant-tactic", "evade", 9000, "confirmed"),
    ],
)
def test_without_strong_play_only_a_large_edge_is_confirmed(kind, text, wins, expected):
    figures = (kind, text, (wins, 0, 10_000 - wins), (5000, 0, 5000))
    assert (verdicts(*figures, strong=False), verdicts(*figures)) == ([expected], ["confirmed"])


@pytest.mark.parametrize(("draws", "expected"), [(6000, ["confirmed"]), (5000, ["inconclusive"]), (4000, [])])
def test_a_stalemate_draws_half_of_the_fights_against_its_best_counter(draws, expected):
    assert verdicts("stalemate", "evade", (0, 10_000, 0), (0, draws, 10_000 - draws)) == expected

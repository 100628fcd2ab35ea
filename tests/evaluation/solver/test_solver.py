"""The solver against values worked out separately, and other parts against the solver."""

from fractions import Fraction
from functools import cache
from itertools import product

import numpy as np
import pytest

import dice_games
import quintain
from quintain.agents.arena.players import PLAIN, RANDOM
from quintain.envs.loading.scenarios import load_scenario, scenario_from_dict
from quintain.evaluation.matches.match import play_match
from quintain.evaluation.solver import solution as solver
from quintain.evaluation.solver.kernel import START
from quintain.evaluation.solver.solution import Solution

BANS = ["hide", "menace", "guard", "drop", "pick-up", "prone", "stow", "ready", "knock-out", "evade"]
UNITS = [{"side": "red"}, {"side": "blue"}]


def solved(game, **keys):
    return Solution(scenario_from_dict({"game": game, "units": UNITS, **keys}))


@pytest.fixture(scope="module")
def short_corridor():
    data = {
        "game": "trinakum",
        "rounds": 3,
        "map": ".....",
        "units": [{"side": "red", "at": [0, 0]}, {"side": "blue", "at": [4, 0]}],
    }
    return scenario_from_dict(data | {"house_rules": {"base_wounds": 0, "banned": BANS}})


@pytest.fixture(scope="module")
def solution(short_corridor):
    return Solution(short_corridor)


def test_a_race_of_dice_matches_plain_recursion(toy):
    @cache
    def value(red, blue, turn):
        if red >= 7 or blue >= 7 or turn == 6:
            return Fraction(1) if red >= 7 else Fraction(0) if blue >= 7 else Fraction(1, 2)
        rolled = sum(value(red + die * (1 - turn % 2), blue + die * (turn % 2), turn + 1) for die in range(1, 7)) / 6
        return (min if turn % 2 else max)(rolled, value(red, blue, turn + 1))

    assert solved(toy, rounds=3, house_rules={"goal": 7}).value == pytest.approx(value(0, 0, 0), abs=1e-12)


def test_a_triumvene_exchange_matches_its_closed_form():
    """Red hits on 7 of 12 and defends on 5. It has one Luck, and two rounds to kill."""
    hit, hurt = Fraction(7, 12), Fraction(7, 12)
    rules = {"banned": ["sneak", "manipulate", "grenade"]}
    for luck, survives in ((0, 1 - hurt), (1, 1)):
        value = solved("triumvene", map="..", rounds=2, house_rules=rules | {"luck": luck}).value
        assert value == pytest.approx(hit + (1 - hit) * survives * hit, abs=1e-12)


def test_a_last_roll_in_steam_thieves_matches_counting():
    """Two dice at great effect need 4 ticks: a critical. Pushing for both a die and effect makes any 6 enough.

    On a 4/5 the Operator takes the extra effect away again, and the thief resists that whatever it costs.
    """
    thief, job = (
        {"side": "red", "ratings": {"study": 2}},
        {"rounds": 1, "obstacles": [{"clock": 4, "potent": ["study"]}]},
    )
    teamwork = ["bargain", "trade-for-effect", "trade-for-position"]

    def value(*banned):
        return solved(
            "steam-thieves", units=[thief, UNITS[1]], house_rules={"banned": [*teamwork, *banned]}, **job
        ).value

    assert value("push-die", "push-effect") == pytest.approx(1 / 36)
    assert value("resist") == pytest.approx(1 - (5 / 6) ** 3)
    assert value() == pytest.approx(1 - (1 / 2) ** 3)


def test_a_trinakum_blow_matches_counting():
    """Red strikes first, once, with both dice of its axe. Blue can only wait, so a miss is a draw."""
    rules = {"base_wounds": 0, "banned": BANS, "banned_blue": ["strike"]}
    target = {"side": "blue", "role": "monster", "defenses": 12, "max_wounds": 1}
    solution = solved("trinakum", map="..", rounds=1, first="red", house_rules=rules, units=[UNITS[0], target])
    strength, level = 3, 1
    hits = sum(sum(faces) + strength + level >= 12 for faces in product(range(1, 7), repeat=2)) / 36
    assert solution.value == pytest.approx(hits + (1 - hits) / 2)


def test_a_loop_of_free_actions_is_no_way_out_of_a_lost_position():
    rules = {"banned": ["sneak", "manipulate", "attack"]}
    assert solved("triumvene", map="..", rounds=1, house_rules=rules).value == 0


def test_perfect_play_cannot_be_exploited_and_scores_the_value(short_corridor, solution):
    assert solution.exploitability(solution)["exploitability"] == pytest.approx(0, abs=1e-9)
    plain = solution.exploitability("plain")
    assert plain["exploitability"] > 0.05
    assert play_match(short_corridor, solution, "plain", 300, None, 0, 1)["interval"][0] > 0.5


def test_search_nears_perfect_play_as_its_budget_grows(solution):
    gaps = [solution.exploitability(f"search:{budget}")["exploitability"] for budget in (1, 1000)]
    assert gaps[1] < gaps[0] / 2


def exact_score(solution, red, blue):
    """Red's, in a fight between two compiled agents."""
    graph, count = solution._graph, len(solution._best)
    blues = np.repeat(graph.sides[:count], np.diff(graph.first_action[: count + 1]))
    shares = np.where(blues, solution._shares(blue, 1), solution._shares(red, 0))
    return float(solution._evaluate(shares, 0b11)[0][START])


def test_a_matchs_intervals_cover_the_true_score_at_their_stated_rate(short_corridor, solution):
    truth = (exact_score(solution, PLAIN, RANDOM) + 1 - exact_score(solution, RANDOM, PLAIN)) / 2
    even = exact_score(solution, PLAIN, PLAIN)
    for second, side, true_score in (("random", None, truth), ("plain", 0, even)):
        intervals = [play_match(short_corridor, "plain", second, 200, side, seed, 1)["interval"] for seed in range(500)]
        assert 0.93 <= sum(low <= true_score <= high for low, high in intervals) / 500 <= 0.985


def test_what_is_too_large_hidden_or_foreign_is_refused(monkeypatch, solution):
    monkeypatch.setattr(solver, "MOST_POSITIONS", 2000)
    with pytest.raises(quintain.InputError, match="too large to solve"):
        quintain.solve("trinakum")
    with pytest.raises(quintain.InputError, match="secrets"):
        quintain.solve("triumvene", scenario="heist")
    with pytest.raises(quintain.InputError, match="does not arise"):
        solution.decide(quintain.new_fight("trinakum"))


@pytest.mark.parametrize("game", ["trinakum", "northern-realm"])
@pytest.mark.slow
def test_a_shipped_corridor_is_solved_and_its_best_play_is_not_plain(game):
    solution = Solution(load_scenario(game, "corridor"))
    assert 0.25 < solution.value < 0.75
    assert solution.exploitability("plain")["exploitability"] > 0.1


def test_turns_that_are_forced_rolls_are_solved():
    @cache
    def movers_chance(own, other):
        return sum(1 if own + die >= 25 else 1 - movers_chance(other, own + die) for die in range(1, 7)) / 6

    solution = solved(dice_games.RACE.name, goal=25)
    assert solution.value == pytest.approx(movers_chance(0, 0), abs=1e-12)
    for agent in ("plain", "random", "search:5"):
        assert solution.exploitability(agent)["exploitability"] == pytest.approx(0, abs=1e-12)


@pytest.mark.slow
def test_the_first_player_wins_pig_as_often_as_neller_and_presser_found():
    """Optimal Play of the Dice Game Pig, 2004."""
    assert solved(dice_games.PIG.name).value == pytest.approx(0.5306, abs=5e-5)

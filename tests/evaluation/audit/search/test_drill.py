"""A lookup learns a duel by trial and error."""

import numpy as np
import pytest
from sparring import SPARRING

from audits import TINY, close_duel, tiny_plan
from quintain.agents.arena.bouts import BOTH_SIDES, RED
from quintain.agents.arena.players import PLAIN, RANDOM, Mixture, action_of, line_up
from quintain.agents.lookups.lookup import Lookup, blank_lookup
from quintain.agents.shipped import trained
from quintain.agents.tactics.text import read_tactic
from quintain.envs.loading.scenarios import load_scenario
from quintain.evaluation.audit.attacks.replies import seek_replies
from quintain.evaluation.audit.attacks.siege import Siege
from quintain.evaluation.audit.lab.lab import Lab
from quintain.evaluation.audit.search import drill as drills
from quintain.evaluation.audit.search.drill import drilled
from quintain.evaluation.audit.search.population import Population
from quintain.evaluation.audit.search.sampling import sample
from quintain.evaluation.report.entries import player_entry
from quintain.evaluation.solver.best_reply import BestReply
from quintain.evaluation.solver.solution import Solution


def lab_of(scenario, train=False):
    return Lab(tiny_plan(scenario, TINY, train), scenario)


def lookups(population, view):
    return [each for each in population.players[view] if isinstance(each, Lookup)]


def test_it_comes_near_the_exact_best_reply_where_its_guide_does_not():
    lab = lab_of(scenario := load_scenario("trinakum", "corridor"))
    tactic = read_tactic(scenario, "best attack\nmove toward nearest foe\nend", "")
    best = 1 - BestReply(Solution(scenario), tactic, BOTH_SIDES).leaves
    lookup = drilled(lab, None, PLAIN, tactic, BOTH_SIDES, 1_000_000)
    guides, own = (lab.bout(each, tactic, BOTH_SIDES, 4000).score for each in (PLAIN, lookup))
    assert guides < best - 0.2 and best - 0.08 < own < best + 0.02


def test_under_a_ban_it_learns_both_seats():
    lab = lab_of(load_scenario(SPARRING)).depriving("smash", BOTH_SIDES)
    lookup = drilled(lab, None, RANDOM, Mixture((PLAIN, RANDOM), (0.5, 0.5)), (1,), 50_000)
    bout = lab.bout(lookup, PLAIN, (1,), 1000)
    assert all(bout.outcomes[bout.sides == side].mean() > 0.5 for side in BOTH_SIDES)


def test_it_settles_for_draws_only_if_they_are_worth_more():
    lab = lab_of(scenario := load_scenario("trinakum", "corridor"))
    waiter = read_tactic(scenario, "if steps from foe >= 4: end", "")
    bouts = [lab.bout(drilled(lab, None, PLAIN, waiter, RED, 50_000, draw), waiter, RED, 1000) for draw in (1, -1)]
    assert bouts[0].share(0) > bouts[1].share(0) + 0.3 and bouts[0].share(1) < bouts[1].share(1)


def test_a_seed_gives_one_lookup_wherever_the_work_is_cut_and_its_start_is_left_alone(monkeypatch):
    start = drilled(lab_of(close_duel()), None, PLAIN, PLAIN, RED, 2000)
    before, found = start.packed.copy(), []
    for first in (1, 5000):
        monkeypatch.setattr(drills, "FIRST_STRETCH", first)
        found.append(drilled(lab_of(close_duel()), start, PLAIN, PLAIN, RED, 5000).packed)
    assert np.array_equal(*found) and np.array_equal(start.packed, before) and not np.array_equal(found[0], before)


def test_it_plays_alike_whatever_it_cannot_see():
    lab, redrawn = lab_of(scenario := load_scenario("triumvene", "duel")), 0
    lineup = line_up(scenario, [drilled(lab, None, RANDOM, RANDOM, BOTH_SIDES, 20_000)])
    for position in sample(lab, BOTH_SIDES, [RANDOM], [RANDOM], 200).positions():
        guesses = [position.as_imagined_by(position.side, seed) for seed in range(4)]
        for guess in guesses:
            guess.state.generator = position.state.generator
        redrawn += any(guess.fingerprint() != position.fingerprint() for guess in guesses)
        assert {action_of(guess, lineup) for guess in guesses} == {action_of(position, lineup)}
    assert redrawn


@pytest.mark.parametrize("positions", [0, 3])
def test_a_game_in_which_nothing_varies_still_gets_one(positions):
    assert not blank_lookup(np.ones((positions, 70), np.float32), np.random.default_rng(0)).packed.any()


@pytest.mark.parametrize(("each_side", "count"), [(1, 1), (2, 0)])
def test_only_a_duel_is_drilled(each_side, count):
    units = [{"side": side, "at": [x, y]} for side, x in (("red", 1), ("blue", 2)) for y in range(each_side)]
    seek_replies(population := Population(lab_of(close_duel(units=units))), PLAIN, BOTH_SIDES, 1)
    assert len(lookups(population, BOTH_SIDES)) == count


@pytest.mark.parametrize(("train", "count"), [(False, 1), (True, 0)])
def test_a_policy_is_drilled_against_only_where_nothing_is_trained(monkeypatch, train, count):
    policy = trained(scenario := close_duel())
    monkeypatch.setattr(Lab, "train_response", lambda *arguments, **keys: policy)
    seek_replies(population := Population(lab_of(scenario, train)), policy, BOTH_SIDES, 1)
    assert len(lookups(population, BOTH_SIDES)) == count


@pytest.mark.parametrize(("train", "named"), [(False, True), (True, False)])
def test_a_siege_names_drilling_only_where_it_drills(monkeypatch, train, named):
    policy = trained(scenario := close_duel())
    monkeypatch.setattr(Lab, "train_response", lambda *arguments, **keys: policy)
    (siege := Siege(Population(lab_of(scenario, train)), policy, BOTH_SIDES)).lay(lambda: True)
    assert ("drilling" in siege.methods) == named


def test_a_ban_inherits_it_and_the_report_names_it():
    seek_replies(population := Population(lab := lab_of(close_duel())), PLAIN, BOTH_SIDES, 1)
    (lookup,) = lookups(population, BOTH_SIDES)
    assert lookups(Population(lab.depriving("hide", BOTH_SIDES), population), RED) == [lookup]
    assert player_entry(lab, lookup)["kind"] == "lookup"

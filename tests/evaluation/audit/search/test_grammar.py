"""The changes that a search tries in a party."""

from random import Random

from audits import tiny_plan
from quintain.agents.arena.bouts import RED
from quintain.agents.arena.players import PLAIN
from quintain.agents.tactics.tactic import Tactic
from quintain.agents.tactics.text import read_tactic, write_tactic
from quintain.envs.loading.scenarios import load_scenario
from quintain.evaluation.audit.lab.lab import Lab
from quintain.evaluation.audit.search.grammar import basic_verbs
from quintain.evaluation.audit.search.vocabulary import learn_grammar


def grammar_of(name):
    scenario = load_scenario("northern-realm", name)
    return scenario, learn_grammar(Lab(tiny_plan(scenario), scenario), RED)


def test_a_party_soon_tries_going_after_each_foe_and_a_job_for_each_role():
    (scenario, grammar), chance = grammar_of("party"), Random(0)
    tried = [write_tactic(scenario, grammar.with_teamwork(PLAIN, chance)) for _ in range(200)]
    lines = {line for tactic in tried for line in tactic}
    assert {"attack wrestler", "attack warrior", "attack wizard", "attack same foe"} <= lines
    assert {line.partition(":")[0] for line in lines if ":" in line} == {"for knight", "for archer", "for wizard"}


def test_teamwork_keeps_to_the_length_and_the_actions_that_are_allowed():
    (scenario, grammar), chance = grammar_of("party"), Random(0)
    grammar, tactic = grammar.only(basic_verbs(scenario)), PLAIN
    for _ in range(200):
        tactic = grammar.with_teamwork(tactic, chance)
        assert grammar.admits(tactic)
        assert read_tactic(scenario, "\n".join(write_tactic(scenario, tactic)), "") == tactic


def test_a_duel_has_no_teamwork():
    assert not grammar_of("duel")[1].has_teamwork


def test_a_sequel_adds_one_or_two_actions_that_follow_a_line():
    (scenario, grammar), chance = grammar_of("duel"), Random(0)
    parent = read_tactic(scenario, "parry\nend", "")
    children = [grammar.with_sequel(parent, chance) for _ in range(100)]
    assert {sum(line.follows for line in each) for each in children} == {1, 2}
    assert {tuple(line for line in each if not line.follows) for each in children} == {tuple(parent)}


def test_what_is_behind_a_foe_is_tried_only_where_the_map_or_the_party_allows():
    def aims(name):
        scenario, grammar = grammar_of(name)
        lines = [line for picks in grammar.aims.values() for ways in picks for line in ways]
        return {text for line in lines for text in write_tactic(scenario, Tactic([line]))}

    angles = {"attack foe against wall", "move opposite wall", "move toward flank"}
    assert angles <= aims("party") and not angles & aims("duel")
    assert "attack foe against floor" not in aims("party")

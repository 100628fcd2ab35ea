"""What a search for tactics finds, and how it tells it."""

from dataclasses import replace

from audits import tiny_plan
from quintain.agents.arena.bouts import RED
from quintain.agents.arena.players import PLAIN
from quintain.agents.tactics.text import read_tactic, write_tactic
from quintain.envs.loading.scenarios import load_scenario
from quintain.evaluation.audit.lab.effort import EFFORTS
from quintain.evaluation.audit.lab.lab import ignore_progress, open_lab
from quintain.evaluation.audit.search.evolution import Search, against
from quintain.evaluation.audit.search.grammar import special_verbs
from quintain.evaluation.audit.search.vocabulary import learn_grammar


def heist_search():
    lab = open_lab(tiny_plan(load_scenario("steam-thieves"), EFFORTS["quick"], workers=1), ignore_progress)
    return Search(lab, learn_grammar(lab, RED), against(lab, [PLAIN], RED))


def test_the_winners_share_no_special_action():
    search = heist_search()
    first, second = (special_verbs(search.lab.scenario, each) for each in search.run(count=2))
    assert first and not first & second


def test_a_trait_that_only_picks_one_unit_gives_way_to_its_name():
    search = heist_search()
    scenario = search.lab.scenario
    by_trait, by_name = (
        read_tactic(scenario, f"assist by {who}", "") for who in ("ally with most sway ratings", "charmer")
    )
    alike = replace(search, rater=lambda tactics, _: [[each in (by_trait, by_name)] for each in tactics])
    assert write_tactic(scenario, alike.prune(by_trait)) == ["assist by charmer"]

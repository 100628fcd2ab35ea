"""What the attacks on a suspect start from, and what they take for a gain."""

from types import SimpleNamespace

import pytest

from audits import tiny_plan
from quintain.agents.arena.bouts import BOTH_SIDES
from quintain.agents.arena.players import PLAIN
from quintain.agents.tactics.text import read_tactic
from quintain.envs.loading.scenarios import load_scenario
from quintain.evaluation.audit.attacks.replies import seek_replies
from quintain.evaluation.audit.attacks.thinking import Thinker, improve_by_search
from quintain.evaluation.audit.lab.effort import EFFORTS
from quintain.evaluation.audit.lab.lab import Lab
from quintain.evaluation.audit.search.population import Population
from quintain.evaluation.audit.tuning import Thresholds

PARRYING, CIRCLING = "parry", "if acted: move around nearest foe\nparry"
ANSWER = (
    "parry\nthen if foe has acted: run\nthen feint at nearest foe\nmove away from nearest foe\nthen best attack\nend"
)


def knowing(effort, *texts):
    scenario = load_scenario("northern-realm")
    population = Population(Lab(tiny_plan(scenario, effort, workers=1), scenario))
    population.add(BOTH_SIDES, tactics := [read_tactic(scenario, text, "") for text in texts])
    return population, *tactics


def test_an_answer_is_offered_only_against_a_like_tactic_that_it_does_not_fit():
    population, parrying, circling, answer, feinting = knowing(EFFORTS["quick"], PARRYING, CIRCLING, ANSWER, "feint")
    offered = [population.answer_to_kin(BOTH_SIDES, each) for each in (circling, parrying, feinting, PLAIN)]
    assert offered == [answer, None, None, None]


@pytest.mark.slow
def test_a_tactic_that_only_dodges_the_known_answer_is_answered_too():
    population, _, circling, answer = knowing(EFFORTS["quick"], PARRYING, CIRCLING, ANSWER)
    assert population.lab.bout(answer, circling, BOTH_SIDES, 2000).score < 0.4
    seek_replies(population, circling, BOTH_SIDES, 1, suspect=True)
    bouts = population.lab.table(population.tactics(BOTH_SIDES), [circling], BOTH_SIDES, 4000)
    assert max(bout.score for (bout,) in bouts) > 0.55


@pytest.mark.parametrize(
    ("fights", "scores", "gain"),
    [
        (200, (0.7, 0.7), 0.7),
        (200, (0.7, 0.6, 0.54), 0.54),
        (200, (0.7, 0.6, 0.532), None),
        (16, (0.7, 0.7, 0.56), 0.56),  # this may be luck too, but would change a verdict
    ],
)
def test_a_gain_by_tree_search_that_may_be_luck_counts_only_if_fresh_fights_repeat_it(fights, scores, gain):
    left = iter(scores)

    def watch(searcher, foe, view, count):
        return SimpleNamespace(bout=SimpleNamespace(score=next(left), outcomes=range(count)), results=range(count))

    lab = SimpleNamespace(watch=watch, plan=SimpleNamespace(thresholds=Thresholds()))
    found = improve_by_search(lab, Thinker(None, fights), PLAIN, BOTH_SIDES, 0.5)
    assert (found and found.score) == gain

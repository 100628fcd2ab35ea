"""Looks for the best reply to one player by tactic search and by training, with no limit of simplicity."""

from dataclasses import replace

import numpy as np

from quintain.agents.arena.bouts import Bout, Sides, opposite
from quintain.agents.arena.kernel import Column
from quintain.agents.policies.policy import Policy
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.lab.lab import Entrant
from quintain.evaluation.audit.search.evolution import Objective, Search, against, to_win
from quintain.evaluation.audit.search.population import Population
from quintain.evaluation.audit.search.table import is_slow


def to_break(bout: Bout) -> float:
    """Against a player who is content with draws, one is hardly better than a loss."""
    return to_win(bout) - tuning.STALLED_DRAW_COST * bout.share(0)


def seek_replies(population: Population, target: Entrant, view: Sides, size: int, *, stalls: bool = False) -> None:
    """Adds them to the players of `view`. Each method goes on from the best that it has found so far."""
    lab = population.lab
    _search(population, target, view, size, to_break if stalls else to_win)
    if lab.plan.trains:
        start = best_policy(population, target, view)
        steps = size * lab.plan.effort.response_steps
        learner = lab.train_response(
            target, view, start and population.learners.get(start, start), steps, stalls=stalls
        )
        population.adopt(learner, [view])


def seek_holdouts(population: Population, target: Entrant, view: Sides, size: int) -> None:
    """A side that always loses has no score to climb, so it first looks for ways to last longer."""
    lab = population.lab

    def to_last(bout: Bout) -> float:
        rounds = np.where(bout.outcomes < 0, bout.results[:, Column.ROUNDS] / lab.scenario.setup.rounds, 1)
        return to_win(bout) + tuning.LASTING_WEIGHT * float(rounds.mean())

    _search(population, target, view, size, to_last)


def _search(population: Population, target: Entrant, view: Sides, size: int, rate: Objective) -> None:
    lab = population.lab
    share = size * population.share * (tuning.SLOW_TARGET_BUDGET if is_slow(target) else tuning.REPLY_BUDGET)
    grammar = replace(population.grammars[view], most_lines=tuning.MOST_REPLY_LINES)
    search = Search(lab, grammar, against(lab, [target], view, rate), share, tuning.REPLY_THRIFT)
    population.add(view, search.run(population.starts(view)))


def best_policy(population: Population, target: Entrant, view: Sides) -> Policy | None:
    """Of those that see entities. The latest wins a near tie, since it has had the most practice."""
    policies = [each for each in population.players[view] if isinstance(each, Policy) and each.sees_entities]
    ratings = 1 - population.table.against_each(opposite(view), target, policies) if policies else ()
    near = [each for each, rating in zip(policies, ratings, strict=True) if rating > max(ratings) - tuning.NEAR_TIE]
    return near[-1] if near else None

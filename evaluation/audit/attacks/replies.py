"""Looks for the best reply to one player by tactic search, drilling and training, with no limit of simplicity."""

from dataclasses import replace

import numpy as np

from quintain.agents.arena.bouts import Bout, Sides, opposite
from quintain.agents.arena.kernel import Column
from quintain.agents.arena.players import likeliest
from quintain.agents.policies.policy import Policy
from quintain.agents.tactics.tactic import Tactic
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.lab.lab import Entrant, Lab
from quintain.evaluation.audit.search.evolution import Objective, Search, against, to_win
from quintain.evaluation.audit.search.population import Population
from quintain.evaluation.audit.search.table import is_slow


def to_break(bout: Bout) -> float:
    """Against a player who is content with draws, one is hardly better than a loss."""
    return to_win(bout) - tuning.STALLED_DRAW_COST * bout.share(0)


def drills_against(lab: Lab, target: Entrant) -> bool:
    """Training answers a policy better."""
    return lab.drills and not (lab.plan.trains and isinstance(likeliest(target), Policy))


def seek_replies(
    population: Population, target: Entrant, view: Sides, size: int, *, stalls: bool = False, suspect: bool = False
) -> None:
    """Adds them to the players of `view`. Each method goes on from the best that it has found so far."""
    lab = population.lab
    is_cheap = not (lab.scenario.has_party or is_slow(target))
    if suspect and isinstance(target, Tactic) and (answer := population.answer_to_kin(opposite(view), target)):
        # A suspect was chosen for dodging the known answers. One that nearly fits would lose a race with safer ones.
        population.add(view, _searcher(population, target, view, size, to_win).run(near=[answer]))
    seek_tactics(population, target, view, size * (tuning.SUSPECT_FACTOR if suspect and is_cheap else 1), stalls=stalls)
    if drills_against(lab, target):
        steps = size * lab.plan.effort.drill_steps * (tuning.SLOW_TARGET_BUDGET if is_slow(target) else 1)
        # The reply that breaks a stalemate most often may score less than one that takes the draws.
        for draw in (0, -2 * tuning.STALLED_DRAW_COST) if stalls else (0,):
            population.drill(target, view, round(steps), draw)
    if lab.plan.trains:
        start = population.best_policy(target, view)
        steps = size * lab.plan.effort.response_steps
        learner = lab.train_response(
            target, view, start and population.learners.get(start, start), steps, stalls=stalls
        )
        population.adopt(learner, [view])


def seek_tactics(population: Population, target: Entrant, view: Sides, size: int, *, stalls: bool = False) -> None:
    _search(population, target, view, size, to_break if stalls else to_win)


def seek_holdouts(population: Population, target: Entrant, view: Sides, size: int) -> None:
    """A side that always loses has no score to climb, so it first looks for ways to last longer."""
    lab = population.lab

    def to_last(bout: Bout) -> float:
        rounds = np.where(bout.outcomes < 0, bout.results[:, Column.ROUNDS] / lab.scenario.setup.rounds, 1)
        return to_win(bout) + tuning.LASTING_WEIGHT * float(rounds.mean())

    _search(population, target, view, size, to_last)


def _search(population: Population, target: Entrant, view: Sides, size: int, rate: Objective) -> None:
    population.add(view, _searcher(population, target, view, size, rate).run(population.starts(view)))


def _searcher(population: Population, target: Entrant, view: Sides, size: int, rate: Objective) -> Search:
    lab = population.lab
    share = size * population.share * (tuning.SLOW_TARGET_BUDGET if is_slow(target) else tuning.REPLY_BUDGET)
    grammar = replace(population.grammars[view], most_lines=tuning.MOST_REPLY_LINES)
    return Search(lab, grammar, against(lab, [target], view, rate), share, tuning.REPLY_THRIFT, tuning.SEQUEL_CHANCE)

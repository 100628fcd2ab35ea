"""Mutation and selection over tactics."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import sqrt
from random import Random

import numpy as np

from quintain.agents.arena.bouts import Bout, Contender, Sides
from quintain.agents.arena.players import PLAIN
from quintain.agents.tactics.tactic import DESCRIBED, EVERYBODY, Line, Tactic
from quintain.envs.scenarios.scenario import Scenario
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.lab.journal import TACTICS
from quintain.evaluation.audit.lab.lab import Lab
from quintain.evaluation.audit.search.grammar import Grammar, Idea, ideas_of, special_verbs

Objective = Callable[[Bout], float]
Rater = Callable[[Sequence[Tactic], int], Sequence[Sequence[float]]]
"""Rates tactics, on each of several counts, with a given number of trials."""


def to_win(bout: Bout) -> float:
    return bout.score + tuning.LEAD_WEIGHT * bout.lead


def to_draw(bout: Bout) -> float:
    return bout.share(0) + bout.share(1) / 2


def against(lab: Lab, panel: Sequence[Contender], sides: Sides, rate: Objective = to_win) -> Rater:
    return lambda tactics, fights: [[rate(bout) for bout in row] for row in lab.table(tactics, panel, sides, fights)]


def overall(ratings: Sequence[float]) -> float:
    """A tactic must do well on average and have no bad matchup."""
    return (sum(ratings) / len(ratings) + min(ratings)) / 2


def complexity(scenario: Scenario, tactic: Tactic) -> float:
    """In points of score, as a share: what a tactic must earn to be worth its length."""
    lines = sum(tuning.LINE_COST + tuning.CONDITION_COST * _clauses(line) for line in tactic)
    return lines + tuning.SPECIAL_ACTION_COST * len(special_verbs(scenario, tactic))


def _clauses(line: Line) -> int:
    return len(line.conditions) + bool(line.units) + line.follows + (line.pick in DESCRIBED)


def merit(scenario: Scenario, tactic: Tactic, ratings: Sequence[float], thrift: float = 1.0) -> float:
    return overall(ratings) - thrift * complexity(scenario, tactic)


@dataclass(frozen=True)
class Search:
    lab: Lab
    grammar: Grammar
    rater: Rater
    share: float = 1.0  # of the effort's budget for a search
    thrift: float = 1.0  # how much of the usual cost of its length a tactic must earn

    def run(self, starts: Sequence[Tactic] = (), count: int = 1) -> list[Tactic]:
        """The best tactics found, each with other special actions than the rest."""
        return self.lab.recall(lambda: self._evolve(starts, count), TACTICS)

    @property
    def _final_fights(self) -> int:
        return max(tuning.SECOND_LOOK, round(self.share * self.lab.plan.effort.selection_fights))

    def _evolve(self, starts: Sequence[Tactic], count: int) -> list[Tactic]:
        lab, chance = self.lab, Random(self.lab.fresh_seed())
        records = _Records(lab.scenario, self.rater, self.thrift)
        survivors = list(dict.fromkeys([PLAIN, *filter(self.grammar.admits, starts)]))
        records.rate(survivors, tuning.SECOND_LOOK // 2)
        survivors = self._varied(records.ranked(survivors), tuning.SURVIVORS_ALIKE)
        for generation in range(max(tuning.FEWEST_GENERATIONS, round(self.share * lab.plan.effort.generations))):
            brood = self._brood(generation, survivors, records, chance)
            for place in range(round(tuning.TEAMWORK_SHARE * len(brood)) if self.grammar.has_teamwork else 0):
                brood[place] = self.grammar.with_teamwork(survivors[0], chance)
            children = dict.fromkeys(brood)
            newcomers = [child for child in children if child not in records.trials]
            records.rate(newcomers, tuning.FIRST_LOOK)
            promising = sorted(newcomers, key=records.estimate, reverse=True)[: tuning.NEWCOMERS_RETRIED]
            records.rate([*promising, *survivors[: tuning.LEADERS_RETRIED]], tuning.SECOND_LOOK)
            survivors = self._varied(records.ranked([*survivors, *promising]), tuning.SURVIVORS_ALIKE)
        lab.ledger.searches += 1
        lab.ledger.tactics += len(records.trials)
        finalists = list(dict.fromkeys([*survivors[: tuning.SHORTLIST], *self._varied(survivors, 1)[:count]]))
        records.rate(finalists, self._final_fights)
        winners = self._varied(sorted(finalists, key=records.estimate, reverse=True), 1)[:count]
        return list(dict.fromkeys(self.prune(winner) for winner in winners))

    def _brood(self, generation: int, survivors: Sequence[Tactic], records: "_Records", chance: Random) -> list[Tactic]:
        size, champions = self.lab.plan.effort.brood, records.champions() or survivors
        if (generation + 1) % tuning.NEIGHBOUR_PERIOD == 0:  # chance alone misses the line that completes a good idea
            leaders = [survivors[0], chance.choice(champions[: tuning.SHORTLIST])]
            untried = [each for one in leaders for each in self.grammar.neighbours(one) if each not in records.trials]
            return chance.sample(untried, min(len(untried), tuning.NEIGHBOUR_FACTOR * size))
        children = []
        for _ in range(size):
            luck = chance.random()
            parents = champions if luck < tuning.CHAMPION_PARENTS else survivors
            parent = parents[min(chance.randrange(len(parents)), chance.randrange(len(parents)))]
            if luck < tuning.FRESH_CHILDREN or generation == 0:
                children.append(self.grammar.tactic(chance))
            else:
                children.append(self.grammar.vary(parent, chance.choice(survivors), chance))
        return children

    def _varied(self, ranked: Sequence[Tactic], most_alike: int) -> list[Tactic]:
        kinds: Counter[frozenset[int]] = Counter()
        kept = []
        for tactic in ranked:
            kinds[kind := special_verbs(self.lab.scenario, tactic)] += 1
            if kinds[kind] <= most_alike:
                kept.append(tactic)
        return kept[: tuning.SURVIVORS]

    def prune(self, tactic: Tactic) -> Tactic:
        """Drops every line and condition that earns less than it costs."""
        scenario, thorough = self.lab.scenario, True
        while tactic:
            options = [*dict.fromkeys([*_simpler(tactic), *_plainer(tactic, self.grammar.stop)])]
            if not thorough:  # a long tactic has many parts to try, and only a spare special action misleads
                options = [each for each in options if special_verbs(scenario, each) < special_verbs(scenario, tactic)]
            options.append(tactic)
            ratings = self.rater(options, self._final_fights)
            merits = [merit(scenario, *rated, self.thrift) for rated in zip(options, ratings, strict=True)]
            if (best := options[int(np.argmax(merits))]) == tactic:
                break
            tactic, thorough = best, self.thrift == 1
        return tactic.tidied


def _plainer(tactic: Tactic, stop: Line) -> Iterator[Tactic]:
    """A line may serve only to keep `plain` from acting, which passing says more clearly. These win a tie."""
    for place in range(len(tactic) * (stop not in tactic)):
        yield Tactic([*tactic.spliced(place, place + 1), stop])


def _simpler(tactic: Tactic) -> Iterator[Tactic]:
    for place, line in enumerate(tactic):
        yield tactic.spliced(place, place + 1)
        if line.units:
            yield tactic.spliced(place, place + 1, line._replace(units=EVERYBODY))
        if line.follows:
            yield tactic.spliced(place, place + 1, line._replace(follows=False))
        for dropped in line.conditions:
            looser = line._replace(conditions=tuple(each for each in line.conditions if each != dropped))
            yield tactic.spliced(place, place + 1, looser)


class _Records:
    """All that is known of each tactic tried."""

    def __init__(self, scenario: Scenario, rater: Rater, thrift: float) -> None:
        self._scenario, self._rater, self._thrift = scenario, rater, thrift
        self._means: dict[Tactic, list[float]] = {}
        self._estimates: dict[Tactic, float] = {}
        self._with_idea: dict[Idea, Tactic] = {}
        self.trials: dict[Tactic, int] = {}

    def rate(self, tactics: Sequence[Tactic], trials: int) -> None:
        for tactic, ratings in zip(tactics, self._rater(tactics, trials) if tactics else [], strict=True):
            self.trials[tactic] = self.trials.get(tactic, 0) + trials
            weight, means = trials / self.trials[tactic], self._means.get(tactic, ratings)
            self._means[tactic] = [old + weight * (new - old) for old, new in zip(means, ratings, strict=True)]
            self._estimates[tactic] = merit(self._scenario, tactic, self._means[tactic], self._thrift)
            for idea in sorted(ideas_of(self._scenario, tactic)):
                self._with_idea[idea] = max(self._with_idea.get(idea, tactic), tactic, key=self.assured)

    def champions(self) -> list[Tactic]:
        """The best tactic with each idea, best first, so that none is given up on for a poor start."""
        return self.ranked(dict.fromkeys(self._with_idea.values()))

    def ranked(self, tactics: Iterable[Tactic]) -> list[Tactic]:
        return sorted(tactics, key=self.assured, reverse=True)

    def estimate(self, tactic: Tactic) -> float:
        return self._estimates[tactic]

    def assured(self, tactic: Tactic) -> float:
        return self.estimate(tactic) - tuning.LUCK_PENALTY / sqrt(self.trials[tactic])

"""Mutation and selection over tactics."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from random import Random

import numpy as np

from quintain.agents.arena.bouts import Bout, Contender, Sides
from quintain.agents.arena.players import PLAIN, Player
from quintain.agents.tactics.tactic import BEST_ATTACK, DESCRIBED, EVERYBODY, Line, Tactic
from quintain.envs.scenarios.scenario import Scenario
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.lab.journal import TACTICS
from quintain.evaluation.audit.lab.lab import Lab
from quintain.evaluation.audit.search.grammar import Grammar, special_verbs
from quintain.evaluation.audit.search.race import Rater, race

Objective = Callable[[Bout], float]


def to_win(bout: Bout) -> float:
    return bout.score + tuning.LEAD_WEIGHT * bout.lead


def to_draw(bout: Bout) -> float:
    return bout.share(0) + bout.share(1) / 2


def against(lab: Lab, panel: Sequence[Contender], sides: Sides, rate: Objective = to_win) -> Rater[Player]:
    return lambda players, fights: [[rate(bout) for bout in row] for row in lab.table(players, panel, sides, fights)]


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
    rater: Rater[Tactic]
    share: float = 1.0  # of the effort's budget for a search
    thrift: float = 1.0  # how much of the usual cost of its length a tactic must earn
    sequels: float = 0.0  # the chance that a child only adds to a sequence, which needs room for many lines

    def run(self, starts: Sequence[Tactic] = (), count: int = 1, near: Sequence[Tactic] = ()) -> list[Tactic]:
        """The best tactics found, of which no two share a special action.

        It also starts from each of `near` under many other conditions, since chance seldom hits on the right one.
        """

        def work() -> list[Tactic]:
            chance = Random(self.lab.fresh_seed())
            nearby = list(dict.fromkeys(filter(self.grammar.admits, chain(*map(self.grammar.reconditioned, near)))))
            nearby = chance.sample(nearby, min(len(nearby), tuning.NEARBY_BROODS * self.lab.plan.effort.brood))
            return self._evolve([*starts, *near], nearby, count, chance)

        return self.lab.recall(work, TACTICS)

    @property
    def _final_fights(self) -> int:
        return max(tuning.SECOND_LOOK, round(self.share * self.lab.plan.effort.tactic_fights))

    def _merit(self, tactic: Tactic, ratings: Sequence[float]) -> float:
        return merit(self.lab.scenario, tactic, ratings, self.thrift)

    def _evolve(self, starts: Sequence[Tactic], nearby: Sequence[Tactic], count: int, chance: Random) -> list[Tactic]:
        effort = self.lab.plan.effort

        def select(seeded: Sequence[Tactic], challengers: Sequence[Tactic], first: int) -> list[Tactic]:
            ranked = race(seeded, challengers, self.rater, self._merit, first, effort.selection_fights)
            return self._varied(ranked, tuning.SURVIVORS_ALIKE)[: max(tuning.SURVIVORS, tuning.SURVIVORS_ALIKE * count)]

        founders = list(dict.fromkeys([PLAIN, *filter(self.grammar.admits, starts)]))
        tried = {*founders, *nearby}
        survivors = select([PLAIN], [*founders, *nearby], tuning.HEAT_FACTOR * tuning.FIRST_HEAT)
        for generation in range(max(tuning.FEWEST_GENERATIONS, round(self.share * effort.generations))):
            everybody = [*survivors, *founders]
            parents = survivors if generation else everybody
            brood = [self._child(parents, everybody, chance) for _ in range(effort.brood)]
            survivors = select(survivors, brood, tuning.FIRST_HEAT)
            tried.update(brood)
        self.lab.ledger.searches += 1
        self.lab.ledger.tactics += len(tried)
        finalists = race(survivors, [], self.rater, self._merit, self._final_fights, self._final_fights)
        return list(dict.fromkeys(self.prune(winner) for winner in self._varied(finalists, 1)[:count]))

    def _child(self, parents: Sequence[Tactic], mates: Sequence[Tactic], chance: Random) -> Tactic:
        """The earlier a parent is listed, the likelier."""
        parent = parents[min(chance.randrange(len(parents)), chance.randrange(len(parents)))]
        if self.sequels and chance.random() < self.sequels:
            return self.grammar.with_sequel(parent, chance)
        if chance.random() < tuning.FRESH_CHANCE:
            return self.grammar.tactic(chance)
        if chance.random() < tuning.BARE_LINE_CHANCE:
            return self.grammar.with_bare_line(parent, chance)
        if self.grammar.has_teamwork and chance.random() < tuning.TEAMWORK_CHANCE:
            return self.grammar.with_teamwork(parent, chance)
        return self.grammar.vary(parent, chance.choice(mates), chance)

    def _varied(self, ranked: Sequence[Tactic], most_alike: int) -> list[Tactic]:
        """No special action is in more than that many, or one idea and its elaborations would crowd out the rest."""
        uses: Counter[int] = Counter()
        kept = []
        for tactic in ranked:
            verbs = special_verbs(self.lab.scenario, tactic) or {BEST_ATTACK}
            if all(uses[verb] < most_alike for verb in verbs):
                uses.update(verbs)
                kept.append(tactic)
        return kept

    def prune(self, tactic: Tactic) -> Tactic:
        """Drops every line and condition that earns less than it costs."""
        scenario, thorough = self.lab.scenario, True
        while tactic:
            options = [*dict.fromkeys([*_simpler(tactic), *_plainer(tactic, self.grammar)])]
            if not thorough:  # a long tactic has many parts to try, and only a spare special action misleads
                options = [each for each in options if special_verbs(scenario, each) < special_verbs(scenario, tactic)]
            options.append(tactic)
            ratings = self.rater(options, self._final_fights)
            merits = list(map(self._merit, options, ratings))
            if (best := options[int(np.argmax(merits))]) == tactic:
                break
            tactic, thorough = best, self.thrift == 1
        return tactic.tidied


def _plainer(tactic: Tactic, grammar: Grammar) -> Iterator[Tactic]:
    """These win a tie. A line may serve only to keep `plain` from acting, and a trait only to pick one unit."""
    for place, line in enumerate(tactic):
        if grammar.stop not in tactic:
            yield Tactic([*tactic.spliced(place, place + 1), grammar.stop])
        for named in grammar.by_name(line):
            yield tactic.spliced(place, place + 1, named)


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

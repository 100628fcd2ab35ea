"""A wide, shallow look at short tactics. Mutation alone misses combinations whose parts are worthless alone."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice, permutations
from random import Random

import numpy as np

from quintain.agents.arena.bouts import Sides
from quintain.agents.arena.players import PLAIN
from quintain.agents.tactics.tactic import BEST_ATTACK_LINE, EVERYBODY, Line, Tactic
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.lab.journal import TACTICS
from quintain.evaluation.audit.lab.lab import Lab
from quintain.evaluation.audit.search.evolution import against, complexity
from quintain.evaluation.audit.search.grammar import Grammar, Idea, ideas_of


def survey(lab: Lab, grammar: Grammar, view: Sides, share: float) -> list[Tactic]:
    """The most promising against `plain`, each with other ideas than the rest."""

    def work() -> list[Tactic]:
        tactics = _candidates(grammar, round(share * lab.plan.effort.survey), Random(lab.fresh_seed()))
        lab.ledger.tactics += len(tactics)
        rater = against(lab, [PLAIN], view)
        retried = max(tuning.SURVEY_KEPT, round(tuning.SURVEY_SECOND_LOOKS * len(tactics)))
        for fights, count in ((tuning.FIRST_LOOK, retried), (tuning.SECOND_LOOK, None)):
            ratings = zip(tactics, rater(tactics, fights), strict=True)
            losses = [complexity(lab.scenario, tactic) - rating[0] for tactic, rating in ratings]
            tactics = [tactics[index] for index in np.argsort(losses, kind="stable")[:count]]
        best: dict[frozenset[Idea], Tactic] = {}
        for tactic in tactics:
            best.setdefault(ideas_of(lab.scenario, tactic), tactic)
        return list(best.values())[: tuning.SURVEY_KEPT]

    return lab.recall(work, TACTICS)


def _candidates(grammar: Grammar, count: int, chance: Random) -> list[Tactic]:
    groups = list(grammar.by_idea().values())
    lines = [line for ways in grammar.actions[1:] for line in ways if line != grammar.stop]
    singles = [Tactic(each) for line in lines for each in [(line,), (line, grammar.stop), (BEST_ATTACK_LINE, line)]]
    endings = [(), (grammar.stop,)] * tuning.SURVEY_PAIR_DRAWS  # `plain` may spoil a pair with what is left of the turn
    pairs = [Tactic([*map(chance.choice, two), *ending]) for two in permutations(groups, 2) for ending in endings]
    parts = [(singles, tuning.SURVEY_SINGLES), (pairs, tuning.SURVEY_PAIRS)]
    samples = [chance.sample(each, min(len(each), round(part * count))) for each, part in parts]
    found = islice(chain([PLAIN], *samples, _triples(grammar, groups, chance)), count + 1)
    sequences = islice(_sequences(groups, chance), round(tuning.SURVEY_SEQUENCES * count))
    combinations = islice(_combinations(grammar, groups, chance), round(tuning.SURVEY_COMBINATIONS * count))
    return [tactic for tactic in dict.fromkeys(chain(found, sequences, combinations)) if grammar.admits(tactic)]


def _sequences(groups: Sequence[Sequence[Line]], chance: Random) -> Iterator[Tactic]:
    """One action, once or twice, to prepare for another or for the best attack."""
    while groups:
        first, last = (chance.choice(chance.choice(groups)) for _ in range(2))
        rest = [*[first] * (chance.random() < 1 / 3), chance.choice([last, BEST_ATTACK_LINE])]
        yield Tactic([first, *(line._replace(follows=True) for line in rest)])


def _combinations(grammar: Grammar, groups: Sequence[Sequence[Line]], chance: Random) -> Iterator[Tactic]:
    """Two roles with a line each. Either may describe its target, which is how it can build on the other's work."""
    while len(grammar.roles) > 1:
        lines = [
            chance.choice(chance.choice(groups))._replace(units=units) for units in chance.sample(grammar.roles, 2)
        ]
        lines = [grammar.aimed(line, chance) if chance.random() < 0.5 else line for line in lines]
        yield Tactic([lines[0], lines[1]._replace(units=chance.choice([lines[1].units, EVERYBODY]))])


def _triples(grammar: Grammar, groups: Sequence[Sequence[Line]], chance: Random) -> Iterator[Tactic]:
    while groups:
        length = min(len(groups), chance.choice(tuning.SURVEY_LENGTHS))
        lines = [chance.choice(ways) for ways in chance.sample(groups, length)]
        if chance.random() < 0.5:
            place = chance.randrange(len(lines))
            lines[place] = grammar.with_condition(lines[place], chance)
        yield Tactic(lines)

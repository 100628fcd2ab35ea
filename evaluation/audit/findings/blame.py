"""Which options a tactic rests on: each is taken from its side in turn, and the tactic is patched up without it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from quintain.agents.arena.bouts import Sides, opposite
from quintain.agents.arena.players import PLAIN, Player
from quintain.agents.tactics.tactic import Line, Tactic
from quintain.envs.scenarios.scenario import Scenario
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.findings.options import Option, choices_of, only_handles
from quintain.evaluation.audit.lab.lab import Lab
from quintain.evaluation.audit.search.evolution import Objective, against, to_win
from quintain.evaluation.audit.search.grammar import basic_verbs, named_by, names_in, special_verbs
from quintain.evaluation.audit.search.population import Population


class Stake(NamedTuple):
    loss: float  # without the option, in the matchup that it matters most to
    without: Tactic


def stakes_of(
    population: Population, options: Sequence[Option], tactic: Tactic, view: Sides, rate: Objective = to_win
) -> dict[str, Stake]:
    """For each option that it names, or that `plain` plays for it."""
    lab, fights = population.lab, tuning.BLAME_FACTOR * population.lab.plan.effort.selection_fights
    rivals = population.tactics(opposite(view))
    counter = rivals[int(np.argmin(population.table.against_each(view, tactic, rivals)))]
    panel: list[Player] = list(dict.fromkeys([PLAIN, counter, *[tactic] * (len(view) > 1)]))
    logs = [lab.watch(tactic, each, view, tuning.SECOND_LOOK) for each in panel]
    named = _answerable(lab.scenario, tactic)
    both_seats, seed = lab.on(lab.scenario, lab.scenario if len(view) > 1 else None), lab.fresh_seed()

    def ratings(where: Lab, player: Tactic) -> np.ndarray:
        return np.array([rate(bout) for bout in where.play([(player, each) for each in panel], view[:1], fights, seed)])

    usual, plains, stakes = ratings(both_seats, tactic), cache(lambda: ratings(both_seats, PLAIN)), {}
    for option in options:
        uses = max(choices_of(lab.scenario, log, option.name, handling=False) for log in logs)
        if option.name in named or uses >= tuning.HABITUAL_USES:
            # Whoever loses a weapon is worse off, so an item that is only handled stays, and its lines go.
            without = option.deprived if uses or option.name in lab.scenario.game.verbs.labels() else both_seats
            repairs = list(dict.fromkeys(_repairs(population, tactic, option)))
            rated = against(without, panel, view[:1], rate)(repairs, tuning.SECOND_LOOK)
            likeliest = [
                repairs[0],
                *(repairs[place] for place in np.argsort(-np.mean(rated, axis=1), kind="stable")[:2]),
            ]
            kept = usual
            if option.name not in named:  # what `plain` would lose as well is no part of the tactic's edge
                kept = usual - np.maximum(0, plains() - ratings(without, PLAIN))
            found = [Stake(float((kept - ratings(without, each)).max()), each) for each in dict.fromkeys(likeliest)]
            stakes[option.name] = min(found, key=lambda each: each.loss + tuning.LINE_COST * len(each.without))
    return stakes


def _answerable(scenario: Scenario, tactic: Tactic) -> set[str]:
    """All that it names, except that a special action which only handles a thing, as to drop it does, answers alone."""
    game, special = scenario.game, special_verbs(scenario, tactic)
    handlers = {verb for verb in special if only_handles(game, game.verbs.at(verb).about)}
    return names_in(scenario, Tactic(Line(line.verb) if line.verb in handlers else line for line in tactic))


def _repairs(population: Population, tactic: Tactic, option: Option) -> Iterator[Tactic]:
    """Its lines left out, or a basic action in their place: one that does nothing may serve only to pass the time."""
    scenario, grammar = population.lab.scenario, population.grammars[option.view]
    lost = [line for line in tactic if option.name in named_by(scenario, line)]
    yield Tactic(line for line in tactic if line not in lost).tidied
    for ways in grammar.only(basic_verbs(scenario)).actions if lost else ():
        for way in ways[: tuning.REPAIR_WAYS]:
            stand_ins = {line: way._replace(units=line.units, conditions=line.conditions) for line in lost}
            yield Tactic(dict.fromkeys(stand_ins.get(line, line) for line in tactic)).tidied


def blamed(stakes: Mapping[str, Stake], margin: float) -> dict[str, float]:
    """Those whose loss takes its edge away, costliest first. One that merely helps is left out."""
    least = max(margin, tuning.BLAMED_SHARE * max((each.loss for each in stakes.values()), default=0))
    return {name: each.loss for name, each in sorted(stakes.items(), key=lambda it: -it[1].loss) if each.loss >= least}

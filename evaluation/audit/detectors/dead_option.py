"""Weighs every option, and finds those that add nothing to the best play."""

from dataclasses import dataclass

import numpy as np

from quintain.agents.arena.bouts import opposite
from quintain.agents.arena.players import likeliest
from quintain.agents.tactics.tactic import Tactic
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.detectors.options import Option, best_without, choices_of, options_of
from quintain.evaluation.audit.findings.finding import Finding
from quintain.evaluation.audit.findings.kinds import DEAD, Checks
from quintain.evaluation.audit.findings.layer import Layer
from quintain.evaluation.audit.lab.lab import Lab, Pair
from quintain.evaluation.audit.search.population import Population
from quintain.evaluation.audit.search.tree_search import preview_tree_search
from quintain.evaluation.stats.intervals import Figure, paired_gap


@dataclass(frozen=True)
class Worth:
    """Of an option, against an opponent who does not adapt."""

    option: Option
    cost: Figure
    uses: float  # choices of it in a fight of the best play
    tried: bool


def weigh_every_option(layer: Layer, settled: bool) -> list[Worth]:
    """Adds the dead ones to the layer's findings. `settled` says that no exploit is left to overshadow them."""
    population, lab, worths = layer.population, layer.lab, []
    options = [option for view in lab.views for option in options_of(population, view)]
    advance = lab.stage("Weighing each option", 2 * len(options))
    tried = []
    for option in options:
        tried.append(_give_a_chance(population, option))
        advance()
    fights, bar = lab.plan.effort.secondary_fights, lab.plan.thresholds.dead_option
    for view in lab.views:
        (own, rival), seed = population.best_pair(view), lab.fresh_seed()
        both_seats = lab.on(lab.scenario, lab.scenario if len(view) > 1 else None)
        kept = both_seats.bout(own, rival, view[:1], fights, seed)
        habits = lab.watch(own, rival, view, lab.plan.effort.rough_fights // tuning.HABIT_DIVISOR)
        searched = preview_tree_search(lab, own, rival, view, kept) if settled else None
        for option, played in zip(options, tried, strict=True):
            if option.view != view:
                continue
            uses = choices_of(lab.scenario, habits, option.name)
            unused = not uses and option.name in lab.scenario.game.verbs.labels()
            spare = own if unused else best_without(population, option, rival)[0]
            lost = option.deprived.bout(spare, rival, view[:1], fights, seed)
            came_up = played or uses > 0 or _changes_fights(both_seats, option, (own, rival), seed)
            cost = paired_gap(kept.outcomes, lost.outcomes, lab.comparisons)
            worths.append(Worth(option, cost, uses, came_up))
            needed = searched and choices_of(lab.scenario, searched, option.name) >= tuning.HABITUAL_USES
            checks: Checks = {
                "worthless": (-cost).exceeds(-bar),
                "tried": came_up or None,
                "unneeded": not needed or None,
                "settled": (settled and not layer.judges[view].lopsided) or None,
            }
            if cost.value < bar and checks["worthless"] and checks["unneeded"] and checks["settled"]:
                found = Finding(DEAD, lab, view, checks, figure=cost, subject=option.name, layer=layer.number)
                layer.findings.append(found)
            advance()
    return worths


def _changes_fights(lab: Lab, option: Option, pair: Pair, seed: int) -> bool:
    fights = lab.plan.effort.selection_fights
    kept, lost = (each.bout(*pair, option.view[:1], fights, seed) for each in (lab, option.deprived))
    return not np.array_equal(kept.results, lost.results)


def _give_a_chance(population: Population, option: Option) -> bool:
    """Tries it at each place in the best tactic, and keeps the best of those. Says whether it was ever played."""
    lab, view = population.lab, option.view
    if not option.lines:
        return False
    base = Tactic(population.standings(view)[0][: population.grammars[view].most_lines - 1])
    rival = population.best_play(opposite(view))
    ways = [option.lines[index] for index in lab.generator().permutation(len(option.lines))[: tuning.MOST_WAYS_TRIED]]
    tactics = [base.spliced(place, place, line) for line in ways for place in range(len(base) + 1)]
    scores = [row[0].score for row in lab.table(tactics, [rival], view, tuning.SECOND_LOOK)]
    population.add(view, [tactics[int(np.argmax(scores))]])
    eager = [Tactic([line, *base]) for line in ways[: tuning.WAYS_WATCHED]]
    logs = (lab.watch(each, likeliest(rival), view, tuning.WAY_FIGHTS) for each in eager)
    return any(choices_of(lab.scenario, log, option.name) for log in logs)

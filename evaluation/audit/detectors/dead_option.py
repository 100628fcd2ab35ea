"""Weighs every option, and finds those that strong, decisive play has no use for."""

from dataclasses import dataclass

import numpy as np

from quintain.agents.arena.bouts import Bout, Sides, opposite
from quintain.agents.arena.players import Mixture, likeliest
from quintain.agents.tactics.tactic import Tactic
from quintain.envs.scenarios.entries import carried
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.attacks.replies import seek_replies
from quintain.evaluation.audit.attacks.thinking import can_think, preview_tree_search
from quintain.evaluation.audit.detectors.dominated import find_dominated
from quintain.evaluation.audit.findings.finding import Finding
from quintain.evaluation.audit.findings.kinds import DEAD, Checks
from quintain.evaluation.audit.findings.layer import Layer
from quintain.evaluation.audit.findings.options import Option, choices_of
from quintain.evaluation.audit.lab.fight_log import FightLog
from quintain.evaluation.audit.lab.lab import Lab, Pair
from quintain.evaluation.audit.search.grammar import names_in
from quintain.evaluation.audit.search.population import Population
from quintain.evaluation.audit.search.table import is_slow
from quintain.evaluation.stats.intervals import Figure, Tally, paired_gap, proportion


@dataclass(frozen=True)
class Worth:
    """Of an option, against an opponent who does not adapt."""

    option: Option
    cost: Figure
    uses: float  # choices of it in a fight of the best play
    tried: bool


def give_every_option_a_chance(layer: Layer) -> set[Option]:
    """Adds players who might want one. Returns those that anybody got to play."""
    options = [option for each in layer.options.values() for option in each]
    advance, played = layer.lab.stage("Trying each option", len(options) + len(layer.lab.views)), set()
    for option in options:
        played |= {option} if _give_a_chance(layer.population, option) else set()
        advance()
    for view in layer.lab.views:
        seek_replies(layer.population, layer.population.best_play(opposite(view)), view, 1)
        advance()
    return played


def weigh_every_option(layer: Layer, played: set[Option]) -> list[Worth]:
    """Adds the dead and the dominated ones to the layer's findings."""
    population, lab, worths = layer.population, layer.lab, []
    advance = lab.stage("Weighing each option", sum(map(len, layer.options.values())))
    limits = lab.plan.thresholds
    for view in lab.views:
        scales = _Scales(lab, pair := population.best_pair(view), view)
        habits, answers = lab.watch(*pair, view, lab.plan.effort.rough_fights), _answers(layer, view)
        decisive = habits.bout.share(0) < tuning.DECISIVE_DRAWS and not layer.judges[view].lopsided
        clear = decisive and not layer.exploit  # an exploit would overshadow everything else
        thinker = can_think(lab, *pair, habits.bout) if clear else None
        searched = preview_tree_search(lab, thinker, pair[1], view) if thinker else None
        if searched and _outplays(searched, habits, limits.margin):
            clear, layer.is_outplayed = False, True
        logs, spare = [*answers.values(), habits], []
        for option in layer.options[view]:
            cost, changes = _cost_if_shunned(lab, option, habits), False
            if cost is None:
                cost, changes = scales.cost(option, lab.plan.effort.secondary_fights if clear else 0)
            came_up = changes or option in played or any(choices_of(lab.scenario, log, option.name) for log in logs)
            worths.append(Worth(option, cost, choices_of(lab.scenario, habits, option.name), came_up))
            if decisive and (-cost).exceeds(-limits.dead_option) and not _is_needed(lab, option, answers, searched):
                spare.append(option)
                checks: Checks = {"worthless": True, "tried": came_up or None, "unneeded": True, "settled": True}
                found = Finding(DEAD, lab, view, checks, figure=cost, subject=option.name, layer=layer.number)
                layer.findings += [found] * clear
            advance()
        layer.findings += find_dominated(layer, view, spare)
    return worths


def _outplays(searched: FightLog, habits: FightLog, margin: float) -> bool:
    """Play that tree search clearly betters is too weak to say what is useless."""
    return Tally.of(searched.bout.outcomes).figure(1).low > habits.bout.score + margin


def _answers(layer: Layer, view: Sides) -> dict[Pair, FightLog]:
    """The side's counters to the other's contestants and best play, each against the one that it answers."""
    theirs, best = opposite(view), layer.population.best_play(opposite(view))
    pairs = [(trial.quick_counter, trial.entrant) for trial in layer.judges[theirs].trials]
    pairs.append((layer.enter(best, theirs).quick_counter(), best))
    return {pair: layer.lab.watch(*pair, view, 2 * tuning.SECOND_LOOK) for pair in dict.fromkeys(pairs)}


def _is_needed(lab: Lab, option: Option, answers: dict[Pair, FightLog], searched: FightLog | None) -> bool:
    """By tree search, or by a counter. Search and policies play a harmless option now and then for nothing."""
    if searched and _share_of_fights(lab, option, searched, 1).low >= tuning.HABITUAL_USES:
        return True
    for pair, log in answers.items():
        if choices_of(lab.scenario, log, option.name) >= tuning.HABITUAL_USES:
            tactics = [each for each in Mixture.of(pair[0]).players if isinstance(each, Tactic)]
            if any(option.name in names_in(lab.scenario, tactic) for tactic in tactics):
                return True
            if _Scales(lab, pair, option.view).cost(option)[0].value > lab.plan.thresholds.dead_option:
                return True
    return False


def _share_of_fights(lab: Lab, option: Option, log: FightLog, comparisons: int) -> Figure:
    """In which it is chosen, if no two choices fall in one fight."""
    fights = len(log.results)
    return proportion(min(fights, round(fights * choices_of(lab.scenario, log, option.name))), fights, comparisons)


def _cost_if_shunned(lab: Lab, option: Option, habits: FightLog) -> Figure | None:
    """Losing an action changes only the fights in which it is chosen. None unless those are too few to matter."""
    most = _share_of_fights(lab, option, habits, lab.comparisons)
    is_action = option.name in lab.scenario.game.verbs.labels() and option.name not in carried(
        lab.scenario, option.view
    )
    return Figure(0, -most.high, most.high) if is_action and most.high < lab.plan.thresholds.dead_option else None


class _Scales:
    """Plays one pair with an option and without, on the same dice. The fights with every option are played once."""

    def __init__(self, lab: Lab, pair: Pair, view: Sides) -> None:
        self._lab = lab.on(lab.scenario, lab.scenario if len(view) > 1 else None)
        self._pair, self._side, self._seed = pair, view[:1], lab.fresh_seed()
        self._usual: list[Bout] = []

    def cost(self, option: Option, most: int = 0) -> tuple[Figure, bool]:
        """And whether any fight changed. It plays up to `most` fights while that leaves a doubt."""
        lab, bar, parts = self._lab, self._lab.plan.thresholds.dead_option, list[Bout]()
        fights = 2 * lab.plan.effort.selection_fights if is_slow(*self._pair) else lab.plan.effort.rough_fights
        while True:
            match = *self._pair, self._side, fights, self._seed + len(parts)
            parts.append(option.deprived.bout(*match))
            if len(self._usual) < len(parts):
                self._usual.append(lab.bout(*match))
            kept, lost = Bout.joined(self._usual[: len(parts)]), Bout.joined(parts)
            cost, fights = paired_gap(kept.outcomes, lost.outcomes, lab.comparisons), len(kept.outcomes)
            reachable = (cost.high - cost.value) * (fights / max(most, 1)) ** 0.5 < bar - cost.value
            if cost.high < bar or not reachable or 2 * fights > most:
                return cost, not np.array_equal(kept.results, lost.results)


def _give_a_chance(population: Population, option: Option) -> bool:
    """Tries it at each place in the best tactic, and keeps the best of those. Says whether it was ever played."""
    lab, view = population.lab, option.view
    if not option.lines:
        return False
    base = Tactic(population.standings(view)[0][: population.grammars[view].most_lines - 1])
    rival = population.mixture(opposite(view))
    ways = [option.lines[index] for index in lab.generator().permutation(len(option.lines))[: tuning.MOST_WAYS_TRIED]]
    tactics = [base.spliced(place, place, line) for line in ways for place in range(len(base) + 1)]
    scores = [row[0].score for row in lab.table([base, *tactics], [rival], view, tuning.SECOND_LOOK)]
    if max(scores) > scores[0]:
        population.add(view, [tactics[int(np.argmax(scores)) - 1]])
    eager = [Tactic([line, *base]) for line in ways[: tuning.WAYS_WATCHED]]
    logs = (lab.watch(each, likeliest(rival), view, tuning.WAY_FIGHTS) for each in eager)
    return any(choices_of(lab.scenario, log, option.name) for log in logs)

"""Tree search as a challenger. It is slow, so it plays a few fights first, and more only if it shows promise."""

from dataclasses import replace
from math import sqrt

from quintain.agents.arena.bouts import Bout, Sides
from quintain.agents.arena.players import likeliest
from quintain.agents.policies.policy import Policy
from quintain.agents.search.searcher import Searcher
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.lab.fight_log import FightLog
from quintain.evaluation.audit.lab.lab import Entrant, Lab
from quintain.evaluation.audit.search.table import is_slow


def can_think(lab: Lab, guide: Entrant, foe: Entrant, known: Bout, size: float = 1) -> tuple[Searcher, int] | None:
    """A search that improves on `guide` against `foe`, and how many fights it can afford. None if too few.

    `known` has some fights between the two.
    """
    decisions, guide, foe = 1 + int(known.uses.sum()) / len(known.outcomes), likeliest(guide), likeliest(foe)
    # A simulation plays both sides through half of a fight, or through a few turns if it has a critic to ask.
    ahead = min(decisions, tuning.LOOKAHEAD_STEPS) if isinstance(guide, Policy) else decisions
    steps = decisions * (ahead * (tuning.NETWORK_COST if is_slow(guide, foe) else 1) + tuning.TREE_COST)
    simulations = size * lab.plan.effort.thinking_steps / steps
    each = round(min(max(simulations / tuning.USUAL_TREE_FIGHTS, tuning.FEWEST_SIMULATIONS), tuning.MOST_SIMULATIONS))
    fights = min(round(simulations / each), tuning.MOST_TREE_FIGHTS)
    return (Searcher(each, 0, guide, foe), fights) if fights >= tuning.FEWEST_TREE_FIGHTS else None


def preview_tree_search(
    lab: Lab, guide: Entrant, foe: Entrant, view: Sides, known: Bout, size: float = 1
) -> FightLog | None:
    if not (afforded := can_think(lab, guide, foe, known, size)):
        return None
    return lab.watch(afforded[0], foe, view, max(tuning.FEWEST_TREE_FIGHTS, round(tuning.PREVIEW_SHARE * afforded[1])))


def improve_by_search(
    lab: Lab, guide: Entrant, foe: Entrant, view: Sides, known: Bout, to_beat: float, size: float
) -> tuple[Searcher, Bout] | None:
    """The search and its record, if that is clearly better than the score to beat."""
    if to_beat > tuning.NOTHING_TO_GAIN or not (seen := preview_tree_search(lab, guide, foe, view, known, size)):
        return None
    if seen.bout.score < to_beat + max(tuning.LEVEL, tuning.PREVIEW_LUCK / sqrt(len(seen.results))):
        return None
    searcher, fights = can_think(lab, guide, foe, known, size) or (Searcher(), 0)
    bout = lab.watch(searcher, foe, view, fights).bout
    return (searcher, bout) if bout.score > to_beat + tuning.LEVEL else None


def both_thinking(lab: Lab, pair: tuple[Entrant, Entrant], view: Sides, known: Bout) -> FightLog | None:
    """Each side's search is guided by its own player, and expects the other's."""
    for size in (1, *tuning.THINKING_OVERDRAFTS):
        own, other = (can_think(lab, guide, foe, known, size) for guide, foe in (pair, pair[::-1]))
        if own and other:
            simulations, fights = min(own[0].simulations, other[0].simulations), min(own[1], other[1])
            first, second = (replace(each[0], simulations=simulations) for each in (own, other))
            return lab.watch(first, second, view, max(tuning.FEWEST_TREE_FIGHTS, fights // 2))
    return None

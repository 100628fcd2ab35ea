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


def _affordable_search(lab: Lab, guide: Entrant, foe: Entrant, known: Bout) -> tuple[Searcher, int] | None:
    """A search that improves on `guide` against `foe`, and how many fights it can afford. None if too few."""
    decisions = 1 + int(known.uses.sum()) / len(known.outcomes)
    # At each decision, each simulation plays both sides through half of a fight.
    steps = decisions * (decisions + tuning.TREE_COST)
    step_cost = tuning.NETWORK_COST if isinstance(likeliest(foe), Policy) else 1
    simulations = lab.plan.effort.thinking_steps / (steps * step_cost)
    each = round(min(max(simulations / tuning.USUAL_TREE_FIGHTS, tuning.FEWEST_SIMULATIONS), tuning.MOST_SIMULATIONS))
    fights = min(round(simulations / each), tuning.MOST_TREE_FIGHTS)
    searcher = Searcher(each, 0, likeliest(guide), likeliest(foe))
    return (searcher, fights) if fights >= tuning.FEWEST_TREE_FIGHTS else None


def preview_tree_search(lab: Lab, guide: Entrant, foe: Entrant, view: Sides, known: Bout) -> FightLog | None:
    if not (afforded := _affordable_search(lab, guide, foe, known)):
        return None
    return lab.watch(afforded[0], foe, view, max(tuning.FEWEST_TREE_FIGHTS, round(tuning.PREVIEW_SHARE * afforded[1])))


def improve_by_search(lab: Lab, guide: Entrant, foe: Entrant, view: Sides, known: Bout) -> tuple[Searcher, Bout] | None:
    """`known` is the guide's record against the foe. The search and its own, if that is better by the margin."""
    margin = lab.plan.thresholds.margin
    if known.score > 1 - margin or not (seen := preview_tree_search(lab, guide, foe, view, known)):
        return None
    if seen.bout.score < known.score + max(margin / 2, tuning.PREVIEW_LUCK / sqrt(len(seen.results))):
        return None
    searcher, fights = _affordable_search(lab, guide, foe, known) or (Searcher(), 0)
    bout = lab.watch(searcher, foe, view, fights).bout
    return (searcher, bout) if bout.score > known.score + margin else None


def tree_search_self_play(lab: Lab, guide: Entrant, view: Sides, known: Bout) -> FightLog | None:
    if not (afforded := _affordable_search(lab, guide, guide, known)):
        return None
    searcher = replace(afforded[0], foe=None)
    return lab.watch(searcher, searcher, view, max(tuning.FEWEST_TREE_FIGHTS, afforded[1] // 2))

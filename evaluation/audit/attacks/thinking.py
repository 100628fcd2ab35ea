"""Tree search as a challenger. It is slow, so it plays a few fights first, and more only if it shows promise."""

from dataclasses import replace
from math import sqrt
from typing import NamedTuple

from quintain.agents.arena.bouts import Bout, Sides
from quintain.agents.arena.players import likeliest
from quintain.agents.policies.policy import Policy
from quintain.agents.search.searcher import Searcher
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.lab.fight_log import FightLog
from quintain.evaluation.audit.lab.lab import Entrant, Lab
from quintain.evaluation.audit.search.table import is_slow


class Thinker(NamedTuple):
    searcher: Searcher
    fights: int  # that it can afford


def can_think(lab: Lab, guide: Entrant, foe: Entrant, known: Bout, size: float = 1) -> Thinker | None:
    """A search that improves on `guide` against `foe`. None if it can afford too few fights.

    `known` has some fights between the two.
    """
    decisions, guide, foe = 1 + int(known.uses.sum()) / len(known.outcomes), likeliest(guide), likeliest(foe)
    # A simulation plays both sides through half of a fight, or through a few turns if it has a critic to ask.
    ahead = min(decisions, tuning.LOOKAHEAD_STEPS) if isinstance(guide, Policy) else decisions
    steps = decisions * (ahead * (tuning.NETWORK_COST if is_slow(guide, foe) else 1) + tuning.TREE_COST)
    simulations = size * lab.plan.effort.thinking_steps / steps
    each = round(min(max(simulations / tuning.USUAL_TREE_FIGHTS, tuning.FEWEST_SIMULATIONS), tuning.MOST_SIMULATIONS))
    fights = min(round(simulations / each), tuning.MOST_TREE_FIGHTS)
    return Thinker(Searcher(each, 0, guide, foe), fights) if fights >= tuning.FEWEST_TREE_FIGHTS else None


def preview_tree_search(lab: Lab, thinker: Thinker, foe: Entrant, view: Sides) -> FightLog:
    fights = max(tuning.FEWEST_TREE_FIGHTS, round(tuning.PREVIEW_SHARE * thinker.fights))
    return lab.watch(thinker.searcher, foe, view, fights)


def improve_by_search(lab: Lab, thinker: Thinker, foe: Entrant, view: Sides, to_beat: float) -> Bout | None:
    """Its record, if that is clearly better than the score to beat."""
    if to_beat > tuning.NOTHING_TO_GAIN:
        return None
    seen = preview_tree_search(lab, thinker, foe, view)
    if seen.bout.score < to_beat + max(tuning.LEVEL, tuning.PREVIEW_LUCK / sqrt(len(seen.results))):
        return None
    bout = lab.watch(thinker.searcher, foe, view, thinker.fights).bout
    if tuning.LEVEL < bout.score - to_beat < tuning.SURE_GAIN / sqrt(thinker.fights):
        # Fights that were picked out for going well would flatter it.
        bout = lab.watch(thinker.searcher, foe, view, tuning.CLOSE_CALL_FACTOR * thinker.fights).bout
    luck = min(tuning.LIKELY_GAIN / sqrt(len(bout.outcomes)), lab.plan.thresholds.margin)
    return bout if bout.score > to_beat + max(tuning.LEVEL, luck) else None


def both_thinking(
    lab: Lab, pair: tuple[Entrant, Entrant], view: Sides, known: Bout, factor: int = 1
) -> FightLog | None:
    """Each side's search is guided by its own player, and expects the other's. `factor` multiplies the fights."""
    for size in (1, *tuning.THINKING_OVERDRAFTS):
        own, other = (can_think(lab, guide, foe, known, size) for guide, foe in (pair, pair[::-1]))
        if own and other:
            simulations = min(own.searcher.simulations, other.searcher.simulations)
            first, second = (replace(each.searcher, simulations=simulations) for each in (own, other))
            return lab.watch(
                first, second, view, factor * max(tuning.FEWEST_TREE_FIGHTS, min(own.fights, other.fights) // 2)
            )
    return None

"""What an action is worth: take it from one side and let both adapt, then take it from both and look again."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from quintain.agents.arena import Sides
from quintain.agents.program import Tactic
from quintain.evaluation.audit.challenge import TACTIC_SHARE, Trial, equilibrium, try_out
from quintain.evaluation.audit.discover import Field
from quintain.evaluation.audit.grammar import special_verbs
from quintain.evaluation.audit.lab import Entrant, Lab
from quintain.evaluation.audit.search import against, overall

ADAPTING_SHARE = 0.5  # of a search's budget. These searches start from all that is known already


@dataclass(frozen=True)
class Ban:
    action: str
    deprived: Trial  # the best mixture of tactics for a side that has lost the action
    lab: Lab  # with it banned for both
    next_best: Trial  # the best tactic there


def key_action(field: Field, tactic: Tactic, view: Sides) -> str:
    """The special action whose lines the tactic can least do without."""
    scenario = field.lab.scenario
    verbs = sorted(special_verbs(scenario, tactic))
    lacking = [tuple(line for line in tactic if line.verb != verb) for verb in verbs]
    ratings = against(field.lab, field.panel(view), view)(lacking, field.lab.plan.effort.selection_fights)
    return scenario.game.verbs.at(verbs[int(np.argmin([overall(rating) for rating in ratings]))]).label


def measure_ban(field: Field, action: str, view: Sides) -> Ban:
    """Between equal sides, red stands for both."""
    lab, rounds, side = field.lab, field.lab.plan.effort.rounds, view[0]
    one_sided = _adapted(lab.banning(action, side), field, rounds + 1)
    without = _adapted(lab.banning(action), one_sided, rounds - 1)
    return Ban(action, _best_play(one_sided, side, equilibrium), without.lab, _best_play(without, side, _best_tactic))


def _best_tactic(field: Field, view: Sides) -> Entrant:
    return field.standings(view)[0]


def _best_play(field: Field, side: int, choose: Callable[[Field, Sides], Entrant]) -> Trial:
    view = next(view for view in field.lab.views if side in view)
    field.counter(view, entrant := choose(field, view), TACTIC_SHARE)
    return try_out(field, entrant, view)


def _adapted(lab: Lab, earlier: Field, rounds: int) -> Field:
    def still_legal(view: Sides) -> Sequence[Tactic]:
        verbs = lab.scenario.setup.verbs
        return [
            tuple(line for line in tactic if line.verb < 0 or not verbs[line.verb].banned[view[0]])
            for tactic in earlier.tactics(view)
        ]

    field = Field(lab, still_legal)
    field.explore(rounds, ADAPTING_SHARE)
    return field

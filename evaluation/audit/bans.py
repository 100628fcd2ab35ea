"""What an action is worth: take it from one side and let both adapt, then take it from both and look again."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from quintain.agents.arena import Bout, Sides, opposite
from quintain.agents.program import Tactic
from quintain.evaluation.audit.challenge import Trial, try_out
from quintain.evaluation.audit.discover import Field
from quintain.evaluation.audit.grammar import special_verbs
from quintain.evaluation.audit.lab import Lab
from quintain.evaluation.audit.search import against, overall

ADAPTING_SHARE = 0.5  # of a search's budget. These searches start from all that is known already


@dataclass(frozen=True)
class Ban:
    action: str
    before: Bout  # the two sides' equilibria, with nothing banned
    after: Bout  # the same, with the action taken from this side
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
    lab, effort = field.lab, field.lab.plan.effort
    # Between equal sides, one side stands for both. Both measurements use the same one.
    side = view[:1]
    pair = (field.mixture(view), field.mixture(opposite(view)))
    before = lab.play([pair], side, effort.confirmation_fights)[0]

    one_sided = _adapted(lab.banning(action, side[0]), field, effort.rounds - 1)
    own, other = (next(each for each in one_sided.lab.views if seat[0] in each) for seat in (side, opposite(side)))
    after = one_sided.lab.play([(one_sided.mixture(own), one_sided.mixture(other))], side, effort.confirmation_fights)[
        0
    ]

    without = _adapted(lab.banning(action), one_sided, effort.rounds - 1)
    view = next(each for each in without.lab.views if side[0] in each)
    without.counter(view, best := without.standings(view)[0])
    return Ban(action, before, after, without.lab, try_out(without, best, view))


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

"""The trial of a user's model. Python is asked for its every decision, so it plays fewer fights than a finalist."""

import numpy as np

from quintain.agents.arena.bouts import Sides, opposite
from quintain.agents.arena.deciders import PythonPlayer
from quintain.agents.arena.players import PLAIN, Player
from quintain.agents.tactics.tactic import Tactic
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.findings.trials import Trial
from quintain.evaluation.audit.search.evolution import Search, against
from quintain.evaluation.audit.search.population import Population


def try_model(population: Population, model: PythonPlayer, nearest: Tactic, view: Sides) -> Trial:
    """The results are the model's own. Its nearest tactic is named as the entrant, since only that can be shown."""
    lab, effort, theirs = population.lab, population.lab.plan.effort, opposite(view)
    search = Search(lab, population.grammars[theirs], against(lab, [model], theirs), tuning.SLOW_TARGET_BUDGET)
    rivals = list(dict.fromkeys([*search.run(population.starts(theirs)), *population.rivals(view)]))

    def hardest(among: list[Player], fights: int) -> list[Player]:
        (bouts,) = lab.table([model], among, view, fights)
        return [among[index] for index in np.argsort([bout.score for bout in bouts], kind="stable")]

    likeliest = hardest(rivals, tuning.MODEL_LOOK)[: tuning.COUNTER_CANDIDATES]
    counter = hardest(likeliest, effort.selection_fights)[0]
    against_plain = lab.bout(model, PLAIN, view, effort.rough_fights // tuning.SECONDARY_DIVISOR)
    return Trial(nearest, view, counter, against_plain, lab.bout(model, counter, view, effort.rough_fights), counter)

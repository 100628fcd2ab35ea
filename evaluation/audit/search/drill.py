"""Drills a lookup against one player."""

import numpy as np

from quintain.agents.arena.bouts import BOTH_SIDES, Sides, opposite
from quintain.agents.arena.players import PLAIN, RANDOM, Mixture, Player, line_up
from quintain.agents.lookups.lookup import Lookup, blank_lookup, input_count
from quintain.envs.engine.jit.interruption import stretches
from quintain.envs.fights.position import Position
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.lab.journal import LOOKUP
from quintain.evaluation.audit.lab.lab import Entrant, Lab
from quintain.evaluation.audit.search import drill_kernel as kernel
from quintain.evaluation.audit.search.sampling import sample

FIRST_STRETCH, FOES_DRAWN = 1000, 200


def drilled(
    lab: Lab, start: Lookup | None, guide: Player, target: Entrant, view: Sides, steps: int, draw: float = 0
) -> Lookup:
    """It goes on from `start`, and at first watches `guide`. A win is worth 1, a loss -1 and a draw `draw`."""

    def work() -> Lookup:
        values, seed = (start or _blank(lab, guide)).packed.copy(), lab.fresh_seed()
        seats = [(lab.scenario.address, side) for side in view]
        seats += [(lab.swapped.address, side) for side in opposite(view)] if lab.swapped else []
        mixture = Mixture.of(target)
        foes = kernel.GUIDE + 1 + mixture.draw(seed, FOES_DRAWN)
        notes = np.empty((kernel.MOST_NOTES, kernel.ACTIONS + kernel.MOST_ACTIONS), np.float32)
        visits, counts = np.zeros_like(values), np.zeros(kernel.COUNTS, np.int64)
        drill = kernel.Drill(values, visits, notes, counts, np.array(seats, np.int64), foes, steps, float(draw))
        position, lineup = Position(lab.scenario), line_up(lab.scenario, [guide, *mixture.players])
        for part in stretches(steps, FIRST_STRETCH):
            kernel.drill_until(position.address, lineup, drill, seed, part.stop)
        lab.ledger.fights += int(counts[kernel.FIGHTS])
        return Lookup(values)

    return lab.recall(work, LOOKUP)


def _blank(lab: Lab, guide: Player) -> Lookup:
    players = [guide, PLAIN, RANDOM]
    seen = sample(lab, BOTH_SIDES, players, players, tuning.DRILL_POSITIONS)
    inputs = np.zeros((len(seen.states), input_count(lab.scenario.setup.feature_count)), np.float32)
    kernel.read_each(seen.states, inputs)
    return blank_lookup(inputs, lab.generator())

"""How fights go between the best players found: who is favoured, draws, length and variety."""

from collections.abc import Sequence

import numpy as np
from scipy.special import entr

from quintain.agents.arena.bouts import RED
from quintain.agents.arena.kernel import Column
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.lab.fight_log import FightLog
from quintain.evaluation.audit.search.population import Population
from quintain.evaluation.stats.intervals import Figure, Tally, mean_of, proportion

PLAY = {
    "score": "Red's score",
    "first_mover": "The first mover's score",
    "draws": "Draws",
    "rounds": "Rounds in a fight",
    "variety": "Actions in real use",
}
SHARES = ("score", "first_mover", "draws")


def measure_play(population: Population, fights: int) -> dict[str, Figure]:
    lab, pair = population.lab, population.best_pair(population.lab.views[0])
    parts = [lab.watch(*pair, RED, max(1, fights // tuning.VARIETY_PARTS)) for _ in range(tuning.VARIETY_PARTS)]
    seen, chosen = FightLog.joined(parts), [not verb.about.passes for verb in lab.scenario.game.verbs]
    tally = Tally.of(seen.bout.outcomes)
    return {
        "score": tally.figure(len(PLAY)),
        "first_mover": seen.first_movers.figure(len(PLAY)),
        "draws": proportion(tally.draws, tally.games, len(PLAY)),
        "rounds": mean_of(seen.results[:, Column.ROUNDS], len(PLAY)),
        "variety": mean_of(np.array([_variety(part, chosen) for part in parts]), len(PLAY)),
    }


def _variety(watch: FightLog, chosen: Sequence[bool]) -> float:
    """How many actions, used equally often, would be as hard to predict as red's are."""
    counts = watch.dice.sum(axis=1)[chosen]
    return float(np.exp(entr(counts / counts.sum()).sum())) if counts.any() else 0.0

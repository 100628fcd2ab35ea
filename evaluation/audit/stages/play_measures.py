"""How fights go between the best players found: who is favoured, draws, length and variety."""

from collections.abc import Sequence

import numpy as np
from scipy.special import entr

from quintain.agents.arena.bouts import RED
from quintain.agents.arena.kernel import Column
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.attacks.contest import Contest
from quintain.evaluation.audit.lab.fight_log import FightLog
from quintain.evaluation.audit.lab.lab import Lab, Pair
from quintain.evaluation.audit.search.table import is_slow
from quintain.evaluation.stats.intervals import Figure, Tally, mean_of, proportion
from quintain.evaluation.stats.levelling import DOUBLINGS

PLAY = {
    "score": "Red's score",
    "first_mover": "The first mover's score",
    "draws": "Draws",
    "rounds": "Rounds in a fight",
    "variety": "Actions in real use",
}
SHARES = ("score", "first_mover", "draws")


def measure_play(contest: Contest, fights: int) -> dict[str, Figure]:
    """If the contest was held, each interval also takes in the best play of its last two doublings."""
    lab, pair = contest.population.lab, contest.population.best_pair(contest.view)
    pairs = dict.fromkeys([pair, *contest.pairs[-1 - DOUBLINGS :]])
    now, *earlier = (
        _measured(lab, each, fights // (tuning.NETWORK_DIVISOR if is_slow(*each) else 1)) for each in pairs
    )
    return {name: now[name].spanning([each[name] for each in earlier]) for name in PLAY}


def _measured(lab: Lab, pair: Pair, fights: int) -> dict[str, Figure]:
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

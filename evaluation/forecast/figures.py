"""The figures of a forecast, each with its 95% interval."""

from collections.abc import Mapping
from math import sqrt
from typing import Any

import numpy as np

from quintain.envs.engine.batch_kernel import Flags
from quintain.envs.engine.core import SIDES
from quintain.envs.engine.entry import Fate
from quintain.evaluation.forecast import kernel
from quintain.evaluation.forecast.watching import Watched
from quintain.evaluation.stats.intervals import Figure, critical_value, proportion

Entry = dict[str, Any]

OUTCOMES = {"wins": 1, "draws": 0, "losses": -1}
RISKS = ("down", "dies", "wipeout")
MOST_DRAWS = 0.25  # beyond which a fight is given no difficulty
UNDECIDED = "undecided"


def share_of(happened: Any) -> Figure:
    return proportion(int(happened.sum()), len(happened), 1)


def average(values: Any) -> Figure:
    """Of amounts that are never negative."""
    mean, error = (
        float(values.mean(dtype=np.float64)),
        float(values.std(dtype=np.float64)) / sqrt(max(1, len(values) - 1)),
    )
    return Figure(mean, max(0.0, mean - critical_value(1) * error), mean + critical_value(1) * error)


def deaths(watched: Watched) -> Flags:
    """By fight and unit."""
    died: Flags = (watched.units[:, :, kernel.FELL] > 0) & (watched.units[:, :, kernel.FATE] == Fate.DEAD)
    return died


def party_figures(watched: Watched) -> dict[str, Figure]:
    party = watched.party
    fell, standing = watched.units[:, party, kernel.FELL] > 0, watched.units[:, party, kernel.FATE] == Fate.STANDING
    return {
        **{name: share_of(watched.outcomes == outcome) for name, outcome in OUTCOMES.items()},
        "down": share_of(fell.any(axis=1)),
        "dies": share_of(deaths(watched)[:, party].any(axis=1)),
        "wipeout": share_of(fell.any(axis=1) & ~standing.any(axis=1)),
        "rounds": average(watched.fights[:, kernel.ROUNDS]),
    }


def unit_figures(watched: Watched, unit: int) -> dict[str, Figure]:
    """What is summoned neither goes down nor dies: it comes and goes."""
    own, is_summoned = watched.units[:, unit], watched.members[unit].player != unit
    fates = {"down": share_of(own[:, kernel.FELL] > 0), "dies": share_of(deaths(watched)[:, unit])}
    harm = {"dealt": average(own[:, kernel.DEALT]), "taken": average(own[:, kernel.TAKEN])}
    return ({} if is_summoned else fates) | (harm if watched.scenario.game.forecasting.harm else {})


def spending(watched: Watched, unit: int) -> dict[str, Figure]:
    spent = watched.spent[:, unit]
    return {name: average(spent[:, place]) for place, name in enumerate(watched.resources) if spent[:, place].any()}


def values_of(figures: Mapping[str, Figure]) -> dict[str, float]:
    return {name: figure.value for name, figure in figures.items()}


def intervals_of(figures: Mapping[str, Figure]) -> dict[str, list[float]]:
    return {name: [figure.low, figure.high] for name, figure in figures.items()}


def play_entry(watched: Watched) -> Entry:
    """How it goes for the party."""
    figures, rounds = party_figures(watched), watched.fights[:, kernel.ROUNDS]
    low, median, high = np.quantile(rounds, [0.1, 0.5, 0.9], method="inverted_cdf").astype(int).tolist()
    shares = (np.bincount(rounds)[1:] / len(rounds)).tolist()
    return {
        "games": len(watched),
        "outcome": {name: figures[name].value for name in OUTCOMES},
        "risks": {name: figures[name].value for name in RISKS},
        "rounds": {"mean": figures["rounds"].value, "median": median, "usual": [low, high], "shares": shares},
        "intervals": intervals_of(figures),
    }


def unit_entries(watched: Watched) -> list[Entry]:
    entries = []
    for unit, member in enumerate(watched.members):
        figures, spent = unit_figures(watched, unit), spending(watched, unit)
        entry = {"id": member.id, "name": member.name, "side": SIDES[member.side]}
        intervals = {**intervals_of(figures), "spent": intervals_of(spent)}
        blanks = dict.fromkeys(("down", "dies", "dealt", "taken"))
        entries.append({**entry, **blanks, **values_of(figures), "spent": values_of(spent), "intervals": intervals})
    return entries


def difficulty(play: Entry, is_real: bool) -> str:
    """Our own scale. docs/forecasts.md has it as a table."""
    outcome, risks = play["outcome"], {name: round(share, 2) for name, share in play["risks"].items()}
    wins = round(outcome["wins"], 2)  # as the reader sees it
    if not is_real or outcome["draws"] > MOST_DRAWS:
        return UNDECIDED
    if wins >= 0.9 and risks["dies"] < 0.1:
        return "easy" if wins >= 0.95 and risks["down"] < 0.25 else "moderate"
    return "hard" if wins >= 0.6 else "even" if wins >= 0.4 else "desperate" if wins >= 0.1 else "hopeless"

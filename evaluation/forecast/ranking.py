"""Compares builds or weapons: each in the same seat of the same fights, and each against each other."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from itertools import combinations

import numpy as np

from quintain.agents.arena.bouts import play_bout
from quintain.envs.engine.batch_kernel import Floats
from quintain.envs.engine.core import SIDES
from quintain.envs.files.errors import InputError
from quintain.envs.loading.scenarios import default_scenario_under
from quintain.envs.scenarios.scenario import Scenario
from quintain.evaluation.audit.lab.lab import OnProgress
from quintain.evaluation.forecast import kernel
from quintain.evaluation.forecast.doubts import doubts_about
from quintain.evaluation.forecast.entrants import SEAT_KEYS, Entrant
from quintain.evaluation.forecast.figures import OUTCOMES, Entry, intervals_of, party_figures, values_of
from quintain.evaluation.forecast.plan import FEWEST_GAMES, Plan
from quintain.evaluation.forecast.watching import Watched, own_units, watch
from quintain.evaluation.pages.commands import source_of
from quintain.evaluation.pages.words import listed
from quintain.evaluation.stats.intervals import Tally, paired_gap, proportion

MOST_SCENARIOS = 40
LOPSIDED = 0.97
USUAL_DUELS, ALL_DUELS = 1000, 100_000  # for one pair, and for all the pairs together
MOST_GAMES = 2000  # of one scenario, unless more are asked for


def rank(
    plan: Plan,
    scenarios: Sequence[Scenario],
    seats: Sequence[int],
    entrants: Sequence[Entrant],
    on_progress: OnProgress,
) -> Entry:
    """`seats` has the unit of each scenario whose place the entrants take."""
    grid = [[entrant.seated(*each) for each in zip(scenarios, seats, strict=True)] for entrant in entrants]
    looks = [watch(each, plan.seats(each), plan.first_look, plan.seed, plan.workers) for each in scenarios]
    games = plan.games or max(FEWEST_GAMES, min(MOST_GAMES, plan.games_for(*looks) // 2))
    played: list[list[Watched]] = []
    for row in grid:
        on_progress("Playing the fights", len(played) / len(grid))
        played.append(
            [watch(each, plan.seats(each), range(games), plan.dice(at), plan.workers) for at, each in enumerate(row)]
        )
    order = sorted(range(len(entrants)), key=lambda place: -_outcomes(played[place]).clip(0).mean())
    best = grid[order[0]][0]
    entrants, played = [entrants[place] for place in order], [played[place] for place in order]
    model, stage = scenarios[0].to_dict()["units"][seats[0]], default_scenario_under(scenarios[0])
    return {
        **plan.heading(scenarios[0], "ranking"),
        "warnings": _warnings(entrants, played),
        "games": games,
        "source": source_of(scenarios[0]),
        "best": {"setup": best.to_dict()},
        "scenarios": [
            {"name": each.name, "unit": each.members[seat].name} for each, seat in zip(scenarios, seats, strict=True)
        ],
        "ranking": [_entry(place, entrants, played) for place in range(len(entrants))],
        "duels": _duels(plan, stage, model, entrants, on_progress) if stage.same_aims else None,
    }


def _warnings(entrants: Sequence[Entrant], played: Sequence[Sequence[Watched]]) -> list[str]:
    found = []
    for column in zip(*played, strict=True):
        spoilt = [
            (entrant, doubts[0])
            for entrant, each in zip(entrants, column, strict=True)
            if (doubts := doubts_about(each)) and doubts[0].spoils
        ]
        if spoilt:
            others = f" and {len(spoilt) - 1} more" * (len(spoilt) > 1)
            found.append(f"In {column[0].scenario.name}, with {spoilt[0][0].name}{others}: {spoilt[0][1].text}")
    alike = defaultdict(list)
    for entrant, row in zip(entrants, played, strict=True):
        alike[b"".join(each.fights[:, [kernel.OUTCOME, kernel.ROUNDS]].tobytes() for each in row)].append(entrant.name)
    for names in (names for names in alike.values() if len(names) > 1):
        cause = "either nothing sets them apart here, or the party's bot never uses it"
        found.append(f"Every fight went the same with {listed(names)}: {cause}.")
    shares = [float((_outcomes(row) == 1).mean()) for row in played]
    if (median := float(np.median(shares))) > LOPSIDED or median < 1 - LOPSIDED:
        fate, better = ("wins", "harder") if median > LOPSIDED else ("loses", "easier")
        found.append(f"With most of them the party nearly always {fate}, so {better} fights would tell more.")
    return [*found, *dict.fromkeys(text for row in played for each in row for text in each.scenario.warnings)]


def _outcomes(row: Sequence[Watched]) -> Floats:
    return np.concatenate([each.outcomes for each in row]).astype(np.float32)


def _entry(place: int, entrants: Sequence[Entrant], played: Sequence[Sequence[Watched]]) -> Entry:
    """It is better than another only if that holds with every pair's interval widened to hold together."""
    pairs, tally = len(entrants) * (len(entrants) - 1) // 2, Tally.of(_outcomes(played[place]))
    won = [2 * _outcomes(row).clip(0) - 1 for row in played]  # a draw is no win
    gaps, wins = [paired_gap(won[place], other, pairs) for other in won], proportion(tally.wins, tally.games, 1)
    by_fight = [party_figures(each) for each in played[place]]
    return {
        "name": entrants[place].name,
        "keys": dict(entrants[place].keys),
        "interval": [wins.low, wins.high],
        "outcome": {name: getattr(tally, name) / tally.games for name in OUTCOMES},
        "better_than": [other.name for other, gap in zip(entrants, gaps, strict=True) if gap.low > 0],
        "fights": [
            {**values_of({key: each[key] for key in OUTCOMES}), "interval": intervals_of(each)["wins"]}
            for each in by_fight
        ],
    }


def _duels(
    plan: Plan, stage: Scenario, model: Entry, entrants: Sequence[Entrant], on_progress: OnProgress
) -> Entry | None:
    """Each pair meets from both seats. None if the rules allow no such fight."""
    units, pairs = stage.to_dict()["units"], list(combinations(range(len(entrants)), 2))
    places = [{key: units[own_units(stage, side)[0]].get(key) for key in ("side", "at")} for side in range(len(SIDES))]
    sheet = {key: value for key, value in model.items() if key not in (*SEAT_KEYS, "name")}
    half = max(1, min(plan.games or USUAL_DUELS, ALL_DUELS // len(pairs)) // 2)
    table: list[list[Entry | None]] = [[None] * len(entrants) for _ in entrants]

    def duel(red: Entrant, blue: Entrant) -> Floats:
        scenario = blue.seated(red.seated(twins, 0), 1)
        seats = plan.seats(scenario)
        return play_bout(scenario, seats.party, seats.party, (0,), range(half), plan.seed).outcomes

    with suppress(InputError):
        twins = stage.changed(units=[sheet | place for place in places])
        for done, (one, other) in enumerate(pairs):
            on_progress("Playing the duels", done / len(pairs))
            as_red, as_blue = plan.workers.map(
                lambda pair: duel(*pair), [(entrants[one], entrants[other]), (entrants[other], entrants[one])]
            )
            outcomes = np.concatenate([as_red, -as_blue])
            table[one][other], table[other][one] = _duel_entry(outcomes, len(pairs)), _duel_entry(-outcomes, len(pairs))
        return {"scenario": stage.name, "games": 2 * half, "table": table}
    return None


def _duel_entry(outcomes: Floats, pairs: int) -> Entry:
    tally = Tally.of(outcomes)
    shares = {name: getattr(tally, name) / tally.games for name in OUTCOMES}
    wins = proportion(tally.wins, tally.games, 1)
    return {**shares, "interval": [wins.low, wins.high], "beats": tally.interval(pairs)[0] > 0.5}

"""A match between two agents."""

from collections.abc import Callable
from typing import Any

from quintain.agents.agent import AgentLike, contender
from quintain.agents.arena.bouts import BOTH_SIDES, Contender, Sides, play_bout, sides_for
from quintain.agents.arena.deciders import is_shareable, is_slow
from quintain.agents.arena.workers import Workers, as_workers
from quintain.envs.engine.core import SIDES
from quintain.envs.fights.observations import ObservationKind
from quintain.envs.files.names import checked_seed, whole_number
from quintain.envs.scenarios.scenario import Scenario
from quintain.evaluation.stats.intervals import Tally

MAX_GAMES = 1_000_000_000
FIGHTS_A_JOB, SEARCHED_FIGHTS_A_JOB = 500, 2
JOBS_A_WORKER = 32  # at a time, so that memory does not grow with the match


def play_match(
    scenario: Scenario,
    first: AgentLike,
    second: AgentLike,
    games: int,
    side: int | None,
    seed: int,
    workers: int | Workers | None,
    on_fights: Callable[[int], None] = lambda played: None,
    observation: str | None = None,
) -> dict[str, Any]:
    games, seed, pool = whole_number(games, 1, MAX_GAMES, "games"), checked_seed(seed), as_workers(workers)
    one, other = (contender(agent, scenario, ObservationKind(scenario, observation)) for agent in (first, second))
    if not (is_shareable(one) and is_shareable(other)):
        pool = Workers(1)
    share = SEARCHED_FIGHTS_A_JOB if is_slow(one) or is_slow(other) else FIGHTS_A_JOB
    by_side, starts = [Tally(), Tally()], range(0, games, share)
    for job in range(0, len(starts), at_once := JOBS_A_WORKER * pool.breadth):
        parts = [range(games)[start : start + share] for start in starts[job : job + at_once]]
        jobs = [(scenario, one, other, sides_for(side), fights, seed) for fights in parts]
        for tallies in pool.spread(_tallies, jobs):
            by_side = [total + tally for total, tally in zip(by_side, tallies, strict=True)]
        on_fights(by_side[0].games + by_side[1].games)
    played = {name: figures_of(tally) for name, tally in zip(SIDES, by_side, strict=True) if tally.games}
    return {**figures_of(by_side[0] + by_side[1]), "by_side": played}


def _tallies(
    scenario: Scenario, one: Contender, other: Contender, sides: Sides, fights: range, seed: int
) -> list[Tally]:
    bout = play_bout(scenario, one, other, sides, fights, seed)
    return [Tally.of(bout.outcomes[bout.sides == taken]) for taken in BOTH_SIDES]


def figures_of(tally: Tally) -> dict[str, Any]:
    counts = {"games": tally.games, "wins": tally.wins, "draws": tally.draws, "losses": tally.losses}
    return {**counts, "score": tally.score, "interval": list(tally.interval())}

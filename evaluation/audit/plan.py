"""How hard an audit looks, and what it counts as a finding. Budgets are in fights and steps, never in seconds."""

from dataclasses import dataclass, replace
from math import sqrt
from typing import Any

from quintain.agents.arena import BOTH_SIDES, play_bout
from quintain.agents.players import PLAIN, RANDOM, Player
from quintain.envs.extras import can_train, require_train
from quintain.envs.names import checked_seed, pick
from quintain.envs.scenario import Scenario
from quintain.envs.workers import Workers

FULL_BUDGET_WORK = 400  # about three duels' worth. See fit_to_fights
LEAST_BREADTH = 0.25


@dataclass(frozen=True)
class Effort:
    name: str
    reference_steps: int  # of league training
    response_steps: int  # for each trained best response
    rounds: int  # of searching for a tactic and then for its counter
    generations: int  # in each search
    brood: int  # new tactics in each generation
    finalists: int  # for each side
    bans: int  # how many different actions are banned and measured
    selection_fights: int  # for a choice between tactics
    confirmation_fights: int  # for a figure in the report


EFFORTS = {
    effort.name: effort
    for effort in (
        Effort("quick", 500_000, 80_000, 2, 9, 70, 2, 1, 200, 8000),
        Effort("standard", 4_000_000, 600_000, 5, 24, 140, 3, 2, 1000, 30_000),
        Effort("deep", 16_000_000, 2_500_000, 9, 45, 200, 5, 4, 2000, 100_000),
    )
}


@dataclass(frozen=True)
class Thresholds:
    margin: float = 0.05  # by which a score must differ to count
    simple_lines: int = 4
    winning: float = 0.5  # the share of fights against `plain`
    stalemate: float = 0.5  # the share of draws
    lopsided: float = 0.1  # a side that scores under this, or over 1 less this, can tell no tactic from another


@dataclass(frozen=True)
class Plan:
    scenario: Scenario
    effort: Effort
    trains: bool
    seed: int
    workers: Workers
    thresholds: Thresholds


def plan_audit(scenario: Scenario, effort: str, train: bool | None, seed: int, workers: int | None) -> Plan:
    """Checks every argument, so that a mistake shows before any work is done."""
    scenario.alone("be audited")
    if train:
        require_train("An audit with training")
    trains = can_train() if train is None else train
    return Plan(
        scenario, EFFORTS[pick(effort, EFFORTS, "effort")], trains, checked_seed(seed), Workers(workers), Thresholds()
    )


def fit_to_fights(plan: Plan) -> Plan:
    """Narrows the searches where fights are long or crowded, so that a party's audit takes minutes and not hours."""
    scenario, effort, fights = plan.scenario, plan.effort, range(100)
    pairs: list[tuple[Player, Player]] = [(PLAIN, RANDOM), (RANDOM, PLAIN)]
    decisions = sum(int(play_bout(scenario, *pair, BOTH_SIDES, fights, 0).uses.sum()) for pair in pairs) / len(fights)
    work = decisions * sqrt(len(scenario.members) / 2) * (1 if scenario.mirrored else 2)
    breadth = max(LEAST_BREADTH, sqrt(FULL_BUDGET_WORK / max(work, FULL_BUDGET_WORK)))
    names = ("generations", "brood", "selection_fights", "confirmation_fights")
    narrowed: dict[str, Any] = {name: round(breadth * getattr(effort, name)) for name in names}
    return replace(plan, effort=replace(effort, **narrowed))

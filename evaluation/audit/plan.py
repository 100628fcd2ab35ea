"""What an audit is asked to do, with every argument checked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import sqrt
from typing import Annotated, Any

from pydantic import Field

from quintain.agents.agent import open_agent, player_of
from quintain.agents.arena.bouts import BOTH_SIDES, play_bout
from quintain.agents.arena.players import PLAIN, RANDOM, Player
from quintain.agents.arena.workers import Workers, as_workers
from quintain.envs.files.disk import FilePath
from quintain.envs.files.errors import InputError
from quintain.envs.files.extras import can_train, require_train
from quintain.envs.files.forms import Form, between, name_list
from quintain.envs.files.names import checked_seed, pick, pick_each, printable
from quintain.envs.files.problems import Problems
from quintain.envs.scenarios.scenario import Scenario
from quintain.envs.spec.validation import fill_form
from quintain.evaluation.audit.claims import Question
from quintain.evaluation.audit.effort import EFFORTS, Effort

FULL_BUDGET_WORK = 260  # about three duels' worth. See fit_to_fights
LEAST_BREADTH = 0.25

Share = Annotated[float, Field(ge=0, le=1)]


class Thresholds(Form):
    margin: Share = 0.05  # by which a score must differ to count
    simple_lines: Annotated[int, between(1, 12)] = 4
    winning: Share = 0.5  # the share of fights against `plain`
    dominant_option: Share = 0.2  # what losing it costs
    dead_option: Share = 0.02
    stalemate: Share = 0.5  # the share of draws
    dominant_build: Share = 0.9  # its share of the equilibrium
    burst: Share = 0.25  # of the turns that attack a fresh unit
    seat_advantage: Share = 0.1  # from an even score
    too_strong: Share = 0.3  # what the option in focus may gain its best user, averaged over the tiers
    overwhelming: Share = 0.45  # and what it may gain anywhere
    lopsided: Share = 0.1  # a side that scores under this, or over 1 less this, can tell no tactic from another


@dataclass(frozen=True)
class Guest:
    """The user's own tactic or policy."""

    name: str
    player: Player


@dataclass(frozen=True)
class Plan:
    scenario: Scenario
    effort: Effort
    trains: bool
    seed: int
    workers: Workers
    thresholds: Thresholds = field(default_factory=Thresholds)
    builds: Sequence[str] = ()
    guest: Guest | None = None
    questions: Sequence[Question] = ()


def plan_audit(
    scenario: Scenario,
    effort: str,
    train: bool | None,
    seed: int,
    workers: int | Workers | None,
    *,
    thresholds: Mapping[str, Any] | None = None,
    builds: bool | Sequence[str] = False,
    agent: FilePath | None = None,
    questions: Sequence[Question] = (),
) -> Plan:
    """Checks every argument, so that a mistake shows before any work is done."""
    scenario.alone("be audited")
    if train:
        require_train("An audit with training")
    problems = Problems("the thresholds")
    limits = fill_form(Thresholds, {} if thresholds is None else thresholds, problems)
    problems.raise_any()
    guest = None if agent is None else Guest(printable(str(agent)), player_of(open_agent(agent, scenario), scenario))
    return Plan(
        scenario,
        EFFORTS[pick(effort, EFFORTS, "effort")],
        can_train() if train is None else train,
        checked_seed(seed),
        as_workers(workers),
        limits,
        _builds(scenario, builds),
        guest,
        questions,
    )


def _builds(scenario: Scenario, wanted: bool | Sequence[str]) -> Sequence[str]:
    declared = scenario.builds
    if not wanted:
        return ()
    if len(declared) < 2:
        raise InputError(f"{scenario.game.title} declares no builds to compare")
    names = name_list(wanted)
    chosen = list(dict.fromkeys(pick_each(names, declared, "build") if isinstance(names, Sequence) else declared))
    if len(chosen) < 2:
        raise InputError("name at least two builds to compare")
    return chosen


def fit_to_fights(plan: Plan) -> Plan:
    """Narrows the searches where fights are long or crowded, so that a party's audit takes minutes and not hours."""
    scenario, effort, fights = plan.scenario, plan.effort, range(100)
    pairs: list[tuple[Player, Player]] = [(PLAIN, RANDOM), (RANDOM, PLAIN)]
    decisions = sum(int(play_bout(scenario, *pair, BOTH_SIDES, fights, 0).uses.sum()) for pair in pairs) / len(fights)
    work = decisions * len(scenario.members) / 2
    breadth = max(LEAST_BREADTH, sqrt(FULL_BUDGET_WORK / max(work, FULL_BUDGET_WORK)))
    names = ("survey", "generations", "brood", "selection_fights")
    narrowed: dict[str, Any] = {name: round(breadth * getattr(effort, name)) for name in names}
    narrowed["confirmation_fights"] = round(sqrt(breadth) * effort.confirmation_fights)
    return replace(plan, effort=replace(effort, **narrowed))

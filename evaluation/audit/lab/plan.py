"""What an audit is asked to do, with every argument checked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import sqrt
from typing import Any

from quintain.agents.agent import Agent, AgentLike, name_of, open_agent, studied_player
from quintain.agents.arena.bouts import BOTH_SIDES, play_bout
from quintain.agents.arena.deciders import PythonPlayer
from quintain.agents.arena.players import PLAIN, RANDOM, Player
from quintain.agents.arena.workers import Workers, as_workers
from quintain.envs.files.errors import InputError
from quintain.envs.files.extras import can_train, require_train
from quintain.envs.files.forms import name_list
from quintain.envs.files.names import checked_seed, pick, pick_each, printable
from quintain.envs.files.problems import Problems
from quintain.envs.scenarios.scenario import Scenario
from quintain.envs.spec.validation import fill_form
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.lab.claim_questions import Question
from quintain.evaluation.audit.lab.effort import EFFORTS, Effort
from quintain.evaluation.audit.tuning import Thresholds

MOST_COUNTERS = 20


@dataclass(frozen=True)
class UsersAgent:
    """The user's own tactic, policy or model."""

    name: str
    source: Agent
    player: Player | PythonPlayer

    @classmethod
    def playing(cls, scenario: Scenario, name: str, source: Agent) -> "UsersAgent":
        """A model is fitted to each scenario. A tactic or a policy is the same in all."""
        return cls(name, source, studied_player(source, scenario))


@dataclass(frozen=True)
class Plan:
    scenario: Scenario
    effort: Effort
    trains: bool
    seed: int
    workers: Workers
    thresholds: Thresholds = field(default_factory=Thresholds)
    builds: Sequence[str] = ()
    agent: UsersAgent | None = None
    questions: Sequence[Question] = ()
    counters: Sequence[UsersAgent] = ()


def plan_audit(
    scenario: Scenario,
    effort: str,
    train: bool | None,
    seed: int,
    workers: int | Workers | None,
    *,
    thresholds: Mapping[str, Any] | None = None,
    builds: bool | Sequence[str] = False,
    agent: AgentLike | None = None,
    questions: Sequence[Question] = (),
    counters: AgentLike | Sequence[AgentLike] = (),
) -> Plan:
    """Checks every argument, so that a mistake shows before any work is done."""
    scenario.alone("be audited")
    if train:
        require_train("An audit with training")
    problems = Problems("the thresholds")
    limits = fill_form(Thresholds, {} if thresholds is None else thresholds, problems)
    problems.raise_any()
    budget, trains = EFFORTS[pick(effort, EFFORTS, "effort")], can_train() if train is None else train
    seed, pool = checked_seed(seed), as_workers(workers)

    def opened(given: AgentLike) -> UsersAgent:
        own = UsersAgent.playing(scenario, printable(name_of(given)), open_agent(given, scenario))
        pool.admit(own.player, own.name)
        return own

    counters = counters if isinstance(counters, list | tuple) else [counters]  # type: ignore[list-item]
    if len(counters) > MOST_COUNTERS:
        raise InputError(f"at most {MOST_COUNTERS} counters can be given")
    own, answers = None if agent is None else opened(agent), list(map(opened, counters))
    return Plan(scenario, budget, trains, seed, pool, limits, _builds(scenario, builds), own, questions, answers)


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
    """A party has more to try, so its survey is wider. The longer the fights, the smaller the searches."""
    scenario, effort, fights = plan.scenario, plan.effort, range(tuning.SIZING_FIGHTS)
    pairs: list[tuple[Player, Player]] = [(PLAIN, RANDOM), (RANDOM, PLAIN)]
    decisions = sum(int(play_bout(scenario, *pair, BOTH_SIDES, fights, 0).uses.sum()) for pair in pairs) / len(fights)
    work, kinds = decisions * len(scenario.members) / 2, len(set(map(repr, scenario.readings)))

    def share(full: int) -> float:
        return max(tuning.LEAST_BREADTH, sqrt(full / max(work, full)))

    breadth = share(tuning.PARTY_WORK)
    lightness = min(sqrt(max(1, tuning.LIGHT_WORK / max(work, 1))), tuning.MOST_LIGHTNESS)
    shares = dict.fromkeys(["generations", "brood"], breadth * lightness)
    shares["survey"] = breadth * (min(kinds, tuning.MOST_SURVEY_FACTOR) if scenario.has_party else 1)
    shares |= dict.fromkeys(["selection_fights", "confirmation_fights"], sqrt(share(tuning.DUEL_WORK)))
    fitted: dict[str, Any] = {name: round(part * getattr(effort, name)) for name, part in shares.items()}
    return replace(plan, effort=replace(effort, lightness=lightness, **fitted))

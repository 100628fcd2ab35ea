"""An agent's scores on one of the benchmark's tasks."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from quintain.agents.agent import Agent, AgentLike, contender, name_of
from quintain.agents.arena.bouts import opposite, side_number, sides_for
from quintain.agents.arena.deciders import is_slow
from quintain.agents.arena.players import PLAIN
from quintain.agents.arena.workers import Workers
from quintain.agents.policies.policy import Policy
from quintain.agents.shipped import kept_policy, trained
from quintain.envs.fights.observations import ObservationKind
from quintain.envs.files.extras import can_train
from quintain.envs.loading.registry import Task
from quintain.envs.loading.scenarios import load_scenario
from quintain.envs.scenarios.scenario import Scenario
from quintain.evaluation.matches.match import figures_of, play_match
from quintain.evaluation.solver.solution import Solution
from quintain.evaluation.stats.intervals import Tally


@dataclass(frozen=True)
class Budget:
    games: int
    steps: int  # to train a best response
    seed: int
    workers: Workers


class Trial:
    def __init__(self, task: Task, agent: AgentLike) -> None:
        """Refuses an agent that does not fit the task."""
        self._task, self._scenario, self._side = task, tested_scenario(task), side_number(task.side)
        observing = ObservationKind(self._scenario, task.options()["observation"])
        self._player = contender(agent, self._scenario, observing)
        self._agent = Agent(name_of(agent), self._scenario.game, lambda _: self._player, None)

    def scores(self, budget: Budget, on_progress: Callable[[float], None]) -> dict[str, Any]:
        against = {name: self._against(each, budget) for name, each in opponents(self._task).items()}
        if self._task.is_solved:
            solution = _solution(self._task)
            exact = solution.exploitability(self._agent)["worst_score"]
            best = {"score": exact, "interval": [exact, exact], "exact": True}
            return {"against": against | {"perfect": self._against(solution, budget), "best_response": best}}
        if reason := self._why_no_learner(budget):
            return {"against": against, "no_best_response": reason}
        return {"against": against | {"best_response": self._against_learner(budget, on_progress)}}

    def _against(self, opponent: AgentLike, budget: Budget) -> dict[str, Any]:
        return play_match(self._scenario, self._agent, opponent, budget.games, self._side, budget.seed, budget.workers)

    def _why_no_learner(self, budget: Budget) -> str:
        if not budget.steps:
            return "it was given no steps"
        if is_slow(self._player):
            return "a search or a level is too slow to train against"
        return "" if can_train() else "it needs the train extra"

    def _against_learner(self, budget: Budget, on_progress: Callable[[float], None]) -> dict[str, Any]:
        """It begins from `trained` whatever the agent is, so that every agent meets as strong a learner."""
        from quintain.evaluation.matches.exploitability import against_best_of
        from quintain.training.settings import Settings
        from quintain.training.trainer import train

        scenario, sides, start = self._scenario, sides_for(self._side), _trained(self._task)
        response = train(
            scenario,
            Settings(steps=budget.steps, seed=budget.seed, checks=1, panel_fights=2),
            budget.workers,
            target=self._player,
            sides=opposite(sides),
            start=start,
            on_progress=on_progress,
        )
        fights = -(-budget.games // len(sides))
        tallies = against_best_of(scenario, self._player, [response, start, PLAIN], sides, fights, budget.seed)
        return figures_of(sum(tallies.values(), Tally())) | {"exact": False}


@cache
def tested_scenario(task: Task) -> Scenario:
    return load_scenario(task.game, task.options(testing=True)["scenario"], task.rules)


def opponents(task: Task) -> dict[str, AgentLike]:
    fixed = Agent("trained", tested_scenario(task).game, lambda _: _trained(task), None)
    return {"random": "random", "plain": "plain", "trained": fixed}


def _trained(task: Task) -> Policy:
    scenario = tested_scenario(task)
    return kept_policy(scenario.game, task.policy) if task.policy else trained(scenario)


@cache
def _solution(task: Task) -> Solution:
    return Solution(tested_scenario(task))

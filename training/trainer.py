"""A training run from start to finish."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

import torch
from stable_baselines3.common.callbacks import ConvertCallback
from stable_baselines3.common.logger import Logger, TensorBoardOutputFormat

from quintain.agents.arena.bouts import BOTH_SIDES, Sides, opposite, play_bout
from quintain.agents.arena.players import PLAIN, RANDOM, Player
from quintain.agents.arena.workers import Workers
from quintain.agents.policies.policy import Policy
from quintain.envs.engine.core import SIDES
from quintain.envs.engine.dice import branch_seed
from quintain.envs.scenarios.scenario import Scenario
from quintain.training.algorithm import LeagueAlgorithm
from quintain.training.league import League, Target
from quintain.training.settings import FOR_TRAINED_ENTITIES, Settings

PANEL: Mapping[str, Player] = {"random": RANDOM, "plain": PLAIN}


@dataclass(frozen=True)
class RunPlan:
    """What is trained, and against whom."""

    scenario: Scenario
    settings: Settings
    sides: Sides = BOTH_SIDES
    target: Target | None = None  # with one, it trains a best response to that and not in the league
    tactics: Sequence[Player] = ()  # that join the league


class Run:
    """It advances from check to check. Each check judges the learner by a fixed panel, since self-play says nothing."""

    def __init__(self, plan: RunPlan, workers: Workers, start: Policy | None = None, device: str = "cpu") -> None:
        self.plan, self._workers, self._device = plan, workers, device
        league = League(plan.scenario, plan.settings, plan.sides, plan.target, workers, plan.tactics)
        with _one_torch_thread():
            self.model = LeagueAlgorithm(league, plan.settings, start, device)
        self.model.set_logger(Logger(None, []))
        self.curve: list[dict[str, float]] = []

    @property
    def policy(self) -> Policy:
        plan, learner = self.plan, self.model.snapshot()
        about = {
            "scenario": plan.scenario.to_dict(),
            "settings": plan.settings.model_dump(),
            "league": plan.target is None,
            "curve": list(self.curve),
        }
        return replace(learner, provenance={**learner.provenance, **about})

    def finish(
        self,
        on_steps: Callable[[int], None] = lambda steps: None,
        on_check: Callable[[], None] = lambda: None,
        tensorboard: Path | None = None,
    ) -> Policy:
        model, settings = self.model, self.plan.settings
        model.set_logger(Logger(None, [TensorBoardOutputFormat(str(tensorboard))] if tensorboard else []))
        reporter = ConvertCallback(lambda *_: on_steps(model.num_timesteps) or True)  # type: ignore[func-returns-value]
        try:
            while (before := model.num_timesteps) < settings.steps:
                check = before * settings.checks // settings.steps + 1
                check_at = -(-check * settings.steps // settings.checks)  # rounded up
                model.begin_afresh()
                with _one_torch_thread():
                    model.learn(check_at - before, reporter, reset_num_timesteps=False)
                self._judge()
                if self.plan.target is None:
                    self._recruit(before)
                on_check()
        finally:
            model.logger.close()
        return self.policy

    def _judge(self) -> None:
        plan, model = self.plan, self.model
        panel: Mapping[str, Target] = PANEL if plan.target is None else {"target": plan.target}
        policy, seed = model.snapshot(), branch_seed(plan.settings.seed, -model.num_timesteps)
        point: dict[str, float] = {}
        for name, opponent in panel.items():
            bout = play_bout(plan.scenario, policy, opponent, plan.sides, range(plan.settings.panel_fights), seed)
            point |= {f"score_against_{name}": bout.score, f"wins_against_{name}": bout.share(1)}
            for side in plan.sides:
                outcomes = bout.outcomes[bout.sides == side]
                point[f"score_against_{name}_as_{SIDES[side]}"] = float(1 + outcomes.mean()) / 2
        for key, value in point.items():
            model.logger.record(f"panel/{key}", value)
        model.logger.dump(model.num_timesteps)
        self.curve.append({"steps": model.num_timesteps, **point})

    def _recruit(self, before: int) -> None:
        """A past self joins at each check, and now and then an exploiter that was trained to beat only the learner."""
        plan, model, learner = self.plan, self.model, self.model.snapshot()
        settings, steps = plan.settings, model.num_timesteps
        model.league.admit("past self", learner)
        due = steps // settings.exploiter_every > before // settings.exploiter_every
        if due and settings.exploiter_steps and steps < settings.steps:
            brief = {"steps": settings.exploiter_steps, "seed": branch_seed(settings.seed, steps), "checks": 1}
            practised = FOR_TRAINED_ENTITIES if settings.sees_entities else {}
            gentle = settings.model_copy(update=brief | {"panel_fights": 2, "boldness": 0.0} | practised)
            hunt = RunPlan(plan.scenario, gentle, opposite(plan.sides), learner)
            model.league.admit("exploiter", Run(hunt, self._workers, learner, self._device).finish())


def train(
    scenario: Scenario,
    settings: Settings,
    workers: Workers,
    *,
    target: Target | None = None,
    sides: Sides = BOTH_SIDES,
    start: Policy | None = None,
    on_progress: Callable[[float], None] = lambda done: None,
) -> Policy:
    """The result does not depend on `workers`."""
    run = Run(RunPlan(scenario, settings.completed(start), sides, target), workers, start)
    return run.finish(lambda steps: on_progress(steps / settings.steps))


@contextmanager
def _one_torch_thread() -> Iterator[None]:
    """More threads would add up in another order, and on networks this small they gain little."""
    before = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(before)

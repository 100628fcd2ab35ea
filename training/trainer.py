"""A training run from start to finish."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import torch
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.logger import Logger, TensorBoardOutputFormat

from quintain.agents.arena import BOTH_SIDES, Sides, play_bout
from quintain.agents.players import PLAIN, RANDOM, Mixture, Player
from quintain.agents.policy import Policy
from quintain.envs.engine.core import SIDES
from quintain.envs.engine.dice import branch_seed
from quintain.envs.scenario import Scenario
from quintain.envs.workers import Workers
from quintain.training.algorithm import LeaguePPO
from quintain.training.league import League
from quintain.training.settings import Settings

PANEL: Mapping[str, Player] = {"random": RANDOM, "plain": PLAIN}


@dataclass(frozen=True)
class Watchers:
    on_steps: Callable[[int], None] = lambda steps: None
    on_check: Callable[[Policy], None] = lambda policy: None  # the policy so far, with its curve in `provenance`
    tensorboard: Path | None = None


class _Panel(BaseCallback):
    """Judges the learner against fixed opponents, since self-play scores say nothing."""

    def __init__(
        self, model: LeaguePPO, panel: Mapping[str, Player | Mixture], sides: Sides, watchers: Watchers
    ) -> None:
        super().__init__()
        self._learner, self._panel, self._sides, self._watchers = model, panel, sides, watchers
        self._curve: list[dict[str, float]] = []

    def _on_step(self) -> bool:
        settings = self._learner.settings
        self._watchers.on_steps(self.num_timesteps)
        if (
            (len(self._curve) + 1) * settings.steps
            <= self.num_timesteps * settings.checks
            < settings.checks * settings.steps
        ):
            self._learner.league.remember(self.check())
        return True

    def check(self) -> Policy:
        model = self._learner
        policy, scenario, settings = model.snapshot(), model.league.scenario, model.settings
        point: dict[str, float] = {"steps": model.num_timesteps}
        for name, opponent in self._panel.items():
            seed = branch_seed(settings.seed, -model.num_timesteps)
            bout = play_bout(scenario, policy, opponent, self._sides, range(settings.panel_fights), seed)
            point |= {f"score_against_{name}": bout.score, f"wins_against_{name}": bout.share(1)}
            for side in self._sides:
                outcomes = bout.outcomes[bout.sides == side]
                point[f"score_against_{name}_as_{SIDES[side]}"] = float(1 + outcomes.mean()) / 2
        for key, value in list(point.items())[1:]:
            model.logger.record(f"panel/{key}", value)
        self._curve.append(point)
        provenance = {"scenario": scenario.to_dict(), "settings": asdict(settings), "curve": list(self._curve)}
        policy = replace(policy, provenance=provenance)
        self._watchers.on_check(policy)
        return policy


def train(
    scenario: Scenario,
    settings: Settings,
    workers: Workers,
    *,
    target: Player | Mixture | None = None,
    sides: Sides = BOTH_SIDES,
    start: Policy | None = None,
    watchers: Watchers | None = None,
) -> Policy:
    """Trains in the league or, given a `target`, a best response to that. The result does not depend on `workers`."""
    watchers = watchers or Watchers()
    panel: Mapping[str, Player | Mixture] = PANEL if target is None else {"target": target}
    outputs = [TensorBoardOutputFormat(str(watchers.tensorboard))] if watchers.tensorboard else []
    with _one_torch_thread():
        model = LeaguePPO(League(scenario, settings, sides, target, workers), settings, start)
        model.set_logger(logger := Logger(None, list(outputs)))
        try:
            judge = _Panel(model, panel, sides, watchers)
            model.learn(settings.steps, callback=judge)
            policy = judge.check()
            logger.dump(model.num_timesteps)
        finally:
            logger.close()
    return policy


@contextmanager
def _one_torch_thread() -> Iterator[None]:
    """More threads would add up in another order, and on networks this small they gain little."""
    before = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(before)

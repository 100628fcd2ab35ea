"""The league trainer against tuned stock MaskablePPO, on the same duel and network, on one core."""

import os
import time
from collections.abc import Callable
from typing import Any

import torch
from sb3_contrib import MaskablePPO

import quintain
from quintain.agents.arena.bouts import BOTH_SIDES, play_bout
from quintain.agents.arena.players import PLAIN
from quintain.agents.arena.workers import Workers
from quintain.envs.loading.scenarios import load_scenario
from quintain.training.settings import Settings
from quintain.training.trainer import Run, RunPlan

GAME, TARGET, FIGHTS = "trinakum", 0.7, 400
STEPS, STRETCH = 400_000, 16_384

Clock = Callable[[int, Callable[[], float]], None]


def league(seed: int, clock: Clock) -> None:
    scenario, settings = load_scenario(GAME), Settings(steps=STEPS, seed=seed, checks=STEPS // STRETCH, panel_fights=2)
    run = Run(RunPlan(scenario, settings), Workers(1))

    def score() -> float:
        return play_bout(scenario, run.policy, PLAIN, BOTH_SIDES, range(FIGHTS), 1).score

    run.finish(on_check=lambda: clock(run.model.num_timesteps, score))


def stock(seed: int, clock: Clock) -> None:
    """With the league's own batch sizes and epochs, the examples' shaping, and `plain` alone as its opponent."""
    same, env = Settings(), quintain.make_sb3(GAME, observation="features", num_envs=64, shaping=10, seed=seed)
    network = {"net_arch": [same.width] * 2, "activation_fn": torch.nn.ReLU, "optimizer_kwargs": {"fused": True}}
    model = MaskablePPO(
        "MlpPolicy",
        env,
        same.learning_rate,
        same.rollout_steps,
        same.minibatch,
        same.epochs,
        0.95,
        0.8,
        policy_kwargs=network,
        seed=seed,
    )

    def score() -> float:
        def act(seen: Any, masks: Any) -> Any:
            return model.predict(seen, action_masks=masks)[0]

        return float(quintain.match(GAME, act, "plain", games=FIGHTS, observation="features")["score"])

    while model.num_timesteps < STEPS:
        model.learn(STRETCH, reset_num_timesteps=False)
        clock(model.num_timesteps, score)


def measure(trainer: Callable[[int, Clock], None], seed: int) -> tuple[float, float]:
    """Steps a second, and seconds to the target. The clock stops while a policy is scored."""
    spent, reached, done, resumed = 0.0, float("inf"), 0, time.process_time()

    def clock(steps: int, score: Callable[[], float]) -> None:
        nonlocal spent, reached, done, resumed
        spent, done = spent + time.process_time() - resumed, steps
        reached = spent if reached > spent and score() >= TARGET else reached
        resumed = time.process_time()

    trainer(seed, clock)
    return done / spent, reached


if __name__ == "__main__":
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    torch.set_num_threads(1)
    torch.distributions.Distribution.set_default_validate_args(False)
    Run(RunPlan(load_scenario(GAME), Settings(steps=1)), Workers(1)).finish()  # so that nothing compiles on the clock
    quintain.make_sb3(GAME, num_envs=1).reset()
    for seed in range(3):
        (ours, our_time), (theirs, their_time) = measure(league, seed), measure(stock, seed)
        print(
            f"Seed {seed}: {ours:,.0f} against {theirs:,.0f} steps a second ({ours / theirs:.1f} x); "
            f"{TARGET:.0%} against plain in {our_time:.1f} s against {their_time:.1f} s",
            flush=True,
        )

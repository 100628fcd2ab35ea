"""Steps a second beside PettingZoo's connect_four: random legal play on one core, with a mask and an observation at
every step. Only the ratios carry over to another machine."""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from typing import Any

import numpy as np

import quintain
from quintain.agents.play_kernel import choose_each
from quintain.agents.players import RANDOM, line_up
from quintain.envs.batch import Batch
from quintain.envs.finding import load_game
from quintain.envs.position import Lens
from quintain.envs.registry import GAMES
from quintain.envs.scenario import load_scenario

SECONDS, REPEATS = 0.5, 7
BATCH, LARGE_BATCH = 256, 1024  # make_sb3's default, and one that outgrows the processor's cache
PEER = "PettingZoo connect_four, AEC"
FIRST_STEP = "import sys, quintain; quintain.make(sys.argv[1]).reset()"

Stepper = Callable[[], int]  # plays a while, and returns the number of steps


def scenario_of(game: str) -> str | None:
    """Its duel, or else its default."""
    return "duel" if "duel" in load_game(game).scenarios else None


def aec_loop(env: Any) -> Stepper:
    generator = np.random.default_rng(0)

    def play() -> int:
        steps = 0
        env.reset(seed=int(generator.integers(2**31)))
        for _ in env.agent_iter():
            observation, _, terminated, truncated, _ = env.last()
            legal = observation["action_mask"].nonzero()[0]
            steps += not (terminated or truncated)
            env.step(None if terminated or truncated else legal[int(generator.random() * len(legal))])
        return steps

    return play


def batch_loop(game: str, observation: str, size: int = BATCH) -> Stepper:
    scenario = load_scenario(game, scenario_of(game))
    batch, lens, lineup = Batch(scenario, size, 0), Lens(scenario, observation), line_up(scenario, [RANDOM])
    observations, masks = np.zeros((size, *lens.shape), np.float32), np.zeros((size, len(scenario.actions)), np.int8)
    players, actions = np.zeros((2, size), np.int64)
    batch.restart()

    def play() -> int:
        batch.observe_into(lens, observations, masks)
        choose_each(batch.states, lineup, players, actions)
        batch.step(actions)
        batch.restart(batch.over)
        return size

    return play


def rate(play: Stepper) -> float:
    steps, began = 0, time.perf_counter()
    while time.perf_counter() - began < SECONDS:
        steps += play()
    return steps / (time.perf_counter() - began)


def start_up(game: str, cache: str) -> float:
    began = time.perf_counter()
    subprocess.run([sys.executable, "-c", FIRST_STEP, game], env={**os.environ, "NUMBA_CACHE_DIR": cache}, check=True)
    return time.perf_counter() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--no-start-up", action="store_true", help="do not time compiling from an empty cache")
    arguments = parser.parse_args()
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    from pettingzoo.classic.connect_four import connect_four

    loops = {PEER: aec_loop(connect_four.env()), f"{PEER} without its wrappers": aec_loop(connect_four.raw_env())}
    for game in GAMES:
        for observation in ("planes", "features") if load_game(game).has_grid else ("features",):
            loops[f"{game}, AEC, {observation}"] = aec_loop(
                quintain.make(game, scenario=scenario_of(game), observation=observation)
            )
            loops[f"{game}, batch of {BATCH}, {observation}"] = batch_loop(game, observation)
        loops[f"{game}, batch of {LARGE_BATCH}, features"] = batch_loop(game, "features", LARGE_BATCH)
    for play in loops.values():
        play()
    # Taking turns spreads any change in the machine's speed over all of them.
    rounds = [{name: rate(play) for name, play in loops.items()} for _ in range(REPEATS)]
    rates = {name: statistics.median(each[name] for each in rounds) for name in loops}
    starts = {}
    for game in () if arguments.no_start_up else GAMES:
        with tempfile.TemporaryDirectory() as cache:
            starts[game] = {
                "first": start_up(game, cache),
                "later": statistics.median(start_up(game, cache) for _ in range(5)),
            }

    if arguments.json:
        print(json.dumps({"steps_a_second": rates, "start_up_seconds": starts}))
        return
    for name, steps in rates.items():
        print(f"{name:52}{steps:>12,.0f} steps/s{steps / rates[PEER]:>8.1f} x")
    for game, seconds in starts.items():
        print(
            f"{game}, import, make and reset: {seconds['first']:.1f} s with compiling, {seconds['later']:.2f} s after"
        )


if __name__ == "__main__":
    main()

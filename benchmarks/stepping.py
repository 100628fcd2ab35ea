"""Our speed beside our peers': random legal play on one pinned core, with a mask and an observation at every step.

Only the ratios carry over to another machine.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numba
import numpy as np
from peers import Stepper, aec_loop, rate
from scaling import scaling_figures

import quintain
from quintain.envs.engine.batch_kernel import Flags, Floats, Longs
from quintain.envs.engine.calls import core_at, is_over, restart, send, setup_at, setup_of, step
from quintain.envs.engine.dice import agent_random
from quintain.envs.engine.jit.compiling import kernel
from quintain.envs.engine.jit.primitives import zero_bytes
from quintain.envs.fights.batch import Batch
from quintain.envs.fights.observations import ObservationKind
from quintain.envs.loading.games import load_game
from quintain.envs.loading.registry import GAMES
from quintain.envs.loading.scenarios import load_scenario
from quintain.envs.scenarios.scenario import Scenario
from quintain.envs.spec.game import Checks

SECONDS, REPEATS = 0.25, 7
BATCH, VECTOR = 256, 1024  # make_sb3's default, and the size at which Pgx is measured
PETTINGZOO, OPEN_SPIEL, PGX = "PettingZoo connect_four", "OpenSpiel amazons", "Pgx connect_four"
WITH_DICE = {"Pgx backgammon": 1.0, "OpenSpiel pig": 1.0}
CHECKS: tuple[Checks, ...] = ("always", "never")
PEERS_PYTHON = Path("build/peers") / ("Scripts/python" if os.name == "nt" else "bin/python")


class Measure(NamedTuple):
    name: str
    play: Stepper
    observation_bytes: int
    targets: dict[str, float | None]  # as multiples of those peers


def duel_of(game: str) -> Scenario:
    return load_scenario(game, "duel" if "duel" in load_game(game).scenarios else None)


def crowd_of(duel: Scenario, size: int) -> Scenario:
    """That many of the duel's units a side, on its map."""
    units = [
        {key: value for key, value in unit.items() if key not in ("at", "name")} for unit in duel.to_dict()["units"]
    ]
    return duel.changed(units=units * size)


@kernel
def advance(scenario: int, states: Longs, request: int, observations: Floats, masks: Flags) -> None:
    """One compiled call for a step of the whole batch, as in our trainer and in Pgx."""
    zero_bytes(masks.ctypes.data, masks.size)
    for slot in range(len(states)):
        state = core_at(states[slot])
        step(state, setup_of(state), int(agent_random(state.scratchpad) * state.scratchpad.choices))
        if is_over(state):
            restart(state, setup_at(scenario), state.generator)
        send(state, setup_of(state), request, state.actor, observations.ctypes.data + slot * observations.strides[0])
        for index in range(state.scratchpad.choices):
            masks[slot, np.uintp(state.scratchpad.menu[index].action)] = True


def batch_loop(scenario: Scenario, observation: str) -> Stepper:
    batch, observing = Batch(scenario, BATCH, 0), ObservationKind(scenario, observation)
    batch.restart()
    observations, masks = batch.observe(observing)

    def play() -> int:
        advance(scenario.address, batch.states, observing.request, observations, masks)
        return BATCH

    return play


def entities_loop(scenario: Scenario) -> Stepper:
    """This observation is made by a call of its own."""
    batch, observing = Batch(scenario, BATCH, 0), ObservationKind(scenario, "entities")
    batch.restart()
    generator, actions, pick = np.random.default_rng(0), np.zeros(BATCH, np.int64), numba.njit(pick_legal)

    def play() -> int:
        pick(batch.observe(observing)[1].view(np.int8), generator.random(BATCH), actions)
        batch.step(actions)
        batch.restart(batch.over)
        return BATCH

    return play


def pick_legal(masks: Any, luck: Any, actions: Any) -> None:
    for row in range(len(masks)):
        mask, count = masks[row], 0
        for action in range(len(mask)):
            count += mask[action]
        left, start = int(luck[row] * count), 0
        while start + 32 <= len(mask):  # a block at a time, which vectorises
            within = 0
            for offset in range(32):
                within += mask[start + offset]
            if within > left:
                break
            left, start = left - within, start + 32
        while left >= 0:
            left, start = left - mask[start], start + 1
        actions[row] = start - 1


def vector_loop(scenario: Scenario) -> Stepper:
    env = quintain.make_vec(
        scenario.game.name,
        scenario=scenario.name,
        observation="features",
        num_envs=VECTOR,
        opponent=None,
        autoreset_mode="same-step",
    )
    held, generator, actions = [env.reset(seed=0)[0]], np.random.default_rng(0), np.zeros(VECTOR, np.int64)
    pick = numba.njit(pick_legal)

    def play() -> int:
        pick(held[0]["action_mask"], generator.random(VECTOR), actions)
        held[0] = env.step(actions)[0]
        return VECTOR

    return play


def measures(game: str) -> Iterator[Measure]:
    duel = duel_of(game)
    sizes = {
        kind: 4 * int(np.prod(ObservationKind(duel, kind).shape))
        for kind in ("features", "planes")[: 1 + duel.game.has_grid]
    }
    features = {PGX: 1.0 if duel.game.has_battle_map else 2.0, **WITH_DICE}
    yield Measure(f"{game}, batch, features", batch_loop(duel, "features"), sizes["features"], dict(features))
    if duel.game.has_grid:
        yield Measure(f"{game}, batch, planes", batch_loop(duel, "planes"), sizes["planes"], {OPEN_SPIEL: 6})
        crowd = batch_loop(crowd_of(duel, 3), "features")
        yield Measure(f"{game}, batch, 3 against 3", crowd, sizes["features"], {PGX: None})
    entities = sum(each.nbytes for each in ObservationKind(duel, "entities").blank().values())
    yield Measure(f"{game}, batch, entities", entities_loop(duel), entities, {PGX: None})
    yield Measure(f"{game}, make_vec", vector_loop(duel), sizes["features"], {PGX: 1})
    for kind, size in sizes.items():
        env = quintain.make(game, scenario=duel.name, observation=kind)
        yield Measure(f"{game}, AEC, {kind}", aec_loop(env), size, {PETTINGZOO: 8})


def medians(timers: dict[str, Callable[[], float]]) -> dict[str, float]:
    """Taking turns spreads any change in the machine's speed over all of them."""
    rounds = [{name: timer() for name, timer in timers.items()} for _ in range(1 + REPEATS)][1:]
    return {name: statistics.median(each[name] for each in rounds) for name in timers}


def beside_peers() -> dict[str, Any]:
    ours = [measure for game in GAMES for measure in measures(game)]
    crowds = {
        game: batch_loop(crowd_of(duel, 10), "features") for game in GAMES if (duel := duel_of(game)).game.has_grid
    }
    command, quiet = (
        [PEERS_PYTHON, Path(__file__).with_name("peers.py")],
        os.environ | {"PYGAME_HIDE_SUPPORT_PROMPT": "1"},
    )
    with subprocess.Popen(command, env=quiet, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as peers:
        asking, told = peers.stdin, peers.stdout
        assert asking and told

        def timer(play: Stepper | str) -> Callable[[], float]:
            def ask() -> float:
                print(json.dumps([play, 2 * SECONDS]), file=asking, flush=True)
                return float(told.readline())

            return ask if isinstance(play, str) else lambda: rate(play, SECONDS)

        sizes = json.loads(told.readline())
        loops = {**{name: name for name in sizes}, **{each.name: each.play for each in ours}, **crowds}
        rates = medians({name: timer(play) for name, play in loops.items()})
    return {
        "peers": {name: {"steps_a_second": rates[name], "observation_bytes": size} for name, size in sizes.items()},
        "stepping": {
            name: {
                "steps_a_second": rates[name],
                "observation_bytes": size,
                "ratios": {peer: rates[name] / rates[peer] for peer in targets},
                "targets": targets,
            }
            for name, _, size, targets in ours
        },
        "cost_of_20_units_over_2": {game: rates[f"{game}, batch, features"] / rates[game] for game in crowds},
    }


def cost_of_checks() -> dict[str, float]:
    """The time of a checked step over that of an unchecked one, in the example games."""
    costs = {}
    for name in ("brawl", "delve"):
        game = load_game(Path("examples", name, f"{name}.py"))
        loops = {each: batch_loop(load_scenario(replace(game, checks=each)), "features") for each in CHECKS}
        rates = medians({each: partial(rate, play, SECONDS) for each, play in loops.items()})
        costs[name] = rates["never"] / rates["always"]
    return costs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--only", choices=["stepping", "scaling", "checks"])
    arguments = parser.parse_args()
    figures: dict[str, Any] = scaling_figures() if arguments.only in (None, "scaling") else {}
    if hasattr(os, "sched_setaffinity"):  # the peers' process inherits it
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    figures = (beside_peers() if arguments.only in (None, "stepping") else {}) | figures
    figures |= {"cost_of_checks": cost_of_checks()} if arguments.only in (None, "checks") else {}
    if arguments.json:
        json.dump(figures, sys.stdout)
        return
    for name, each in (figures.pop("peers", {}) | figures.pop("stepping", {})).items():
        print(f"{name:38}{each['steps_a_second']:>11,.0f} steps/s{each['observation_bytes']:>6} bytes")
        for peer, ratio in each.get("ratios", {}).items():
            target = each["targets"][peer]
            print(f"{ratio:>45.2f} x {peer}{f' (target {target:g})' if target else ''}")
    for name, values in figures.items():
        print(
            f"{name.replace('_', ' ').capitalize()}: {', '.join(f'{key} {value:.2f}' for key, value in values.items())}"
        )


if __name__ == "__main__":
    main()

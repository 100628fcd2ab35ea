"""Plays the peers at random, in an environment of their own. It times whichever is named on each line of stdin."""

import json
import os
import random
import sys
import time
from collections.abc import Callable
from importlib import import_module
from typing import Any

Stepper = Callable[[], int]  # plays a while, and returns the number of steps
PGX_BATCH = 1024


def rate(play: Stepper, seconds: float) -> float:
    steps, began = 0, time.perf_counter()
    while time.perf_counter() - began < seconds:
        steps += play()
    return steps / (time.perf_counter() - began)


def aec_loop(env: Any) -> Stepper:
    chance = random.Random(0)

    def play() -> int:
        steps = 0
        env.reset(seed=chance.randrange(2**31))
        for _ in env.agent_iter():
            observation, _, terminated, truncated, _ = env.last()
            legal = observation["action_mask"].nonzero()[0]
            steps += not (terminated or truncated)
            env.step(None if terminated or truncated else legal[int(chance.random() * len(legal))])
        return steps

    return play


def pettingzoo() -> tuple[Stepper, int]:
    env = import_module("pettingzoo.classic.connect_four.connect_four").env()
    env.reset()
    return aec_loop(env), env.observe(env.agent_selection)["observation"].nbytes


def open_spiel(name: str) -> tuple[Stepper, int]:
    """With its fastest observer, which writes in place. As with us, a roll of the dice is no step."""
    game, chance = import_module("pyspiel").load_game(name), random.Random(0)
    observer = import_module("open_spiel.python.observation").make_observation(game)

    def play() -> int:
        state, steps = game.new_initial_state(), 0
        while not state.is_terminal():
            if (player := state.current_player()) >= 0:
                observer.set_from(state, player)
                state.legal_actions_mask()
                steps += 1
            legal = state.legal_actions()  # Pig's rolls are all as likely
            state.apply_action(legal[int(chance.random() * len(legal))])
        return steps

    return play, observer.tensor.nbytes


def pgx(name: str) -> tuple[Stepper, int]:
    jax, env = import_module("jax"), import_module("pgx").make(name)
    step = jax.vmap(import_module("pgx.experimental").auto_reset(env.step, env.init))

    @jax.jit  # type: ignore[untyped-decorator]
    def advance(state: Any, key: Any) -> Any:
        key, choosing, resetting = jax.random.split(key, 3)
        actions = jax.random.categorical(choosing, jax.numpy.log(state.legal_action_mask))
        return step(state, actions, jax.random.split(resetting, PGX_BATCH)), key

    held = [jax.vmap(env.init)(jax.random.split(jax.random.PRNGKey(0), PGX_BATCH)), jax.random.PRNGKey(1)]

    def play() -> int:
        held[:] = advance(*held)
        held[0].observation.block_until_ready()
        return PGX_BATCH

    return play, held[0].observation.nbytes // PGX_BATCH


if __name__ == "__main__":
    os.environ["JAX_PLATFORMS"] = "cpu"
    peers = {"PettingZoo connect_four": pettingzoo()}
    peers |= {f"OpenSpiel {name}": open_spiel(name) for name in ("amazons", "pig")}
    peers |= {f"Pgx {name}": pgx(name) for name in ("connect_four", "backgammon")}
    for loop, _ in peers.values():
        loop()
    print(json.dumps({name: size for name, (_, size) in peers.items()}), flush=True)
    for line in sys.stdin:
        name, seconds = json.loads(line)
        print(rate(peers[name][0], seconds), flush=True)

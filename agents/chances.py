"""The actor's side's chance of winning, with a draw as half."""

import math

import numpy as np
from numpy.typing import NDArray

from quintain.agents.arena.advice import Seat, judgement
from quintain.agents.arena.kernel import Lineup, play_seats
from quintain.agents.arena.players import PLAIN, line_up, seat_of
from quintain.agents.shipped import shipped_policy
from quintain.envs.engine.batch_kernel import Floats
from quintain.envs.engine.calls import ask, send, setup_of
from quintain.envs.engine.core import Core
from quintain.envs.engine.entry import Request
from quintain.envs.engine.jit.compiling import rule
from quintain.envs.engine.jit.hosting import zeros
from quintain.envs.engine.jit.primitives import address_of
from quintain.envs.engine.positions import core_in, imagined_by
from quintain.envs.fights.position import Position

PLAYOUTS, SIGNS = 60, 5


def chance_of_winning(position: Position, *, exploits: bool = True) -> float:
    policy, scenario = shipped_policy(position.scenario, exploits=exploits), position.scenario
    if policy and "chance" in policy.provenance:
        return chance_by_signs(position.state, seat_of(scenario, policy), np.array(policy.provenance["chance"], float))
    return chance_by_play(position.state, line_up(scenario, [PLAIN]))


@rule
def signs_of_winning(state: Core, seat: Seat) -> Floats:
    """A policy's value, each side's progress, the side, and 1."""
    setup, signs = setup_of(state), zeros((SIGNS,), np.float32)
    side = setup.sides[state.actor]
    known = imagined_by(state, side, 0)  # the other side's progress can depend on a secret
    signs[0] = judgement(state, seat, zeros((state.scratchpad.choices,), np.float32))
    signs[1] = ask(core_in(known), setup, Request.PROGRESS, side)
    signs[2] = ask(core_in(known), setup, Request.PROGRESS, 1 - side)
    signs[3], signs[4] = side, 1
    return signs


@rule
def chance_by_signs(state: Core, seat: Seat, weights: NDArray[np.float64]) -> float:
    signs, total = signs_of_winning(state, seat), 0.0
    for place in range(SIGNS):
        total += signs[place] * weights[place]
    return 1 / (1 + math.exp(min(-total, 700.0)))


@rule
def chance_by_play(state: Core, lineup: Lineup) -> float:
    """The side's score when the lineup's first player plays on for both."""
    setup, score = setup_of(state), 0.0
    side, futures, seats = setup.sides[state.actor], zeros((1,), np.int64), zeros((1, 2), np.int64)
    for seed in range(PLAYOUTS):
        memory = imagined_by(state, side, seed)
        future = core_in(memory)
        send(future, setup, Request.SETTLE, 0, 0)
        futures[0] = address_of(future)
        play_seats(futures, lineup, seats)
        score += 1.0 if future.outcome == side else 0.0 if future.outcome == 1 - side else 0.5
    return score / PLAYOUTS

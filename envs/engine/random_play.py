"""Plays random fights at full speed, and stops at the first position that should not exist."""

from quintain.envs.engine.batch_kernel import Floats, Longs
from quintain.envs.engine.calls import ask, core_at, is_over, send, setup_at, step
from quintain.envs.engine.core import Core, CoreSetup
from quintain.envs.engine.dice import agent_random, branch_seed
from quintain.envs.engine.entry import SOUND, Request
from quintain.envs.engine.fields import NOBODY, Names
from quintain.envs.engine.jit.compiling import kernel, rule
from quintain.envs.engine.ranges import OVERFLOWED, Shorts

OFFERS = 5  # where the counts of offers start in `out`
RARELY = 0.05  # the share of positions that get the dearer checks


class Breach(Names):
    NONE = "nothing is wrong"
    RANGE = OVERFLOWED
    FAULT = "the game's own check fails"
    TWICE = "one action is offered twice"
    FEATURE = "a feature is outside -1 to 1"


@kernel
def soak(
    setup_address: int,
    state_address: int,
    seed: int,
    fights: int,
    limits: Shorts,
    position: Shorts,
    seen: Floats,
    out: Longs,
) -> int:
    """`limits` has the lows and highs of `position`. `out` gets the fight's number, a fault, the steps played,
    the last actor and verb, and then how often each verb was offered."""
    setup, state = setup_at(setup_address), core_at(state_address)
    for fight in range(fights):
        out[0], out[3] = fight, NOBODY
        send(state, setup, Request.RESTART, branch_seed(seed, fight), 0)
        while True:
            strays = 0
            for place in range(len(position)):
                strays += (position[place] < limits[0, place]) | (position[place] > limits[1, place])
            if strays:
                return Breach.RANGE
            out[1] = int(ask(state, setup, Request.CHECK, 0))
            if out[1] != SOUND:
                return Breach.FAULT
            if is_over(state):
                break
            breach = look_closely(state, setup, seen) if agent_random(state.scratchpad) < RARELY else Breach.NONE
            if breach != Breach.NONE:
                return breach
            for index in range(state.scratchpad.choices):
                out[OFFERS + state.scratchpad.menu[index].verb] += 1
            choice = any_verb(state)
            out[3], out[4] = state.actor, state.scratchpad.menu[choice].verb
            step(state, setup, choice)
            out[2] += 1
    return Breach.NONE


@rule
def look_closely(state: Core, setup: CoreSetup, seen: Floats) -> int:
    scratchpad = state.scratchpad
    ask(state, setup, Request.FACTS, 0)
    ask(state, setup, Request.ROUTES, int(agent_random(scratchpad) * (setup.unit_count + 1)) - 1)
    for index in range(scratchpad.choices):
        ask(state, setup, Request.WORTH, index)
        for earlier in range(index):
            if scratchpad.menu[earlier].action == scratchpad.menu[index].action:
                return Breach.TWICE
    viewer = int(agent_random(scratchpad) * setup.unit_count)
    ask(state, setup, Request.VIGOUR, viewer)
    ask(state, setup, Request.PROGRESS, setup.sides[viewer])
    send(state, setup, Request.PLANES, viewer, seen.ctypes.data)
    send(state, setup, Request.FEATURES, viewer, seen.ctypes.data)
    for place in range(setup.feature_count):
        if not -1 <= seen[place] <= 1:
            return Breach.FEATURE
    return Breach.NONE


@rule
def any_verb(state: Core) -> int:
    """Draws a verb first, or the many ways to step would crowd out everything else."""
    scratchpad = state.scratchpad
    turn_of_wheel, best, best_ticket = int(agent_random(scratchpad) * 2.0**52), 0, -1.0
    for index in range(scratchpad.choices):
        ticket = (branch_seed(turn_of_wheel, scratchpad.menu[index].verb) >> 40) + agent_random(scratchpad)
        if ticket > best_ticket:
            best, best_ticket = index, ticket
    return best

"""What makes a player a level: what it will not do, how it slips, and when it stops dawdling."""

import numpy as np

from quintain.agents.arena.advice import choose_among
from quintain.agents.arena.choices import bar_unless_all, no_flags, verb_at, worth
from quintain.agents.arena.kernel import Lineup
from quintain.envs.engine.batch_kernel import Flags
from quintain.envs.engine.calls import ask, setup_of
from quintain.envs.engine.core import Aim, Core
from quintain.envs.engine.dice import agent_random
from quintain.envs.engine.entry import Request
from quintain.envs.engine.jit.compiling import rule
from quintain.envs.engine.jit.hosting import zeros

STEP_LAPSES = 0.5  # a move is many steps, so each slips less often
POOREST_OF = 6  # attacks, drawn at random, of which a slip makes the poorest
GRACE, PATIENCE = 3, 30  # rounds: a side should be half way to winning when half of PATIENCE has followed GRACE


@rule
def hold_back(state: Core, barred: Flags, shunned: Flags) -> Flags:
    """Also bars what it shuns, and passing a whole turn while it could attack. Returns the useful attacks."""
    bar_unless_all(barred, shunned)
    attacks, idle, setup, can_attack = no_flags(barred), no_flags(barred), setup_of(state), False
    for place in range(len(barred)):
        verb = setup.verbs[state.scratchpad.menu[place].verb]
        attacks[place] = verb.attack and not barred[place] and worth(state, place) > 0
        idle[place], can_attack = verb.passes and not attacks[place], can_attack or attacks[place]
    if can_attack and state.turn_steps == 0:
        bar_unless_all(barred, idle)
    return attacks


@rule
def second_thoughts(
    state: Core, plain: Lineup, barred: Flags, attacks: Flags, choice: int, lapse: float, presses: bool
) -> int:
    """It slips now and then. If it `presses`, it will not let a fight drag."""
    verb = verb_at(state, choice)
    if agent_random(state.scratchpad) < lapse * (STEP_LAPSES if verb.aim == Aim.DIRECTION else 1.0):
        slipped = slip(state, barred, attacks, choice)
        if slipped != choice:
            return slipped
    return press_on(state, plain, barred) if presses and not verb.attack and drags(state) else choice


@rule
def slip(state: Core, barred: Flags, attacks: Flags, meant: int) -> int:
    """It makes a poor attack. With none to make it stops short or forgets to react, but skips no whole turn."""
    places, count, poorest = zeros((len(attacks),), np.int64), 0, -1
    for place in range(len(attacks)):
        places[count], count = place, count + int(attacks[place])
    for _ in range(POOREST_OF if count else 0):
        drawn = int(places[int(agent_random(state.scratchpad) * count)])
        poorest = drawn if poorest < 0 or worth(state, drawn) < worth(state, poorest) else poorest
    for place in range(len(barred) if state.turn_steps and not count else 0):
        if verb_at(state, place).passes and not barred[place]:
            return place
    return poorest if count else meant


@rule
def drags(state: Core) -> bool:
    setup = setup_of(state)
    due = (state.round - GRACE) / min(setup.rounds, PATIENCE)
    return due > 0 and max(ask(state, setup, Request.PROGRESS, 0), ask(state, setup, Request.PROGRESS, 1)) < due


@rule
def press_on(state: Core, plain: Lineup, barred: Flags) -> int:
    """As `plain` does, but it tries a hopeless attack sooner than idle: two whom neither can hit would never finish."""
    choice = choose_among(state, plain, barred)
    for place in range(len(barred) if state.turn_steps == 0 and verb_at(state, choice).passes else 0):
        if verb_at(state, place).attack and not barred[place] and worth(state, place) >= 0:
            return place
    return choice

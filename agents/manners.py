"""What makes a player a level: what it will not do, how it slips, and when it stops dawdling."""

import numpy as np

from quintain.agents.arena.advice import Seat, advise, choose_among, highest_of
from quintain.agents.arena.kernel import Lineup
from quintain.envs.engine.batch_kernel import Flags, Floats
from quintain.envs.engine.calls import ask, is_over, setup_of, step
from quintain.envs.engine.core import Aim, Core, VerbEntry
from quintain.envs.engine.dice import agent_random
from quintain.envs.engine.entry import Request
from quintain.envs.engine.jit.compiling import rule
from quintain.envs.engine.jit.hosting import zeros
from quintain.envs.engine.jit.primitives import address_of, shorts_at
from quintain.envs.engine.menu import find_action
from quintain.envs.engine.positions import core_in, imagined_by, position_key

STEP_LAPSES = 0.5  # a move is many steps, so each slips less often
POOREST_OF = 6  # attacks, drawn at random, of which a slip makes the poorest
LOOK_AHEAD = 4  # steps
LONGEST_WALK = 16  # steps, which it follows to see whether an action made any difference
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
def bar_unless_all(barred: Flags, more: Flags) -> bool:
    """Something must be left to choose."""
    for left in range(len(barred)):
        if not (barred[left] or more[left]):
            for place in range(len(barred)):
                barred[place] |= more[place]
            return True
    return False


@rule
def with_purpose(state: Core, seat: Seat, barred: Flags, preferences: Floats) -> int:
    """The player's choice, unless that changes nothing. It bars each such action that it meets."""
    while True:
        choice = without_pacing(state, seat, barred, preferences, advise(state, seat, barred, preferences))
        wasted = no_flags(barred)
        wasted[choice] = is_wasted(state, seat, choice)
        if not (wasted[choice] and bar_unless_all(barred, wasted)):
            return choice


@rule
def is_wasted(state: Core, seat: Seat, choice: int) -> bool:
    """Whether it would only walk after that choice, and the turn would end just the same without it."""
    setup, side = setup_of(state), setup_of(state).sides[state.actor]
    if verb_at(state, choice).attack or walks_or_ends(state, choice):
        return False
    memory, other_memory = imagined_by(state, side, 0), imagined_by(state, side, 0)
    with_it, without = core_in(memory), core_in(other_memory)
    step(with_it, setup, choice)
    for _ in range(LONGEST_WALK):
        if is_over(with_it) or is_over(without) or with_it.actor != state.actor or without.actor != state.actor:
            break
        following = favourite_in(with_it, seat)
        same = find_action(without.scratchpad, with_it.scratchpad.menu[following].action)
        if same < 0 or not walks_or_ends(with_it, following):
            return False
        step(with_it, setup, following)
        step(without, setup, same)
    return with_it.generator == without.generator and position_key(with_it, setup) == position_key(without, setup)


@rule
def without_pacing(state: Core, seat: Seat, barred: Flags, preferences: Floats, choice: int) -> int:
    """A policy with nowhere better to be steps to and fro, which looks witless. This one stands still instead."""
    if verb_at(state, choice).aim != Aim.DIRECTION:
        return choice
    steps, still = no_flags(barred), no_flags(barred)
    for place in range(len(barred)):
        steps[place], still[place] = verb_at(state, place).aim == Aim.DIRECTION, barred[place]
    favourite = highest_of(preferences, barred)
    if bar_unless_all(still, steps) and comes_back(state, seat, favourite):
        return advise(state, seat, still, preferences)
    return favourite


@rule
def comes_back(state: Core, seat: Seat, choice: int) -> bool:
    """Whether that choice, and its favourites after it, would only walk the actor back to where it stands."""
    setup, trail = setup_of(state), zeros((LOOK_AHEAD + 1,), np.int64)
    memory = imagined_by(state, setup.sides[state.actor], 0)
    future = core_in(memory)
    trail[0] = space_of(future, state.actor)
    for steps in range(1, LOOK_AHEAD + 1):
        step(future, setup, choice)
        trail[steps], has_stopped = space_of(future, state.actor), is_over(future) or future.actor != state.actor
        for earlier in range(steps):
            if has_stopped or trail[earlier] == trail[steps]:
                return steps > 1 and bool(trail[steps] == trail[0])
        choice = favourite_in(future, seat)
    return False


@rule
def favourite_in(future: Core, seat: Seat) -> int:
    count = future.scratchpad.choices
    nothing, preferences = zeros((count,), np.bool_), zeros((count,), np.float32)
    advise(future, seat, nothing, preferences)
    return highest_of(preferences, nothing)


@rule
def second_thoughts(
    state: Core, plain: Lineup, barred: Flags, attacks: Flags, choice: int, lapse: float, presses: bool
) -> int:
    """It slips now and then. If it `presses`, it will not let a fight drag."""
    verb = verb_at(state, choice)
    if agent_random(state.scratchpad) < lapse * (STEP_LAPSES if verb.aim == Aim.DIRECTION else 1.0):
        return slip(state, barred, attacks, choice)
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


@rule
def no_flags(like: Flags) -> Flags:
    return zeros((len(like),), np.bool_)


@rule
def verb_at(state: Core, place: int) -> VerbEntry:
    return setup_of(state).verbs[state.scratchpad.menu[place].verb]


@rule
def walks_or_ends(state: Core, place: int) -> bool:
    return verb_at(state, place).aim == Aim.DIRECTION or verb_at(state, place).passes


@rule
def worth(state: Core, place: int) -> float:
    return ask(state, setup_of(state), Request.WORTH, place)


@rule
def space_of(state: Core, unit: int) -> int:
    """As one number. With no map, all are at 0."""
    rows = setup_of(state).rows
    at = shorts_at(address_of(state) + rows.place_at + unit * rows.unit_bytes).values
    return at[0] << 16 | at[1] if rows.place_at else 0

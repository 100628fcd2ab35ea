"""Keeps a level from moves that a watcher would call pointless, by imagining the rest of its turn."""

import numpy as np

from quintain.agents.arena.advice import Seat, advise, highest_of
from quintain.agents.arena.choices import bar_unless_all, no_flags, verb_at, worth
from quintain.agents.tactics.places_kernel import common_fact
from quintain.agents.tactics.tactic import CommonFact
from quintain.envs.engine.any_map import place_of, tile_of, units_touch
from quintain.envs.engine.batch_kernel import Flags, Floats
from quintain.envs.engine.calls import ask, is_over, setup_of, step
from quintain.envs.engine.core import Aim, Core
from quintain.envs.engine.entry import Request
from quintain.envs.engine.fields import NOBODY
from quintain.envs.engine.grid import HERE
from quintain.envs.engine.jit.compiling import rule
from quintain.envs.engine.jit.hosting import zeros
from quintain.envs.engine.jit.primitives import address_of, shorts_at
from quintain.envs.engine.menu import find_action
from quintain.envs.engine.positions import core_in, imagined_by, position_key

LOOK_AHEAD = 4  # steps, within which a walk may come back to its start
LONGEST_WALK = 16  # steps, which it follows to see whether a choice made any difference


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
    if walks_or_ends(state, choice) or (verb_at(state, choice).attack and worth(state, choice) > 0):
        return False
    memory, other_memory = imagined_by(state, side, 0), imagined_by(state, side, 0)
    with_it, without = core_in(memory), core_in(other_memory)
    step(with_it, setup, choice)
    for _ in range(LONGEST_WALK):
        if is_over(with_it) or is_over(without) or with_it.actor != state.actor or without.actor != state.actor:
            break
        following = purposeful_in(with_it, seat)
        same = find_action(without.scratchpad, with_it.scratchpad.menu[following].action)
        if same < 0 or not walks_or_ends(with_it, following):
            return False
        step(with_it, setup, following)
        step(without, setup, same)
    return with_it.generator == without.generator and position_key(with_it, setup) == position_key(without, setup)


@rule
def without_pacing(state: Core, seat: Seat, barred: Flags, preferences: Floats, choice: int) -> int:
    """A policy with nowhere better to be steps to and fro, or round its foe. This one stands still instead."""
    if verb_at(state, choice).aim != Aim.DIRECTION:
        return choice
    favourite, still = highest_of(preferences, barred), no_flags(barred)
    for place in range(len(barred)):
        still[place] = barred[place]
    if bar_steps(state, still) and goes_nowhere(state, seat, favourite):
        return advise(state, seat, still, preferences)
    return favourite


@rule
def bar_steps(state: Core, barred: Flags) -> bool:
    """False if they are all that is left to choose."""
    steps = no_flags(barred)
    for place in range(len(barred)):
        steps[place] = verb_at(state, place).aim == Aim.DIRECTION
    return bar_unless_all(barred, steps)


@rule
def goes_nowhere(state: Core, seat: Seat, choice: int) -> bool:
    return comes_back(state, seat, choice) or circles(state, seat, choice)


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
def circles(state: Core, seat: Seat, choice: int) -> bool:
    """Whether that step, and its favourites after it, would only take the actor round a foe to do what it can here."""
    setup, actor = setup_of(state), state.actor
    if not common_fact(state, setup, CommonFact.FOES_BESIDE):
        return False
    memory = imagined_by(state, setup.sides[actor], 0)
    future = core_in(memory)
    for _ in range(LONGEST_WALK):
        step(future, setup, choice)
        if is_over(future) or future.actor != actor or future.round != state.round:
            return False
        choice = favourite_in(future, seat)
        if verb_at(future, choice).aim != Aim.DIRECTION:
            same = find_action(state.scratchpad, future.scratchpad.menu[choice].action)
            return same >= 0 and worth(future, choice) <= worth(state, same) and stands_alike(state, future)
    return False


@rule
def stands_alike(state: Core, future: Core) -> bool:
    """The actor touches the same foes, on the same kind of ground, and is no nearer to its goal."""
    setup, actor, ranking = setup_of(state), state.actor, state.scratchpad.ranking
    for slot in range(ranking.foe_count):
        foe = ranking.foes[slot]
        if units_touch(state, setup, actor, foe) != units_touch(future, setup, actor, foe):
            return False
    here, there = place_of(state, setup, actor), place_of(future, setup, actor)
    is_same_ground = tile_of(setup, here.x, here.y) == tile_of(setup, there.x, there.y)
    return is_same_ground and steps_to_goal(future) >= steps_to_goal(state)


@rule
def steps_to_goal(state: Core) -> int:
    ask(state, setup_of(state), Request.ROUTES, NOBODY)
    return state.scratchpad.paths.steps[HERE]


@rule
def purposeful_in(future: Core, seat: Seat) -> int:
    """Its favourite, unless that is a step which it would think better of."""
    preferences = preferences_in(future, seat)
    nothing = zeros((len(preferences),), np.bool_)
    return without_pacing(future, seat, nothing, preferences, highest_of(preferences, nothing))


@rule
def favourite_in(future: Core, seat: Seat) -> int:
    preferences = preferences_in(future, seat)
    return highest_of(preferences, zeros((len(preferences),), np.bool_))


@rule
def preferences_in(future: Core, seat: Seat) -> Floats:
    count = future.scratchpad.choices
    preferences = zeros((count,), np.float32)
    advise(future, seat, zeros((count,), np.bool_), preferences)
    return preferences


@rule
def walks_or_ends(state: Core, place: int) -> bool:
    return verb_at(state, place).aim == Aim.DIRECTION or verb_at(state, place).passes


@rule
def space_of(state: Core, unit: int) -> int:
    """As one number. With no map, all are at 0."""
    rows = setup_of(state).rows
    at = shorts_at(address_of(state) + rows.place_at + unit * rows.unit_bytes).values
    return at[0] << 16 | at[1] if rows.place_at else 0

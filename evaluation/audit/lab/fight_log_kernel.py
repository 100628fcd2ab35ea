"""Plays fights and notes what happens in them."""

from typing import NamedTuple

from quintain.agents.arena.kernel import CALLER, Lineup, choose, note_result
from quintain.envs.engine.batch_kernel import Floats, Longs
from quintain.envs.engine.calls import ask, core_at, is_over, setup_of, step
from quintain.envs.engine.core import Aim, Core, CoreSetup, Space
from quintain.envs.engine.entry import Request
from quintain.envs.engine.jit.compiling import kernel, rule
from quintain.envs.engine.jit.primitives import address_of, reader
from quintain.envs.engine.menu import passing_choice

# The columns of `notes`. FRESH and ATTACKED have a bit for each foe, and are for the turn in progress.
SIDE, PENDING, BEGUN, FIRST, FRESH, ATTACKED, ATTEMPTS, BURSTS, UNITS, STANDING, NOTE_COUNT = range(11)
UNKNOWN = -1

space_at = reader(Space)


class Log(NamedTuple):
    """What is noted of the watched side."""

    notes: Longs  # a row for each fight
    results: Floats
    full_vigour: Floats  # by fight and unit
    dice: Longs  # its choices, by verb and dice
    targets: Longs  # by verb and target
    places: Longs  # where its turns ended, by side, row and column
    end_verb: int
    out_vigour: float
    first_place: int  # the offset of the first unit's `at`, or 0 with no grid
    unit_bytes: int


@kernel
def watch_seats(states: Longs, lineup: Lineup, seats: Longs, log: Log) -> None:
    """Plays each fight until it ends, or until a CALLER must decide and no choice is pending."""
    for slot in range(len(states)):
        state, notes = core_at(states[slot]), log.notes[slot]
        setup = setup_of(state)
        if not notes[BEGUN]:
            for unit in range(setup.unit_count):
                log.full_vigour[slot, unit] = ask(state, setup, Request.VIGOUR, unit)
            notes[BEGUN] = 1
            count_bursts(state, setup, log, slot)
        while not is_over(state):
            player, choice = seats[slot, setup.sides[state.actor]], notes[PENDING]
            if player == CALLER and choice == UNKNOWN:
                break
            notes[PENDING] = UNKNOWN
            watched_step(state, setup, log, slot, choice if player == CALLER else choose(state, setup, lineup, player))
        if is_over(state):
            note_result(state, setup, notes[SIDE], log.results[slot])
            count_standing(state, setup, log, slot)


@rule
def watched_step(state: Core, setup: CoreSetup, log: Log, slot: int, index: int) -> None:
    notes, scratchpad, actor, side = log.notes[slot], state.scratchpad, state.actor, setup.sides[state.actor]
    choice, steps, round_before = scratchpad.menu[index], state.turn_steps, state.round
    if notes[FIRST] == UNKNOWN and scratchpad.menu[passing_choice(scratchpad, setup)].verb == log.end_verb:
        notes[FIRST] = side
    if side == notes[SIDE]:
        log.dice[choice.verb, choice.dice] += 1
        log.targets[choice.verb, choice.target] += 1
        if setup.verbs[choice.verb].attack and setup.verbs[choice.verb].aim == Aim.FOE:
            notes[ATTACKED] |= 1 << int(choice.target)
    step(state, setup, index)
    if is_over(state) or state.turn_steps <= steps or state.round != round_before:
        count_bursts(state, setup, log, slot)
        if side == notes[SIDE] and log.first_place:
            at = space_at(address_of(state) + log.first_place + int(actor) * log.unit_bytes)
            log.places[side, at.y, at.x] += 1


@rule
def count_standing(state: Core, setup: CoreSetup, log: Log, slot: int) -> None:
    """Of the units that were there at the start."""
    notes = log.notes[slot]
    notes[UNITS] = notes[STANDING] = 0
    for unit in range(setup.unit_count):
        if setup.sides[unit] == notes[SIDE] and log.full_vigour[slot, unit] > log.out_vigour:
            notes[UNITS] += 1
            notes[STANDING] += ask(state, setup, Request.VIGOUR, unit) > log.out_vigour


@rule
def count_bursts(state: Core, setup: CoreSetup, log: Log, slot: int) -> None:
    """Between turns. An attempt is a turn in which a foe who began it unhurt was attacked or hurt."""
    notes, fresh = log.notes[slot], 0
    for unit in range(setup.unit_count):
        if setup.sides[unit] != notes[SIDE] and log.full_vigour[slot, unit] > log.out_vigour:
            left = ask(state, setup, Request.VIGOUR, unit)
            unhurt = left > log.full_vigour[slot, unit] - 1e-4
            if (notes[FRESH] >> unit) & 1 and ((notes[ATTACKED] >> unit) & 1 or not unhurt):
                notes[ATTEMPTS] += 1
                notes[BURSTS] += left <= log.out_vigour
            fresh |= unhurt << unit
    notes[FRESH], notes[ATTACKED] = fresh, 0

"""Plays one action with every roll, or with a sample of rolls, and counts the ways to each outcome."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from quintain.envs.engine.batch_kernel import Flags, Longs
from quintain.envs.engine.calls import core_at, send, setup_of
from quintain.envs.engine.core import LOG_LENGTH, MAX_SUPPLIED, ROLL_ENTRY, Core, CoreSetup, Scratchpad
from quintain.envs.engine.dice import FIRST_MIXER, branch_seed, scramble
from quintain.envs.engine.entry import POSITION_START, Request
from quintain.envs.engine.fields import Names
from quintain.envs.engine.jit.compiling import kernel, rule
from quintain.envs.engine.jit.layout import offset_of
from quintain.envs.engine.jit.primitives import address_of, copy_bytes, multiply_add
from quintain.envs.engine.positions import forget_history, position_at, position_words, words_at
from quintain.envs.fights.odometer import (
    MOST_WAYS,
    Alike,
    Odometer,
    add_roll,
    advance,
    chance_of,
    disguise,
    falls,
    undisguise,
)

# From here to the end of the position lies all that an action reads, but for its place in the menu.
READ_FROM = offset_of(Core, "scratchpad") + offset_of(Scratchpad, "memory")
MOST_EVENTS = 256  # that are listed for one outcome
HALF = 2**32 - 1
KIND, UNIT, TARGET, AMOUNT, AGAINST, EVENT_COLUMNS = range(6)
VERB, AIMED_AT, DICE, SIDE = range(4)  # the places in `action`
OUTCOMES, WAYS, TOLD, SECRETS, EXACT, COUNTS = range(6)  # the places in `counts`


class Halt(Names):
    NONE = "Every roll was tried."
    SIZE = "There are too many rolls or outcomes."
    UNLIKE = "The rules tell apart rolls that were counted as one."


class Ledger(NamedTuple):
    action: Longs
    names_a_thing: Flags  # by event: its amount is a place in a list
    counts: Longs
    sizes: NDArray[np.float64]  # by Alike, and summed over the samples: how many rolls there would be to try
    latest: Longs  # the events of the latest play
    table: Longs  # each outcome's number, from 1, by hash
    keys: Longs  # this and the rest have a row for each outcome
    ways: Longs
    told: Longs
    lowest: NDArray[np.int16]  # its events, with the least that each number was
    highest: NDArray[np.int16]
    positions: Longs


@rule
def mixed(key: int, value: int) -> int:
    key = scramble(multiply_add(key, FIRST_MIXER, value & HALF))
    return scramble(multiply_add(key, FIRST_MIXER, value >> 32 & HALF))


@rule
def restore(state: Core, setup: CoreSetup, origin: Core) -> None:
    size = POSITION_START - READ_FROM + 8 * position_words(setup)
    copy_bytes(address_of(state) + READ_FROM, address_of(origin) + READ_FROM, size)


@rule
def imagine(world: Core, setup: CoreSetup, real: Core, action: Longs, seed: int) -> bool:
    """Redraws what the actor's side cannot see. False if the action is then illegal."""
    scratchpad = world.scratchpad
    restore(world, setup, real)
    send(world, setup, Request.RESAMPLE, seed, action[SIDE])
    scratchpad.logged = LOG_LENGTH  # the engine waits while its log is full
    send(world, setup, Request.SETTLE, 0, 0)
    scratchpad.logged = 0
    for place in range(scratchpad.choices):
        choice = scratchpad.menu[place]
        if choice.verb == action[VERB] and choice.target == action[AIMED_AT] and choice.dice == action[DICE]:
            return True
    return False


@rule
def play(state: Core, setup: CoreSetup, world: Core, ledger: Ledger, generator: int) -> int:
    """Returns a key for what happened and what changed."""
    scratchpad, request, key = state.scratchpad, Request.STEP + 0, 1
    restore(state, setup, world)
    choice = scratchpad.menu[0]
    choice.verb, choice.target, choice.dice = ledger.action[VERB], ledger.action[AIMED_AT], ledger.action[DICE]
    state.generator, scratchpad.recording, ledger.counts[TOLD] = generator, True, 0
    ordered = unordered = summed = 1.0
    while True:
        scratchpad.logged = 0
        send(state, setup, request, 0, 0)
        for place in range(scratchpad.logged):
            entry = scratchpad.log[place]
            if entry.kind == ROLL_ENTRY:
                ordered *= falls(entry.count, entry.against, Alike.NONE)
                unordered *= falls(entry.count, entry.against, Alike.REORDERED)
                summed *= falls(entry.count, entry.against, Alike.SUMMED)
            elif entry.hidden_from != ledger.action[SIDE]:
                key = mixed(mixed(mixed(key, entry.kind), entry.unit), entry.target)
                key = mixed(key, entry.amount) if ledger.names_a_thing[entry.kind] else key
                if ledger.counts[TOLD] < MOST_EVENTS:
                    row = ledger.latest[ledger.counts[TOLD]]
                    row[KIND], row[UNIT], row[TARGET] = entry.kind, entry.unit, entry.target
                    row[AMOUNT], row[AGAINST] = entry.amount, entry.against
                    ledger.counts[TOLD] += 1
        if scratchpad.choices != 1:  # the engine leaves a forced decision only when its log is filling up
            break
        request = Request.SETTLE + 0
    ledger.sizes[0] += ordered
    ledger.sizes[1] += unordered
    ledger.sizes[2] += summed
    forget_history(state)
    forget_history(world)
    before, after = words_at(position_at(world)).values, words_at(position_at(state)).values
    for index in range(position_words(setup)):
        if before[index] != after[index]:
            mask = changed_shorts(before[index], after[index])
            key = mixed(mixed(mixed(key, index), mask), after[index] & mask)
    return key


@rule
def changed_shorts(before: int, after: int) -> int:
    """A mask. A number that changed must not bring a secret beside it into the key."""
    mask = 0
    for shift in range(0, 64, 16):
        mask |= 0xFFFF << shift if (before ^ after) >> shift & 0xFFFF else 0
    return mask


@rule
def count(state: Core, setup: CoreSetup, world: Core, shown: Core, ledger: Ledger, key: int, ways: int) -> bool:
    """Keeps a new outcome as the same changes to `shown`. False if there is no room."""
    slot = key % len(ledger.table)
    while ledger.table[slot] and ledger.keys[ledger.table[slot] - 1] != key:
        slot = (slot + 1) % len(ledger.table)
    is_new = ledger.table[slot] == 0
    if is_new:
        if ledger.counts[OUTCOMES] == len(ledger.keys):
            return False
        ledger.counts[OUTCOMES] += 1
        ledger.table[slot] = ledger.counts[OUTCOMES]
    row = ledger.table[slot] - 1
    ledger.keys[row], ledger.told[row] = key, ledger.counts[TOLD]
    ledger.ways[row] += ways
    for event in range(ledger.counts[TOLD]):
        for column in range(EVENT_COLUMNS):
            value = ledger.latest[event, column]
            ledger.lowest[row, event, column] = value if is_new else min(value, ledger.lowest[row, event, column])
            ledger.highest[row, event, column] = value if is_new else max(value, ledger.highest[row, event, column])
    before, after = words_at(position_at(world)).values, words_at(position_at(state)).values
    for index in range(position_words(setup) if is_new else 0):
        mask = changed_shorts(before[index], after[index])
        ledger.positions[row, index] = after[index] & mask | words_at(position_at(shown)).values[index] & ~mask
    return True


@kernel
def find_world(real_address: int, world_address: int, action: Longs, attempts: int) -> bool:
    real, world = core_at(real_address), core_at(world_address)
    for seed in range(attempts):
        if imagine(world, setup_of(real), real, action, seed):
            return True
    return False


@kernel
def sample(addresses: Longs, ledger: Ledger, samples: int) -> None:
    """Each sample has its own secrets. It is played again with those of `shown`, to learn whether they matter."""
    real, shown = core_at(addresses[0]), core_at(addresses[1])
    world, state, setup = core_at(addresses[2]), core_at(addresses[3]), setup_of(real)
    for seed in range(samples):
        if imagine(world, setup, real, ledger.action, seed):
            key = play(state, setup, world, ledger, branch_seed(seed, 3))
            count(state, setup, world, shown, ledger, key, 1)
            ledger.counts[WAYS] += 1
            ledger.counts[SECRETS] += play(state, setup, shown, ledger, branch_seed(seed, 3)) != key


@rule
def play_supplied(state: Core, setup: CoreSetup, world: Core, ledger: Ledger) -> int:
    supplied = state.scratchpad.supplied
    supplied.used, supplied.short, supplied.bad_face, supplied.active = 0, False, False, True
    return play(state, setup, world, ledger, 0)


@kernel
def try_every_roll(addresses: Longs, ledger: Ledger, odometer: Odometer, alike: int, most: int) -> int:
    """A roll that stands for others is played again as some of them, to check that the rules treat them alike."""
    world, state = core_at(addresses[0]), core_at(addresses[1])
    setup, supplied = setup_of(world), state.scratchpad.supplied
    ledger.counts[WAYS], supplied.count = 1, 0
    for attempt in range(most):
        key = play_supplied(state, setup, world, ledger)
        if supplied.short:
            if supplied.count + supplied.wanted.count > MAX_SUPPLIED:
                return Halt.SIZE
            add_roll(supplied, odometer, supplied.wanted.count, supplied.wanted.against)
            continue
        ways, possible = chance_of(supplied, odometer, alike)
        if not (ways and share_a_denominator(ledger, possible)):
            return Halt.SIZE
        if not count(state, setup, world, world, ledger, key, ledger.counts[WAYS] // possible * ways):
            return Halt.SIZE
        for check in range(alike):
            disguise(supplied, odometer, alike, 2 * attempt + check if check else attempt)
            other = play_supplied(state, setup, world, ledger)
            undisguise(supplied, odometer)
            if other != key or supplied.short or supplied.bad_face or supplied.used != supplied.count:
                return Halt.UNLIKE
        if not advance(supplied, odometer, alike):
            return Halt.NONE
    return Halt.SIZE


@rule
def share_a_denominator(ledger: Ledger, possible: int) -> bool:
    """Raises the number of all the ways until `possible` divides it, so that chances stay whole. False if it cannot."""
    common, rest = ledger.counts[WAYS], possible
    while rest:
        common, rest = rest, common % rest
    growth = possible // common
    if ledger.counts[WAYS] > MOST_WAYS // growth:
        return False
    ledger.counts[WAYS] *= growth
    for row in range(ledger.counts[OUTCOMES] if growth > 1 else 0):
        ledger.ways[row] *= growth
    return True

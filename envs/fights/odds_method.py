"""Chooses between trying every roll and sampling, and does it."""

import numpy as np

from quintain.envs.engine.batch_kernel import Flags, Longs
from quintain.envs.engine.calls import setup_of
from quintain.envs.engine.core import MAX_SUPPLIED, Core
from quintain.envs.engine.jit.compiling import rule
from quintain.envs.engine.jit.hosting import zeros
from quintain.envs.engine.jit.primitives import address_of
from quintain.envs.engine.positions import copy_of, core_in, position_words
from quintain.envs.fights import odds_kernel as kernel
from quintain.envs.fights.odds_kernel import Halt, Ledger
from quintain.envs.fights.odometer import Alike, Odometer

SAMPLES = MOST_OUTCOMES = 2000
MOST_ROLLS = 200_000
FEW_ROLLS = 50_000  # which take too little time to be worth making fewer
ALIKE_KINDS = len(Alike)


@rule
def count_outcomes(real: Core, shown: Core, place: int, names_a_thing: Flags) -> Ledger:
    """`shown` is a copy, which gets secrets that the action is legal with. If there are none, there is no outcome."""
    choice, action, addresses = real.scratchpad.menu[place], zeros((4,), np.int64), zeros((4,), np.int64)
    action[kernel.VERB], action[kernel.AIMED_AT], action[kernel.DICE] = choice.verb, choice.target, choice.dice
    action[kernel.SIDE] = setup_of(real).sides[real.actor]
    sampled, world, trial = new_ledger(real, action, names_a_thing), copy_of(real), copy_of(real)
    if not kernel.find_world(address_of(real), address_of(shown), action, SAMPLES):
        return sampled
    addresses[0], addresses[1] = address_of(real), address_of(shown)
    addresses[2], addresses[3] = address_of(core_in(world)), address_of(core_in(trial))
    kernel.sample(addresses, sampled, SAMPLES)
    return sampled if sampled.counts[kernel.SECRETS] else every_roll(shown, core_in(trial), sampled)


@rule
def every_roll(shown: Core, trial: Core, sampled: Ledger) -> Ledger:
    """The samples tell how many rolls there are. It assumes no more about the rules than it must to be quick."""
    addresses, dice = zeros((2,), np.int64), zeros((4, MAX_SUPPLIED), np.int64)
    rolls, odometer = zeros((ALIKE_KINDS,), np.float64), Odometer(dice[0], dice[1], dice[2], dice[3])
    addresses[0], addresses[1] = address_of(shown), address_of(trial)
    for alike in range(ALIKE_KINDS):
        rolls[alike] = max(sampled.sizes[alike] / (2 * sampled.counts[kernel.WAYS]), FEW_ROLLS)
    while True:
        fewest = 0
        for alike in range(ALIKE_KINDS):
            fewest = alike if rolls[alike] < rolls[fewest] else fewest
        if rolls[fewest] > MOST_ROLLS:
            return sampled
        ledger, rolls[fewest] = new_ledger(shown, sampled.action, sampled.names_a_thing), MOST_ROLLS + 1
        halt = kernel.try_every_roll(addresses, ledger, odometer, fewest, 2 * MOST_ROLLS)
        if halt != Halt.UNLIKE:
            ledger.counts[kernel.EXACT] = 1
            return ledger if halt == Halt.NONE else sampled


@rule
def new_ledger(state: Core, action: Longs, names_a_thing: Flags) -> Ledger:
    events = (MOST_OUTCOMES, kernel.MOST_EVENTS, kernel.EVENT_COLUMNS)
    return Ledger(
        action=action,
        names_a_thing=names_a_thing,
        counts=zeros((kernel.COUNTS,), np.int64),
        sizes=zeros((ALIKE_KINDS,), np.float64),
        latest=zeros((kernel.MOST_EVENTS, kernel.EVENT_COLUMNS), np.int64),
        table=zeros((4 * MOST_OUTCOMES + 1,), np.int64),
        keys=zeros((MOST_OUTCOMES,), np.int64),
        ways=zeros((MOST_OUTCOMES,), np.int64),
        told=zeros((MOST_OUTCOMES,), np.int64),
        lowest=zeros(events, np.int16),
        highest=zeros(events, np.int16),
        positions=zeros((MOST_OUTCOMES, position_words(setup_of(state))), np.int64),
    )

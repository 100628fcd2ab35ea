"""Measures the luck of each roll, so that it can be taken out of what a network learns from.

A step that rolls dice is played again with others. How much better the real dice did than those is 0 on average,
whatever was chosen. So taking it off the rewards leaves every choice's worth as it was, and removes much of the noise.
"""

from quintain.agents.arena.kernel import Lineup, reds_value
from quintain.envs.engine.batch_kernel import Floats
from quintain.envs.engine.calls import ask, step
from quintain.envs.engine.core import Core, CoreSetup
from quintain.envs.engine.dice import branch_seed
from quintain.envs.engine.entry import Request
from quintain.envs.engine.jit.compiling import rule
from quintain.envs.engine.jit.primitives import address_of, copy_bytes, temporary
from quintain.envs.engine.positions import Words, load_position, position_at

RED, BLUE, VALUE, LUCK_COLUMNS = range(4)  # the luck in each side's progress, and in the critic's value to red

_new_copy = temporary(Words)


@rule
def step_noting_luck(
    state: Core, setup: CoreSetup, choice: int, lineup: Lineup, trial: Core, rerolls: int, luck: Floats
) -> None:
    """Adds to `luck`. The lineup's first player is the judge."""
    before, chosen, generator = _new_copy(), state.scratchpad.menu[choice], state.generator
    verb, target, dice = chosen.verb, chosen.target, chosen.dice
    copy_bytes(address_of(before), position_at(state), setup.position_bytes)
    step(state, setup, choice)
    if state.generator == generator:
        return
    _add_standing(state, setup, lineup, 1.0, luck)
    for number in range(rerolls):
        load_position(trial, setup, address_of(before))
        again = trial.scratchpad.menu[0]
        again.verb, again.target, again.dice, trial.generator = verb, target, dice, branch_seed(generator, number)
        step(trial, setup, 0)
        _add_standing(trial, setup, lineup, -1 / rerolls, luck)


@rule
def _add_standing(state: Core, setup: CoreSetup, lineup: Lineup, share: float, luck: Floats) -> None:
    for side in (RED, BLUE):
        luck[side] += share * ask(state, setup, Request.PROGRESS, side)
    luck[VALUE] += share * reds_value(state, setup, lineup, 0)

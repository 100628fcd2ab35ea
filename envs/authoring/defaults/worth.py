"""What an action is worth in a game that does not say: it is tried on copies of the position, with many dice."""

from typing import Any

from quintain.envs.authoring.kit.records import BaseSetup, BaseState, Rule
from quintain.envs.authoring.kit.units import is_down
from quintain.envs.engine.core import MAX_SPAN, Scratchpad
from quintain.envs.engine.dice import SAMPLES
from quintain.envs.engine.entry import POSITION_START
from quintain.envs.engine.jit.compiling import rule
from quintain.envs.engine.jit.layout import offset_of
from quintain.envs.engine.jit.primitives import address_of, copy_bytes, temporary, zero_bytes
from quintain.envs.engine.positions import position_at

FELLING = 0.5  # what putting a unit down is worth besides the damage, as a share of the average unit's full vigour
TRIFLE = 0.001  # an attack that shows no gain is still better than none: its effect may come after a reaction
COPIED_FROM = offset_of(Scratchpad, "supplied")


def worth_by_trial(record: type[BaseState], apply: Rule, vigour: Rule, progress: Rule | None, resample: Rule) -> Rule:
    """`progress` is the author's own, if there is one. It can reward what vigour does not show."""
    new_state, nearness = temporary(record), progress or _no_progress

    @rule
    def lead(state: Any, setup: Any, side: int) -> float:
        left, standing, full = 0.0, 0, 0.0
        for index in range(setup.unit_count):
            sign = 1 if state.units[index].side == side else -1
            left += sign * vigour(state, setup, index)
            standing += sign * (not is_down(state.units[index]))
            full += setup.full_vigour[index]
        nearer = nearness(state, setup, side) - nearness(state, setup, 1 - side)
        return float(left + full * (FELLING * standing / setup.unit_count + nearer))

    @rule
    def mean_gain(state: Any, setup: Any, verb: int, target: int, dice: int) -> float:
        """The dice to come and the other side's secrets are redrawn first, so the answer gives neither away."""
        known, trial, side = new_state(), new_state(), setup.sides[state.actor]
        _set_up(known, state, setup)
        resample(known, setup, side)
        _set_up(trial, known, setup)
        before, total, supplied = lead(known, setup, side), 0.0, trial.scratchpad.supplied
        for sample in range(1, SAMPLES + 1):
            copy_bytes(position_at(trial), position_at(known), setup.position_bytes)
            trial.generator, supplied.active, supplied.sample, supplied.used = sample, True, sample, 0
            apply(trial, setup, verb, target, dice)
            total += lead(trial, setup, side) - before
            if supplied.used == 0:  # no die was rolled
                return total
        return total / SAMPLES

    @rule
    def worth(state: Any, setup: Any, verb: int, target: int, dice: int) -> float:
        if not setup.verbs[verb].attack:
            return max(0.0, mean_gain(state, setup, verb, target, dice))
        gain = mean_gain(state, setup, verb, target, dice) if _attacks_on_offer(state, setup) > 1 else 0.0
        return TRIFLE + gain if gain > 0 else TRIFLE / (1 - gain)

    return worth


@rule
def _no_progress(state: Any, setup: Any, side: int) -> float:
    return 0.0


@rule
def _attacks_on_offer(state: BaseState, setup: BaseSetup) -> int:
    count = 0
    for index in range(state.scratchpad.choices):
        count += setup.verbs[state.scratchpad.menu[index].verb].attack
    return count


@rule
def _set_up(copy: BaseState, state: BaseState, setup: BaseSetup) -> None:
    """The position, and as much of the scratchpad as rules read."""
    size = POSITION_START + setup.position_bytes - COPIED_FROM
    copy_bytes(address_of(copy) + COPIED_FROM, address_of(state) + COPIED_FROM, size)
    scratchpad = copy.scratchpad
    zero_bytes(address_of(scratchpad.paths.blocked), 8 * MAX_SPAN)
    scratchpad.recording = scratchpad.supplied.active = scratchpad.paths.has_blocks = False
    scratchpad.choices = copy.generator = 0

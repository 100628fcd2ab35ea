"""Reads the choices in a menu, and bars some of them."""

import numpy as np

from quintain.envs.engine.batch_kernel import Flags
from quintain.envs.engine.calls import ask, setup_of
from quintain.envs.engine.core import Core, VerbEntry
from quintain.envs.engine.entry import Request
from quintain.envs.engine.jit.compiling import rule
from quintain.envs.engine.jit.hosting import zeros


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
def no_flags(like: Flags) -> Flags:
    return zeros((len(like),), np.bool_)


@rule
def verb_at(state: Core, place: int) -> VerbEntry:
    return setup_of(state).verbs[state.scratchpad.menu[place].verb]


@rule
def worth(state: Core, place: int) -> float:
    return ask(state, setup_of(state), Request.WORTH, place)

"""Turns a model's scores into actions, on the same random numbers as a policy uses."""

import math

from quintain.agents.policies.kernel import sample, worthiest
from quintain.envs.engine.batch_kernel import Floats, Longs
from quintain.envs.engine.calls import core_at, setup_of
from quintain.envs.engine.jit.compiling import kernel


@kernel
def sample_actions(states: Longs, logits: Floats, work: Floats, actions: Longs) -> None:
    """Draws each fight's action from its own generator, so that it does not depend on the rest of the batch."""
    for slot in range(len(states)):
        state = core_at(states[slot])
        scratchpad, highest = state.scratchpad, -math.inf
        for index in range(scratchpad.choices):
            action = scratchpad.menu[index].action
            work[index] = logits[slot, action] if action < logits.shape[1] else -math.inf
            highest = max(highest, work[index])
        choice = worthiest(state, setup_of(state)) if highest == -math.inf else sample(scratchpad, work, highest)
        actions[slot] = scratchpad.menu[choice].action

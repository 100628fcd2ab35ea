"""Dealing Wounds, and what that sets off."""

from quintain.envs.engine.compiling import rule
from quintain.envs.trinakum.roles.druwit import take_vengeance
from quintain.envs.trinakum.rules.dying import suffer
from quintain.envs.trinakum.state import Setup, State, Unit
from quintain.envs.trinakum.vocabulary import Health


@rule
def inflict(state: State, setup: Setup, source: Unit, target: Unit, wounds: int) -> None:
    wounded = target.health == Health.UP  # the Downed lose LIFE instead
    suffer(state, setup, source, target, wounds)
    if wounded:
        take_vengeance(state, setup, source, target)

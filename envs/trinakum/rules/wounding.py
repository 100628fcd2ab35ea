"""Dealing Wounds, and what that sets off."""

from quintain.envs.engine.compiling import rule
from quintain.envs.trinakum.roles.druwit import take_vengeance
from quintain.envs.trinakum.rules.dying import suffer
from quintain.envs.trinakum.state import Setup, State, Unit


@rule
def inflict(state: State, setup: Setup, source: Unit, target: Unit, wounds: int) -> None:
    suffer(state, setup, source, target, wounds)
    take_vengeance(state, setup, source, target)

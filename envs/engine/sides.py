"""Who wins."""

from quintain.envs.engine.core import Outcome
from quintain.envs.engine.jit.compiling import rule


@rule
def outcome_of(standing: int) -> int:
    """`standing` has a bit for each side that is still in the fight."""
    if standing == 0b11:
        return Outcome.ONGOING
    return Outcome.DRAW if standing == 0 else Outcome.RED if standing == 0b01 else Outcome.BLUE

"""Dealing Wounds, and what that sets off."""

from quintain.envs.authoring import NOBODY, rule
from quintain.envs.games.trinakum.rules.dying import suffer
from quintain.envs.games.trinakum.rules.reach import on_the_field
from quintain.envs.games.trinakum.state import Setup, State, Unit
from quintain.envs.games.trinakum.vocabulary import Health


@rule
def inflict(state: State, setup: Setup, source: Unit, target: Unit, wounds: int) -> None:
    wounded = target.health == Health.UP  # the Downed lose LIFE instead
    suffer(state, setup, source, target, wounds)
    if wounded:
        take_vengeance(state, setup, source, target)


@rule
def take_vengeance(state: State, setup: Setup, culprit: Unit, victim: Unit) -> None:
    """The next creature to wound an avenged unit is wounded itself. That is not avenged in its turn."""
    avenger, wounds = victim.spells.avenged_by, victim.spells.vengeance
    if avenger != NOBODY:
        victim.spells.avenged_by, victim.spells.vengeance = NOBODY, 0
        if on_the_field(culprit):
            suffer(state, setup, state.units[avenger], culprit, wounds)

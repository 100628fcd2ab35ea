"""Where a unit goes when it comes to rest in another's space."""

from quintain.envs.authoring import NOBODY, blocks, distance, make_room, note, rule
from quintain.envs.games.fifth_edition.sheets import Setup
from quintain.envs.games.fifth_edition.state import State, Unit
from quintain.envs.games.fifth_edition.vocabulary import Event


@rule
def step_aside(state: State, setup: Setup, unit: Unit) -> None:
    x, y = unit.at.x, unit.at.y
    make_room(state, setup, unit)
    if unit.at.x != x or unit.at.y != y:
        note(state, Event.PUSHED, unit.id, NOBODY, unit.at.x, unit.at.y)


@rule
def claim_space(state: State, setup: Setup, unit: Unit) -> None:
    """Ours: it takes the nearest free place. If it is too big for any, those in its way step aside."""
    step_aside(state, setup, unit)
    for index in range(setup.unit_count):
        other = state.units[index]
        if distance(unit, other) == 0 and blocks(setup, other, unit):
            step_aside(state, setup, other)

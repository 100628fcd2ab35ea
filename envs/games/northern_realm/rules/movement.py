"""A turn's Movement and its Action, in either order."""

from quintain.envs.authoring import NOBODY, beside, note, offer, offer_steps, rule
from quintain.envs.games.northern_realm.rules.status import speed
from quintain.envs.games.northern_realm.state import Setup, State, Unit
from quintain.envs.games.northern_realm.vocabulary import Event, Verb


@rule
def offer_movement(state: State, setup: Setup, unit: Unit) -> None:
    if unit.prone:
        if state.turn.steps_left >= speed(setup, unit):
            offer(state, Verb.STAND)
    elif state.turn.steps_left > 0:
        offer_steps(state, setup, Verb.MOVE)


@rule
def displace(state: State, unit: Unit, direction: int) -> None:
    unit.at.x, unit.at.y = beside(unit.at, direction)
    note(state, Event.MOVE, unit.id, NOBODY, unit.at.x, unit.at.y)


@rule
def move(state: State, unit: Unit, direction: int) -> None:
    """A Movement covers up to the unit's speed."""
    state.turn.steps_left -= 1
    state.turn.moved = True
    displace(state, unit, direction)


@rule
def stand(state: State, setup: Setup, unit: Unit) -> None:
    """Standing up uses a whole Movement."""
    state.turn.steps_left -= speed(setup, unit)
    unit.prone = False
    note(state, Event.STAND, unit.id)


@rule
def fall_prone(state: State, unit: Unit) -> None:
    unit.prone = True
    note(state, Event.PRONE, unit.id)


@rule
def use_action(state: State) -> None:
    """The Movement comes before the Action or after it, and is not split."""
    state.turn.action_used = True
    if state.turn.moved:
        state.turn.steps_left = 0


@rule
def run(state: State, setup: Setup, unit: Unit) -> None:
    state.turn.action_used = True
    state.turn.steps_left = min(state.turn.steps_left + speed(setup, unit), 99)
    note(state, Event.RUN, unit.id)

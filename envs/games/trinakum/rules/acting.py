"""What taking any action brings to an end. Reactions and free actions are not actions."""

from quintain.envs.authoring import note, rule
from quintain.envs.games.trinakum.rules.defenses import end_guard
from quintain.envs.games.trinakum.state import Handled, Setup, State, Unit
from quintain.envs.games.trinakum.vocabulary import Event


@rule
def begin_step(state: State, setup: Setup, unit: Unit) -> None:
    """MOVE and SPRINT end GUARD, and leave EVADE up."""
    end_guard(unit)
    if unit.id == state.turn.unit:
        forget_free_actions(state, setup)
        state.turn.must_step = False


@rule
def begin_action(state: State, setup: Setup, unit: Unit) -> None:
    """Any other action ends GUARD and EVADE, and breaks a run of steps."""
    begin_step(state, setup, unit)
    unit.evade = 0
    if unit.id == state.turn.unit:
        state.turn.just_moved, state.turn.run = False, 0


@rule
def forget_free_actions(state: State, setup: Setup) -> None:
    state.turn.changed_posture = False
    for gear in range(setup.gear_count):
        state.turn.handled[gear] = Handled.UNTOUCHED


@rule
def leave_hiding(state: State, setup: Setup, unit: Unit) -> None:
    """EVADE, MOVE, SPRINT, STRIKE, SHOOT and CAST end every HIDE."""
    for other in range(setup.unit_count):
        if unit.hiding_from[other]:
            stop_hiding_from(state, unit, other)


@rule
def stop_hiding_from(state: State, unit: Unit, other: int) -> None:
    unit.hiding_from[other] = 0
    note(state, Event.REVEALED, unit.id, other)

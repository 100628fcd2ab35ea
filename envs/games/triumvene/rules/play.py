"""Plays one decision."""

from quintain.envs.authoring import NOBODY, NOTHING, rule
from quintain.envs.games.triumvene.rules.attacks import attack, manipulate, stab
from quintain.envs.games.triumvene.rules.effects import hurl
from quintain.envs.games.triumvene.rules.harm import answer_injury
from quintain.envs.games.triumvene.rules.movement import walk, work_door
from quintain.envs.games.triumvene.rules.objectives import free, lift, take
from quintain.envs.games.triumvene.rules.status import slot_of, tell
from quintain.envs.games.triumvene.rules.stealth import reveal
from quintain.envs.games.triumvene.rules.turns import awaiting, carry_on
from quintain.envs.games.triumvene.state import Setup, State, Unit
from quintain.envs.games.triumvene.vocabulary import Event, Gait, Stage, Verb


@rule
def apply(state: State, setup: Setup, verb: int, target: int, dice: int) -> None:
    unit, turn = state.units[state.actor], state.turn
    if verb == Verb.MOVE or verb == Verb.SNEAK:
        walk(state, setup, unit, target, Gait.OPEN if verb == Verb.MOVE else Gait.STEALTHY)
    elif verb == Verb.WIELD:
        unit.wielded, turn.switched = slot_of(setup, unit, target), True
        tell(state, Event.WIELD, unit, NOBODY, target, 0)
    elif verb == Verb.MANIPULATE:
        reveal(state, unit)
        turn.manipulation = target
    elif verb == Verb.SPEND_LUCK or verb == Verb.SUFFER:
        answer_injury(state, setup, unit, verb == Verb.SPEND_LUCK)
    elif verb == Verb.HURL:
        hurl(state, setup, state.units[awaiting(state, setup)], target)
    else:
        act(state, setup, unit, verb, target)
        turn.stage, turn.points, turn.manipulation = Stage.DONE, 0, NOTHING
    carry_on(state, setup)


@rule
def act(state: State, setup: Setup, unit: Unit, verb: int, target: int) -> None:
    if verb == Verb.ATTACK:
        attack(state, setup, unit, state.units[target])
    elif verb == Verb.STAB:
        stab(state, setup, unit, state.units[target])
    elif verb == Verb.AIM or verb == Verb.AID:
        manipulate(state, setup, unit, state.turn.manipulation, state.units[target])
    elif verb == Verb.OPEN or verb == Verb.CLOSE:
        work_door(state, setup, unit, target, verb == Verb.OPEN)
    elif verb == Verb.TAKE:
        take(state, unit)
    elif verb == Verb.FREE:
        free(state, setup)
    elif verb == Verb.LIFT:
        lift(state, setup, unit)

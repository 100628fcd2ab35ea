"""Plays the chosen action, and moves on to the next decision."""

from quintain.envs.authoring import NOBODY, rule
from quintain.envs.games.northern_realm.rules import attacks, grapple, harm, holds, movement, rounds, spells, weapons
from quintain.envs.games.northern_realm.rules.sequence import carry_on
from quintain.envs.games.northern_realm.state import Setup, State, Unit
from quintain.envs.games.northern_realm.vocabulary import Phase, Verb


@rule
def apply(state: State, setup: Setup, verb: int, target: int, dice: int) -> None:
    unit = state.units[state.actor]
    close_question(state)
    if state.phase == Phase.GRAPPLE:
        holds.play_hold(state, setup, unit, verb, target, dice)
    elif Verb.BOOST <= verb <= Verb.DRAW:
        use_immediate(state, setup, unit, verb, target, dice)
    elif verb == Verb.AIM:
        spells.aim(state, setup, unit, state.units[target])
    elif verb == Verb.INFLICT:
        state.maiming.chooser = NOBODY
        harm.injure(state, setup, state.units[state.maiming.victim], target)
    elif verb != Verb.DECLINE:
        play_turn(state, setup, unit, verb, target, dice)
    carry_on(state, setup)


@rule
def close_question(state: State) -> None:
    """Whatever the answer, nobody is asked twice."""
    if state.phase == Phase.BOOST or state.phase == Phase.INTERLUDE:
        state.cursor += 1
    elif state.phase == Phase.ATTACKED:
        state.attack.answered = True
    elif state.phase == Phase.TOUCHED:
        state.touch.answered = True
    elif state.phase == Phase.COUNTER:
        state.casting.cursor += 1


@rule
def use_immediate(state: State, setup: Setup, unit: Unit, verb: int, target: int, dice: int) -> None:
    """Using one leaves the unit without the others."""
    unit.immediate = False
    if verb == Verb.BOOST:
        rounds.boost(state, setup, unit)
    elif verb == Verb.FREE_ATTACK:
        attacks.begin_attack(state, unit, state.units[state.touch.toucher])
    elif verb == Verb.COUNTER:
        spells.counter(state, setup, unit, dice)
    elif verb == Verb.QUICKEN:
        spells.begin_spell(state, unit, target, dice)
    elif verb == Verb.FEINT:
        attacks.feint(state, setup, unit, state.units[target])
    elif verb == Verb.PARRY:
        attacks.parry(state, setup, unit)
    else:
        weapons.draw(state, unit, unit, target)


@rule
def play_turn(state: State, setup: Setup, unit: Unit, verb: int, target: int, dice: int) -> None:
    if verb == Verb.END:
        state.turn.over = True
    elif verb == Verb.MOVE:
        movement.move(state, unit, target)
    elif verb == Verb.STAND:
        movement.stand(state, setup, unit)
    elif verb == Verb.RUN:
        movement.run(state, setup, unit)
    elif verb == Verb.STRUGGLE:
        grapple.struggle(state, setup, unit)
    else:
        movement.use_action(state)
        if verb == Verb.ATTACK:
            attacks.begin_attack(state, unit, state.units[target])
        elif verb == Verb.CAST:
            spells.begin_spell(state, unit, target, dice)
        elif verb == Verb.READY:
            weapons.draw(state, unit, unit, target)
        elif verb == Verb.PICK_UP:
            weapons.pick_up(state, setup, unit, target)
        elif verb == Verb.GRAPPLE:
            attacks.begin_touch(state, unit, state.units[target])
        else:
            harm.begin_maiming(state, unit, state.units[target], False)

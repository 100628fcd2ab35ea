"""What interrupts what. A spell may be countered, its touch may draw a free attack, and that may be parried."""

from quintain.envs.authoring import NOBODY, Outcome, note, roll, rule, winner
from quintain.envs.games.northern_realm.rules.attacks import begin_touch, has_free_attack, resolve_attack
from quintain.envs.games.northern_realm.rules.grapple import first_check
from quintain.envs.games.northern_realm.rules.rounds import carry_on_round
from quintain.envs.games.northern_realm.rules.spells import can_counter, land_spell
from quintain.envs.games.northern_realm.rules.status import can_react, is_grappling
from quintain.envs.games.northern_realm.rules.weapons import sheathe_if_maimed
from quintain.envs.games.northern_realm.state import Reach, Setup, State
from quintain.envs.games.northern_realm.vocabulary import Event, Health, Phase, Roll


@rule
def start(state: State, setup: Setup) -> None:
    for index in range(setup.unit_count):
        sheathe_if_maimed(state, setup, state.units[index])
    state.first_asked = roll(state, 0, 1, setup.unit_count, Roll.ORDER) - 1
    carry_on(state, setup)


@rule
def carry_on(state: State, setup: Setup) -> None:
    """Plays on, innermost business first, until somebody must decide or the fight is over."""
    decider = NOBODY
    while decider == NOBODY and state.outcome == Outcome.ONGOING:
        if state.attack.attacker != NOBODY:
            decider = carry_on_attack(state, setup)
        elif state.maiming.chooser != NOBODY:
            state.phase, decider = Phase.INJURY, state.maiming.chooser
        elif state.touch.toucher != NOBODY:
            decider = carry_on_touch(state, setup)
        elif state.casting.caster != NOBODY:
            decider = carry_on_spell(state, setup)
        elif state.check.winner != NOBODY:
            state.phase, decider = Phase.GRAPPLE, state.check.winner
        else:
            state.outcome = winner(state, setup)
            if state.outcome == Outcome.ONGOING:
                decider = carry_on_round(state, setup)
    state.actor = max(state.actor, 0) if decider == NOBODY else decider


@rule
def carry_on_attack(state: State, setup: Setup) -> int:
    attack = state.attack
    if not attack.answered and can_react(setup, state.units[attack.target]):
        state.phase = Phase.ATTACKED
        return attack.target
    resolve_attack(state, setup)
    return NOBODY


@rule
def carry_on_touch(state: State, setup: Setup) -> int:
    touch = state.touch
    toucher, target = state.units[touch.toucher], state.units[touch.target]
    if not touch.answered and has_free_attack(state, setup, target):
        state.phase = Phase.TOUCHED
        return target.id
    touch.toucher = NOBODY
    if touch.stopped or toucher.health != Health.UP:
        state.casting.caster = NOBODY
        note(state, Event.STOPPED, toucher.id, target.id)
    elif state.casting.caster != NOBODY:
        land_spell(state, setup)
    else:
        first_check(state, setup, toucher, target)
    return NOBODY


@rule
def carry_on_spell(state: State, setup: Setup) -> int:
    casting = state.casting
    caster = state.units[casting.caster]
    if casting.target == NOBODY:
        state.phase = Phase.AIMING
        return caster.id
    while casting.cursor < setup.unit_count:
        if can_counter(setup, state.units[casting.cursor], caster):
            state.phase = Phase.COUNTER
            return casting.cursor
        casting.cursor += 1
    if setup.spells[casting.spell].kind == Reach.TOUCH and not is_grappling(caster):
        begin_touch(state, caster, state.units[casting.target])
    else:
        land_spell(state, setup)
    return NOBODY

"""Plays the chosen action, and moves on to the next decision."""

from quintain.envs.authoring import NOBODY, Outcome, rule
from quintain.envs.games.trinakum.homebrew import using
from quintain.envs.games.trinakum.homebrew.words import Trigger
from quintain.envs.games.trinakum.roles import brut, duelere, scirmishere, vates, wicce, wylde
from quintain.envs.games.trinakum.rules import attacks, dying, free_actions, movement, stances
from quintain.envs.games.trinakum.rules.defenses import check_guards
from quintain.envs.games.trinakum.rules.gear import let_fall
from quintain.envs.games.trinakum.rules.moments import after_sprint
from quintain.envs.games.trinakum.rules.pool import attack_multiplier
from quintain.envs.games.trinakum.rules.reactions import react
from quintain.envs.games.trinakum.rules.sequence import carry_on_attack, conclude, current_target
from quintain.envs.games.trinakum.rules.turns import end_turn, judge, next_decider
from quintain.envs.games.trinakum.state import Setup, State, Unit
from quintain.envs.games.trinakum.vocabulary import Phase, Verb


@rule
def apply(state: State, setup: Setup, verb: int, target: int, dice: int) -> None:
    unit = state.units[state.actor]
    if state.phase >= Phase.AIMING:
        answer_in_attack(state, setup, unit, verb, target, dice)
    else:
        free = state.phase == Phase.FREE_ATTACK
        close_opening(state, unit, verb)
        state.phase = Phase.TURN
        if attacks.is_attack(verb):
            attacks.declare(state, setup, unit, verb, state.units[target], dice, free)
        elif verb == Verb.END:
            end_turn(state, setup, unit)
        elif verb <= Verb.RECOVER:
            take_common_action(state, setup, unit, verb, target, dice)
        else:
            use_feature(state, setup, unit, verb, target, dice)
    if state.phase >= Phase.AIMING:
        decider = carry_on_attack(state, setup)
        if decider != NOBODY:
            state.actor = decider
            return
    check_guards(state, setup)
    if state.outcome == Outcome.ONGOING:
        state.outcome = judge(state, setup)
    if state.outcome == Outcome.ONGOING and state.phase == Phase.TURN:
        state.actor = next_decider(state, setup)


@rule
def close_opening(state: State, unit: Unit, verb: int) -> None:
    """A chance that is not taken at once is gone."""
    if state.phase == Phase.AMBUSH:
        unit.may_ambush = False
    elif state.phase == Phase.FREE_ATTACK:
        unit.free_attack_on, unit.free_dice = NOBODY, 0
    elif state.phase == Phase.CHANCE:
        state.turn.chance = Trigger.PASSIVE
    elif verb != Verb.COMBINE:
        unit.may_counter, unit.may_combine = NOBODY, False


@rule
def take_common_action(state: State, setup: Setup, unit: Unit, verb: int, target: int, dice: int) -> None:
    if verb == Verb.MOVE:
        movement.move(state, setup, unit, target)
        using.reach_moment(state, setup, unit, Trigger.AFTER_MOVING)
    elif verb == Verb.SPRINT:
        movement.sprint(state, setup, unit, target, dice)
        after_sprint(state, setup, unit)
    elif verb == Verb.EVADE:
        movement.evade(state, setup, unit, dice)
    elif verb == Verb.MENACE:
        stances.menace(state, setup, unit, state.units[target], dice)
    elif verb == Verb.GUARD:
        stances.guard(state, setup, unit, state.units[target], dice)
    elif verb == Verb.HIDE:
        stances.hide(state, setup, unit, state.units[target])
    elif verb == Verb.READY:
        movement.ready(state, setup, unit, target)
    elif verb == Verb.STOW:
        movement.stow(state, setup, unit, target)
    elif verb == Verb.PICK_UP:
        free_actions.pick_up(state, setup, unit, target)
    elif verb == Verb.DROP:
        free_actions.drop(state, unit, target)
    elif verb == Verb.PRONE:
        free_actions.drop_prone(state, unit)
    elif verb == Verb.STAND:
        free_actions.stand(state, setup, unit)
    elif verb == Verb.RECOVER:
        dying.recover(state, setup, unit)


@rule
def use_feature(state: State, setup: Setup, unit: Unit, verb: int, target: int, dice: int) -> None:
    other = state.units[target]  # whoever it is, if the target is no unit
    if verb == Verb.FEINT:
        duelere.feint(state, setup, unit, other, dice)
    elif verb == Verb.TAUNT:
        duelere.taunt(state, setup, unit, other, dice)
    elif verb == Verb.COMBINE:
        duelere.combine(state, setup, unit)
    elif verb == Verb.RUNNING_BLOW:
        scirmishere.running_blow(state, setup, unit, other)
    elif verb == Verb.USE:
        using.choose_feature(state, setup, unit, target, dice)
    elif verb == Verb.AIM or verb == Verb.AID:
        using.aim_feature(state, setup, unit, target)
    elif verb == Verb.SUMMON:
        wylde.summon(state, setup, unit, target)
    elif verb == Verb.OBSTRUCT:
        wylde.obstruct(state, setup, unit, target)
    elif verb == Verb.SEND:
        wylde.send(state, unit, target)
    elif verb == Verb.HEAL:
        wicce.heal(state, setup, unit, other, dice)
    elif verb == Verb.BLESS:
        wicce.bless(state, setup, unit, other, dice)
    elif verb == Verb.RAISE:
        wicce.raise_attribute(state, unit, target)
    elif verb == Verb.BREW:
        wicce.brew(state, setup, unit, other)
    elif verb == Verb.DRINK:
        wicce.drink(state, setup, unit)
    elif verb == Verb.GIVE:
        vates.give(state, setup, unit, other, dice)
    elif verb == Verb.SHARE:
        vates.share(state, setup, unit, dice)
    elif verb == Verb.FREEZE:
        vates.freeze(state, setup, unit)


@rule
def answer_in_attack(state: State, setup: Setup, unit: Unit, verb: int, target: int, dice: int) -> None:
    if verb == Verb.SWEEPING_BLOW:
        attacks.add_target(state, state.units[target])
        return
    if verb == Verb.USE:
        using.choose_feature(state, setup, unit, target, dice)
    if state.phase == Phase.HIT:
        land_hit(state, setup, unit, current_target(state), verb, target)
    elif verb == Verb.CRUSHING_MISS:
        brut.crushing_miss(state, unit)
    elif verb == Verb.REPLACE:
        vates.replace_face(state, unit, target + 1)
    elif verb == Verb.REROLL:
        vates.reroll_face(state, setup, unit, target + 1)
    elif verb == Verb.DOOM:
        vates.seal_fate(state, setup, unit, setup.house_rules.doom_face)
    elif verb == Verb.FAVOUR:
        vates.seal_fate(state, setup, unit, setup.house_rules.favour_face)
    elif verb != Verb.DECLINE and verb != Verb.USE:
        react(state, setup, unit, verb, dice)
    state.attack.cursor += 1


@rule
def land_hit(state: State, setup: Setup, attacker: Unit, target: Unit, verb: int, gear: int) -> None:
    if verb == Verb.KNOCK_OUT:
        dying.knock_out(state, setup, attacker, target)
    elif verb == Verb.ARMOUR_SMASHER:
        brut.armour_smasher(state, attacker, target, attack_multiplier(state.attack))
    elif verb == Verb.TRIP:
        duelere.trip(state, setup, attacker, target)
    elif verb == Verb.DISARM:
        let_fall(state, target, gear)
        duelere.complete_move(setup, attacker)
    conclude(state, setup, attacker, target, verb == Verb.DECLINE or verb == Verb.USE)

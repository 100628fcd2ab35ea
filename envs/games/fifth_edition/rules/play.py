"""Plays a choice, and carries on to the next one."""

from quintain.envs.authoring import HERE, NOBODY, Outcome, note, offered, rule, winner, withdraw
from quintain.envs.games.fifth_edition.rules.actions import take_plain_action
from quintain.envs.games.fifth_edition.rules.aftermath import settle
from quintain.envs.games.fifth_edition.rules.areas import is_placed
from quintain.envs.games.fifth_edition.rules.deeds import (
    announce,
    begin_deed,
    fill_area,
    find_power,
    needs_a_choice,
    strike,
    touch,
)
from quintain.envs.games.fifth_edition.rules.hiding import notice
from quintain.envs.games.fifth_edition.rules.hits import land_hit
from quintain.envs.games.fifth_edition.rules.legal import offer_answers
from quintain.envs.games.fifth_edition.rules.movement import (
    is_sharing,
    leave_shared_space,
    may_be_provoked,
    open_steps,
    take_step,
)
from quintain.envs.games.fifth_edition.rules.reactions import react, smite
from quintain.envs.games.fifth_edition.rules.status import is_able
from quintain.envs.games.fifth_edition.rules.turns import end_turn, next_turn, roll_initiative
from quintain.envs.games.fifth_edition.sheets import Setup
from quintain.envs.games.fifth_edition.state import DOWN, UP, State, Unit
from quintain.envs.games.fifth_edition.vocabulary import Event, Special, Stage, Verb


@rule
def start(state: State, setup: Setup) -> None:
    roll_initiative(state, setup)
    next_turn(state, setup, 0)


@rule
def apply(state: State, setup: Setup, verb: int, target: int, dice: int) -> None:
    unit, stage, deed = state.units[state.actor], state.stage, state.deed
    if verb == Verb.END:
        end_turn(state, setup, unit)
        next_turn(state, setup, unit.order + 1)
    elif verb == Verb.MOVE or verb == Verb.RISE or verb == Verb.DESCEND:
        state.step.direction = target if verb == Verb.MOVE else UP if verb == Verb.RISE else DOWN
        state.step.waiting, state.step.asked, state.stage = True, 0, Stage.PROVOKING
    elif verb == Verb.DECLINE:
        decline(state)
    elif verb <= Verb.USE and (stage == Stage.COUNTERING or stage == Stage.DEFENDING):
        react(state, setup, unit, find_power(setup, unit, verb, target), dice)
    elif verb <= Verb.USE:
        if stage == Stage.PROVOKING:
            note(state, Event.OPPORTUNITY, unit.id, state.turn.unit, 0, 0)
        begin_deed(state, setup, unit, find_power(setup, unit, verb, target), dice)
        if stage == Stage.PROVOKING:
            deed.target, deed.only, deed.left, state.stage = state.turn.unit, state.turn.unit, 1, Stage.STRIKING
    elif verb == Verb.TARGET or verb == Verb.CHOOSE:
        deed.target = target
        state.stage = Stage.PLACING if is_placed(setup.sheets[unit.id].powers[deed.power]) else Stage.STRIKING
    elif verb == Verb.CENTRE or verb == Verb.SHIFT:
        deed.shift, state.stage = target if verb == Verb.SHIFT else HERE, Stage.STRIKING
    elif verb == Verb.SMITE:
        smite(state, unit, dice)
        state.stage = Stage.LANDING
    else:
        take_plain_action(state, setup, unit, verb, target)
        state.stage = Stage.FINISHING
    while state.outcome == Outcome.ONGOING and not awaits_a_choice(state, setup):
        pass


@rule
def decline(state: State) -> None:
    """Where several units are asked in turn, the next one is."""
    if state.stage == Stage.DEFENDING:
        state.stage = Stage.SMITING
    elif state.stage == Stage.SMITING:
        state.stage = Stage.LANDING
    elif state.stage != Stage.PROVOKING and state.stage != Stage.COUNTERING:
        state.stage = Stage.FINISHING


@rule
def is_asked(state: State, setup: Setup, unit: Unit) -> bool:
    """It becomes the actor, and this says whether it has any answer but to decline."""
    state.actor, mark = unit.id, offered(state)
    offer_answers(state, setup, unit)
    return withdraw(state, setup, unit.side, mark)


@rule
def awaits_a_choice(state: State, setup: Setup) -> bool:
    """Either says so, or else goes on to the next stage."""
    stage, deed, step = state.stage, state.deed, state.step
    if stage == Stage.ACTING or stage == Stage.FINISHING:
        return finish(state, setup)
    if stage == Stage.PROVOKING:
        mover = state.units[state.turn.unit]
        while step.asked < setup.unit_count and mover.hp > 0 and not mover.out:
            foe, step.asked = state.units[step.asked], step.asked + 1
            if may_be_provoked(state, setup, foe) and is_asked(state, setup, foe):
                return True
        step.waiting, state.stage = False, Stage.ACTING
        take_step(state, setup, mover, step.direction)
        if is_sharing(state, setup, mover) and open_steps(state, setup, mover) == 0:
            leave_shared_space(state, setup, mover)
        return False
    user, power = state.units[deed.user], setup.sheets[deed.user].powers[deed.power]
    if stage == Stage.COUNTERING:
        while deed.asked < setup.unit_count:
            other, deed.asked = state.units[deed.asked], deed.asked + 1
            if setup.sheets[other.id].has_reactions and is_asked(state, setup, other):
                return True
        state.stage = Stage.TARGETING
    elif stage == Stage.TARGETING:
        if deed.left == 0 or not is_able(user) or (deed.struck and winner(state, setup) != Outcome.ONGOING):
            state.stage = Stage.FINISHING
        elif needs_a_choice(power):
            state.stage = Stage.TARGETING if is_asked(state, setup, user) else Stage.FINISHING
            return state.stage == Stage.TARGETING
        else:
            state.stage = Stage.PLACING if power.special == Special.TELEPORT else Stage.STRIKING
    elif stage == Stage.STRIKING:
        strike(state, setup)
    elif stage == Stage.LANDING:
        target = user if deed.target == NOBODY else state.units[deed.target]
        state.stage = Stage.TARGETING
        if power.rolls_to_hit:
            land_hit(state, setup, user, deed.power, target)
        else:
            touch(state, setup, user, deed.power, target)
    elif is_asked(state, setup, state.units[deed.target] if stage == Stage.DEFENDING else user):
        return True
    else:
        decline(state)
    return False


@rule
def finish(state: State, setup: Setup) -> bool:
    """Back to the step that was waiting, or to the turn. The dead burst one at a time, so that the log holds it all."""
    if state.stage == Stage.FINISHING:
        notice(state, setup, False)
    deed = state.deed
    deed.user, state.actor = NOBODY, state.turn.unit
    # A finished deed leaves no trace, so that two ways to one result lead to one position.
    deed.total, deed.natural, deed.critical = 0, False, False
    deed.power, deed.level, deed.target, deed.struck = 0, 0, NOBODY, 0
    settle(state, setup)
    for index in range(setup.unit_count):
        unit, slot = state.units[index], setup.sheets[index].death_burst
        if unit.bursting:
            unit.bursting, state.stage = False, Stage.PAUSING
            announce(state, unit, setup.sheets[index].powers[slot])
            fill_area(state, setup, unit, slot, 0, unit)
            return True
    state.outcome = winner(state, setup)
    state.stage = Stage.PROVOKING if state.step.waiting and state.outcome == Outcome.ONGOING else Stage.ACTING
    return state.stage == Stage.ACTING

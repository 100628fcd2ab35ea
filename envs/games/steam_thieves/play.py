"""Plays one decision."""

from quintain.envs.authoring import NOBODY, note, rule
from quintain.envs.games.steam_thieves.assessment import (
    assessed_pair,
    dice_in_hand,
    effect_for,
    name_dice,
    own_dice,
    position_for,
    result_of,
    roll_pool,
)
from quintain.envs.games.steam_thieves.costs import (
    ASSIST_STRESS,
    PUSH_STRESS,
    close_approach,
    mark_stress,
    reduce,
    resist,
    severity_of,
    suffer,
)
from quintain.envs.games.steam_thieves.state import Setup, State, Thief
from quintain.envs.games.steam_thieves.turns import clear_bonuses, end_turn, succeed
from quintain.envs.games.steam_thieves.vocabulary import (
    OPERATOR,
    Effect,
    Event,
    Phase,
    Position,
    Purpose,
    Result,
    Roll,
    Verb,
)

MOST_XP = 99


@rule
def apply(state: State, setup: Setup, verb: int, target: int, dice: int) -> None:
    thief = state.units[state.actor]
    if verb == Verb.END:
        end_turn(state, setup)
    elif verb <= Verb.SET_UP_POSITION:
        declare(state, setup, thief, target, verb - Verb.ATTEMPT)
    elif verb == Verb.ASSESS:
        assess(state, target)
    elif verb < Verb.ROLL:
        prepare(state, setup, thief, verb, target)
    elif verb == Verb.ROLL:
        action_roll(state, setup, thief)
    elif verb <= Verb.WITHDRAW:
        waver(state, setup, thief, verb == Verb.PRESS_ON)
    elif verb < Verb.ACCEPT:
        judge(state, verb)
    else:
        answer(state, setup, thief, verb, target)


@rule
def declare(state: State, setup: Setup, thief: Thief, skill: int, purpose: int) -> None:
    """The thief picks the action, and the Operator then fixes position and effect together."""
    state.attempt.skill, state.attempt.purpose = skill, purpose
    note(state, Event.ATTEMPT if purpose == Purpose.PROGRESS else Event.SET_UP, thief.id, NOBODY, skill)
    if setup.house_rules.operator_chooses:
        set_pair(state, assessed_pair(state, setup, skill))  # for the Operator to see
        call_operator(state, setup, Phase.ASSESSING)
    else:
        assess(state, assessed_pair(state, setup, skill))


@rule
def assess(state: State, pair: int) -> None:
    set_pair(state, pair)
    state.attempt.phase, state.actor = Phase.PREPARING, state.attempt.thief
    announce(state)


@rule
def set_pair(state: State, pair: int) -> None:
    attempt, thief = state.attempt, state.units[state.attempt.thief]
    attempt.position, attempt.effect = position_for(state, thief, pair), effect_for(thief, attempt.skill, pair)


@rule
def announce(state: State) -> None:
    note(state, Event.POSITION, NOBODY, NOBODY, state.attempt.position)
    note(state, Event.EFFECT, NOBODY, NOBODY, state.attempt.effect)


@rule
def prepare(state: State, setup: Setup, thief: Thief, verb: int, ally: int) -> None:
    attempt = state.attempt
    if verb <= Verb.TRADE_FOR_POSITION:
        step = 1 if verb == Verb.TRADE_FOR_EFFECT else -1
        attempt.position += step
        attempt.effect += step
        attempt.traded += step
        announce(state)
    elif verb <= Verb.PUSH_ON:
        attempt.pushed_die |= verb == Verb.PUSH_DIE
        attempt.pushed_effect |= verb == Verb.PUSH_EFFECT
        attempt.pushed_on |= verb == Verb.PUSH_ON
        attempt.effect += verb == Verb.PUSH_EFFECT
        note(state, Event.PUSH, thief.id)
        mark_stress(state, setup, thief, PUSH_STRESS)
    elif verb == Verb.BARGAIN:
        attempt.bargained = True
        note(state, Event.BARGAIN, thief.id)
    elif verb == Verb.ASSIST:
        attempt.helper = ally
        note(state, Event.ASSIST, thief.id, ally)
        mark_stress(state, setup, state.units[ally], ASSIST_STRESS)
    else:
        state.units[ally].in_group = True
        note(state, Event.JOIN, thief.id, ally)


@rule
def action_roll(state: State, setup: Setup, thief: Thief) -> None:
    """The best roll counts, and the leader of a group takes 1 stress for each 1-3."""
    attempt = state.attempt
    attempt.result = result_of(roll_pool(state, thief.id, dice_in_hand(state), Roll.ACTION))
    name_dice(state, thief)
    failures, group = 1 * (attempt.result == Result.BAD), False
    for index in range(setup.unit_count):
        if state.units[index].in_group:
            earn_xp(state, state.units[index])
            result = result_of(roll_pool(state, index, own_dice(state.units[index], attempt.skill), Roll.ACTION))
            name_dice(state, state.units[index])
            attempt.result, failures, group = max(attempt.result, result), failures + (result == Result.BAD), True
    note(state, Event.RESULT, NOBODY, NOBODY, attempt.result)
    mark_stress(state, setup, thief, failures * group)
    earn_xp(state, thief)
    thief.set_up_effect, thief.set_up_position, state.cornered = False, False, Position.CONTROLLED
    if attempt.result >= Result.CLEAN:
        attempt.effect = min(attempt.effect + (attempt.result == Result.CRITICAL), Effect.EXTREME)
        conclude(state, setup)
    elif attempt.position == Position.CONTROLLED:
        attempt.phase = Phase.WAVERING
    else:
        call_operator(state, setup, Phase.JUDGING)


@rule
def earn_xp(state: State, thief: Thief) -> None:
    thief.xp = min(thief.xp + (state.attempt.position == Position.DESPERATE), MOST_XP)


@rule
def waver(state: State, setup: Setup, thief: Thief, presses_on: bool) -> None:
    attempt = state.attempt
    if not presses_on:
        note(state, Event.WITHDRAW, thief.id)
        if not setup.house_rules.retry_freely:
            close_approach(state)
        end_turn(state, setup)
    elif attempt.result == Result.PARTIAL:
        call_operator(state, setup, Phase.JUDGING)
    else:  # a new roll, which needs its own bonus dice
        clear_bonuses(state, setup)
        attempt.phase, attempt.position, attempt.retrying = Phase.PREPARING, Position.RISKY, True
        announce(state)
        if state.danger == setup.danger:
            end_turn(state, setup)


@rule
def call_operator(state: State, setup: Setup, phase: int) -> None:
    state.attempt.phase = phase
    for index in range(setup.unit_count):
        if state.units[index].side == OPERATOR:
            state.actor = index


@rule
def judge(state: State, verb: int) -> None:
    """The Operator picks one consequence."""
    attempt = state.attempt
    attempt.consequence = verb - Verb.HARM
    attempt.phase, attempt.severity = Phase.ANSWERING, severity_of(state, attempt.consequence)
    state.actor = attempt.victim = attempt.thief
    note(state, Event.THREAT, NOBODY, NOBODY, attempt.consequence, attempt.severity)


@rule
def answer(state: State, setup: Setup, thief: Thief, verb: int, ally: int) -> None:
    """A consequence is resisted once, by a roll or by armour."""
    if verb == Verb.PROTECT:
        note(state, Event.PROTECT, thief.id, ally)
        state.actor = state.attempt.victim = ally
        return
    if verb == Verb.RESIST:
        resist(state, setup, thief)
    elif verb == Verb.USE_ARMOUR:
        thief.armour -= 1
        note(state, Event.ARMOUR, thief.id)
        reduce(state, setup)
    suffer(state, setup)
    conclude(state, setup)


@rule
def conclude(state: State, setup: Setup) -> None:
    if state.attempt.result != Result.BAD:
        succeed(state, setup)
    end_turn(state, setup)

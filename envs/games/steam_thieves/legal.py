"""What the actor may do, in the SRD's order: action, position, effect, bonus dice, roll."""

from quintain.envs.authoring import NOBODY, has, offer, rule
from quintain.envs.games.steam_thieves.assessment import PAIR_COUNT, can_choose
from quintain.envs.games.steam_thieves.costs import is_allowed, is_spent
from quintain.envs.games.steam_thieves.state import SKILL_COUNT, Setup, State, Thief
from quintain.envs.games.steam_thieves.turns import is_working
from quintain.envs.games.steam_thieves.vocabulary import Consequence, Effect, Phase, Position, Purpose, Verb


@rule
def legal(state: State, setup: Setup) -> None:
    phase = state.attempt.phase
    if phase == Phase.CHOOSING:
        offer_actions(state, setup)
    elif phase == Phase.ASSESSING:
        for pair in range(PAIR_COUNT):
            if can_choose(setup, pair):
                offer(state, Verb.ASSESS, pair)
    elif phase == Phase.PREPARING:
        offer_trades(state, setup)
        offer_bonuses(state, setup)
    elif phase == Phase.WAVERING:
        offer(state, Verb.PRESS_ON)
        offer(state, Verb.WITHDRAW)
    elif phase == Phase.JUDGING:
        for consequence in range(Consequence.LOST_OPPORTUNITY + 1):
            if is_allowed(state, consequence):
                offer(state, Verb.HARM + consequence)
    else:
        offer_answers(state, setup)


@rule
def can_help(state: State, setup: Setup, ally: Thief) -> bool:
    return is_working(ally) and ally.id != state.attempt.thief and not ally.severe_harm and not is_spent(setup, ally)


@rule
def offer_actions(state: State, setup: Setup) -> None:
    followers = False
    for index in range(setup.unit_count):
        followers |= is_working(state.units[index]) and index != state.actor
    offer(state, Verb.END)
    for skill in range(SKILL_COUNT):
        if not has(state.closed, skill):
            offer(state, Verb.ATTEMPT, skill)
            if followers:
                offer(state, Verb.SET_UP_EFFECT, skill)
                offer(state, Verb.SET_UP_POSITION, skill)


@rule
def offer_trades(state: State, setup: Setup) -> None:
    """One step, either way. A set-up has no effect to trade, and nobody trades after pushing for effect."""
    attempt = state.attempt
    if not setup.trading or attempt.purpose != Purpose.PROGRESS or attempt.pushed_effect or attempt.retrying:
        return
    most = 2 if setup.house_rules.unlimited_trading else 1
    if 0 <= attempt.traded < most and attempt.position < Position.DESPERATE and attempt.effect < Effect.EXTREME:
        offer(state, Verb.TRADE_FOR_EFFECT)
    if -most < attempt.traded <= 0 and attempt.position > Position.CONTROLLED and attempt.effect > Effect.ZERO:
        offer(state, Verb.TRADE_FOR_POSITION)


@rule
def offer_bonuses(state: State, setup: Setup) -> None:
    attempt, thief = state.attempt, state.units[state.actor]
    able = not thief.severe_harm or attempt.pushed_on or attempt.helper != NOBODY
    offer(state, Verb.ROLL if able else Verb.END)
    if not is_spent(setup, thief):
        if not (attempt.pushed_die or attempt.bargained):
            offer(state, Verb.PUSH_DIE)
        if not attempt.pushed_effect and attempt.purpose == Purpose.PROGRESS and attempt.effect < Effect.EXTREME:
            offer(state, Verb.PUSH_EFFECT)
        if not able:
            offer(state, Verb.PUSH_ON)
    if not (attempt.pushed_die or attempt.bargained):
        offer(state, Verb.BARGAIN)
    for index in range(setup.unit_count):
        if can_help(state, setup, state.units[index]) and not state.units[index].in_group and attempt.helper != index:
            offer(state, Verb.LEAD, index)
            if attempt.helper == NOBODY:
                offer(state, Verb.ASSIST, index)


@rule
def offer_answers(state: State, setup: Setup) -> None:
    attempt, thief = state.attempt, state.units[state.actor]
    offer(state, Verb.ACCEPT)
    if not is_spent(setup, thief):
        offer(state, Verb.RESIST)
    if thief.armour and attempt.consequence == Consequence.HARM:
        offer(state, Verb.USE_ARMOUR)
    for index in range(setup.unit_count if attempt.victim == attempt.thief else 0):
        if can_help(state, setup, state.units[index]):
            offer(state, Verb.PROTECT, index)

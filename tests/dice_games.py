"""Games of dice whose values are known."""

from quintain.envs.authoring import (
    Action,
    Array,
    BaseSetup,
    BaseState,
    BaseUnit,
    Names,
    Outcome,
    define_game,
    give_turn,
    next_turn,
    number,
    offer,
    per_unit,
    roll,
    rule,
)


class Verb(Names):
    ROLL = Action("Roll a die.", basic=True)
    HOLD = Action("Keep this turn's points.", basic=True, passes=True)


class Player(BaseUnit):
    score: int = number("Points kept.", 0, 110)


class State(BaseState):
    at_stake: int = number("This turn's points.", 0, 110)
    units: Array[Player] = per_unit()


class Setup(BaseSetup):
    goal: int = number("The points that win.", 1, 100, default=100)


@rule
def pig_legal(state, setup):
    offer(state, Verb.ROLL)
    if state.at_stake:
        offer(state, Verb.HOLD)


@rule
def pig_apply(state, setup, verb, target, dice):
    """Pig has no rounds. A 1 loses the turn's points."""
    player = state.units[state.actor]
    die = roll(state, player.id, 1, 6) if verb == Verb.ROLL else 0
    if die <= 1:
        player.score += state.at_stake * (verb == Verb.HOLD)
        state.at_stake = 0
        give_turn(state, 1 - player.id)
    else:
        state.at_stake += die
        if player.score + state.at_stake >= setup.goal:
            state.outcome = Outcome.BLUE if player.side else Outcome.RED


@rule
def race_legal(state, setup):
    offer(state, Verb.HOLD)


@rule
def race_apply(state, setup, verb, target, dice):
    """Nobody has a choice: each adds a die in turn."""
    player = state.units[state.actor]
    player.score += roll(state, player.id, 1, 6)
    if player.score >= setup.goal:
        state.outcome = Outcome.BLUE if player.side else Outcome.RED
    else:
        next_turn(state, setup)


PIG = define_game("pig", state=State, setup=Setup, verbs=Verb, legal=pig_legal, apply=pig_apply)
RACE = define_game("race", state=State, setup=Setup, verbs=Verb, legal=race_legal, apply=race_apply)

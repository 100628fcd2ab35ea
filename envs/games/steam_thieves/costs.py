"""Stress, harm, consequences and resistance."""

from quintain.envs.authoring import NOBODY, Array, note, rule
from quintain.envs.games.steam_thieves.assessment import SKILLS_AN_ATTRIBUTE, resistance_dice, roll_pool, within
from quintain.envs.games.steam_thieves.state import Setup, State, Thief
from quintain.envs.games.steam_thieves.vocabulary import (
    Attribute,
    Consequence,
    Effect,
    Event,
    Position,
    Purpose,
    Result,
    Roll,
)

PUSH_STRESS, ASSIST_STRESS = 2, 1


@rule
def mark_stress(state: State, setup: Setup, thief: Thief, amount: int) -> None:
    """A full track takes the thief out once the action is over."""
    if amount and not is_spent(setup, thief):
        thief.stress = within(thief.stress + amount, 0, setup.house_rules.stress_track)
        note(state, Event.STRESS, thief.id, NOBODY, thief.stress)


@rule
def is_spent(setup: Setup, thief: Thief) -> bool:
    return thief.stress >= setup.house_rules.stress_track


@rule
def take_harm(state: State, thief: Thief, level: int, attribute: int) -> None:
    """A full row moves harm up, and level 4 is fatal."""
    level += level == 1 and not fill_slot(thief.lesser_harm, attribute)
    level += level == 2 and not fill_slot(thief.moderate_harm, attribute)
    level += level == 3 and thief.severe_harm
    thief.severe_harm |= level == 3
    thief.out = level == 4
    note(state, Event.DEATH if thief.out else Event.HARM, thief.id, NOBODY, level)


@rule
def fill_slot(row: Array[int], attribute: int) -> bool:
    for slot in range(2):
        if row[slot] == Attribute.NONE:
            row[slot] = attribute
            return True
    return False


@rule
def tick_danger(state: State, setup: Setup, ticks: int) -> None:
    if ticks:
        state.danger = min(state.danger + ticks, setup.danger)
        note(state, Event.DANGER, NOBODY, NOBODY, state.danger, setup.danger)


@rule
def is_allowed(state: State, consequence: int) -> bool:
    """What the position and the roll let the Operator pick. Nothing may undo a success."""
    attempt = state.attempt
    if consequence == Consequence.REDUCED_EFFECT:
        partial_progress = attempt.result == Result.PARTIAL and attempt.purpose == Purpose.PROGRESS
        return partial_progress and attempt.effect > Effect.LIMITED
    if consequence == Consequence.WORSE_POSITION:
        return attempt.position != Position.DESPERATE
    return consequence != Consequence.LOST_OPPORTUNITY or attempt.result == Result.BAD


@rule
def severity_of(state: State, consequence: int) -> int:
    """Harm and complications are 1, 2 or 3 by position. The others are one step."""
    return state.attempt.position + 1 if consequence <= Consequence.COMPLICATION else 1


@rule
def resisted_with(consequence: int) -> int:
    """Ours."""
    if consequence <= Consequence.COMPLICATION:
        return Attribute.PROWESS if consequence == Consequence.HARM else Attribute.INSIGHT
    return Attribute.RESOLVE


@rule
def resist(state: State, setup: Setup, thief: Thief) -> None:
    """It always works, and costs 6 less the highest die. A critical clears 1 stress."""
    dice = resistance_dice(thief, resisted_with(state.attempt.consequence))
    cost = 6 - roll_pool(state, thief.id, dice, Roll.RESISTANCE)
    note(state, Event.RESIST if cost >= 0 else Event.SHRUG, thief.id, NOBODY, cost)
    mark_stress(state, setup, thief, cost)
    reduce(state, setup)


@rule
def reduce(state: State, setup: Setup) -> None:
    state.attempt.severity = 0 if setup.house_rules.resisting_cancels else state.attempt.severity - 1


@rule
def suffer(state: State, setup: Setup) -> None:
    attempt = state.attempt
    if attempt.severity <= 0:
        return
    if attempt.consequence == Consequence.HARM:
        take_harm(state, state.units[attempt.victim], attempt.severity, attempt.skill // SKILLS_AN_ATTRIBUTE)
    elif attempt.consequence == Consequence.COMPLICATION:
        tick_danger(state, setup, attempt.severity)
    elif attempt.consequence == Consequence.REDUCED_EFFECT:
        attempt.effect -= 1
        note(state, Event.EFFECT, NOBODY, NOBODY, attempt.effect)
    elif attempt.consequence == Consequence.WORSE_POSITION:
        state.cornered = attempt.position + 1
        note(state, Event.CORNERED, NOBODY, NOBODY, state.cornered)
    else:
        close_approach(state)


@rule
def close_approach(state: State) -> None:
    state.closed |= 1 << state.attempt.skill
    note(state, Event.CLOSED, NOBODY, NOBODY, state.attempt.skill)

"""What agents may ask about a job: its facts, what a choice is worth, and how it is going."""

from quintain.envs.authoring import Record, about, number, rule
from quintain.envs.games.steam_thieves.assessment import (
    EFFECTS,
    assessed_pair,
    dice_in_hand,
    effect_for,
    own_dice,
    position_for,
    resistance_dice,
    ticks_for,
)
from quintain.envs.games.steam_thieves.costs import resisted_with, severity_of
from quintain.envs.games.steam_thieves.state import MOST_OBSTACLES, MOST_SEGMENTS, MOST_STRESS, Setup, State, Thief
from quintain.envs.games.steam_thieves.vocabulary import (
    CREW,
    Attribute,
    Consequence,
    Pair,
    Phase,
    Purpose,
    Result,
    Verb,
)

OTHER_COSTS = 0.05  # a consequence that only sets the crew back, as a share of losing the job
TRIFLE = 0.001  # prefers the worse position for an action that can gain nothing anyway


class Facts(Record):
    position: int = number("the position, from 0 for controlled to 2 for desperate,", 0, 2)
    effect: int = number("the effect, from 0 for zero to 4 for extreme,", 0, 4)
    dice: int = number("the number of dice that you would roll or resist with", 0, 6)
    setting_up: bool = about("the action is a set-up")
    group: int = number("the number of allies who roll with you", 0, 4)
    failed: bool = about("the roll was a 1-3")
    finishing: bool = about("a success would fill the obstacle's clock")
    harm: bool = about("the consequence is harm")
    complication: bool = about("the consequence is a complication")
    severity: int = number("the consequence's severity", 0, 3)
    ruinous: bool = about("the consequence would fill the danger clock, or be level 3 harm or worse")
    stress_left: int = number("the number of empty stress boxes that the thief has", 0, MOST_STRESS)
    incapacitated: bool = about("the thief has level 3 harm")
    danger_left: int = number("the number of empty segments on the danger clock, after any bargain,", 0, MOST_SEGMENTS)
    ticks_left: int = number("the number of empty segments on the obstacle's clock", 0, MOST_SEGMENTS)
    obstacles_left: int = number("the number of obstacles left", 0, MOST_OBSTACLES)
    rounds_left: int = number("the number of rounds after this one", 0, 12)
    cornered: bool = about("a consequence has worsened the next roll's position")


@rule
def facts(state: State, setup: Setup, known: Facts) -> None:
    attempt = state.attempt
    thief = state.units[attempt.victim if attempt.phase == Phase.ANSWERING else attempt.thief]
    known.stress_left, known.incapacitated = max(0, setup.house_rules.stress_track - thief.stress), thief.severe_harm
    known.danger_left = setup.danger - state.danger
    known.ticks_left = setup.obstacles[state.obstacle].clock - state.ticks
    known.obstacles_left, known.rounds_left = setup.obstacle_count - state.obstacle, setup.rounds - state.round
    known.cornered = state.cornered > 0
    known.danger_left = max(0, known.danger_left - attempt.bargained * setup.house_rules.bargain_price)
    if attempt.phase == Phase.CHOOSING:
        return
    known.position, known.effect, known.dice = attempt.position, attempt.effect, dice_in_hand(state)
    known.setting_up = attempt.purpose != Purpose.PROGRESS
    known.failed = attempt.phase > Phase.PREPARING and attempt.result == Result.BAD
    known.finishing = not (known.setting_up or known.failed) and ticks_for(setup, attempt.effect) >= known.ticks_left
    for index in range(setup.unit_count):
        known.group += state.units[index].in_group
    if attempt.phase == Phase.ANSWERING:
        known.harm, known.severity = attempt.consequence == Consequence.HARM, attempt.severity
        known.complication = attempt.consequence == Consequence.COMPLICATION
        known.dice = resistance_dice(thief, resisted_with(attempt.consequence))
        maims = known.harm and harm_level(thief, attempt.severity) >= 3
        known.ruinous = attempt.severity >= known.danger_left if known.complication else maims


@rule
def harm_level(thief: Thief, level: int) -> int:
    """Where harm of that level would land."""
    level += level == 1 and thief.lesser_harm[0] != Attribute.NONE and thief.lesser_harm[1] != Attribute.NONE
    level += level == 2 and thief.moderate_harm[0] != Attribute.NONE and thief.moderate_harm[1] != Attribute.NONE
    return level + (level == 3 and thief.severe_harm)


@rule
def chance_below(dice: int, face: int) -> float:
    """That the die that counts is under that face."""
    once = (face - 1) / 6
    return float(once**dice if dice > 0 else once * (2 - once))


@rule
def promise(state: State, setup: Setup, thief: Thief, skill: int, pair: int) -> float:
    """The ticks expected for each tick of danger risked."""
    pool, ticks = own_dice(thief, skill), ticks_for(setup, effect_for(thief, skill, pair))
    gained = (1 - chance_below(pool, 4)) * min(ticks, setup.obstacles[state.obstacle].clock - state.ticks)
    return gained / (1 + chance_below(pool, 6) * (1 + position_for(state, thief, pair)))


@rule
def worth(state: State, setup: Setup, verb: int, target: int, dice: int) -> float:
    """For a thief, an action's promise. For the Operator, the lack of it, or a consequence's share of a win."""
    thief = state.units[state.attempt.thief]
    if Verb.ATTEMPT <= verb <= Verb.SET_UP_POSITION:
        pair = Pair.DESPERATE_LIMITED if setup.house_rules.operator_chooses else assessed_pair(state, setup, target)
        return promise(state, setup, thief, target, pair)
    if verb == Verb.ASSESS:
        return 1 / (1 + promise(state, setup, thief, state.attempt.skill, target)) + TRIFLE * (target // EFFECTS)
    if verb == Verb.COMPLICATE:
        return min(1.0, severity_of(state, Consequence.COMPLICATION) / (setup.danger - state.danger))
    if verb == Verb.HARM:
        return harm_level(thief, severity_of(state, Consequence.HARM)) / (4 * (setup.unit_count - 1))
    return OTHER_COSTS


@rule
def vigour(state: State, setup: Setup, unit: int) -> float:
    """Its empty stress boxes."""
    return setup.house_rules.stress_track - state.units[unit].stress


@rule
def progress(state: State, setup: Setup, side: int) -> float:
    """For the crew, its share of all the job's ticks. For the Operator, mostly the danger and partly the stress."""
    if side != CREW:
        left = 0.0
        for index in range(setup.unit_count):
            thief = state.units[index]
            left += max(0.0, vigour(state, setup, index)) if thief.side == CREW and not thief.out else 0.0
        stressed = 1 - left / ((setup.unit_count - 1) * setup.house_rules.stress_track)
        return 0.7 * state.danger / setup.danger + 0.3 * stressed
    done, whole = state.ticks, 0
    for index in range(setup.obstacle_count):
        done += setup.obstacles[index].clock * (index < state.obstacle)
        whole += setup.obstacles[index].clock
    return done / whole

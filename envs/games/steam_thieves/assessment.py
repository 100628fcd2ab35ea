"""Position, effect and dice."""

from quintain.envs.authoring import NOBODY, Array, face, has, note_bonus, roll, rule
from quintain.envs.games.steam_thieves.state import FixedEffect, FixedPosition, Setup, State, Thief
from quintain.envs.games.steam_thieves.vocabulary import Bonus, Effect, Pair, Position, Result

SKILLS_AN_ATTRIBUTE = 3
EFFECTS = 3  # that the Operator can set: the pairs run through these for each position
PAIR_COUNT = len(Pair)


@rule
def within(value: int, low: int, high: int) -> int:
    return max(low, min(value, high))


@rule
def assessed_position(state: State, setup: Setup, skill: int) -> int:
    """From risky, a step for the action's fit and a step for the opposition's tier."""
    obstacle = setup.obstacles[state.obstacle]
    if setup.house_rules.position != FixedPosition.JUDGED:
        return setup.house_rules.position - FixedPosition.CONTROLLED
    steps = has(obstacle.dangerous, skill) - 1 * has(obstacle.safe, skill) + within(obstacle.tier - setup.tier, -1, 1)
    return within(Position.RISKY + steps, Position.CONTROLLED, Position.DESPERATE)


@rule
def assessed_effect(state: State, setup: Setup, skill: int) -> int:
    """From standard, a step each for potency, quality and scale."""
    obstacle = setup.obstacles[state.obstacle]
    if setup.house_rules.effect != FixedEffect.JUDGED:
        return setup.house_rules.effect
    steps = has(obstacle.potent, skill) - 1 * has(obstacle.weak, skill) + obstacle.quality + obstacle.scale
    return within(Effect.STANDARD + steps, Effect.LIMITED, Effect.GREAT)


@rule
def assessed_pair(state: State, setup: Setup, skill: int) -> int:
    """As the obstacle has it."""
    return EFFECTS * assessed_position(state, setup, skill) + assessed_effect(state, setup, skill) - Effect.LIMITED


@rule
def can_choose(setup: Setup, pair: int) -> bool:
    """A house rule that fixes the position or the effect binds the Operator too."""
    position, effect = setup.house_rules.position, setup.house_rules.effect
    position_fits = position == FixedPosition.JUDGED or position == FixedPosition.CONTROLLED + pair // EFFECTS
    return position_fits and (effect == FixedEffect.JUDGED or effect == FixedEffect.LIMITED + pair % EFFECTS)


@rule
def position_for(state: State, thief: Thief, pair: int) -> int:
    """After an earlier consequence, and then an ally's set-up."""
    return max(Position.CONTROLLED, max(pair // EFFECTS, state.cornered) - thief.set_up_position)


@rule
def effect_for(thief: Thief, skill: int, pair: int) -> int:
    """Level 1 harm means less effect. Only such modifiers reach zero and extreme."""
    return Effect.LIMITED + pair % EFFECTS + thief.set_up_effect - hampers(thief.lesser_harm, skill)


@rule
def hampers(harm: Array[int], skill: int) -> bool:
    """Harm is relevant to the actions of the attribute that was in use when it came (ours)."""
    return harm[0] == skill // SKILLS_AN_ATTRIBUTE or harm[1] == skill // SKILLS_AN_ATTRIBUTE


@rule
def own_dice(thief: Thief, skill: int) -> int:
    """Level 2 harm takes a die."""
    return thief.ratings[skill] - hampers(thief.moderate_harm, skill)


@rule
def dice_in_hand(state: State) -> int:
    """One more for an assist, and one for a push or a bargain."""
    attempt = state.attempt
    bonus = 1 * (attempt.helper != NOBODY) + (attempt.pushed_die or attempt.bargained)
    return max(0, own_dice(state.units[attempt.thief], attempt.skill) + bonus)


@rule
def name_dice(state: State, thief: Thief) -> None:
    """Tells whoever is watching where the dice of its action roll came from."""
    attempt = state.attempt
    note_bonus(state, Bonus.RATING, thief.ratings[attempt.skill])
    note_bonus(state, Bonus.HARM, -1 * hampers(thief.moderate_harm, attempt.skill))
    if thief.id == attempt.thief:
        note_bonus(state, Bonus.ASSIST, 1 * (attempt.helper != NOBODY))
        note_bonus(state, Bonus.PUSH, 1 * attempt.pushed_die)
        note_bonus(state, Bonus.BARGAIN, 1 * (attempt.bargained and not attempt.pushed_die))


@rule
def resistance_dice(thief: Thief, attribute: int) -> int:
    """One for each of the attribute's actions that the thief has any rating in."""
    dice = thief.grit
    for skill in range(attribute * SKILLS_AN_ATTRIBUTE, (attribute + 1) * SKILLS_AN_ATTRIBUTE):
        dice += thief.ratings[skill] > 0
    return dice


@rule
def roll_pool(state: State, unit: int, dice: int, reason: int) -> int:
    """The highest die, or 7 for a critical. With no dice it is the lower of two, and never critical."""
    roll(state, unit, dice if dice > 0 else 2, 6, reason)
    if dice <= 0:
        return min(face(state, 0), face(state, 1))
    highest, sixes = 0, 0
    for die in range(dice):
        highest, sixes = max(highest, face(state, die)), sixes + (face(state, die) == 6)
    return 7 if sixes > 1 else highest


@rule
def result_of(highest: int) -> int:
    return Result.BAD if highest <= 3 else Result.PARTIAL if highest <= 5 else Result.CLEAN + (highest > 6)


@rule
def ticks_for(setup: Setup, effect: int) -> int:
    return setup.house_rules.extreme_ticks if effect >= Effect.EXTREME else effect

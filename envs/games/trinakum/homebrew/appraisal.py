"""What using a homebrew feature gains at once, in Wounds. What only pays later is left to tactics and policies."""

from quintain.envs.authoring import rule
from quintain.envs.games.trinakum.homebrew.knowing import Moment, paid, peaceful, size_of_effect
from quintain.envs.games.trinakum.homebrew.records import Brew
from quintain.envs.games.trinakum.homebrew.using import can_aim, present_moment
from quintain.envs.games.trinakum.homebrew.words import Aimed, Effect
from quintain.envs.games.trinakum.odds import mean_multiplier
from quintain.envs.games.trinakum.rules.defenses import defenses
from quintain.envs.games.trinakum.state import Setup, State, Unit
from quintain.envs.games.trinakum.vocabulary import Health

POINT_OF_A_ROLL, FREE_DIE = 0.1, 0.3  # roughly


@rule
def worth_against(state: State, setup: Setup, user: Unit, brew: Brew, dice: int, moment: Moment) -> float:
    target, usual, worth = state.units[moment.target], paid(moment, dice, 7 * dice // 2, 0), 0.0
    for place in range(brew.deed_count if target.health == Health.UP else 0):
        effect, size = brew.deeds[place].effect, size_of_effect(state, setup, user, brew.deeds[place].amount, usual)
        if effect == Effect.WOUND or effect == Effect.EXTRA_WOUNDS:
            worth += size
        elif effect <= Effect.DEFENSES or effect == Effect.FREE_ATTACK:
            worth += size * (FREE_DIE if effect == Effect.FREE_ATTACK else POINT_OF_A_ROLL)
    if brew.contested:
        bonus_to_hit = size_of_effect(state, setup, user, brew.to_hit, paid(moment, dice, 0, 0))
        needed = defenses(state, setup, target) - bonus_to_hit
        worth *= min(mean_multiplier(dice if brew.rolls else 0, needed, False), 1.0) if needed > 0 else 1.0
    return worth


@rule
def worth_of_use(state: State, setup: Setup, user: Unit, number: int, dice: int) -> float:
    brew, worth = setup.brews[number], 0.0
    if brew.aimed == Aimed.SELF:
        return worth_against(state, setup, user, brew, dice, present_moment(state, setup, user))
    for index in range(setup.unit_count):
        if can_aim(state, setup, user, brew, state.units[index]):
            each = worth_against(state, setup, user, brew, dice, peaceful(setup, index))
            worth = worth + each if brew.aimed == Aimed.EVERY_FOE else max(worth, each)
    return worth


@rule
def worth_of_aim(state: State, setup: Setup, user: Unit, target: int) -> float:
    turn = state.turn
    return worth_against(state, setup, user, setup.brews[turn.feature], turn.feature_dice, peaceful(setup, target))

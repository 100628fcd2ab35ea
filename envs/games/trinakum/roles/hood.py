"""The Hood. The source sketches it; the numbers and the details are our draft."""

from quintain.envs.authoring import allowed, rule
from quintain.envs.games.trinakum.roles.training import MARTIAL, Archetype, Grant, Role
from quintain.envs.games.trinakum.rules.pool import has, refill
from quintain.envs.games.trinakum.rules.reach import can_attack
from quintain.envs.games.trinakum.rules.weapons import dice_against, offer_with
from quintain.envs.games.trinakum.state import Manner, Setup, State, Unit
from quintain.envs.games.trinakum.vocabulary import Attribute, Feature, Health, Verb

HOOD = Role(
    "hood",
    lambda rules: Grant({Attribute.SENSE: rules.hood_sense, Attribute.SPEED: rules.hood_speed}, {Feature.AMBUSH: 1}),
    MARTIAL,
    ("longbow", "dagger"),
    (Archetype("spien"), Archetype("kutt-purs"), Archetype("kutt-throte"), Archetype("trikkster")),
    draft=True,
)


@rule
def lie_in_wait(state: State, setup: Setup, hood: Unit, enemy: Unit) -> None:
    """As an enemy's turn starts, a Hood regains a die and may attack that enemy once."""
    if has(setup, hood, Feature.AMBUSH) and hood.side != enemy.side and hood.health == Health.UP:
        refill(state, setup, hood, setup.house_rules.hood_regains)
        hood.may_ambush = True


@rule
def ambush_dice(setup: Setup, hood: Unit, enemy: Unit, manner: int) -> int:
    verb = Verb.STRIKE if manner == Manner.STRIKE else Verb.SHOOT
    return dice_against(setup, hood, enemy, manner) if allowed(setup, hood.side, verb) else 0


@rule
def offer_ambush(state: State, setup: Setup, hood: Unit, dice: int) -> None:
    """Its level adds to the roll (snipe) or to the Wounds (death-blow)."""
    enemy = state.units[state.turn.unit]
    if can_attack(state, hood, enemy):
        usable = ambush_dice(setup, hood, enemy, Manner.SHOOT) | ambush_dice(setup, hood, enemy, Manner.STRIKE)
        offer_with(state, Verb.SNIPE, enemy, usable, dice)
        offer_with(state, Verb.DEATH_BLOW, enemy, usable, dice)


@rule
def ambush_manner(setup: Setup, hood: Unit, enemy: Unit, dice: int) -> int:
    """It shoots if it can, since SENSE is its strength."""
    return Manner.SHOOT if (ambush_dice(setup, hood, enemy, Manner.SHOOT) >> dice) & 1 else Manner.STRIKE

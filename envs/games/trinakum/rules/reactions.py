"""Power block, Parry and Quick reflexes: dice and an attribute add to Defenses against one attack."""

from quintain.envs.authoring import note, offer_dice, rule
from quintain.envs.games.trinakum.roles.duelere import complete_move
from quintain.envs.games.trinakum.rules.pool import has, spend_for_bonus
from quintain.envs.games.trinakum.state import MOST_BONUS, Manner, Setup, State, Unit
from quintain.envs.games.trinakum.vocabulary import Attribute, Event, Feature, Health, Roll, Verb

NO_REACTION = -1


@rule
def reaction_to(setup: Setup, target: Unit, manner: int) -> int:
    """The verb with which the target may react. Of several, it has only the first."""
    if target.health == Health.UP:
        if manner == Manner.STRIKE and has(setup, target, Feature.POWER_BLOCK):
            return Verb.POWER_BLOCK
        if manner == Manner.STRIKE and has(setup, target, Feature.PARRY):
            return Verb.PARRY
        if manner <= Manner.SHOOT and has(setup, target, Feature.QUICK_REFLEXES):
            return Verb.QUICK_REFLEXES
    return NO_REACTION


@rule
def offer_reaction(state: State, setup: Setup, target: Unit, dice: int) -> None:
    verb = reaction_to(setup, target, state.attack.manner)
    if verb != NO_REACTION:
        offer_dice(state, verb, 0, dice)


@rule
def react(state: State, setup: Setup, target: Unit, verb: int, dice: int) -> None:
    which, reason = Attribute.SPEED, Roll.QUICK_REFLEXES
    if verb == Verb.POWER_BLOCK:
        which, reason = Attribute.STRENGTH, Roll.POWER_BLOCK
    elif verb == Verb.PARRY:
        which, reason = Attribute.CUNNING, Roll.PARRY
        complete_move(setup, target)
    total = spend_for_bonus(state, setup, target, dice, which, reason)
    aimed = state.attack.targets[state.attack.cursor]
    aimed.reaction = min(aimed.reaction + total, MOST_BONUS)
    note(state, Event.REACTION, target.id, state.attack.attacker, aimed.reaction)

"""The Druwit: Protectere and Punischer. The source gives their names; the rules are our draft."""

from quintain.envs.engine.compiling import rule
from quintain.envs.engine.events import note
from quintain.envs.engine.fields import NOBODY
from quintain.envs.engine.menu import offer, offer_dice
from quintain.envs.trinakum.roles.training import Archetype, Grant, caster_role
from quintain.envs.trinakum.rules.dying import suffer
from quintain.envs.trinakum.rules.pool import has, spend_and_roll
from quintain.envs.trinakum.rules.reach import on_the_field
from quintain.envs.trinakum.rules.spells import cast
from quintain.envs.trinakum.state import Setup, State, Unit
from quintain.envs.trinakum.vocabulary import Attribute, Event, Feature, Roll, Verb

DRUWIT = caster_role(
    "druwit",
    Archetype("protectere", lambda _: Grant(features={Feature.PROTECT: 1})),
    Archetype("punischer", lambda _: Grant(features={Feature.AVENGE: 1})),
    sturdy=True,
)


@rule
def offer_wards(state: State, setup: Setup, druwit: Unit, ally: Unit, dice: int) -> None:
    if has(setup, druwit, Feature.PROTECT):
        offer_dice(state, Verb.PROTECT, ally.id, dice)
    if (
        has(setup, druwit, Feature.AVENGE)
        and dice >= setup.house_rules.avenge_dice
        and ally.spells.avenged_by == NOBODY
    ):
        offer(state, Verb.AVENGE, ally.id, 0)


@rule
def protect(state: State, setup: Setup, druwit: Unit, ally: Unit, dice: int) -> None:
    """Dice and WISDOM add to an ally's Defenses until the caster's next turn."""
    cast(state, setup, druwit, 0)
    ally.spells.protection = spend_and_roll(state, setup, druwit, dice, Attribute.WISDOM, Roll.SPELL)
    ally.spells.protected_by = druwit.id
    note(state, Event.PROTECTED, druwit.id, ally.id, ally.spells.protection, 0)


@rule
def avenge(state: State, setup: Setup, druwit: Unit, ally: Unit) -> None:
    cast(state, setup, druwit, setup.house_rules.avenge_dice)
    ally.spells.avenged_by = druwit.id
    note(state, Event.AVENGING, druwit.id, ally.id, 0, 0)


@rule
def take_vengeance(state: State, setup: Setup, culprit: Unit, victim: Unit) -> None:
    """The next creature to wound the ally takes a Wound. That Wound is not avenged in its turn."""
    avenger, victim.spells.avenged_by = victim.spells.avenged_by, NOBODY
    if avenger != NOBODY and on_the_field(culprit):
        suffer(state, setup, state.units[avenger], culprit, setup.house_rules.avenge_wounds)

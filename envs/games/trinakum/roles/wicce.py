"""The Wicce: Haler and Hexer. The source sketches them; the rules are our draft. The Hexer's are in drafts.toml."""

from quintain.envs.authoring import note, offer, offer_dice, rule
from quintain.envs.games.trinakum.roles.training import Archetype, Grant, caster_role
from quintain.envs.games.trinakum.rules.acting import begin_action
from quintain.envs.games.trinakum.rules.dying import mend
from quintain.envs.games.trinakum.rules.pool import has, pay
from quintain.envs.games.trinakum.rules.spells import cast
from quintain.envs.games.trinakum.state import MOST_BONUS, Setup, State, Unit
from quintain.envs.games.trinakum.vocabulary import Attribute, Event, Feature, Phase, Verb

ATTRIBUTES = len(Attribute)
WICCE = caster_role(
    "wicce",
    Archetype("haler", lambda _: Grant(features={Feature.HEALING: 1})),
    Archetype("hexer", is_data=True),
)


@rule
def offer_remedies(state: State, setup: Setup, wicce: Unit, ally: Unit, dice: int) -> None:
    rules = setup.house_rules
    if has(setup, wicce, Feature.HEALING):
        for spent in range(1, dice + 1):
            if (spent - 1) * rules.heal_wounds < ally.wounds and spent * rules.heal_life < wicce.life:
                offer(state, Verb.HEAL, ally.id, spent)
        offer_dice(state, Verb.BLESS, ally.id, dice)
        if dice >= rules.brew_dice and ally.spells.potions < rules.most_potions:
            offer(state, Verb.BREW, ally.id)


@rule
def heal(state: State, setup: Setup, haler: Unit, ally: Unit, dice: int) -> None:
    """A Wound for each die, paid for with the Haler's own LIFE, though never the last of it."""
    cast(state, setup, haler, dice)
    cost = dice * setup.house_rules.heal_life
    haler.life -= cost
    note(state, Event.LIFE_LOST, haler.id, haler.id, cost, haler.life)
    mend(state, setup, haler, ally, dice * setup.house_rules.heal_wounds)


@rule
def bless(state: State, setup: Setup, haler: Unit, ally: Unit, dice: int) -> None:
    """An attribute rises by 1 for each die, until the ally's next turn ends."""
    cast(state, setup, haler, dice)
    state.turn.spell_target, state.turn.spell_amount = ally.id, dice * setup.house_rules.bless_bonus
    state.phase = Phase.BLESSING


@rule
def raise_attribute(state: State, haler: Unit, which: int) -> None:
    ally, amount = state.units[state.turn.spell_target], state.turn.spell_amount
    ally.spells.blessings[which] = min(ally.spells.blessings[which] + amount, MOST_BONUS)
    if ally.id == haler.id:
        ally.spells.lasting[which] = min(ally.spells.lasting[which] + amount, MOST_BONUS)
    note(state, Event.BLESSED, haler.id, ally.id, which, amount)


@rule
def end_blessings(unit: Unit) -> None:
    for which in range(ATTRIBUTES):
        unit.spells.blessings[which], unit.spells.lasting[which] = unit.spells.lasting[which], 0


@rule
def brew(state: State, setup: Setup, haler: Unit, ally: Unit) -> None:
    cast(state, setup, haler, setup.house_rules.brew_dice)
    ally.spells.potions += 1
    note(state, Event.BREWED, haler.id, ally.id)


@rule
def can_drink(setup: Setup, unit: Unit, dice: int) -> bool:
    return unit.spells.potions > 0 and unit.wounds > 0 and dice >= setup.house_rules.drink_dice


@rule
def drink(state: State, setup: Setup, unit: Unit) -> None:
    begin_action(state, setup, unit)
    pay(state, unit, setup.house_rules.drink_dice)
    unit.spells.potions -= 1
    mend(state, setup, unit, unit, setup.house_rules.potion_wounds)

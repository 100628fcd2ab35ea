"""The Wylde: Chanelere and Sumounere. The source gives each a sentence; the rules are our draft.

The Chanelere's are in drafts.toml.
"""

from quintain.envs.authoring import Space, beside, direction_to, has_room, note, offer_each, reset_unit, rule
from quintain.envs.games.trinakum.roles.training import Archetype, Grant, caster_role
from quintain.envs.games.trinakum.rules.reach import free_directions, on_the_field
from quintain.envs.games.trinakum.rules.spells import cast
from quintain.envs.games.trinakum.state import Setup, State, Unit
from quintain.envs.games.trinakum.vocabulary import Event, Feature, Health, Phase, Verb

WYLDE = caster_role(
    "wylde",
    Archetype("chanelere", is_data=True),
    Archetype("sumounere", lambda _: Grant(features={Feature.SUMMONING: 1}), companion="creature"),
)


@rule
def offer_directions(state: State, setup: Setup, verb: int, start: Space) -> None:
    """Nothing is conjured on top of the fallen."""
    free = free_directions(state, setup, start)
    for index in range(setup.unit_count):
        if state.units[index].down:
            free &= ~(1 << direction_to(start, state.units[index].at))
    offer_each(state, verb, free)


@rule
def offer_summoning(state: State, setup: Setup, sumounere: Unit, dice: int) -> None:
    """One creature and one obstacle at a time. A new obstacle replaces the old."""
    obstacles = 0
    for index in range(setup.unit_count):
        obstacles += state.units[index].spells.has_obstacle
    if dice >= setup.house_rules.summon_dice and has_room(state, setup, obstacles + 1):
        offer_directions(state, setup, Verb.OBSTRUCT, sumounere.at)
        if not on_the_field(state.units[setup.sheets[sumounere.id].creature]):
            offer_directions(state, setup, Verb.SUMMON, sumounere.at)


@rule
def summon(state: State, setup: Setup, sumounere: Unit, direction: int) -> None:
    creature = state.units[setup.sheets[sumounere.id].creature]
    reset_unit(state, setup, creature)  # it is a new creature, so nothing that was laid on the last one remains
    creature.health, creature.dice = Health.UP, setup.sheets[creature.id].pool
    for index in range(setup.unit_count):
        other = state.units[index]
        other.hiding_from[creature.id] = other.menacing[creature.id] = 0
        other.feinting[creature.id] = other.taunting[creature.id] = 0
    conjure(state, setup, sumounere, creature.id, direction)
    note(state, Event.SUMMONED, sumounere.id, creature.id)


@rule
def obstruct(state: State, setup: Setup, sumounere: Unit, direction: int) -> None:
    sumounere.spells.has_obstacle = True
    conjure(state, setup, sumounere, sumounere.id, direction)
    note(state, Event.OBSTRUCTED, sumounere.id)


@rule
def conjure(state: State, setup: Setup, sumounere: Unit, what: int, direction: int) -> None:
    """It appears beside the caster, who may send it on a space at a time, as far as spells reach."""
    cast(state, setup, sumounere, setup.house_rules.summon_dice)
    state.turn.spell_target, state.turn.spell_amount = what, setup.house_rules.spell_reach
    space = conjured_space(state, sumounere)
    space.x, space.y = sumounere.at.x, sumounere.at.y
    send(state, sumounere, direction)


@rule
def conjured_space(state: State, sumounere: Unit) -> Space:
    what = state.turn.spell_target
    return sumounere.spells.obstacle if what == sumounere.id else state.units[what].at


@rule
def send(state: State, sumounere: Unit, direction: int) -> None:
    space = conjured_space(state, sumounere)
    space.x, space.y = beside(space, direction)
    state.turn.spell_amount -= 1
    if state.turn.spell_amount > 0:
        state.phase = Phase.SENDING

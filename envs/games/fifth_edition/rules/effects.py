"""Conditions, how long they last, and concentration."""

from quintain.envs.authoring import NOBODY, NOTHING, has, is_narrated, note, rule
from quintain.envs.games.fifth_edition.rules.d20 import save_advantage, saving_throw
from quintain.envs.games.fifth_edition.rules.status import bits
from quintain.envs.games.fifth_edition.sheets import Setup
from quintain.envs.games.fifth_edition.state import MOST_EFFECTS, Effect, State, Unit, Zone
from quintain.envs.games.fifth_edition.vocabulary import Condition, Ending, Event, Tag, Timer

PRONE = bits(Condition.PRONE)  # it outlasts whatever caused it
CONDITION_COUNT = len(Condition)


@rule
def set_conditions(state: State, unit: Unit, conditions: int) -> None:
    changed, unit.conditions = unit.conditions ^ conditions, conditions
    for condition in range(CONDITION_COUNT if is_narrated(state) else 0):
        if has(changed, condition):
            note(state, Event.GAIN if has(conditions, condition) else Event.LOSE, unit.id, NOBODY, condition, 0)


@rule
def add_effect(state: State, unit: Unit, conditions: int, source: int, rounds: int, timer: int) -> Effect:
    """It renews the same effect from the same source. With no room, it takes the place of its like or of the oldest."""
    place = unit.effect_count
    for other in range(unit.effect_count):
        is_like = unit.effects[other].conditions == conditions
        if is_like and (unit.effects[other].source == source or place == MOST_EFFECTS):
            place = other
    kept = unit.conditions
    if place == MOST_EFFECTS:
        place, kept = 0, conditions_without(unit, 0)
    unit.effect_count = max(unit.effect_count, place + 1)
    effect = unit.effects[place]
    effect.conditions, effect.source, effect.timer = conditions, source, timer
    # An effect that lasts until the end of a unit's next turn outlasts the turn that it is in.
    holder = source if timer == Timer.SOURCE_END else unit.id if timer == Timer.TARGET_END else NOBODY
    effect.rounds = rounds + (rounds == 1 and holder == state.turn.unit)
    effect.ends, effect.power, effect.save, effect.dc = 0, NOTHING, 0, 0
    set_conditions(state, unit, kept | conditions)
    return effect


@rule
def conditions_without(unit: Unit, place: int) -> int:
    conditions = unit.conditions & ~(unit.effects[place].conditions & ~PRONE)
    for other in range(unit.effect_count):
        conditions |= unit.effects[other].conditions & ~PRONE if other != place else 0
    return conditions


@rule
def remove_effect(state: State, unit: Unit, place: int) -> None:
    before = unit.conditions
    set_conditions(state, unit, conditions_without(unit, place))
    unit.effect_count -= 1
    for later in range(place, unit.effect_count):
        copy_effect(unit.effects[later], unit.effects[later + 1])
    ended = before & ~unit.conditions
    if has(ended, Condition.MIRRORED):
        unit.images = 0
    if has(ended, Condition.FRENZIED):
        set_conditions(state, unit, unit.conditions | 1 << Condition.EXHAUSTED)
    if has(ended, Condition.HASTED):
        add_effect(state, unit, 1 << Condition.LETHARGIC, unit.id, 1, Timer.TARGET_END)


@rule
def copy_effect(effect: Effect, model: Effect) -> None:
    effect.conditions, effect.ends, effect.source, effect.power = (
        model.conditions,
        model.ends,
        model.source,
        model.power,
    )
    effect.rounds, effect.timer, effect.save, effect.dc = model.rounds, model.timer, model.save, model.dc


@rule
def end_effects(state: State, unit: Unit, ending: int, source: int) -> None:
    """Those that end in that way, from that source or with NOBODY from any."""
    for place in range(unit.effect_count - 1, -1, -1):
        if has(unit.effects[place].ends, ending) and (source == NOBODY or unit.effects[place].source == source):
            remove_effect(state, unit, place)


@rule
def cure(state: State, unit: Unit, conditions: int) -> None:
    for place in range(unit.effect_count - 1, -1, -1):
        if unit.effects[place].conditions & conditions:
            remove_effect(state, unit, place)
    set_conditions(state, unit, unit.conditions & ~conditions)


@rule
def first_ending_by(unit: Unit, ending: int) -> int:
    """The place of an effect that ends in that way, or NOTHING."""
    for place in range(unit.effect_count):
        if has(unit.effects[place].ends, ending):
            return place
    return NOTHING


@rule
def saves_against(state: State, setup: Setup, unit: Unit, effect: Effect, favoured: bool) -> bool:
    is_magic = effect.power != NOTHING and has(setup.sheets[effect.source].powers[effect.power].tags, Tag.MAGICAL)
    advantage = 1 if favoured else save_advantage(setup, unit, effect.save, effect.conditions, is_magic)
    return saving_throw(state, setup, unit, effect.save, effect.dc, advantage)


@rule
def count_rounds(state: State, setup: Setup, whose: Unit, is_end: bool) -> None:
    """At the start or the end of that unit's turn, whether or not it is still in the fight."""
    for index in range(setup.unit_count):
        unit = state.units[index]
        for place in range(unit.effect_count - 1, -1, -1):
            effect = unit.effects[place]
            holder = effect.source if effect.timer <= Timer.SOURCE_END else index
            at_end = effect.timer == Timer.SOURCE_END or effect.timer == Timer.TARGET_END
            if effect.rounds and holder == whose.id and at_end == is_end:
                effect.rounds -= 1
                if effect.rounds == 0:
                    remove_effect(state, unit, place)


@rule
def remove_zone(state: State, place: int) -> None:
    state.zone_count -= 1
    zone: Zone = state.zones[place]
    last = state.zones[state.zone_count]
    zone.touched, zone.source, zone.power, zone.level = last.touched, last.source, last.power, last.level
    zone.rounds, zone.at.x, zone.at.y = last.rounds, last.at.x, last.at.y


@rule
def stop_concentrating(state: State, setup: Setup, unit: Unit) -> None:
    if unit.concentration == NOTHING:
        return
    note(state, Event.CONCENTRATION, unit.id, NOBODY, 0, 0)
    for index in range(setup.unit_count):
        end_effects(state, state.units[index], Ending.CONCENTRATION, unit.id)
    for place in range(state.zone_count - 1, -1, -1):
        if state.zones[place].source == unit.id and state.zones[place].power == unit.concentration:
            remove_zone(state, place)
    unit.concentration = NOTHING


@rule
def still_holds(state: State, setup: Setup, unit: Unit) -> bool:
    """The spell that it concentrates on has an area, or a target that is standing."""
    for place in range(state.zone_count):
        if state.zones[place].source == unit.id and state.zones[place].power == unit.concentration:
            return True
    for index in range(setup.unit_count):
        other = state.units[index]
        for place in range(0 if other.out or (other.down and other.side != unit.side) else other.effect_count):
            if other.effects[place].source == unit.id and has(other.effects[place].ends, Ending.CONCENTRATION):
                return True
    return False

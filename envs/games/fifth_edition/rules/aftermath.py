"""What follows from the state that units are left in: lost concentration, broken grapples and falls."""

from quintain.envs.authoring import NOBODY, NOTHING, has, note, rule
from quintain.envs.games.fifth_edition.rules.areas import is_in_zone
from quintain.envs.games.fifth_edition.rules.d20 import roll_many
from quintain.envs.games.fifth_edition.rules.effects import (
    PRONE,
    cure,
    remove_effect,
    set_conditions,
    stop_concentrating,
)
from quintain.envs.games.fifth_edition.rules.harm import felt, suffer
from quintain.envs.games.fifth_edition.rules.status import is_able, is_within, reach_of_hold, stays_aloft
from quintain.envs.games.fifth_edition.sheets import FEET_A_SQUARE, Setup
from quintain.envs.games.fifth_edition.state import Effect, State, Unit
from quintain.envs.games.fifth_edition.vocabulary import Condition, Damage, Ending, Event, Roll, Tag


@rule
def settle(state: State, setup: Setup) -> None:
    """Each of these can lead to another."""
    is_changing = True
    while is_changing:
        is_changing = False
        for index in range(setup.unit_count):
            unit = state.units[index]
            if unit.conditions | unit.height or unit.concentration != NOTHING:
                is_changing |= settle_unit(state, setup, unit)


@rule
def settle_unit(state: State, setup: Setup, unit: Unit) -> bool:
    if unit.concentration != NOTHING and (not is_able(unit) or has(unit.conditions, Condition.RAGING)):
        stop_concentrating(state, setup, unit)
        return True
    if unit.out:
        unit.conditions, unit.effect_count = unit.conditions & 1 << Condition.PETRIFIED, 0
        return False
    if has(unit.status, Condition.UNCONSCIOUS):
        set_conditions(state, unit, unit.conditions | PRONE & ~setup.sheets[unit.id].unaffected_by)
        cure(state, unit, 1 << Condition.RAGING | 1 << Condition.CONSECRATED)
    for place in range(unit.effect_count - 1, -1, -1):
        effect = unit.effects[place]
        if has(effect.ends, Ending.STRUGGLE) and has_left_web(state, setup, unit, effect):
            remove_effect(state, unit, place)
        elif has(effect.ends, Ending.ESCAPE):
            holder = state.units[effect.source]
            if not (is_able(holder) and is_within(state, setup, holder, unit, reach_of_hold(setup, effect))):
                remove_effect(state, unit, place)
    if unit.height and not stays_aloft(setup, unit):
        plummet(state, setup, unit)
        return True
    return False


@rule
def has_left_web(state: State, setup: Setup, unit: Unit, effect: Effect) -> bool:
    for place in range(state.zone_count):
        zone = state.zones[place]
        is_its_own = zone.source == effect.source and zone.power == effect.power
        if is_its_own and has(setup.sheets[zone.source].powers[zone.power].tags, Tag.WEB):
            return not is_in_zone(state, setup, zone, unit, unit.at.x, unit.at.y)
    return False


@rule
def plummet(state: State, setup: Setup, unit: Unit) -> None:
    """A d6 for each ten feet. It lands prone, unless it takes no damage."""
    feet, unit.height = unit.height * FEET_A_SQUARE, 0
    note(state, Event.FALL, unit.id, NOBODY, feet, 0)
    amount = felt(state, setup, unit, roll_many(state, unit, feet // 10, 6, Roll.DAMAGE), Damage.BLUDGEONING, True)
    if amount:
        set_conditions(state, unit, unit.conditions | PRONE & ~setup.sheets[unit.id].unaffected_by)
        suffer(state, setup, unit, unit, amount, False, False)

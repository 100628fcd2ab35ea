"""How far a unit can move, and what each step costs."""

from quintain.envs.authoring import NOTHING, has, rule, tiles_under
from quintain.envs.games.fifth_edition.rules.status import HELD, IDLE, bits, can_fly, effect_from
from quintain.envs.games.fifth_edition.rules.zones import DIFFICULT, HALVED, hazards_at
from quintain.envs.games.fifth_edition.sheets import Setup
from quintain.envs.games.fifth_edition.state import State, Unit
from quintain.envs.games.fifth_edition.vocabulary import Condition, Done, Terrain

WATER, ROUGH = bits(Terrain.WATER), bits(Terrain.DIFFICULT, Terrain.LOW_COVER)
SPELL_FLIGHT = 12


@rule
def slow_tiles(setup: Setup, unit: Unit) -> int:
    """A flier skims over the ground, and a swimmer is at home in water."""
    if can_fly(setup, unit) and not has(unit.conditions, Condition.PRONE):
        return 0
    return ROUGH if setup.sheets[unit.id].swim else ROUGH | WATER


@rule
def speed_at(state: State, setup: Setup, unit: Unit, x: int, y: int) -> int:
    """The best of its speeds that it could use there."""
    sheet, under = setup.sheets[unit.id], unit.status
    if under & (HELD | IDLE):
        return 0
    speed = max(sheet.fly, SPELL_FLIGHT * has(under, Condition.FLYING))
    if unit.height == 0:
        speed *= not (has(under, Condition.PRONE) and sheet.speed > 0)  # it crawls
        speed = max(speed, sheet.speed, sheet.swim if sheet.swim and tiles_under(setup, unit, x, y) & WATER else 0)
    if speed and under:
        speed = max(0, speed + 2 * has(under, Condition.STRIDING) - 2 * has(under, Condition.CHILLED))
        speed *= 2 if has(under, Condition.HASTED) else 1
    return speed // 2 if state.zone_count and hazards_at(state, setup, unit, x, y) & HALVED else speed


@rule
def speed_of(state: State, setup: Setup, unit: Unit) -> int:
    return speed_at(state, setup, unit, unit.at.x, unit.at.y)


@rule
def movement_left(state: State, setup: Setup, speed: int) -> int:
    """For the unit whose turn it is, at that speed."""
    turn = state.turn
    if setup.house_rules.shooting_costs_movement and has(turn.done, Done.SHOT):
        return 0
    return speed * (1 + turn.dashes) + (speed // 2 if has(turn.done, Done.RAMPAGE) else 0) - turn.moved


@rule
def is_dragging(state: State, setup: Setup, unit: Unit) -> bool:
    """It grapples a creature that is less than two sizes smaller."""
    for index in range(setup.unit_count):
        is_held = effect_from(state.units[index], Condition.GRAPPLED, unit.id) != NOTHING
        if is_held and setup.sheets[index].size > setup.sheets[unit.id].size - 2:
            return True
    return False


@rule
def step_cost(state: State, setup: Setup, unit: Unit, x: int, y: int, is_shared: bool) -> int:
    """Difficult ground, such as another creature's space, adds one. So does crawling."""
    slow = slow_tiles(setup, unit) & setup.battle_map.used_kinds
    is_difficult = is_shared or (slow != 0 and tiles_under(setup, unit, x, y) & slow != 0)
    is_difficult = is_difficult or (state.zone_count > 0 and hazards_at(state, setup, unit, x, y) & DIFFICULT != 0)
    return 1 + is_difficult + has(unit.conditions, Condition.PRONE)

"""Which squares a sphere, a cube, a cone or a line covers. A square counts if its centre is inside."""

from quintain.envs.authoring import (
    HERE,
    Array,
    Record,
    Square,
    about,
    array,
    beside,
    cover,
    distance,
    gap_at,
    has,
    has_line,
    is_open,
    rule,
    temporary,
)
from quintain.envs.games.fifth_edition.rules.status import rise_between
from quintain.envs.games.fifth_edition.sheets import Power, Setup
from quintain.envs.games.fifth_edition.state import State, Unit, Zone
from quintain.envs.games.fifth_edition.vocabulary import Shape, Tag

HALF_COVER, TOTAL_COVER = 2, 100
WIDEST_SPREAD = 7  # squares


class Area(Record):
    at: Square = about("Its point of origin.")
    x: int  # the centre of a sphere or a cube, or the square that a cone or a line is aimed at
    y: int
    height: int


class Front(Record):
    """The squares that something has spread to, in order."""

    seen: Array[int] = array(2 * WIDEST_SPREAD + 1)  # for each row, a bit for each column
    xs: Array[int] = array((2 * WIDEST_SPREAD + 1) ** 2 + 1)
    ys: Array[int] = array((2 * WIDEST_SPREAD + 1) ** 2 + 1)


new_area, new_square, new_front = temporary(Area), temporary(Square), temporary(Front)


@rule
def is_placed(power: Power) -> bool:
    """Its user chooses where round the target it lies."""
    return power.shape == Shape.SPHERE or (power.shape == Shape.CUBE and not power.from_self)


@rule
def aim_area(area: Area, power: Power, user: Unit, target: Unit, shift: int) -> None:
    """From the user's square that is nearest to the target, at the target's square that is nearest to that."""
    x, y = _nearest(user.at.x, user.span, target.at.x), _nearest(user.at.y, user.span, target.at.y)
    area.x, area.y = _nearest(target.at.x, target.span, x), _nearest(target.at.y, target.span, y)
    area.height = target.height
    if is_placed(power):
        area.at.x, area.at.y = area.x, area.y
        east, south = beside(area.at, shift)
        east, south = east - area.x, south - area.y
        if power.shape == Shape.CUBE:
            x, y = area.x + _to_rim(power.size, east), area.y + _to_rim(power.size, south)
        else:
            squares = power.size * 7 // 10 if east and south else power.size
            x, y = area.x + east * squares, area.y + south * squares
        area.x, area.y = x, y
    elif power.shape == Shape.CUBE:
        across, down = area.x - x, area.y - y
        east = (2 * across > abs(down)) - (-2 * across > abs(down))
        south = (2 * down > abs(across)) - (-2 * down > abs(across))
        area.x, area.y = x + east + _to_rim(power.size, east), y + south + _to_rim(power.size, south)
    area.at.x, area.at.y = x, y


@rule
def _nearest(first: int, span: int, other: int) -> int:
    return max(first, min(other, first + span - 1))


@rule
def _to_rim(size: int, way: int) -> int:
    """From a cube's near rim to its centre. An even cube's centre is the south-east one of its middle four."""
    return size // 2 if way > 0 else -((size - 1) // 2) if way < 0 else 0


@rule
def covers(area: Area, power: Power, x: int, y: int) -> bool:
    if power.shape == Shape.CUBE:
        left, top = area.x - power.size // 2, area.y - power.size // 2
        return left <= x < left + power.size and top <= y < top + power.size
    east, south = x - area.at.x, y - area.at.y
    if power.shape == Shape.SPHERE:
        return east * east + south * south <= power.size * power.size
    across, down = area.x - area.at.x, area.y - area.at.y
    along, aside, scale = east * across + south * down, abs(east * down - south * across), across * across + down * down
    is_inside = 2 * aside <= along if power.shape == Shape.CONE else 4 * aside * aside <= scale
    return along > 0 and is_inside and 4 * along * along <= (2 * power.size + 1) ** 2 * scale


@rule
def catches(area: Area, power: Power, user: Unit, unit: Unit, x: int, y: int) -> bool:
    """The unit would be in it with its top left square there, if no wall were between."""
    if power.shape == Shape.AROUND:
        return gap_at(unit, x, y, user) <= power.size and rise_between(user, unit) <= power.size
    is_on_the_ground = has(power.tags, Tag.DIFFICULT) and not has(power.tags, Tag.WEB)
    is_out_of_reach = unit.height > 0 if is_on_the_ground else abs(unit.height - area.height) > power.size
    if is_out_of_reach or (power.from_self and unit.id == user.id):
        return False
    for row in range(y, y + unit.span):
        for column in range(x, x + unit.span):
            if covers(area, power, column, row):
                return True
    return False


@rule
def as_bonus(setup: Setup, shelter: int) -> int:
    """What the kit's cover adds to AC and Dexterity saves."""
    return HALF_COVER * setup.house_rules.creatures_give_cover if shelter == 1 else min(shelter, TOTAL_COVER)


@rule
def cover_in(state: State, setup: Setup, area: Area, unit: Unit) -> int:
    """Against the point of origin."""
    return as_bonus(setup, cover(state, setup, area.at, unit))


@rule
def gets_to(state: State, setup: Setup, area: Area, power: Power, unit: Unit) -> bool:
    """There is a line from the point of origin, or for what spreads, a way of no more steps than its radius."""
    if has_line(state, setup, area.at, unit):
        return True
    front, here, there, side = new_front(), new_square(), new_square(), 2 * WIDEST_SPREAD + 1
    first, count = 0, 1 if has(power.tags, Tag.SPREADS) else 0
    for row in range(side * count):
        front.seen[row] = 0
    front.xs[0], front.ys[0] = area.x, area.y
    for _ in range(min(power.size, WIDEST_SPREAD)):
        first, begun = count, first
        for place in range(begun, first):
            here.x, here.y = front.xs[place], front.ys[place]
            for direction in range(HERE):
                x, y = beside(here, direction)
                column, row = x - area.x + WIDEST_SPREAD, y - area.y + WIDEST_SPREAD
                if not has(front.seen[row], column) and is_open(setup, x, y):
                    there.x, there.y = x, y
                    if has_line(state, setup, here, there):
                        if distance(there, unit) == 0:
                            return True
                        front.seen[row] |= 1 << column
                        front.xs[count], front.ys[count], count = x, y, count + 1
    return False


@rule
def lay_zone(area: Area, state: State, setup: Setup, zone: Zone) -> Power:
    """Returns the power that made it. One that lies round its source goes where that goes."""
    power = setup.sheets[zone.source].powers[zone.power]
    place = state.units[zone.source].at if power.shape == Shape.AROUND else zone.at
    area.at.x, area.at.y, area.x, area.y, area.height = place.x, place.y, place.x, place.y, 0
    return power


@rule
def is_in_zone(state: State, setup: Setup, zone: Zone, unit: Unit, x: int, y: int) -> bool:
    """With its top left square there."""
    area, source = new_area(), state.units[zone.source]
    power = lay_zone(area, state, setup, zone)
    if (has(power.tags, Tag.SPARES_FRIENDS) and unit.side == source.side) or not catches(
        area, power, source, unit, x, y
    ):
        return False
    there = new_square()
    there.x, there.y = x, y
    return has_line(state, setup, area.at, there)

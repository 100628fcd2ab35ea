"""Where units start on a battle map."""

from collections.abc import Iterable, Iterator, Sequence
from math import isqrt
from typing import Any

from quintain.envs.engine.battle_map import WIDEST_UNIT
from quintain.envs.engine.core import SIDES
from quintain.envs.files.problems import Problems
from quintain.envs.scenarios.floor_plans import FloorPlan
from quintain.envs.scenarios.maps import Place, from_home, obstruction
from quintain.envs.spec.game import Game, Participant
from quintain.envs.spec.tiles import OPEN

OPEN_GROUND = 15, 11  # squares, for up to a dozen or so a side


def open_ground(game: Game, form: Any) -> str:
    """The map of a scenario that has none. It grows with the armies, and reaches every `at`."""
    spans = _spans(game, form)
    more = 2 * max(0, isqrt(sum(span * span for span in spans)) - 5)
    ends = [(unit.at[0] + span, unit.at[1] + span) for unit, span in zip(form.units, spans, strict=True) if unit.at]
    width, height = map(max, zip([least + more for least in OPEN_GROUND], *ends, strict=True))
    return "\n".join([OPEN * width] * height)


def _spans(game: Game, form: Any) -> list[int]:
    return [max(1, min(game.span(form, unit), WIDEST_UNIT)) for unit in form.units]


def _block(place: Place, span: int) -> set[Place]:
    return {(place[0] + column, place[1] + row) for column in range(span) for row in range(span)}


def _first_free(places: Iterable[Place], span: int, plan: FloorPlan, taken: set[Place]) -> Place | None:
    """It is added to those that are taken."""
    place = next((each for each in places if not _block(each, span) & taken and plan.fits(each, span)), None)
    taken |= _block(place, span) if place else set()
    return place


def _near(plan: FloorPlan, start: Place) -> Iterator[Place]:
    """Those in the same room come first."""
    if plan.fits(start, 1):
        yield from plan.walk(start, through_doors=False)
        yield from plan.walk(start)


def _given(form: Any, spans: Sequence[int]) -> set[Place]:
    return {each for unit, span in zip(form.units, spans, strict=True) if unit.at for each in _block(unit.at, span)}


def gathered_on(game: Game, form: Any, firsts: Sequence[int], plan: FloorPlan) -> Any:
    """The form with the copies of each unit that has an `at` on the free squares that are the shortest walk from it."""
    units, spans = list(form.units), _spans(game, form)
    taken = _given(form, spans)
    for index, first in enumerate(firsts if plan.rows and len(firsts) == len(units) else ()):
        start = units[first].at if first != index else None
        if start and (place := _first_free(_near(plan, start), spans[index], plan, taken)):
            units[index] = units[index].model_copy(update={"at": place})
    return form if units == list(form.units) else form.model_copy(update={"units": units})


def place_units(game: Game, form: Any, plan: FloorPlan, opening: Any, problems: Problems) -> None:
    """A unit with no `at` starts near one of its side that has one, or else near the middle of its side's edge."""
    spans, taken = _spans(game, form), set[Place]()
    for number, (unit, span) in enumerate(zip(form.units, spans, strict=True), 1):
        if unit.at and not _first_free([unit.at], span, plan, taken):
            cause = "is taken" if plan.fits(unit.at, span) else f"has no room for a unit of {span} by {span} squares"
            blocked = obstruction(unit.at, plan.rows, plan.legend)
            problems.add(f"unit {number}, at", blocked or f"column {unit.at[0]}, row {unit.at[1]} {cause}")
    region = [] if all(unit.at for unit in form.units) else _shared_region(form, plan)
    homes = {side: _homes(form, plan, side, region) for side in {unit.side for unit in form.units if not unit.at}}
    for index, (unit, span) in enumerate(zip(form.units, spans, strict=True)):
        place = unit.at or _first_free(homes[unit.side], span, plan, taken)
        if place is None:
            problems.add(f"unit {index + 1}", "the map has no free space for it")
        placed = opening.units[index]
        (placed.at.x, placed.at.y), placed.span = place or (0, 0), span


def _shared_region(form: Any, plan: FloorPlan) -> list[Place]:
    start = next((unit.at for unit in form.units if unit.at and plan.fits(unit.at, 1)), None)
    return list(plan.walk(start)) if start else _largest_region(plan)


def _homes(form: Any, plan: FloorPlan, side: str, region: Sequence[Place]) -> list[Place]:
    if leader := next((unit for unit in form.units if unit.side == side and unit.at and plan.fits(unit.at, 1)), None):
        return list(_near(plan, leader.at))
    return sorted(region, key=lambda place: from_home(place, side == SIDES[0], len(plan.rows[0]), len(plan.rows)))


def _largest_region(plan: FloorPlan) -> list[Place]:
    rows, largest = plan.passages[1].fits, list[Place]()
    left = {(x, y) for y, row in enumerate(rows) for x in range(row.bit_length()) if row >> x & 1}
    for start in sorted(left):
        if start in left and len(left) > len(largest):
            left -= {*(region := list(plan.walk(start)))}
            largest = max(largest, region, key=len)
    return largest


def cut_off(plan: FloorPlan, opening: Any, members: Sequence[Participant]) -> list[str]:
    """A warning about the units that walls keep from every foe."""
    units, stranded = opening.units[: len(members)], []
    if not plan.walls and not any(plan.legend[symbol].solid for symbol in set("".join(plan.rows))):
        return []
    regions: dict[int, list[set[Place]]] = {}
    for unit, member in zip(units, members, strict=True):
        known, start = regions.setdefault(unit.span, []), (unit.at.x, unit.at.y)
        if not any(start in region for region in known):
            known.append(set(plan.walk(start, unit.span)))
        region = next(region for region in known if start in region)
        if not any(_meets(region, unit.span, other) for other in units if other.side != unit.side):
            stranded.append(member.name + f" ({unit.span} squares wide)" * (unit.span > 1))
    return [f"Walls leave no way to any foe for {', '.join(stranded)}."] * bool(stranded)


def _meets(region: set[Place], span: int, foe: Any) -> bool:
    return bool(region & _block((foe.at.x - span + 1, foe.at.y - span + 1), span + foe.span - 1))

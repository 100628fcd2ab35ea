"""Paths on a battle map. The search spreads from the goals a row at a time, as `grid.spread` does."""

from quintain.envs.engine.battle_map import (
    OWN_BITS,
    STRIP,
    STRIP_WORDS,
    WORDS,
    BattleMap,
    Links,
    bit_of,
    has_bit,
    strip_of,
    word_of,
)
from quintain.envs.engine.core import Paths
from quintain.envs.engine.fields import Array, Names, Record, array, long
from quintain.envs.engine.grid import HERE, NO_PATH, PATTERNS
from quintain.envs.engine.jit.compiling import rule
from quintain.envs.engine.jit.primitives import temporary


class Hindrance(Names):
    """How a space holds up a route."""

    SLOW = "It takes two steps to enter."
    CROWDED = "It is slow, and no route ends there."
    BARRED = "It cannot be entered."


class Route(Record):
    """A search for one unit. Its layers are about the unit's top left square."""

    span: int
    top: int  # the rows that have been reached
    bottom: int
    passable: Array[int] = array(WORDS, long())
    slow: Array[int] = array(WORDS, long())
    crowded: Array[int] = array(WORDS, long())
    reached: Array[int] = array(WORDS, long())
    waiting: Array[int] = array(WORDS, long())


new_route = temporary(Route)


@rule
def strips_of(field: BattleMap) -> int:
    return strip_of(field.width - 1) + 1


@rule
def clear_route(route: Route, field: BattleMap, span: int, slow_kinds: int, barred_kinds: int) -> None:
    """Only walls and those kinds of tile are in the way, and there is no goal yet."""
    route.span, route.top, route.bottom = span, field.height, -1
    fits = field.links[span - 1].fits
    for first in range(0, strips_of(field) * STRIP_WORDS, STRIP_WORDS):
        for word in range(first, first + field.height + 2):
            route.passable[word] = fits[word] & OWN_BITS
            route.slow[word] = route.crowded[word] = route.reached[word] = route.waiting[word] = 0
    kind, kinds = 0, (slow_kinds | barred_kinds) & field.used_kinds
    while kinds >> kind:
        if (kinds >> kind) & 1:
            _lay_tiles(
                route,
                field,
                field.kinds[kind].words,
                Hindrance.BARRED if (barred_kinds >> kind) & 1 else Hindrance.SLOW,
            )
        kind += 1


@rule
def _lay_tiles(route: Route, field: BattleMap, tiles: Array[int], hindrance: int) -> None:
    for first in range(1, strips_of(field) * STRIP_WORDS, STRIP_WORDS):
        for word in range(first, first + field.height - route.span + 1):
            under = 0
            for row in range(route.span):
                for column in range(route.span):
                    under |= tiles[word + row] >> column
            _hinder_bits(route, word, under, hindrance)


@rule
def _hinder_bits(route: Route, word: int, bits: int, hindrance: int) -> None:
    if hindrance == Hindrance.BARRED:
        route.passable[word] &= ~bits
    else:
        route.slow[word] |= bits
        route.crowded[word] |= bits if hindrance == Hindrance.CROWDED else 0


@rule
def hinder_block(route: Route, field: BattleMap, x: int, y: int, span: int, hindrance: int) -> None:
    """Hinders each place where the unit would overlap a block of squares."""
    left, right = max(0, x - route.span + 1), min(x + span, field.width) - 1
    for strip in range(strip_of(left), strip_of(right) + 1):
        first, last = bit_of(max(left, strip * STRIP)), bit_of(min(right, strip * STRIP + STRIP - 1))
        for row in range(max(0, y - route.span + 1), min(y + span, field.height)):
            _hinder_bits(route, strip * STRIP_WORDS + row + 1, (2 << last) - (1 << first), hindrance)


@rule
def add_goal(route: Route, x: int, y: int) -> None:
    route.reached[word_of(x, y)] |= 1 << bit_of(x)
    route.top, route.bottom = min(route.top, y), max(route.bottom, y)


@rule
def spread_route(route: Route, field: BattleMap) -> bool:
    """One step. False once it reaches nothing new."""
    links, strips, entered = field.links[route.span - 1], strips_of(field), 0
    route.top, route.bottom = max(0, route.top - 1), min(route.bottom + 1, field.height - 1)
    for seam in range(STRIP_WORDS + 1, strips * STRIP_WORDS, STRIP_WORDS):
        for word in range(seam + route.top, seam + route.bottom + 1):
            route.reached[word] |= (route.reached[word - STRIP_WORDS] >> STRIP) & 1
            route.reached[word - STRIP_WORDS] |= (route.reached[word] & 2) << STRIP
    for first in range(1, strips * STRIP_WORDS, STRIP_WORDS):
        entered |= _spread_strip(route, links, first + route.top, first + route.bottom)
    return entered != 0


@rule
def _spread_strip(route: Route, links: Links, first: int, last: int) -> int:
    entered, above, row = 0, route.reached[first - 1], route.reached[first]
    for word in range(first, last + 1):
        below, east, upper, lower = (
            route.reached[word + 1],
            links.east[word],
            links.corner[word - 1],
            links.corner[word],
        )
        near = (row & east | above & upper | below & lower) << 1 | row >> 1 & east | above >> 1 & upper
        near |= below >> 1 & lower | above & links.south[word - 1] | below & links.south[word]
        entering = near & route.passable[word] & ~row
        route.reached[word] = row | entering & (route.waiting[word] | ~route.slow[word])  # a slow one waits a step
        route.waiting[word] = entering
        entered, above, row = entered | entering, row, below
    return entered


@rule
def measure_from(route: Route, field: BattleMap, paths: Paths, x: int, y: int, steps: int) -> None:
    """Fills `paths.steps` for that place and its neighbours. A goal itself counts as `steps`."""
    found, spreading = 0, route.bottom >= 0
    route.passable[word_of(x, y)] |= 1 << bit_of(x)
    for direction in range(HERE + 1):
        paths.steps[direction] = NO_PATH
    while spreading and steps <= paths.steps[HERE] + 1:
        news = _reached_around(route, field, x, y) & ~found
        found |= news
        for direction in range(HERE + 1 if news else 0):
            paths.steps[direction] = steps if (news >> direction) & 1 else paths.steps[direction]
        spreading = steps <= paths.steps[HERE] and spread_route(route, field)
        steps += 1


@rule
def _reached_around(route: Route, field: BattleMap, x: int, y: int) -> int:
    """A bit for each direction, and for HERE."""
    word, bit, near = word_of(x, y), bit_of(x), 0
    for row in range(3):
        near |= (route.reached[word + row - 1] >> bit - 1 & 7) << 3 * row
        if bit == 1 and x > 0:  # the neighbours lie in the strip before, and their copies may be a step behind
            near |= has_bit(route.reached, x - 1, y + row - 1) << 3 * row
        elif bit == STRIP and x + 1 < field.width:
            near |= has_bit(route.reached, x + 1, y + row - 1) << 3 * row + 2
    return int(PATTERNS[near])

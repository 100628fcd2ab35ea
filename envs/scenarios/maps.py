"""A scenario's map, and where its units start."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from quintain.envs.engine.core import MAX_SPAN, SIDES
from quintain.envs.files.names import shown
from quintain.envs.files.problems import Problems
from quintain.envs.spec.scenario_form import UnitForm
from quintain.envs.spec.tiles import OPEN, Legend

DEFAULT_MAP = (OPEN * 9,) * 9

Place = tuple[int, int]


def read_map(text: str, legend: Legend, problems: Problems, most: int = MAX_SPAN) -> tuple[str, ...]:
    """The rows. Spaces, blank lines and letter case mean nothing. A map with a problem comes back empty."""
    lines = text.lower().replace("\u2026", OPEN * 3).splitlines()
    rows = tuple(filter(None, ("".join(line.split()) for line in lines)))
    if not rows:
        return DEFAULT_MAP
    width, before = max(map(len, rows)), len(problems.found)
    if max(width, len(rows)) > most:
        problems.add("map", f"it is {width} by {len(rows)}, and the limit is {most} by {most}")
        return ()
    known = ", ".join(f"{symbol} for {tile.name}" for symbol, tile in legend.items())
    for y, row in enumerate(rows):
        if len(row) != len(rows[0]):
            problems.add("map", f"row {y} has {len(row)} spaces, but row 0 has {len(rows[0])}")
        for x, tile in enumerate(row):
            if tile not in legend:
                problems.add("map", f"unknown tile {shown(tile)} at column {x}, row {y}. Use {known}")
    return rows if len(problems.found) == before else ()


def fill_board(board: Any, rows: Sequence[str], legend: Legend) -> None:
    board.width, board.height, symbols = len(rows[0]), len(rows), list(legend)
    board.cover[: len(legend)] = [tile.cover for tile in legend.values()]
    for y, row in enumerate(rows):
        tiles = [(1 << x, legend[symbol]) for x, symbol in enumerate(row)]
        board.tiles[y * MAX_SPAN : y * MAX_SPAN + len(row)] = [symbols.index(symbol) for symbol in row]
        board.open[y] = sum(bit for bit, tile in tiles if tile.door or not tile.solid)
        board.clear[y] = sum(bit for bit, tile in tiles if tile.cover or not tile.solid)
        board.slow[y] = sum(bit for bit, tile in tiles if tile.slow)
    used = [legend[symbol] for symbol in set("".join(rows))]
    board.has_walls, board.has_slow = any(tile.solid for tile in used), any(tile.slow for tile in used)
    layers = (board.open[: len(rows)], board.clear[: len(rows)])
    board.has_corners = not board.open_corners and any(_has_corner(*pair) for each in layers for pair in pairwise(each))


def _has_corner(upper: int, lower: int) -> bool:
    """Somewhere in these rows of open spaces, two touch only between two walls."""
    only_upper, only_lower = upper & ~lower, lower & ~upper
    return bool(only_upper >> 1 & only_lower | only_lower >> 1 & only_upper)


def obstruction(place: Place, rows: Sequence[str], legend: Legend) -> str:
    """Why nothing can be at that place. Empty if something can."""
    x, y = place
    if x >= len(rows[0]) or y >= len(rows):
        return f"column {x}, row {y} is off the {len(rows[0])} by {len(rows)} map"
    return f"column {x}, row {y} is {legend[rows[y][x]].name}" if legend[rows[y][x]].solid else ""


def starting_places(units: Sequence[UnitForm], rows: Sequence[str], legend: Legend, problems: Problems) -> list[Place]:
    """A unit with no `at` starts near the middle of its side's edge: red on the left, blue on the right."""
    width, height = len(rows[0]), len(rows)
    free = {(x, y) for y, row in enumerate(rows) for x, tile in enumerate(row) if not legend[tile].solid}
    for number, unit in enumerate(units, 1):
        if unit.at is not None and unit.at not in free:
            taken = f"column {unit.at[0]}, row {unit.at[1]} is taken"
            problems.add(f"unit {number}, at", obstruction(unit.at, rows, legend) or taken)
        free.discard(unit.at or (-1, -1))
    places = []
    for number, unit in enumerate(units, 1):
        if unit.at is None and not free:
            problems.add(f"unit {number}", "the map has no free space for it")
        red = unit.side == SIDES[0]
        place = unit.at or min(free, key=lambda space: from_home(space, red, width, height), default=(0, 0))
        free.discard(place)
        places.append(place)
    return places


def from_home(space: Place, red: bool, width: int, height: int) -> tuple[int, int, int]:
    x, y = space if red else (width - 1 - space[0], height - 1 - space[1])
    return 4 * (x - (width > 4)) ** 2 + (y - height // 2) ** 2, x, y


def spaces_from(start: Place, rows: Sequence[str], legend: Legend) -> list[Place]:
    """Those that can be walked to, nearest first."""
    found = {} if obstruction(start, rows, legend) else {start: None}
    for x, y in (queue := list(found)):
        for place in ((x, y - 1), (x, y + 1), (x - 1, y), (x + 1, y)):
            if min(place) >= 0 and place not in found and not obstruction(place, rows, legend):
                found[place] = None
                queue.append(place)
    return queue

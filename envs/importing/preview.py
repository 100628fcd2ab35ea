"""Draws an imported scenario over its map's own image, so that a person can see whether the walls are right."""

from collections.abc import Collection
from itertools import pairwise

from PIL import Image, ImageDraw, ImageFont

from quintain.envs.importing.source_map import Obstacles, Part
from quintain.envs.rendering.picture import FLOORS, INK, PAPER, SIDE_COLOURS, SMOOTHING, STONE
from quintain.envs.rendering.text import badge
from quintain.envs.scenarios.maps import Place
from quintain.envs.scenarios.scenario import Scenario

WIDEST, MARGIN, LINE = 1400, 36, 22  # pixels
KEY_WIDTH = 150
SHUT, AJAR, TRACED = "#ff8c1a", "#19b36b", "#e018c8"
SOLID, UNREACHED, GRID = f"{STONE}c8", "#5a6c8c60", "#00000030"  # the image shows through these
HATCH = f"{PAPER}90"  # tells solid squares from a dark floor
KEY = {
    "wall": INK,
    "solid square": SOLID,
    "shut door": SHUT,
    "open door": AJAR,
    "line in the file": TRACED,
    "out of reach": UNREACHED,
}


def preview(
    scenario: Scenario, reachable: Collection[Place], obstacles: Obstacles, part: Part, under: Image.Image | None
) -> Image.Image:
    """The numbers in its margins are the columns and rows of the scenario."""
    cell = max(10, min(56, WIDEST // max(part.width, part.height)))
    board = Image.new("RGB", (part.width * cell * SMOOTHING, part.height * cell * SMOOTHING), FLOORS[0])
    if under:
        under = under.convert("RGBA").resize(board.size, Image.Resampling.BOX)
        board.paste(under, mask=under)
    pen = ImageDraw.Draw(board, "RGBA")
    _draw_squares(pen, scenario, reachable, cell * SMOOTHING)
    _draw_walls(pen, scenario, cell * SMOOTHING)
    _trace(pen, obstacles, part, cell * SMOOTHING)
    _draw_units(pen, scenario, cell * SMOOTHING)
    return _framed(board.reduce(SMOOTHING), cell)


def _draw_squares(pen: ImageDraw.ImageDraw, scenario: Scenario, reachable: Collection[Place], cell: int) -> None:
    for y, row in enumerate(scenario.rows):
        for x, tile in enumerate(scenario.game.tiles[symbol] for symbol in row):
            fill = SHUT if tile.door else SOLID if tile.solid else None if (x, y) in reachable else UNREACHED
            pen.rectangle((x * cell, y * cell, (x + 1) * cell - 1, (y + 1) * cell - 1), fill, GRID)
            if fill == SOLID:
                pen.line((x * cell, (y + 1) * cell, (x + 1) * cell, y * cell), HATCH, SMOOTHING)


def _draw_walls(pen: ImageDraw.ImageDraw, scenario: Scenario, cell: int) -> None:
    strokes = [(wall, INK) for wall in scenario.plan.walls]
    strokes += [(edge, AJAR if door.is_open else SHUT) for door in scenario.plan.doors for edge in door.edges]
    half = max(2, cell // 11)
    for reach, is_halo in ((half + SMOOTHING, True), (half, False)):  # a pale edge keeps them clear on a dark image
        for edge, colour in strokes:
            left, top, right, bottom = (cell * each for each in edge.corners)
            pen.rectangle((left - reach, top - reach, right + reach, bottom + reach), PAPER if is_halo else colour)


def _trace(pen: ImageDraw.ImageDraw, obstacles: Obstacles, part: Part, cell: int) -> None:
    for line in [*obstacles.lines, *([*shape, *shape[:1]] for shape in obstacles.shapes)]:
        for pair in filter(part.meets, pairwise(line)):
            pen.line([(point.real * cell, point.imag * cell) for point in pair], TRACED, SMOOTHING)


def _draw_units(pen: ImageDraw.ImageDraw, scenario: Scenario, cell: int) -> None:
    font, inset = ImageFont.load_default(cell * 0.38), cell // 10
    for index, unit in enumerate(scenario.form.units):
        if unit.at:
            span = scenario.game.span(scenario.form, unit) if scenario.game.has_battle_map else 1
            left, top, size = unit.at[0] * cell, unit.at[1] * cell, span * cell
            ring = left + inset, top + inset, left + size - inset, top + size - inset
            pen.ellipse(ring, SIDE_COLOURS[scenario.members[index].side], PAPER, SMOOTHING)
            pen.text((left + size / 2, top + size / 2), badge(scenario, index), "white", font, anchor="mm")


def _framed(board: Image.Image, cell: int) -> Image.Image:
    across = min(len(KEY), max(3, board.width // KEY_WIDTH))
    key_height = LINE * (1 + (len(KEY) - 1) // across)
    size = max(board.width, across * KEY_WIDTH) + 2 * MARGIN, board.height + 2 * MARGIN + key_height
    page = Image.new("RGB", size, PAPER)
    page.paste(board, (MARGIN, MARGIN))
    pen, font, every = ImageDraw.Draw(page, "RGBA"), ImageFont.load_default(13), 1 if cell >= 24 else 5
    for column in range(0, board.width // cell, every):
        pen.text((MARGIN + (column + 0.5) * cell, MARGIN - 5), str(column), INK, font, anchor="mb")
    for row in range(0, board.height // cell, every):
        pen.text((MARGIN - 5, MARGIN + (row + 0.5) * cell), str(row), INK, font, anchor="rm")
    for index, (name, colour) in enumerate(KEY.items()):
        x, y = MARGIN + index % across * KEY_WIDTH, MARGIN + board.height + 16 + index // across * LINE
        pen.rectangle((x, y, x + 14, y + 14), colour)
        pen.text((x + 20, y), name, INK, font)
    return page

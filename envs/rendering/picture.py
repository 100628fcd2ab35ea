"""Draws a position as a picture, whose size depends only on the scenario."""

import textwrap

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from quintain.envs.rendering.text import Drawable, badge, fallen_first, headline, scene_of, terrain_of
from quintain.envs.spec.scene import Token

PAPER, INK, FAINT, GOLD, GREEN = "#faf6ec", "#2b2721", "#a39a88", "#e0a100", "#2e7d4f"
FLOORS, STONE, WOOD = ("#ece4d0", "#e3d9c1"), "#57514a", "#b5651d"
SIDE_COLOURS = ("#b93a2e", "#2563a8")
MARGIN, LINE, PANEL = 16, 18, 400
PANEL_LETTERS = 64  # that fit on one of its lines
CAPTION_LINES = 4  # kept free in a game that has captions
SMOOTHING = 2  # Pillow draws shapes without anti-aliasing, so they are drawn large and scaled down


def draw_picture(position: Drawable) -> NDArray[np.uint8]:
    scenario, scene = position.scenario, scene_of(position)
    board = _board(position) if scenario.rows else Image.new("RGB", (0, 0))
    top, left = MARGIN + (2 + CAPTION_LINES * bool(scene.captions)) * LINE, board.width + 2 * MARGIN
    key_height = 2 * LINE * (len(scenario.game.tiles) > 2)
    height = top + max(board.height, 3 * LINE * len(scenario.members)) + key_height + MARGIN
    image = Image.new("RGB", (left + PANEL, height), PAPER)
    image.paste(board, (MARGIN, top))
    pen, large, small = ImageDraw.Draw(image), ImageFont.load_default(17), ImageFont.load_default(13)
    pen.text((MARGIN, MARGIN), headline(position), INK, large)
    pen.text((MARGIN, MARGIN + LINE + 8), "\n".join(scene.captions[:CAPTION_LINES]), INK, small)
    x: float = MARGIN
    for tile in terrain_of(scenario, scene).values():
        y = height - MARGIN - LINE
        pen.rectangle((x, y, x + 14, y + 14), tile.colour or FLOORS[0])
        pen.text((x + 18, y), tile.name, INK, small)
        x += 32 + pen.textlength(tile.name, small)
    for row, token in enumerate(scene.tokens):
        member, y = scenario.members[token.unit], top + 3 * LINE * row
        pen.text((left, y), f"{badge(scenario, token.unit)}  {member.name}", SIDE_COLOURS[member.side], large)
        lines = [token.status, ", ".join(token.tags)]
        if len(token.status) > PANEL_LETTERS:
            lines = textwrap.wrap(", ".join([*token.tags, token.status]), PANEL_LETTERS, max_lines=2)
        pen.text((left, y + LINE + 2), "\n".join(lines), INK, small, spacing=1)
    return np.array(image)


def _board(position: Drawable) -> Image.Image:
    scene, tiles = scene_of(position), position.scenario.game.tiles
    rows = scene.rows or position.scenario.rows
    cell = SMOOTHING * max(16, min(48, 768 // max(len(rows), len(rows[0]))))
    image = Image.new("RGB", (cell * len(rows[0]), cell * len(rows)))
    pen = ImageDraw.Draw(image)
    for y, row in enumerate(rows):
        for x, tile in enumerate(row):
            pen.rectangle(_box((x, y), cell, 0), tiles[tile].colour or FLOORS[(x + y) % 2])
    for wall in position.scenario.plan.walls:
        pen.line([cell * each for each in wall.corners], INK, cell // 7)
    for number, door in enumerate(position.scenario.plan.doors):
        for edge in door.edges:
            pen.line([cell * each for each in edge.corners], WOOD, cell // (16 if number in scene.open_doors else 4))
    for mark in scene.marks:
        if mark.goal:
            pen.rounded_rectangle(_box(mark.at, cell, 0.08), cell // 6, outline=GREEN, width=cell // 14)
        elif mark.solid:
            pen.rounded_rectangle(_box(mark.at, cell, 0.1), cell // 6, FAINT)
        else:
            pen.line(_box(mark.at, cell, 0.2), STONE, cell // 14)
    for token in fallen_first(scene):
        _draw_token(pen, position, token, cell)
    return image.reduce(SMOOTHING)


def _draw_token(pen: ImageDraw.ImageDraw, position: Drawable, token: Token, cell: int) -> None:
    if token.at is None:
        return
    colour = SIDE_COLOURS[position.scenario.members[token.unit].side]
    ring = _box(token.at, cell, 0.06, token.span)
    if token.unit == position.state.actor and not position.over:
        pen.rectangle(_box(token.at, cell, 0, token.span), outline=GOLD, width=cell // 16)
    pen.arc(ring, -90, 360 * token.health - 90, colour, cell // 14)
    pen.ellipse(_box(token.at, cell, 0.18, token.span), FAINT if token.down else colour)
    centre = ((ring[0] + ring[2]) / 2, (ring[1] + ring[3]) / 2)
    pen.text(centre, badge(position.scenario, token.unit), "white", ImageFont.load_default(cell * 0.32), anchor="mm")


def _box(at: tuple[int, int], cell: int, inset: float, span: int = 1) -> tuple[float, float, float, float]:
    x, y = at
    return (x + inset) * cell, (y + inset) * cell, (x + span - inset) * cell - 1, (y + span - inset) * cell - 1

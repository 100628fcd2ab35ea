"""Draws a position as text."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Protocol

from quintain.envs.engine.core import SIDES, Outcome
from quintain.envs.engine.menu import UNSEEN
from quintain.envs.files.tracebacks import blaming
from quintain.envs.scenarios.floor_plans import Edge
from quintain.envs.scenarios.scenario import Scenario
from quintain.envs.spec.scene import Mark, Scene, Token
from quintain.envs.spec.tiles import PLAIN_TILES, Legend

UNSEEN_STATUS = "unseen"


class Drawable(Protocol):
    """What drawing needs of a position."""

    scenario: Scenario
    state: Any

    @property
    def over(self) -> bool: ...


def scene_of(position: Drawable, side: int | None = None) -> Scene:
    """As that side sees it, or else as a referee does."""
    scenario = position.scenario
    scene = scenario.game.scene(position.state, scenario.setup, scenario)
    if side is None or position.over:
        return scene
    viewer = next(index for index, member in enumerate(scenario.members) if member.side == side)

    def seen(token: Token) -> Token:
        if token.down or scenario.members[token.unit].side == side:
            return token
        with blaming(scenario.game.name):
            remoteness = scenario.game.rules.remoteness(position.state, scenario.setup, viewer, token.unit)
        return Token(token.unit, None, 1.0, False, UNSEEN_STATUS) if remoteness == UNSEEN else token

    return replace(scene, tokens=tuple(map(seen, scene.tokens)))


def fallen_first(scene: Scene) -> list[Token]:
    """In this order, a unit is drawn over the fallen on whom it stands."""
    return sorted(scene.tokens, key=lambda token: not token.down)


def badge(scenario: Scenario, unit: int) -> str:
    """The short label on a unit's token: R0 for red_0."""
    side = scenario.members[unit].side
    return f"{SIDES[side][0].upper()}{sum(member.side == side for member in scenario.members[:unit])}"


def headline(position: Drawable) -> str:
    scenario, state = position.scenario, position.state
    standing = Outcome.at(state.outcome).about if position.over else f"{scenario.members[state.actor].name} decides."
    return f"Round {state.round} of {scenario.setup.rounds}. {standing}"


def draw_text(position: Drawable, side: int | None = None) -> str:
    scenario, scene = position.scenario, scene_of(position, side)
    cells = [list(row) for row in scene.rows or scenario.rows]
    for mark in scene.marks:
        cells[mark.at[1]][mark.at[0]] = _symbol(mark)
    for token in fallen_first(scene):
        label = badge(scenario, token.unit)
        for x, y in squares_of(token):
            cells[y][x] = label.lower() if token.down else label
    legend = []
    for token in scene.tokens:
        label = badge(scenario, token.unit)
        legend.append(f"{label} {scenario.members[token.unit].name}: {', '.join([token.status, *token.tags])}")
    legend += [f"{_symbol(mark)} {mark.label} at {list(mark.at)}" for mark in scene.marks if mark.label]
    if terrain := terrain_of(scenario, scene):
        legend.append(", ".join(f"{symbol} {tile.name}" for symbol, tile in terrain.items()))
    edges = dict.fromkeys(scenario.plan.walls, "|-")
    for number, door in enumerate(scenario.plan.doors):
        edges |= dict.fromkeys(door.edges, "''" if number in scene.open_doors else "++")
    legend += ["| and - a thin wall, + a shut door, ' an open door"] * bool(edges)
    return "\n".join([headline(position), *scene.captions, *_board_lines(cells, edges), *legend])


def squares_of(token: Token) -> list[tuple[int, int]]:
    at, spread = token.at, range(token.span)
    return [(at[0] + column, at[1] + row) for column in spread for row in spread] if at else []


def _board_lines(cells: list[list[str]], edges: dict[Edge, str]) -> Iterator[str]:
    """`edges` has each one's upright mark and its level one. A line between rows is there only if it has any."""
    width = max((len(cell) for row in cells for cell in row), default=0)
    for y, row in enumerate(cells):
        yield "".join(cell.ljust(width) + edges.get(Edge(x, y, False), " ")[0] for x, cell in enumerate(row)).rstrip()
        if under := "".join(edges.get(Edge(x, y, True), " ")[-1] * width + " " for x in range(len(row))).rstrip():
            yield under


def terrain_of(scenario: Scenario, scene: Scene) -> Legend:
    """The tiles on the map that need explaining."""
    used = set("".join(scene.rows or scenario.rows)) - PLAIN_TILES.keys()
    return {symbol: tile for symbol, tile in scenario.game.tiles.items() if symbol in used}


def _symbol(mark: Mark) -> str:
    return "*" if mark.goal else "%" if mark.solid else "/"

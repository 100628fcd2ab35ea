"""Writes a floor plan into the records that rules read."""

from typing import Any

from quintain.envs.engine.battle_map import ALL_BITS, BATTLE_SPAN, NO_LINE, STRIP, STRIP_WORDS, WALL
from quintain.envs.scenarios.floor_plans import FloorPlan, Rows


def fill_battle_map(plan: FloorPlan, setup: Any, opening: Any) -> None:
    board, field, tiles = setup.board, setup.battle_map, list(plan.legend.values())
    width, used = len(plan.rows[0]), {plan.legend[symbol] for symbol in set("".join(plan.rows))}
    board.width, board.height = field.width, field.height = width, len(plan.rows)
    board.diagonals, board.has_walls = True, any(tile.solid for tile in used)
    board.cover[: len(tiles)] = [tile.cover for tile in tiles]
    field.screening[: len(tiles)] = [NO_LINE if tile.solid and not tile.cover else tile.cover for tile in tiles]
    field.is_bare = not (plan.walls or plan.doors or any(tile.solid or tile.cover for tile in used))
    field.used_kinds = sum(1 << tiles.index(tile) for tile in used)
    field.slow_kinds = sum(1 << kind for kind, tile in enumerate(tiles) if tile.slow)
    kinds = {symbol: kind for kind, symbol in enumerate(plan.legend)}
    for y, row in enumerate(plan.rows):
        field.tiles[y * BATTLE_SPAN : y * BATTLE_SPAN + width] = [kinds[symbol] for symbol in row]
    for tile in used:
        _fill_layer(field.kinds[kinds[tile.symbol]].words, plan.squares_of(tile.symbol), width)
    for span, passages in plan.passages.items():
        for name, rows in passages._asdict().items():
            _fill_layer(getattr(field.links[span - 1], name), rows, width)
    doors = {edge: number for number, door in enumerate(plan.doors, 1) for edge in door.edges}
    for edge, value in (dict.fromkeys(plan.walls, WALL) | doors).items():
        (field.south_edges if edge.south else field.east_edges)[edge.y * BATTLE_SPAN + edge.x] = value
    field.door_count = len(plan.doors)
    opening.doors[: len(plan.doors)] = [door.is_open for door in plan.doors]


def _fill_layer(words: Any, rows: Rows, width: int) -> None:
    for strip, column in enumerate(range(0, width, STRIP)):
        first = strip * STRIP_WORDS + 1
        words[first : first + len(rows)] = [row << 1 >> column & ALL_BITS for row in rows]

"""Writes a layout as the keys of a game's scenario."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from quintain.envs.engine.battle_map import MOST_DOORS
from quintain.envs.files.errors import InputError
from quintain.envs.files.toml import MOST_ENTRIES
from quintain.envs.importing.layouts import Layout
from quintain.envs.scenarios.floor_plans import Edge
from quintain.envs.scenarios.maps import Place
from quintain.envs.spec.game import Game
from quintain.envs.spec.tiles import OPEN, STONE

CORNERS_A_LINE = 14


def door_symbol(game: Game) -> str | None:
    return next((symbol for symbol, tile in game.tiles.items() if tile.door), None)


def rows_of(layout: Layout, game: Game, doors: Collection[Place]) -> tuple[str, ...]:
    solids = [tile for tile in game.tiles.values() if tile.solid and not tile.door]
    stone = min(solids, key=lambda tile: (tile.symbol != STONE, tile.cover)).symbol if solids else ""
    if not stone and len(layout.floor) < layout.width * layout.height:
        raise InputError(f"{game.title} has no solid tile, so it cannot have this map's walls")
    symbols = dict.fromkeys(layout.floor, OPEN) | dict.fromkeys(doors, door_symbol(game) or OPEN)
    return tuple("".join(symbols.get((x, y), stone) for x in range(layout.width)) for y in range(layout.height))


def thin_walls(layout: Layout) -> dict[str, str]:
    """The keys of a battle map, with a chain of corners on each line."""
    chains = {"walls": list(_chains(layout.walls, CORNERS_A_LINE)), "doors": [], "open_doors": []}
    for door in layout.doors:
        chains["open_doors" if door.is_open else "doors"] += _chains(door.edges, len(door.edges) + 1)
    if (doors := len(chains["doors"]) + len(chains["open_doors"])) > MOST_DOORS:
        raise InputError(f"it has {doors} doors, and the limit is {MOST_DOORS}. Take a part of it with --crop")
    # A scenario's size is judged by its commas, of which a maze can have too many.
    is_maze = sum(len(chain) for each in chains.values() for chain in each) > MOST_ENTRIES // 2
    within, between = (" ", "  ") if is_maze else (",", " ")
    return {
        key: "".join(between.join(f"{x}{within}{y}" for x, y in chain) + "\n" for chain in found)
        for key, found in chains.items()
        if found
    }


def _chains(edges: Iterable[Edge], most_corners: int) -> Iterator[list[Place]]:
    """Each goes straight on where it can, and has only the corners at which it turns."""
    onward = defaultdict[Place, list[Place]](list)
    for left, top, right, bottom in sorted(edge.corners for edge in edges):
        onward[left, top].append((right, bottom))
        onward[right, bottom].append((left, top))
    for start in sorted(onward, key=lambda corner: (len(onward[corner]) % 2 == 0, corner)):  # loose ends first
        while onward[start]:
            chain, straight_on = [start], start
            while (ways := onward[here := chain[-1]]) and (straight_on in ways or len(chain) < most_corners):
                if straight_on in ways:
                    chain[-1] = straight_on
                else:
                    chain.append(ways[0])
                x, y = chain[-1]
                ways.remove((x, y))
                onward[x, y].remove(here)
                straight_on = 2 * x - here[0], 2 * y - here[1]
            yield chain
            start = start if onward[start] else chain[-1]

"""What a map's terrain allows, worked out once for a scenario."""

import heapq
from collections.abc import Callable, Iterable, Sequence

from quintain.envs.authoring import MAX_SPAN, NO_PATH, Array
from quintain.envs.games.triumvene.rules.paths import is_slow
from quintain.envs.games.triumvene.rules.terrain import is_solid
from quintain.envs.games.triumvene.vocabulary import Terrain

Place = tuple[int, int]
TERRAIN = {terrain.about.symbol: terrain for terrain in Terrain}


class Survey:
    def __init__(self, rows: Sequence[str]) -> None:
        self.rows = rows
        self.terrain = {(x, y): TERRAIN[symbol] for y, row in enumerate(rows) for x, symbol in enumerate(row)}
        self.walkable = {place for place, tile in self.terrain.items() if not is_solid(tile) or tile == Terrain.DOOR}

    def steps_from(self, origins: Iterable[Place]) -> dict[Place, int]:
        """For every space that can be walked to."""
        return self._distances(origins, lambda place: 1)

    def write_costs(self, field: Array[int], targets: Iterable[Place]) -> dict[Place, int]:
        """The points of movement from each space to the nearest target. A closed door counts as Challenging."""
        costs = self._distances(targets, lambda place: 1 + is_slow(self.terrain[place]))
        for x, y in self.terrain:
            field[y * MAX_SPAN + x] = costs.get((x, y), NO_PATH)
        return costs

    def _distances(self, origins: Iterable[Place], cost: Callable[[Place], int]) -> dict[Place, int]:
        found: dict[Place, int] = {}
        frontier = sorted((0, origin) for origin in origins if origin in self.walkable)
        while frontier:
            so_far, (x, y) = heapq.heappop(frontier)
            if (x, y) not in found:
                found[x, y] = so_far
                for place in {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)} & self.walkable:
                    heapq.heappush(frontier, (so_far + cost((x, y)), place))
        return found

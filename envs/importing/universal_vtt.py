"""Reads Universal VTT, which Dungeondraft, Dungeon Alchemist, DungeonFog and others export."""

from collections.abc import Sequence
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from quintain.envs.importing.documents import Allowance, Entry, Many, checked
from quintain.envs.importing.images import Backdrop, from_base64, part_of_image
from quintain.envs.importing.source_map import (
    FARTHEST,
    MOST_POINTS,
    Line,
    Obstacles,
    Part,
    Portal,
    is_loop,
    named_layers,
)

MOST_PORTALS = 4000
ROUNDING = 0.02  # a last column or row that lacks no more than this is whole


class Point(Entry):
    x: Annotated[float, Field(ge=-FARTHEST, le=FARTHEST)]
    y: Annotated[float, Field(ge=-FARTHEST, le=FARTHEST)]


class Size(Entry):
    x: Annotated[float, Field(ge=1, le=FARTHEST)]
    y: Annotated[float, Field(ge=1, le=FARTHEST)]


class Resolution(Entry):
    map_origin: Point = Point(x=0, y=0)
    map_size: Size


class PortalEntry(Entry):
    bounds: Annotated[Many[Point], Field(min_length=2)]
    closed: bool = True


class Export(Entry):
    resolution: Resolution
    line_of_sight: Many[Many[Point]] | None = None
    objects_line_of_sight: Many[Many[Point]] | None = None
    portals: Annotated[Many[PortalEntry], Field(max_length=MOST_PORTALS)] | None = None
    image: str | None = None


class UniversalMap:
    def __init__(self, data: dict[str, Any]) -> None:
        self._file = file = checked(Export, data)
        self._layers = {"walls": file.line_of_sight or [], "objects": file.objects_line_of_sight or []}
        points = sum(len(line) for lines in self._layers.values() for line in lines)
        Allowance(MOST_POINTS, "points in its walls").spend(points)
        size = file.resolution.map_size
        self.size = int(size.x + ROUNDING), int(size.y + ROUNDING)
        self.notes = ["The file has no walls, so this is open ground."] * (not points)

    def obstacles(self, layers: Sequence[str], part: Part) -> Obstacles:
        origin = self._file.resolution.map_origin
        corner = complex(origin.x, origin.y) + part.corner

        def measured(points: list[Point]) -> Line:
            return [complex(point.x, point.y) - corner for point in points]

        wanted = named_layers(layers, list(self._layers)) if layers else self._layers.keys()
        names = [name for name, lines in self._layers.items() if lines and name in wanted]
        found = Obstacles(names, np.zeros((part.height, part.width), bool))
        for name in names:
            for line in map(measured, self._layers[name]):
                (found.shapes if name == "objects" and is_loop(line) else found.lines).append(line)
        for portal in self._file.portals or ():
            start, *_, end = measured(portal.bounds)
            found.portals.append(Portal(start, end, not portal.closed))
        return found

    def backdrop(self, part: Part) -> Backdrop | None:
        if not self._file.image:
            return None
        size = self._file.resolution.map_size
        right, bottom = min(1, (part.left + part.width) / size.x), min(1, (part.top + part.height) / size.y)
        shares = part.left / size.x, part.top / size.y, right, bottom
        return part_of_image(from_base64(self._file.image, "its image"), shares)

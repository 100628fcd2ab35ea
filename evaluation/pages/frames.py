"""A fight as frames that a page can step through."""

from dataclasses import asdict
from typing import Any

from quintain.envs.engine.core import SIDES
from quintain.envs.fights.narration import Event
from quintain.envs.fights.position import Position
from quintain.envs.rendering.text import badge, headline, scene_of
from quintain.envs.scenarios.entries import names_on
from quintain.envs.scenarios.scenario import Scenario


def stage_of(scenario: Scenario) -> dict[str, Any]:
    """What stays the same in every frame."""
    drawn = ("symbol", "name", "colour", "solid")
    tiles = {symbol: {key: getattr(tile, key) for key in drawn} for symbol, tile in scenario.game.tiles.items()}
    units = [_unit(scenario, index) for index in range(len(scenario.members))]
    stage = {"map": list(scenario.rows), "tiles": tiles, "units": units}
    return stage | ({"plan": plan} if any((plan := _plan(scenario)).values()) else {})


def _plan(scenario: Scenario) -> dict[str, Any]:
    """Each stretch of a wall or a door is the column and row of one end, and then of the other."""
    walls = [list(wall.corners) for wall in sorted(scenario.plan.walls)]
    doors = [[list(edge.corners) for edge in door.edges] for door in scenario.plan.doors]
    return {"walls": walls, "doors": doors, "image": scenario.image_name}


def _unit(scenario: Scenario, index: int) -> dict[str, str]:
    """Its build is the most particular that its sheet names."""
    member = scenario.members[index]
    named = names_on(scenario.readings[index]) if index < len(scenario.readings) else []
    build = next((name for name in reversed(named) if name in scenario.builds), "")
    who = {"id": member.id, "name": member.name, "side": SIDES[member.side]}
    return {**who, "badge": badge(scenario, index), "build": build}


def frame_of(position: Position, action: str | None, events: list[Event]) -> dict[str, Any]:
    return {"action": action, "events": [event.text for event in events], **scene_entry(position)}


def scene_entry(position: Position, viewer: int | None = None) -> dict[str, Any]:
    """What to draw. For a side, it leaves out what that side cannot see."""
    actor = None if position.over else position.state.actor
    return {"headline": headline(position), "actor": actor, **asdict(scene_of(position, viewer))}

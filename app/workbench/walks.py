"""Where the actor can walk, found by trying its steps on copies that hold none of the other side's secrets."""

import heapq
from itertools import count
from typing import Any

from quintain.envs.engine.core import Aim
from quintain.envs.engine.entry import Request
from quintain.envs.engine.grid import beside
from quintain.envs.fights.fight import play_recorded
from quintain.envs.fights.position import Position

MOST_SPACES = 600


def walks_from(position: Position, gait: str | None) -> list[dict[str, Any]]:
    """A way to each space: a safe one if there is one, and then the one of fewest steps.

    `gait` is the action to step with, in place of the game's ordinary one.
    """
    if position.over or not position.scenario.game.has_grid:
        return []
    start, actor, order = position.as_imagined_by(position.side, 0), position.state.actor, count()
    start.hold()
    found: dict[tuple[int, int], dict[str, Any]] = {}
    queue: list[Any] = [((False, 0, 0), next(order), start, [], None)]
    while queue and len(found) <= MOST_SPACES:
        (_, steps, slants), _, now, path, danger = heapq.heappop(queue)
        if (place := _place(now, actor)) in found:
            continue
        found[place] = {"at": place, "path": path, "risk": danger}
        for choice in () if danger or now.over or now.state.actor != actor else _steps_in(now, gait):
            entry = now.scratchpad.menu[choice]
            if (target := beside(now.state.units[actor].at, entry.target)) in found:
                continue
            after, name = now.copy(), now.scenario.choice_name(entry.verb, entry.target, entry.dice)
            risk = _risk(now, after, play_recorded(after, Request.STEP, choice))
            if _place(after, actor) != target and not (risk and now.scenario.setup.verbs[entry.verb].steps):
                continue
            after.state.units[actor].at.x, after.state.units[actor].at.y = target  # where it is going, if it is held up
            cost = (bool(risk), steps + 1, slants + entry.target % 2)
            heapq.heappush(queue, (cost, next(order), after, [*path, {"name": name, "at": target}], risk))
    return list(found.values())[1:]


def _place(position: Position, unit: int) -> tuple[int, int]:
    at = position.state.units[unit].at
    return at.x, at.y


def _steps_in(position: Position, gait: str | None) -> list[int]:
    """A step for which the player picks a number of dice is a choice of its own."""
    verbs, labels = position.scenario.setup.verbs, position.scenario.game.verbs.labels()
    return [
        place
        for place, choice in enumerate(position.scratchpad.menu[: position.scratchpad.choices])
        if verbs[choice.verb].aim == Aim.DIRECTION and not choice.dice
        if (labels[choice.verb] == gait if gait else verbs[choice.verb].steps)
    ]


def _risk(before: Position, after: Position, events: list[Any]) -> str | None:
    """Why a walk cannot be planned past this step. The end of the actor's own turn is no risk."""
    actor = before.state.actor
    if after.ask(Request.VIGOUR, actor) < before.ask(Request.VIGOUR, actor):
        return "rolls" if any(event.kind == "roll" for event in events) else "harm"
    if any(event.kind == "roll" and event.unit == before.scenario.ids[actor] for event in events):
        return "rolls"
    is_interrupted = not after.over and after.state.actor != actor and after.state.turn_steps > before.state.turn_steps
    return "reaction" if is_interrupted else None

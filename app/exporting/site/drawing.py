"""The game's own drawing as a program for the browser, which runs it with Brython."""

import ctypes
import json
from array import array
from collections.abc import Callable, Iterator, Sequence
from random import Random
from types import SimpleNamespace
from typing import Any

from quintain.envs.engine.entry import Request
from quintain.envs.fights.position import Position
from quintain.envs.files.errors import InputError
from quintain.envs.files.tracebacks import cause_of
from quintain.envs.scenarios.scenario import Scenario
from quintain.evaluation.pages.frames import scene_entry
from quintain.exporting.site.carrying import Carried, carried

TRIED_STEPS = 60  # in each scenario
VIEWERS = (None, 0, 1)


def drawing_program(scenarios: Sequence[Scenario]) -> Carried:
    """Its `draw` takes a scenario's name, the setup and the state as 16-bit numbers, and the side that looks."""
    program = carried({"draw": _drawer(scenarios)})
    _require_alike(program, scenarios)
    return program


def _drawer(scenarios: Sequence[Scenario]) -> Callable[..., Any]:
    game = scenarios[0].game
    state_at: Any = game.rules.state
    setup_at: Any = game.rules.setup
    drawn = SimpleNamespace(name=game.name, scene=game.scene, rules=SimpleNamespace(remoteness=game.rules.remoteness))
    views = {
        each.name: SimpleNamespace(game=drawn, form=each.form, members=each.members, rows=each.rows, lists=each.lists)
        for each in scenarios
    }

    def draw(name: str, setup: Sequence[int], state: Sequence[int], viewer: int | None, is_over: bool) -> Any:
        """Only its carried copy is ever called."""
        views[name].setup = setup_at(setup, 0)
        position: Any = SimpleNamespace(scenario=views[name], state=state_at(state, 0), over=is_over)
        return scene_entry(position, viewer)

    return draw


def _require_alike(program: Carried, scenarios: Sequence[Scenario]) -> None:
    """So that a designer hears of a fault now, and not from a playtester."""
    made: dict[str, Any] = {}
    exec(program.source, made)
    for scenario in scenarios:
        setup = shorts_of(scenario.setup)
        for step, position in enumerate(_random_fight(scenario)):
            viewer = VIEWERS[step % len(VIEWERS)]
            expected = json.dumps(scene_entry(position, viewer))
            try:
                found = json.dumps(made["draw"](scenario.name, setup, shorts_of(position.state), viewer, position.over))
            except Exception as error:
                raise InputError(f"a site cannot run this game's drawing: {cause_of(error)}") from error
            if found != expected:
                raise InputError(f"a site would draw {scenario.name} wrongly: as\n{found}\nin place of\n{expected}")


def _random_fight(scenario: Scenario) -> Iterator[Position]:
    position, random = Position(scenario), Random(0)
    position.send(Request.RESTART, 0)
    for _ in range(TRIED_STEPS):
        yield position
        if position.over:
            return
        position.send(Request.STEP, random.randrange(position.scratchpad.choices))


def shorts_of(record: Any) -> Sequence[int]:
    return array("h", ctypes.string_at(ctypes.addressof(record), ctypes.sizeof(record)))

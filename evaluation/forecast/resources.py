"""Which of a unit's numbers are resources, and which last from one fight to the next."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from quintain.agents.arena.players import PLAIN, RANDOM
from quintain.agents.arena.workers import Workers
from quintain.envs.authoring.kit.scalars import own_members
from quintain.envs.authoring.kit.turns import Initiative
from quintain.envs.engine.entry import POSITION_START, Request
from quintain.envs.engine.fields import Record
from quintain.envs.engine.jit.layout import members
from quintain.envs.fights.position import Position
from quintain.envs.scenarios.scenario import Scenario
from quintain.envs.spec.unit_fields import Cell, cells_of, is_a_number
from quintain.evaluation.forecast.kernel import Shorts
from quintain.evaluation.forecast.watching import Gauge, Seats, unit_place, watch

TRIAL_FIGHTS = 100


def opening_of(scenario: Scenario) -> tuple[Position, Shorts]:
    """The position before the first roll, and its numbers in place."""
    position, size = Position(scenario), scenario.setup.position_bytes
    numbers = position.memory[POSITION_START : POSITION_START + size].view(np.int16)
    numbers[:] = np.frombuffer(scenario.setup.opening, np.int16)[: len(numbers)]
    return position, numbers


def cells_named(scenario: Scenario, paths: list[str]) -> list[Cell]:
    unit = members(scenario.game.rules.state)[-1].item
    return [cell for path in paths for cell in cells_of(unit, path, scenario.lists)]


def gauges_of(scenario: Scenario) -> list[Gauge]:
    declared = scenario.game.forecasting.resources
    if declared is None:
        return [Gauge(" ".join(filter(None, [_words(cell.path), cell.key])), cell, 1) for cell in _dwindling(scenario)]
    return [
        Gauge((each.name or _words(each.field)).replace("{}", cell.key.replace("-", " ")), cell, 1 - 2 * each.counts_up)
        for each in declared
        for cell in cells_named(scenario, [each.field])
    ]


def lasting_fields(scenario: Scenario) -> list[str]:
    """By default, those on which its vigour depends, and its resources."""
    if (declared := scenario.game.forecasting.lasting) is not None:
        return list(declared)
    return list(dict.fromkeys(cell.path for cell in [*_vital(scenario), *(each.cell for each in gauges_of(scenario))]))


def _words(path: str) -> str:
    return path.rpartition(".")[2].replace("_", " ")


def _steady_fields(record: type[Record]) -> Iterator[str]:
    """The author's own numbers, but for those that the kit counts down or refills."""
    for member in own_members(record):
        field, is_kit = member.field, issubclass(record, Initiative) and member.name.startswith("initiative")
        if member.is_record and not (field.length or member.is_space):
            yield from (f"{member.name}.{path}" for path in _steady_fields(member.item))
        elif is_a_number(member) and not (field.counts_down or field.refill or field.keyed_by == "unit" or is_kit):
            yield member.name


def _candidates(scenario: Scenario) -> list[Cell]:
    return cells_named(scenario, list(_steady_fields(members(scenario.game.rules.state)[-1].item)))


def _vital(scenario: Scenario) -> list[Cell]:
    position, numbers = opening_of(scenario)

    def matters(cell: Cell, unit: int) -> bool:
        place, vigours = unit_place(scenario, unit) + cell.place, set()
        given = int(numbers[place])
        for value in (cell.field.low, cell.field.high, given):
            numbers[place] = value
            vigours.add(position.ask(Request.VIGOUR, unit))
        return len(vigours) > 1

    units = range(len(scenario.members))
    return [cell for cell in _candidates(scenario) if any(matters(cell, unit) for unit in units)]


@lru_cache(maxsize=32)
def _dwindling(scenario: Scenario) -> list[Cell]:
    """Those that fall in some trial fight and rise in none, other than a unit's health."""
    vital = _vital(scenario)
    cells = [
        cell for cell in _candidates(scenario) if cell not in vital and cell.field.high > 1 and not cell.field.names
    ]
    gauges = [Gauge(f"{place} {sign}", cell, sign) for place, cell in enumerate(cells) for sign in (1, -1)]
    trials = (Seats(0, player, player) for player in ((PLAIN, RANDOM) if cells else ()))
    moved = sum(
        (watch(scenario, seats, range(TRIAL_FIGHTS), 0, Workers(1), gauges).spent.sum(axis=(0, 1)) for seats in trials),
        np.zeros(len(gauges)),
    )
    return [cell for cell, (fell, rose) in zip(cells, moved.reshape(-1, 2), strict=True) if fell and not rose]

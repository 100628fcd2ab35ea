"""Plays many fights of a scenario, and keeps what became of each unit in each."""

import ctypes
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from quintain.agents.arena.players import PLAIN, Player, line_up
from quintain.agents.arena.workers import Workers, split
from quintain.agents.tactics.targets import passing_line
from quintain.envs.engine.batch_kernel import Floats, Longs
from quintain.envs.engine.entry import POSITION_START
from quintain.envs.engine.fields import NOBODY
from quintain.envs.engine.jit.interruption import stretches
from quintain.envs.engine.jit.layout import allocate, members, offset_of, size_of
from quintain.envs.fights.position import Position
from quintain.envs.scenarios.scenario import Scenario
from quintain.envs.spec.game import Participant
from quintain.envs.spec.unit_fields import Cell
from quintain.evaluation.forecast import kernel
from quintain.evaluation.forecast.kernel import Notes, Shorts

FIRST_STRETCH = 16  # fights
JOBS_A_WORKER = 2


class Gauge(NamedTuple):
    """A number of a unit's that measures a resource. Several can add up to one."""

    resource: str
    cell: Cell
    sign: int  # -1 if it counts what has been spent


@dataclass(frozen=True)
class Seats:
    """Who plays."""

    side: int  # the party's
    party: Player = PLAIN
    foes: Player = PLAIN
    lapse: float = 0.0  # the chance that the party is careless over a decision


@dataclass(frozen=True)
class Watched:
    """Fights of one scenario. The arrays are those of `kernel.Notes`."""

    scenario: Scenario
    members: Sequence[Participant]  # the scenario's, but for a whole day, its party
    side: int
    resources: Sequence[str]
    fights: Longs
    units: Floats
    spent: Shorts
    carried: Shorts

    def __len__(self) -> int:
        return len(self.fights)

    def __add__(self, other: "Watched") -> "Watched":
        names = ("fights", "units", "spent", "carried")
        joined = (np.concatenate([getattr(self, name), getattr(other, name)]) for name in names)
        return Watched(self.scenario, self.members, self.side, self.resources, *joined)

    @property
    def outcomes(self) -> Longs:
        return self.fights[:, kernel.OUTCOME]

    @property
    def party(self) -> list[int]:
        return own_units(self, self.side)


def own_units(scenario: Scenario | Watched, side: int) -> list[int]:
    """Without those that they can summon."""
    return [index for index, each in enumerate(scenario.members) if each.side == side and each.player == index]


def unit_place(scenario: Scenario, unit: int) -> int:
    """In shorts from the position's start."""
    state = scenario.game.rules.state
    return (offset_of(state, "units") - POSITION_START + unit * size_of(members(state)[-1].item)) // 2


def watch(
    scenario: Scenario,
    seats: Seats,
    numbers: range | Longs,
    seed: int,
    workers: Workers,
    gauges: Sequence[Gauge] = (),
    carried: tuple[Longs, Shorts] | None = None,
) -> Watched:
    """`carried` has places in the position, and for each fight what they start with."""
    count, size, resources = len(numbers), len(scenario.members), list(dict.fromkeys(each.resource for each in gauges))
    places, starts = carried or (np.zeros(0, np.int64), np.zeros((count, 0), np.int16))
    notes = Notes(
        numbers=np.array(numbers, np.int64),
        fights=np.zeros((count, kernel.FIGHT_COLUMNS), np.int64),
        units=np.zeros((count, size, kernel.UNIT_COLUMNS), np.float32),
        spent=np.zeros((count, size, len(resources)), np.int16),
        carried=np.array(starts, order="C"),
    )
    rows = np.array([(each.cell.place, each.sign, resources.index(each.resource)) for each in gauges], np.int64)
    address = scenario.address  # compiles here, and not in every thread

    def play(job: range) -> None:
        setup = allocate(scenario.game.rules.setup)  # a copy, since the kernel writes to its opening
        ctypes.memmove(setup.ctypes.data, address, setup.nbytes)
        position, lineup = Position(scenario), line_up(scenario, [seats.party, seats.foes])
        watching = _watch_of(scenario, seats, rows.reshape(-1, 3), places)
        for part in stretches(len(job), FIRST_STRETCH):
            own = Notes(*(each[job.start : job.stop][part] for each in notes))  # type: ignore[arg-type]
            kernel.watch_fights(setup.ctypes.data, position.address, lineup, seed, watching, own)

    workers.map(play, split(count, JOBS_A_WORKER * workers.count))
    return Watched(scenario, scenario.members, seats.side, resources, *notes[1:])


def _watch_of(scenario: Scenario, seats: Seats, gauges: Longs, carried: Longs) -> kernel.Watch:
    size, blow = len(scenario.members), scenario.game.forecasting.blow
    return kernel.Watch(
        party=seats.side,
        lapse=float(seats.lapse),
        end_verb=passing_line(scenario).verb,
        blow=NOBODY if blow is None else int(blow),
        gauges=gauges,
        first_unit=unit_place(scenario, 0),
        unit_shorts=unit_place(scenario, 1) - unit_place(scenario, 0),
        carried=carried,
        levels=np.zeros((size, len(gauges)), np.int64),
        owed=np.zeros((size, size), np.float32),
        latest_deed=np.zeros(2, np.int64),
    )

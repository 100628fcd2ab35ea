"""Several fights in a row, with what the party loses and spends carried from each to the next."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from quintain.envs.engine.batch_kernel import Flags, Longs
from quintain.envs.engine.entry import Fate
from quintain.envs.files.errors import InputError
from quintain.envs.scenarios.changes import recast
from quintain.envs.scenarios.scenario import Scenario
from quintain.evaluation.forecast import kernel
from quintain.evaluation.forecast.plan import Plan
from quintain.evaluation.forecast.resources import gauges_of, lasting_fields
from quintain.evaluation.forecast.watching import Watched, watch
from quintain.evaluation.forecast.wear import Slate, Wear, identities

MOST_FIGHTS = 20
MOST_DAYS = 4000  # unless more are asked for, since rests are played in Python


@dataclass(frozen=True)
class Leg:
    scenario: Scenario
    rests: Sequence[str] = ()  # before it


@dataclass(frozen=True)
class Fought:
    """One fight of the day, on those days that reached it."""

    leg: Leg
    days: Longs
    watched: Watched  # those who sat it out have a row too. What is `carried` is as the fight ended
    slate: Slate
    before: kernel.Shorts  # the same as it began
    able: Flags  # by day and member of the party
    fresh: Watched  # the same fight for a party that has had no other


def check_legs(legs: Sequence[Leg], side: int) -> None:
    if len(legs) > MOST_FIGHTS:
        raise InputError(f"a day has at most {MOST_FIGHTS} fights")
    met: set[str] = set()
    for leg in legs:
        scenario = leg.scenario.alone("be fought in a day")
        names = list(identities(scenario, side).values())
        if scenario.game is not legs[0].scenario.game:
            raise InputError(f"a day is of one game, but {scenario.name} is for {scenario.game.name}")
        if len(set(names)) < len(names):
            raise InputError(f"in {scenario.name}, two of the party have one name, and wounds are carried by name")
        if met and met.isdisjoint(names):
            advice = "Give them the same names in each file, or leave the party out of the later files"
            raise InputError(f"nobody in the party of {scenario.name} was in an earlier fight. {advice}")
        met.update(names)


def play_day(plan: Plan, legs: Sequence[Leg]) -> tuple[list[Fought], int, list[str]]:
    """Also gives how many days were played, and the fields that were carried. A day ends at a fight that is not won."""
    seats = [plan.seats(leg.scenario) for leg in legs]
    looks = [
        watch(leg.scenario, each, plan.first_look, plan.seed, plan.workers)
        for leg, each in zip(legs, seats, strict=True)
    ]
    count = plan.games or min(MOST_DAYS, plan.games_for(*looks))
    fields = list(dict.fromkeys(field for leg in legs for field in lasting_fields(leg.scenario)))
    wear, days, fought = Wear(count), np.arange(count, dtype=np.int64), list[Fought]()
    for number, leg in enumerate(legs):
        slate, seed = (
            Slate(leg.scenario, plan.side, fields, identities(leg.scenario, plan.side)),
            plan.dice(2 * number) if number else plan.seed,
        )
        able = np.ones((len(days), len(slate.party)), np.bool_)
        if number:
            able = wear.recover(slate, days, leg.rests, plan.dice(2 * number + 1))
        before = wear.values(slate, days)
        watched = _fight(plan, slate, fields, wear, days, able, seed)
        fresh = watch(leg.scenario, seats[number], range(count), seed, plan.workers) if number else watched
        fought.append(Fought(leg, days, watched, slate, before, able, fresh))
        if not len(days := days[watched.outcomes == 1]):
            break
    return fought, count, fields


def _fight(plan: Plan, slate: Slate, fields: list[str], wear: Wear, days: Longs, able: Flags, seed: int) -> Watched:
    """Each set of survivors has a scenario of its own, since no game expects a fight to start with a unit out."""
    scenario = slate.scenario
    resources = list(dict.fromkeys(gauge.resource for gauge in gauges_of(scenario)))
    fights = np.zeros((len(days), kernel.FIGHT_COLUMNS), np.int64)
    units = np.zeros((len(days), len(scenario.members), kernel.UNIT_COLUMNS), np.float32)
    spent = np.zeros((len(days), len(scenario.members), len(resources)), np.int16)
    fights[:, kernel.OUTCOME], fights[:, kernel.ROUNDS], units[:, :, kernel.FATE] = -1, 1, Fate.DOWN
    for present in np.unique(able[able.any(axis=1)], axis=0):
        rows = np.flatnonzero((able == present).all(axis=1))
        own = Slate(_without(scenario, np.array(slate.party)[~present].tolist()), plan.side, fields, slate.who)
        carried = own.places, wear.values(own, days[rows])
        seats, gauges = plan.seats(own.scenario), gauges_of(own.scenario)
        gauges = [gauge for gauge in gauges if gauge.resource in resources]
        part = watch(own.scenario, seats, days[rows], seed, plan.workers, gauges, carried)
        wear.keep(own, days[rows], part.carried)
        for unit in own.party:
            wear.dead[slate.who[own.scenario.ids[unit]]][days[rows]] = part.units[:, unit, kernel.FATE] == Fate.DEAD
        places = np.array([scenario.ids.index(each) for each in own.scenario.ids])
        fights[rows], units[np.ix_(rows, places)] = part.fights, part.units
        for column, resource in enumerate(part.resources):
            spent[rows[:, None], places, resources.index(resource)] = part.spent[:, :, column]
    return Watched(scenario, scenario.members, plan.side, resources, fights, units, spent, wear.values(slate, days))


def _without(scenario: Scenario, absent: list[int]) -> Scenario:
    try:
        return recast(scenario, absent) if absent else scenario
    except InputError as error:
        names = ", ".join(scenario.members[unit].name for unit in absent)
        problem = f"on some days {scenario.name} must be fought without {names}, and it cannot be"
        raise InputError(f"{problem}: {error}") from None

"""Every way that an action can turn out, by trying every roll through the engine."""

import json
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from quintain.envs.engine.jit.layout import members
from quintain.envs.fights.fight import Fight, position_of
from quintain.envs.fights.narration import Event
from quintain.envs.files.errors import DiceNeeded
from quintain.envs.spec.record_data import dump_record


class Branch(NamedTuple):
    chance: Fraction
    fight: Fight
    events: list[Event]


def branches(fight: Fight, action: str, faces: tuple[int, ...] = ()) -> Iterator[Branch]:
    after = fight.copy()
    try:
        events = after.apply(action, faces)
    except DiceNeeded as needed:
        for rolled in product(range(1, needed.sides + 1), repeat=needed.missing):
            for branch in branches(fight, action, faces + rolled):
                yield branch._replace(chance=branch.chance / needed.sides**needed.missing)
    else:
        yield Branch(Fraction(1), after, events)


def check_odds(fight: Fight, action: str, every: list[Branch]) -> None:
    """`Fight.odds` gives each run of events, with what it leaves the units with, just the chance that these do."""
    position = position_of(fight)
    before, lists, scenario = fight.to_dict()["units"], position.scenario.lists, position.scenario
    record, wanted, given, units = members(scenario.game.rules.state)[-1].item, Counter(), Counter(), {}
    for chance, after, events in every:
        own = position_of(after).state.units[: len(before)]
        if (memory := b"".join(map(bytes, own))) not in units:
            units[memory] = json.dumps([dump_record(record, unit, lists) for unit in own], sort_keys=True)
        told = tuple((event.kind, event.unit, event.target, event.thing) for event in events if event.kind != "roll")
        wanted[told, units[memory], after.actor, after.result] += chance
    for outcome in fight.odds(action):
        changed = [_changed(unit, outcome["changes"].get(unit["id"], {})) for unit in before]
        told = tuple((event["kind"], event["unit"], event["target"], event["thing"]) for event in outcome["events"])
        assert float(Fraction(outcome["fraction"])) == outcome["chance"]
        key = told, json.dumps(changed, sort_keys=True), outcome["actor"], outcome["result"]
        given[key] += Fraction(outcome["fraction"])
    assert given == wanted


def _changed(unit: dict, changes: dict) -> dict:
    return {key: value for key, value in (unit | changes).items() if key not in ("id", "side")}

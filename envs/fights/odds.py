"""What an action can lead to, and how likely each outcome is."""

import re
from fractions import Fraction
from typing import Any

import numpy as np

from quintain.envs.engine.core import MAX_SUPPLIED, LogEntry, Outcome
from quintain.envs.engine.entry import POSITION_START, Fate, Request
from quintain.envs.engine.fields import NOBODY
from quintain.envs.engine.jit.layout import blank, members
from quintain.envs.engine.positions import position_words
from quintain.envs.fights import odds_kernel as kernel
from quintain.envs.fights.narration import narrate, things_named
from quintain.envs.fights.odds_kernel import Halt, Ledger
from quintain.envs.fights.odometer import Alike, Odometer
from quintain.envs.fights.position import Position
from quintain.envs.files.errors import BrokenGame
from quintain.envs.spec.record_data import dump_record

SAMPLES = MOST_OUTCOMES = 2000
MOST_ROLLS = 200_000
FEW_ROLLS = 50_000  # which take too little time to be worth making fewer
NUMBER = re.compile(r"(-?\d+)")
BOOKKEEPING = ("generator", "turn_steps", "cut_offs", "actor", "outcome", "units")

Odds = list[dict[str, Any]]


def odds_of(position: Position, place: int) -> Odds:
    """For that place in the menu, up to the next decision. The likeliest outcome is first."""
    choice = position.scratchpad.menu[place]
    action = np.array([choice.verb, choice.target, choice.dice, position.side], np.int64)
    shown, world, state = (position.copy() for _ in range(3))
    if not kernel.find_world(position.address, shown.address, action, SAMPLES):
        raise BrokenGame(f"{position.names()[place]} is never legal once the game has redrawn its secrets")
    sampled = _ledger(position, action)
    kernel.sample(np.array([each.address for each in (position, shown, world, state)], np.int64), sampled, SAMPLES)
    exact = None if sampled.counts[kernel.SECRETS] else _every_roll(shown, state, sampled)
    ledger, telling = exact or sampled, _Telling(shown, state)
    rows = np.argsort(-ledger.ways[: ledger.counts[kernel.OUTCOMES]], kind="stable").tolist()
    chances = [Fraction(int(ledger.ways[row]), int(ledger.counts[kernel.WAYS])) for row in rows]
    return [
        {"chance": float(chance), "fraction": exact and str(chance), "sampled": not exact, **telling.of(ledger, row)}
        for row, chance in zip(rows, chances, strict=True)
    ]


def _every_roll(shown: Position, state: Position, sampled: Ledger) -> Ledger | None:
    """The samples tell how many rolls there are. It assumes no more about the rules than it must to be quick."""
    sizes = sampled.sizes / (2 * sampled.counts[kernel.WAYS])
    addresses, odometer = np.array([shown.address, state.address]), Odometer(*np.zeros((4, MAX_SUPPLIED), np.int64))
    for alike in sorted(Alike, key=lambda each: max(sizes[each], FEW_ROLLS)):
        if sizes[alike] <= MOST_ROLLS:
            ledger = _ledger(shown, sampled.action)
            halt = kernel.try_every_roll(addresses, ledger, odometer, int(alike), 2 * MOST_ROLLS)
            if halt != Halt.UNLIKE:
                return ledger if halt == Halt.NONE else None
    return None


def _ledger(position: Position, action: Any) -> Ledger:
    scenario, events = position.scenario, (MOST_OUTCOMES, kernel.MOST_EVENTS, kernel.EVENT_COLUMNS)
    return Ledger(
        action=action,
        names_a_thing=np.array([bool(things_named(scenario, kind)) for kind in scenario.game.events], np.bool_),
        counts=np.zeros(4, np.int64),
        sizes=np.zeros(len(Alike)),
        latest=np.zeros(events[1:], np.int64),
        table=np.zeros(4 * MOST_OUTCOMES + 1, np.int64),
        keys=np.zeros(MOST_OUTCOMES, np.int64),
        ways=np.zeros(MOST_OUTCOMES, np.int64),
        told=np.zeros(MOST_OUTCOMES, np.int64),
        lowest=np.zeros(events, np.int16),
        highest=np.zeros(events, np.int16),
        positions=np.zeros((MOST_OUTCOMES, position_words(scenario.setup)), np.int64),
    )


class _Telling:
    """Puts an outcome into names and words."""

    def __init__(self, before: Position, scratch: Position) -> None:
        self._before, self._after, self._scenario = before, scratch, before.scenario
        self._state = self._scenario.game.rules.state
        self._old = dump_record(self._state, before.state, self._scenario.lists)
        nested = (each for each in members(self._state) if each.is_record and not (each.field.length or each.is_space))
        self._records = {each.name for each in nested}
        self._entry: Any = blank(LogEntry)
        self._entry.hidden_from = NOBODY

    def of(self, ledger: Ledger, row: int) -> dict[str, Any]:
        before, after, ids, lists = self._before, self._after, self._scenario.ids, self._scenario.lists
        size = self._scenario.setup.position_bytes
        after.memory[POSITION_START : POSITION_START + size] = ledger.positions[row].view(np.uint8)[:size]
        changed = [
            unit for unit in range(len(ids)) if bytes(before.state.units[unit]) != bytes(after.state.units[unit])
        ]
        record = members(self._state)[-1].item
        changes = {
            ids[unit]: _news(self._old["units"][unit], dump_record(record, after.state.units[unit], lists))
            for unit in changed
        }
        now = dump_record(self._state, after.state, lists, BOOKKEEPING)
        shared = {
            key: _news(self._old[key], value) if key in self._records else value
            for key, value in _news(self._old, now).items()
        }
        harm = {ids[unit]: before.ask(Request.VIGOUR, unit) - after.ask(Request.VIGOUR, unit) for unit in changed}
        standing = [unit for unit in changed if before.ask(Request.FATE, unit) == Fate.STANDING]
        told = slice(ledger.told[row])
        events = list(map(self._event, ledger.lowest[row, told].tolist(), ledger.highest[row, told].tolist()))
        return {
            "text": " ".join(event["text"] for event in events),
            "events": events,
            "harm": {unit: round(amount, 6) for unit, amount in harm.items() if amount},
            "down": [ids[unit] for unit in standing if after.ask(Request.FATE, unit) != Fate.STANDING],
            "changes": {unit: fields for unit, fields in changes.items() if fields},
            "shared": shared,
            "actor": None if after.over else ids[after.state.actor],
            "result": Outcome.at(after.state.outcome).label if after.over else None,
        }

    def _event(self, lowest: list[int], highest: list[int]) -> dict[str, Any]:
        entry, ends = self._entry, []
        for numbers in (lowest, highest):
            entry.kind, entry.unit, entry.target, entry.amount, entry.against = numbers
            ends.append(narrate(self._scenario, entry))
        low, high = ends
        words = zip(NUMBER.split(low.text), NUMBER.split(high.text), strict=True)
        text = "".join(
            f"{one} to {other}" if place % 2 and one != other else other for place, (one, other) in enumerate(words)
        )
        who = {"kind": high.kind, "unit": high.unit, "target": high.target, "thing": high.thing}
        return who | {"amount": [low.amount, high.amount], "against": [low.against, high.against], "text": text}


def _news(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in new.items() if value != old.get(key)}

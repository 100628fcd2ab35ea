"""What an action can lead to, and how likely each outcome is."""

import re
from fractions import Fraction
from typing import Any

import numpy as np

from quintain.envs.engine.core import LogEntry, Outcome
from quintain.envs.engine.entry import POSITION_START, Fate, Request
from quintain.envs.engine.fields import NOBODY
from quintain.envs.engine.jit.layout import blank, members
from quintain.envs.fights.narration import narrate, things_named
from quintain.envs.fights.odds_kernel import EXACT, OUTCOMES, WAYS, Ledger
from quintain.envs.fights.odds_method import count_outcomes
from quintain.envs.fights.position import Position
from quintain.envs.files.errors import BrokenGame
from quintain.envs.spec.record_data import dump_record

NUMBER = re.compile(r"(-?\d+)")
BOOKKEEPING = ("generator", "turn_steps", "cut_offs", "actor", "outcome", "units")

Odds = list[dict[str, Any]]


def odds_of(position: Position, place: int) -> Odds:
    """For that place in the menu, up to the next decision. The likeliest outcome is first."""
    shown, scenario = position.copy(), position.scenario
    names_a_thing = np.array([bool(things_named(scenario, kind)) for kind in scenario.game.events], np.bool_)
    ledger = count_outcomes(position.state, shown.state, place, names_a_thing)
    if not ledger.counts[OUTCOMES]:
        raise BrokenGame(f"{position.names()[place]} is never legal once the game has redrawn its secrets")
    telling, exact = _Telling(shown, shown.copy()), bool(ledger.counts[EXACT])
    rows = np.argsort(-ledger.ways[: ledger.counts[OUTCOMES]], kind="stable").tolist()
    chances = [Fraction(int(ledger.ways[row]), int(ledger.counts[WAYS])) for row in rows]
    return [
        {"chance": float(chance), "fraction": str(chance) if exact else None, "sampled": not exact}
        | telling.of(ledger, row)
        for row, chance in zip(rows, chances, strict=True)
    ]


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

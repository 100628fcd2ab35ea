"""Turns the engine's log into events that a program or a person can read."""

from dataclasses import dataclass, replace

from quintain.envs.engine.core import ROLL_ENTRY, SIDES, LogEntry
from quintain.envs.engine.fields import NOBODY, Names
from quintain.envs.files.errors import BrokenGame
from quintain.envs.scenarios.scenario import Scenario


@dataclass(frozen=True)
class Bonus:
    """A number that is added to the dice, or with `against` a part of the number that they must beat."""

    name: str
    amount: int
    against: bool


@dataclass(frozen=True)
class Event:
    """Something that happened. `text` says what `amount` and `against` are, where they mean anything."""

    kind: str
    unit: str | None
    target: str | None
    text: str
    amount: int = 0
    against: int = 0
    faces: tuple[int, ...] = ()
    reason: str | None = None  # why the dice of a "roll" were rolled
    hidden_from: str | None = None  # the side that must not be told
    thing: str | None = None  # the item, spell or feature that it is about
    sides: int = 0  # of the dice of a roll
    bonuses: tuple[Bonus, ...] = ()

    def __str__(self) -> str:
        return self.text


def narrate(scenario: Scenario, entry: LogEntry) -> Event:
    try:
        event = _event(scenario, entry)
        return replace(event, bonuses=_bonuses(scenario, entry)) if entry.bonus_count else event
    except IndexError:
        known = 0 <= entry.kind < len(scenario.game.events)
        other = "a roll" if entry.kind == ROLL_ENTRY else entry.kind
        name = scenario.game.events.at(entry.kind).name if known else other
        cause = (
            "names a unit, a reason, a bonus or a list's item that there is not"
            if known or entry.kind == ROLL_ENTRY
            else "is not among the game's events"
        )
        raise BrokenGame(f"the rules noted {name}, which {cause}") from None


def things_named(scenario: Scenario, kind: Names) -> list[str]:
    """The scenario's lists in which the event's sentence takes `amount` as a place."""
    return [key for key in scenario.lists if key != "unit" and f"{{{key}}}" in kind.about]


def _bonuses(scenario: Scenario, entry: LogEntry) -> tuple[Bonus, ...]:
    coded = [(entry.bonuses[place], entry.bonus_amounts[place]) for place in range(entry.bonus_count)]
    return tuple(Bonus(scenario.game.bonuses.at(code // 2).about, amount, code % 2 == 1) for code, amount in coded)


def _event(scenario: Scenario, entry: LogEntry) -> Event:
    unit, target = (None if index == NOBODY else scenario.members[index] for index in (entry.unit, entry.target))
    unit_id, unit_name = (unit.id, unit.name) if unit else (None, "")
    target_id, target_name = (target.id, target.name) if target else (None, "")
    hidden_from = None if entry.hidden_from == NOBODY else SIDES[entry.hidden_from]
    if entry.kind == ROLL_ENTRY:
        faces = tuple(entry.faces[die] for die in range(entry.count))
        reason = scenario.game.rolls.at(entry.amount)
        shown = ", ".join(map(str, faces[:-1])) + " and " * (len(faces) > 1) + "".join(map(str, faces[-1:]))
        text = f"{unit_name} rolls {shown} {reason.about}".rstrip() + "."  # not every roll's dice are added up
        roll = Event("roll", unit_id, None, text, sum(faces), faces=faces, reason=reason.label, sides=entry.against)
        return replace(roll, hidden_from=hidden_from)
    kind = scenario.game.events.at(entry.kind)
    things = {key: scenario.lists[key][entry.amount] for key in things_named(scenario, kind)}
    plural = "" if entry.amount == 1 else "s"
    numbers = {"amount": entry.amount, "against": entry.against}
    text = kind.about.format(unit=unit_name, target=target_name, s=plural, **numbers, **things)
    thing = next(iter(things.values()), None)
    return Event(kind.label, unit_id, target_id, text, entry.amount, entry.against, (), None, hidden_from, thing)

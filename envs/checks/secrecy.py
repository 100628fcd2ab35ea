"""Checks that a side receives nothing that it should not know."""

from itertools import zip_longest
from typing import Any

import numpy as np
from numpy.typing import NDArray

from quintain.envs.engine.core import SIDES, Core
from quintain.envs.engine.entry import POSITION_START, SOUND, Request
from quintain.envs.engine.fields import NOBODY
from quintain.envs.engine.jit.layout import offset_of
from quintain.envs.fights.fight import Fight, position_of
from quintain.envs.fights.observations import ObservationKind
from quintain.envs.fights.position import Position

GUESSES = 24  # redrawn positions in which an action must leave the same secret, before that counts as known


def find_leak(position: Position, seed: int) -> str:
    """Redraws each side's unknowns, and says what changed for that side. Empty if nothing did."""
    for side, name in enumerate(SIDES):
        imagined = position.as_imagined_by(side, seed)
        if (fault := int(imagined.ask(Request.CHECK))) != SOUND:
            return f"with {name}'s unknowns redrawn, {position.scenario.game.faults.at(fault).about}"
        again = position.as_imagined_by(side, seed + 1).as_imagined_by(side, seed)
        if again.fingerprint() != imagined.fingerprint():
            return f"a hidden unit leaks: what is redrawn for {name} depends on the truth"
        true, other = received(position.copy(), side), received(imagined, side)
        for what in true:
            if true[what] != other.get(what):
                return f"a hidden unit leaks: {name}'s {what} change when it is moved"
    return ""


def find_told_secret(fight: Fight, action: str, other_action: str) -> str:
    """Says so if the other side's events tell two actions apart, though all that they change is secret from it."""
    side = 1 - position_of(fight).side
    (after, told), (otherwise, told_otherwise) = (_played(fight, each, side) for each in (action, other_action))
    secret = _fields(after) != _fields(otherwise)
    if after.over or otherwise.over or told == told_otherwise or not secret.any():
        return ""
    if after.as_imagined_by(side, 0).fingerprint() != otherwise.as_imagined_by(side, 0).fingerprint():
        return ""
    for seed in range(GUESSES):  # to be told of a draw from a deck is not to be told the card
        guess = position_of(fight).as_imagined_by(side, seed)
        guess.hold()
        if action not in guess.names():
            return ""
        if (_fields(_played(Fight(guess), action, side)[0]) != _fields(after))[secret].any():
            return ""
    sentence = next(one or other for one, other in zip_longest(told, told_otherwise) if one != other)
    return (
        f'a secret leaks: {SIDES[side]} is told "{sentence}", though resample treats that choice as unknown to it. '
        "Give the game events of its own, and call conceal after the note"
    )


def _played(fight: Fight, action: str, side: int) -> tuple[Position, list[str]]:
    """Where the action leads, and what the side is told on the way."""
    events = (copy := fight.copy()).apply(action, secrets=True)
    return position_of(copy), [event.text for event in events if event.hidden_from != SIDES[side]]


def _fields(position: Position) -> NDArray[np.int16]:
    """The position as numbers, without its dice to come."""
    return np.frombuffer(position.fingerprint(), np.int16, offset=offset_of(Core, "outcome") - POSITION_START)


def received(position: Position, side: int) -> dict[str, Any]:
    """All that the side's agents can read."""
    scenario, scratchpad = position.scenario, position.scratchpad
    deciding = position.side == side
    scratchpad.choices = 0  # so that nothing is read from the old ranking
    seen: dict[str, Any] = {}
    if deciding:
        position.send(Request.SETTLE)
        seen["legal actions"] = (position.names(), position.actions.tolist())
    units = [index for index, member in enumerate(scenario.members) if member.side == side]
    for kind in ("features", "planes") if scenario.game.has_grid else ("features",):
        seen[kind] = [position.observe(ObservationKind(scenario, kind), unit).tobytes() for unit in units]
    entities = [position.observe(ObservationKind(scenario, "entities"), unit) for unit in units]
    seen["entities"] = [part.tobytes() for each in entities for part in each.values()]
    if deciding and not position.over:
        position.send(Request.FACTS)
        seen["facts"] = scratchpad.facts[:]
        seen["worths"] = [position.ask(Request.WORTH, index) for index in range(scratchpad.choices)]
        seen["routes"] = []
        for landmark in (
            [NOBODY, *scratchpad.ranking.foes[: scratchpad.ranking.foe_count]] if scenario.game.has_grid else ()
        ):
            position.send(Request.ROUTES, landmark)
            seen["routes"].append((scratchpad.paths.steps[:], scratchpad.paths.slant[:]))
    return seen

"""Checks that a side receives nothing that it should not know."""

from typing import Any

from quintain.envs.engine.core import SIDES
from quintain.envs.engine.entry import SOUND, Request
from quintain.envs.engine.fields import NOBODY
from quintain.envs.fights.position import ObservationKind, Position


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

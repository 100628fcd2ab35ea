"""Random fights that look for mistakes in a game's rules. A few are played before a game is first used."""

from collections.abc import Sequence
from typing import Any
from weakref import WeakSet

import numpy as np

from quintain.envs.engine.building import home_of
from quintain.envs.engine.jit.layout import COMPILED, allocate
from quintain.envs.engine.jit.primitives import address_of
from quintain.envs.engine.random_play import OFFERS, Breach, soak
from quintain.envs.engine.ranges import Ranges
from quintain.envs.files.tracebacks import mistake
from quintain.envs.spec.game import Game

MOST_FIGHTS, ENOUGH_STEPS = 300, 20_000  # a few hundredths of a second

_passed: WeakSet[Game] = WeakSet()  # an edit to its rules makes another Game


def quick_check(game: Game, setup: Any, ranges: Ranges, ids: Sequence[str]) -> None:
    if game in _passed or not COMPILED:
        return
    setup.entry, steps = game.checked_entry.address, 0
    before = bytes(setup)
    for seed in range(MOST_FIGHTS):
        steps += play_at_random(game, setup, ranges, ids, 1, seed) if steps < ENOUGH_STEPS else 0
    if bytes(setup) != before:
        raise mistake(game.name, f"{home_of(game.rules.apply)}the rules wrote to the setup, which they may only read")
    _passed.add(game)


def play_at_random(
    game: Game, setup: Any, ranges: Ranges, ids: Sequence[str], fights: int, seed: int, offered: set[str] | None = None
) -> int:
    """Returns the number of steps, and adds verbs to `offered`."""
    state, rules = allocate(game.rules.state), game.rules
    position, out = ranges.position_at(state.ctypes.data), np.zeros(OFFERS + len(game.verbs), np.int64)
    seen = np.zeros(
        max(setup.feature_count, len(rules.plane_names) * setup.board.width * setup.board.height), np.float32
    )
    breach = Breach.at(soak(address_of(setup), state.ctypes.data, seed, fights, ranges.limits, position, seen, out))
    if breach != Breach.NONE:
        detail = game.faults.at(out[1]).about if breach == Breach.FAULT else ", ".join(ranges.strays(position).values())
        last = f"after {ids[out[3]]} played {game.verbs.at(out[4]).label}" if out[3] >= 0 else "at the start"
        suspect = {Breach.TWICE: rules.legal, Breach.FEATURE: rules.features}.get(breach, rules.apply)
        raise mistake(game.name, home_of(suspect) + ": ".join(filter(None, [f"{last}, {breach.about}", detail])))
    if offered is not None:
        offered.update(verb.label for verb in game.verbs if out[OFFERS + verb])
    return int(out[2])

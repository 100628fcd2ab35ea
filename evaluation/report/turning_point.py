"""The decision at which a replay turns."""

from collections.abc import Collection, Mapping
from typing import Any

from quintain.agents.arena.players import PLAIN, Player, action_of, line_up
from quintain.envs.engine.core import SIDES
from quintain.envs.engine.entry import Request
from quintain.envs.fights.fight import find_choice
from quintain.envs.fights.position import Position
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.lab.futures import futures


def turning_point(
    start: Position, replay: Mapping[str, Any], opponent: Player, blamed: Collection[str], seed: int
) -> dict[str, Any] | None:
    """Where the player gains most on what `plain` would have chosen, if it plays plainly from then on.

    Both choices meet the same dice. Those of an option that is blamed come first.
    """
    lineup, position, side = line_up(start.scenario, [PLAIN, opponent]), start.copy(), SIDES.index(replay["side"])
    moments: list[tuple[int, Position, int, int]] = []
    for number, frame in enumerate(replay["frames"][1:], 1):
        choice = position.names().index(frame["action"].rpartition(": ")[2])
        if position.side == side and (plains := find_choice(position, action_of(position.copy(), lineup))) != choice:
            moments.append((number, position.copy(), choice, plains))
        position.send(Request.STEP, choice)
    moments = [each for each in moments if set(each[1].names()[each[2]].split()) & set(blamed)] or moments

    def chances(moment: tuple[int, Position, int, int], dice: int, count: int) -> list[float]:
        return [float(futures(moment[1], choice, lineup, dice, count).mean()) for choice in moment[2:]]

    def gain(moment: tuple[int, Position, int, int]) -> float:
        own, plain = chances(moment, seed, tuning.FUTURES)
        return own - plain

    if not moments:
        return None
    moment = max(moments[: tuning.MOMENTS_WEIGHED], key=gain)
    (own, plain), names = chances(moment, seed + 1, tuning.TURNING_FUTURES), moment[1].names()
    told = {"frame": moment[0], "action": names[moment[2]], "instead_of": names[moment[3]]}
    return told | {"chance": round(own, 3), "chance_otherwise": round(plain, 3)} if own > plain else None

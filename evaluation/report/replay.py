"""A typical fight of a player's, as a report keeps it."""

from typing import Any

import numpy as np

from quintain.agents.arena.bouts import Sides, play_bout
from quintain.agents.arena.deciders import PythonPlayer
from quintain.agents.arena.kernel import Column
from quintain.agents.arena.opponents import choice_of
from quintain.agents.arena.players import RANDOM, Mixture, Player, action_of, likeliest, line_up
from quintain.envs.engine.core import SIDES, Outcome
from quintain.envs.engine.dice import branch_seed
from quintain.envs.engine.entry import Request
from quintain.envs.fights.fight import find_choice, play_recorded
from quintain.envs.fights.position import Position
from quintain.envs.fights.saving import dump_position
from quintain.envs.scenarios.scenario import Scenario
from quintain.evaluation.pages.frames import frame_of, stage_of

CANDIDATES = 101


def typical_replay(
    scenario: Scenario, player: Player | PythonPlayer, opponent: Player | Mixture, sides: Sides, seed: int
) -> dict[str, Any]:
    """Of the fights with the commonest outcome, the one of middling length."""
    opponent = likeliest(opponent)
    bout = play_bout(scenario, player, opponent, sides, range(CANDIDATES), seed)
    usual = np.flatnonzero(bout.outcomes == max((1, 0, -1), key=bout.share))
    number = int(usual[np.argsort(bout.results[usual, Column.ROUNDS], kind="stable")[len(usual) // 2]])
    side = int(bout.sides[number])

    position = Position(scenario)
    lineup = line_up(scenario, [RANDOM if isinstance(player, PythonPlayer) else player, opponent])
    frames = [frame_of(position, None, play_recorded(position, Request.RESTART, branch_seed(seed, number)))]
    start = dump_position(position)
    while not position.over:
        if position.side == side and isinstance(player, PythonPlayer):
            choice = choice_of(player, position)
        else:
            choice = find_choice(position, action_of(position, lineup, int(position.side != side)))
        action = f"{scenario.ids[position.state.actor]}: {position.names()[choice]}"
        frames.append(frame_of(position, action, play_recorded(position, Request.STEP, choice)))
    result = Outcome.at(position.state.outcome).label
    return {"side": SIDES[side], "result": result, **stage_of(scenario), "start": start, "frames": frames}

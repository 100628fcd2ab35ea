"""A typical fight and a bad one, as replays."""

import numpy as np

from quintain.agents.arena.players import action_of, line_up
from quintain.envs.engine.dice import branch_seed
from quintain.envs.engine.entry import Request
from quintain.envs.fights.fight import find_choice
from quintain.envs.fights.position import Position
from quintain.envs.fights.replays import dump_replay
from quintain.evaluation.forecast import kernel
from quintain.evaluation.forecast.figures import OUTCOMES, Entry, deaths
from quintain.evaluation.forecast.watching import Seats, Watched, own_units

RANKS = {"typical": 0.5, "bad": 0.05}  # the share of fights that go worse for the party


def example_fights(watched: Watched, seats: Seats, seed: int) -> dict[str, Entry]:
    """Fights are ranked by their outcome, and then by the party's dead, its fallen, and who has more left."""
    party, units = watched.party, watched.units
    foes = own_units(watched.scenario, 1 - watched.side)
    lead = units[:, party, kernel.VIGOUR].sum(axis=1) - units[:, foes, kernel.VIGOUR].sum(axis=1)
    dead, fallen = deaths(watched)[:, party], units[:, party, kernel.FELL] > 0
    worst_first = np.lexsort([lead, -fallen.sum(axis=1), -dead.sum(axis=1), watched.outcomes])
    names = np.array([watched.scenario.members[unit].name for unit in party])
    examples = {}
    for kind, rank in RANKS.items():
        number = int(worst_first[int(rank * len(watched))])
        examples[kind] = {
            "outcome": next(name for name, outcome in OUTCOMES.items() if outcome == watched.outcomes[number]),
            "rounds": int(watched.fights[number, kernel.ROUNDS]),
            "down": names[fallen[number] & ~dead[number]].tolist(),
            "dead": names[dead[number]].tolist(),
            "replay": _replay(watched, seats, branch_seed(seed, number)),
        }
    return examples


def _replay(watched: Watched, seats: Seats, seed: int) -> Entry:
    position, lineup = Position(watched.scenario), line_up(watched.scenario, [seats.party, seats.foes])
    position.send(Request.RESTART, seed)
    start, actions = position.copy(), []
    while not position.over:
        choice = find_choice(position, action_of(position, lineup, int(position.side != seats.side)))
        chosen = position.scratchpad.menu[choice]
        actions.append(watched.scenario.choice_name(chosen.verb, chosen.target, chosen.dice))
        position.send(Request.STEP, choice)
    return dump_replay(start, actions)

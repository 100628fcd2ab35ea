"""How a fight with a tactic in it differs from one between ordinary players, which helps to say why it works."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from quintain.agents.arena.bouts import Bout, Sides, opposite, play_bouts
from quintain.agents.arena.kernel import Column
from quintain.agents.arena.players import PLAIN, Player
from quintain.envs.scenarios.scenario import Scenario
from quintain.evaluation.report.entries import record

FIGHTS = 1000
MOST_USES = 2


def effects_of(
    scenario: Scenario, player: Player, foe: Player, sides: Sides, blamed: Sequence[str], seed: int
) -> dict[str, Any]:
    """Each pair is with the player, and then in ordinary play. Attacks are per round, and uses per fight."""
    own = play_bouts(scenario, [(player, foe), (PLAIN, PLAIN)], sides, range(FIGHTS), seed)
    theirs = play_bouts(scenario, [(foe, player), (PLAIN, PLAIN)], opposite(sides), range(FIGHTS), seed)
    verbs = scenario.game.verbs
    attacking = np.array([verb.about.attack and not (verb.about.passes or verb.about.part_of) for verb in verbs])

    def attacks(bout: Bout) -> float:
        return round(float(bout.uses[attacking].sum() / bout.results[:, Column.ROUNDS].sum()), 2)

    uses = {
        verb.label: [round(int(bout.uses[verb]) / FIGHTS, 2) for bout in own] for verb in verbs if verb.label in blamed
    }
    return {
        "usual": record(own[1]),
        "attacks": list(map(attacks, own)),
        "foe_attacks": list(map(attacks, theirs)),
        "uses": dict([each for each in uses.items() if each[1][0] > 1.5 * each[1][1] + 0.2][:MOST_USES]),
    }

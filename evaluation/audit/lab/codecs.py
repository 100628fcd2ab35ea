"""Each kind of result as arrays, for the journal."""

import json

import numpy as np

from quintain.agents.arena.bouts import Bout
from quintain.agents.policies.policy import Policy
from quintain.agents.tactics.tactic import Tactic
from quintain.envs.spec.game import Game
from quintain.evaluation.audit.lab.fight_log import FightLog
from quintain.evaluation.audit.lab.journal import Arrays, Codec


def _pack_bouts(bouts: list[Bout]) -> Arrays:
    return {name: np.array([getattr(bout, name) for bout in bouts]) for name in ("sides", "results", "uses")}


def _pack_tactics(tactics: list[Tactic]) -> Arrays:
    rows = Tactic(line for tactic in tactics for line in tactic).rows()
    return {"rows": rows, "ends": np.cumsum([len(tactic) for tactic in tactics], dtype=np.int64)}


def _unpack_tactics(arrays: Arrays) -> list[Tactic]:
    return [Tactic.from_rows(rows.tolist()) for rows in np.split(arrays["rows"], arrays["ends"])[:-1]]


BOUTS = Codec(_pack_bouts, lambda kept: list(map(Bout, kept["sides"], kept["results"], kept["uses"])))
TACTICS = Codec(_pack_tactics, _unpack_tactics)
FIGHT_LOG: Codec[FightLog] = Codec(lambda watch: watch._asdict(), lambda kept: FightLog(**kept))


def policies_of(game: Game) -> Codec[list[Policy]]:
    def pack(policies: list[Policy]) -> Arrays:
        about = np.frombuffer(json.dumps([policy.provenance for policy in policies]).encode(), np.uint8)
        weights = {f"{n}/{name}": each for n, policy in enumerate(policies) for name, each in policy.tensors.items()}
        return {"about": about, **weights}

    def unpack(kept: Arrays) -> list[Policy]:
        return [
            Policy(game, {key.partition("/")[2]: each for key, each in kept.items() if key.startswith(f"{n}/")}, about)
            for n, about in enumerate(json.loads(kept["about"].tobytes()))
        ]

    return Codec(pack, unpack)

"""The players that run in the compiled loop: random, a tactic, a policy, a lookup, or a mixture of those."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from quintain.agents.arena.advice import Seat, judgement
from quintain.agents.arena.kernel import Lineup, Method, choose_each
from quintain.agents.lookups.lookup import Lookup, input_count
from quintain.agents.policies.entity_kernel import Mind
from quintain.agents.policies.kernel import WORKING_ROWS
from quintain.agents.policies.policy import MAX_WIDTH, Policy, aligned
from quintain.agents.tactics.tactic import Tactic
from quintain.agents.tactics.text import read_tactic
from quintain.envs.engine.batch_kernel import Floats, Longs
from quintain.envs.engine.core import MAX_CHOICES
from quintain.envs.engine.dice import branch_seed
from quintain.envs.engine.entities import FLOAT
from quintain.envs.engine.jit.layout import size_of
from quintain.envs.fights.position import Position
from quintain.envs.scenarios.scenario import Scenario


@dataclass(frozen=True)
class Random:
    """Picks uniformly among the legal actions."""


Player = Random | Tactic | Policy | Lookup
PLAIN = Tactic()  # every tactic falls back on the game's plain one, so the empty tactic is that
RANDOM = Random()
WORK_WIDTH, MIND_FLOATS = max(MAX_CHOICES, MAX_WIDTH), size_of(Mind) // FLOAT


@dataclass(frozen=True)
class Mixture:
    """Draws one of its players for each fight."""

    players: tuple[Player, ...]
    weights: tuple[float, ...]

    @classmethod
    def of(cls, entrant: "Player | Mixture") -> "Mixture":
        return entrant if isinstance(entrant, Mixture) else cls((entrant,), (1.0,))

    def draw(self, seed: int, count: int) -> Longs:
        weights = np.array(self.weights) / sum(self.weights)
        return np.random.default_rng(branch_seed(seed, 0)).choice(len(self.players), count, p=weights)


def likeliest(entrant: Player | Mixture) -> Player:
    """An equilibrium lists its players by weight."""
    return Mixture.of(entrant).players[0]


def plain_tactic(scenario: Scenario) -> Tactic:
    """The units' own lines, and then the game's."""
    lines = []
    for unit, text in enumerate(scenario.tactics):
        own = read_tactic(scenario, text, f"the tactic of {scenario.ids[unit]}") if text.strip() else PLAIN
        lines += [line._replace(units=1 << unit) for line in own if not line.units or line.units >> unit & 1]
    return Tactic([*lines, *read_tactic(scenario, scenario.game.plain, "plain.tactic")])


@lru_cache(maxsize=64)
def _plain_rows(scenario: Scenario) -> Longs:
    return plain_tactic(scenario).rows()


def line_up(scenario: Scenario, players: Sequence[Player]) -> Lineup:
    """A lineup has working space of its own, so each thread needs its own."""
    table = []
    lines, weights = [PLAIN.rows()], [np.zeros(0, np.float32)]
    line_count = weight_count = 0
    for player in players:
        if isinstance(player, Policy | Lookup):
            table.append(_row_of(player, weight_count))
            weights.append(player.packed)
            weight_count += len(player.packed)
        elif isinstance(player, Random):
            table.append((Method.RANDOM, 0, 0))
        else:
            lines += [player.rows(), _plain_rows(scenario)]
            first, line_count = line_count, line_count + len(lines[-2]) + len(lines[-1])
            table.append((Method.TACTIC, first, line_count))
    work = np.empty((WORKING_ROWS, max(WORK_WIDTH, input_count(scenario.setup.feature_count))), np.float32)
    mind = np.empty(MIND_FLOATS if any(row[0] == Method.ENTITIES for row in table) else 0, np.float32)
    packed = weights[-1] if len(weights) <= 2 else aligned(weights)  # one policy's need no copying
    return Lineup(np.array(table, np.int64), np.concatenate(lines), packed, work, mind)


def _row_of(player: Policy | Lookup, first_weight: int) -> tuple[Method, int, int]:
    if isinstance(player, Lookup):
        return Method.LOOKUP, first_weight, len(player.packed)
    return Method.ENTITIES if player.sees_entities else Method.NETWORK, first_weight, player.width


def critic_of(player: Player) -> Floats:
    """Only a flat network has one apart."""
    return player.packed_critic if isinstance(player, Policy) and not player.sees_entities else np.zeros(0, np.float32)


def seat_of(scenario: Scenario, player: Player) -> Seat:
    return Seat(line_up(scenario, [player]), critic_of(player), 1.0)


def action_of(position: Position, lineup: Lineup, player: int = 0) -> int:
    """What that player of the lineup would do."""
    states, players, actions = np.array([[position.address], [player], [0]], np.int64)
    choose_each(states, lineup, players, actions)
    return int(actions[0])


def judgement_of(policy: Policy, position: Position) -> tuple[Floats, float]:
    """Its logit for each place in the menu, and its critic's value."""
    logits = np.empty(position.scratchpad.choices, np.float32)
    return logits, judgement(position.state, seat_of(position.scenario, policy), logits)

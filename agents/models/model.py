"""A network that has been fitted to a scenario, and plays it."""

from dataclasses import dataclass

import numpy as np

from quintain.agents.arena.advice import shares
from quintain.agents.arena.deciders import Advice, BatchAdvisor
from quintain.agents.models.kernel import sample_actions
from quintain.agents.models.network import Network, Seen, each_array
from quintain.agents.models.scores import legal_logits, scores_in
from quintain.envs.engine.batch_kernel import Flags, Floats, Longs
from quintain.envs.engine.core import MAX_CHOICES
from quintain.envs.fights.batch import Batch, whole_numbers
from quintain.envs.fights.fight import find_choice
from quintain.envs.fights.observations import ObservationKind
from quintain.envs.fights.position import Position
from quintain.envs.files.errors import IllegalAction, InputError
from quintain.envs.scenarios.scenario import Scenario


def check_action_count(name: str, count: int, scenario: Scenario) -> None:
    whole, portable = len(scenario.actions), scenario.setup.portable_actions
    if count not in (whole, portable):
        has = f"{scenario.game.name}'s {scenario.name} has {whole}"
        has += f", of which the first {portable} are portable" * (portable != whole)
        raise InputError(f"{name} chooses among {count} actions, and {has}. Was it made for another scenario or game?")


@dataclass(frozen=True, eq=False)
class Model(BatchAdvisor):
    network: Network
    observing: ObservationKind
    mask_length: int  # of the masks that it is given
    greedy: bool

    @property
    def shareable(self) -> bool:
        return self.network.shareable

    def actions(self, batch: Batch, slots: Longs) -> Longs:
        return self._decide(batch.scenario, batch.states[slots], *batch.observe(self.observing, slots))[0]

    def advise(self, position: Position, barred: Flags) -> Advice:
        seen, masks = self.look(position)
        masks[0, position.actions[barred]] = False
        actions, logits = self._decide(position.scenario, np.array([position.address], np.int64), seen, masks)
        choice = find_choice(position, actions[0])
        if logits is not None and masks[0, : logits.shape[1]].any():
            by_place = np.append(logits[0], np.float32(-np.inf))[np.minimum(position.actions, logits.shape[1])]
            return Advice(choice, shares(by_place, barred))
        if barred[choice]:
            if logits is None:
                raise IllegalAction(f"{self.network.name} chose {position.names()[choice]}, which is not allowed")
            choice = int(barred.argmin())  # it has no score for any that is allowed
        return Advice(choice, (np.arange(len(barred)) == choice).astype(np.float32))

    def chances(self, position: Position) -> Floats:
        choice, preferences = self.advise(position, np.zeros(position.scratchpad.choices, np.bool_))
        return (np.arange(len(preferences)) == choice).astype(np.float32) if self.greedy else preferences

    def look(self, position: Position) -> tuple[Seen, Flags]:
        """As a batch of one."""
        seen = each_array(lambda each: each[None], position.observe(self.observing, position.state.actor))
        return seen, position.mask().astype(np.bool_)[None]

    def _decide(self, scenario: Scenario, states: Longs, seen: Seen, masks: Flags) -> tuple[Longs, Floats | None]:
        """The actions, and the logits if it gave scores."""
        name, answer = self.network.name, self.network.answer(seen, masks[:, : self.mask_length].copy())
        if (scores := scores_in(answer)) is None or len(scores) != len(states):
            return whole_numbers(answer, len(states)), None
        check_action_count(name, scores.shape[1], scenario)
        drawn = logits = legal_logits(scores, masks[:, : scores.shape[1]], name)
        if self.greedy:
            drawn = np.where(np.arange(logits.shape[1]) == logits.argmax(axis=1)[:, None], logits, np.float32(-np.inf))
        actions = np.empty(len(states), np.int64)
        sample_actions(states, np.ascontiguousarray(drawn), np.empty(MAX_CHOICES, np.float32), actions)
        return actions, logits

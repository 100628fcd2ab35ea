"""Whom the learner fights."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from gymnasium import spaces

from quintain.agents.arena.bouts import Sides
from quintain.agents.arena.opponents import CompiledOpponent
from quintain.agents.arena.players import PLAIN, RANDOM, Mixture, Player, line_up
from quintain.agents.arena.workers import Workers, split
from quintain.agents.policies.policy import Policy
from quintain.envs.adapters.episodes import Episodes, Options
from quintain.envs.adapters.sb3 import FightVecEnv
from quintain.envs.engine.dice import branch_seed
from quintain.envs.fights.position import ObservationKind
from quintain.envs.files.errors import InputError
from quintain.envs.scenarios.scenario import Scenario
from quintain.envs.scenarios.scenario_set import ScenarioSet
from quintain.training.rollout_kernel import Fights, Rollout, collect
from quintain.training.settings import Settings

FIXED = 3  # the learner, `random` and `plain` come first in the lineup
SIDE_DRAWS = 100
MEMORY = 0.95  # of the results so far, at each rollout
LEAST_LESSON = 0.01  # so that a beaten rival is still met now and then


@dataclass
class Rival:
    kind: str  # "past self", "exploiter" or "tactic"
    player: Player
    fights: float = 0.0
    score: float = 0.0  # the learner's, in those

    @property
    def lesson(self) -> float:
        """How much it still teaches: more, the more often it beats the learner. A newcomer is taken to be even."""
        return LEAST_LESSON + (1 - (self.score + 1) / (self.fights + 2)) ** 2


class League(FightVecEnv):
    """The learner itself, `random`, `plain` and its rivals. With a `target`, only that."""

    def __init__(
        self,
        scenario: Scenario,
        settings: Settings,
        sides: Sides,
        target: Player | Mixture | None,
        workers: Workers,
        tactics: Sequence[Player] = (),
    ) -> None:
        size = settings.fights_at_once
        options = Options(ObservationKind(scenario, "features"), sides)
        episodes = Episodes(scenario, size, settings.seed, CompiledOpponent(scenario, PLAIN), options)
        super().__init__(episodes)
        self.action_space = spaces.Discrete(scenario.setup.portable_actions)
        self.scenario, self._settings, self._workers = scenario, settings, workers
        self._drawn = scenario
        self._target = None if target is None else Mixture.of(target)
        self.rivals = [Rival("tactic", tactic) for tactic in tactics]
        seats, seeds, blank = np.zeros((size, 2), np.int64), np.zeros(size, np.int64), np.zeros(0, np.float32)
        reds = round(SIDE_DRAWS * settings.red_share)
        drawn = sides if len(sides) == 1 or 2 * reds == SIDE_DRAWS else [0] * reds + [1] * (SIDE_DRAWS - reds)
        self._fights = Fights(episodes.batch.states, seats, seeds, np.array(drawn, np.int64), blank, blank)
        self.begin_afresh(0)
        shape = (size, settings.rollout_steps)
        self._rollout = Rollout(
            np.zeros((*shape, scenario.setup.feature_count), np.float32),
            np.zeros((*shape, scenario.setup.portable_actions), np.bool_),
            actions=np.zeros(shape, np.int64),
            sides=np.zeros(shape, np.int64),
            gains=np.zeros((*shape, 2), np.float32),
            outcomes=np.zeros(shape, np.int64),
        )

    def reseed(self, seed: int) -> None:
        """Takes effect at the next `begin_afresh`."""
        self._settings = self._settings.model_copy(update={"seed": seed})

    def begin_afresh(self, steps: int) -> None:
        """Drops the fights in progress, so that what follows depends only on what a checkpoint holds."""
        self._fights.seats[:] = -1
        seed = branch_seed(self._settings.seed, steps)
        if isinstance(self.scenario, ScenarioSet) and steps:  # a network soon learns a fixed set by heart
            self._drawn = self.scenario.redrawn(seed)
        self._fights.seeds[:] = [branch_seed(seed, slot) for slot in range(self.num_envs)]

    def admit(self, kind: str, policy: Policy) -> None:
        """In a full league it replaces the policy that teaches least. Call `begin_afresh` before the next rollout."""
        policies = [rival for rival in self.rivals if rival.kind != "tactic"]
        if len(policies) >= self._settings.rivals:
            self.rivals = [rival for rival in self.rivals if rival is not min(policies, key=lambda each: each.lesson)]
        self.rivals.append(Rival(kind, policy))

    def play(self, learner: Policy, warming_up: bool) -> Rollout:
        """The next rollout. It reuses the last one's memory."""
        players, shares = self.roster(learner)
        if warming_up and self._target is None and self._settings.plain_share:
            shares[FIXED - 1] += sum(shares) / 2
        chances, tallies = np.cumsum(shares) / sum(shares), np.zeros((self.num_envs, len(players), 2), np.float32)
        ongoing = self._fights._replace(chances=chances.astype(np.float32), tallies=tallies)

        def fill(slots: range) -> bool:
            lineup = line_up(self.scenario, players)
            return collect(self._drawn.address, lineup, ongoing, slots.start, slots.stop, self._rollout)

        if not all(self._workers.map(fill, split(self.num_envs, self._workers.count))):
            raise InputError("the fights end before the learner has anything to decide")
        for rival, (fights, score) in zip(self.rivals, tallies.sum(axis=0)[FIXED:].tolist(), strict=False):
            rival.fights, rival.score = MEMORY * rival.fights + fights, MEMORY * rival.score + score
        return self._rollout

    def roster(self, learner: Policy) -> tuple[list[Player], list[float]]:
        """The players, with the learner first, and each one's share of the fights."""
        if self._target is not None:
            return [learner, *self._target.players], [0.0, *self._target.weights]
        settings, lessons = self._settings, [rival.lesson for rival in self.rivals]
        shares = [settings.random_share, settings.plain_share]
        shares += [settings.rival_share * each / sum(lessons) for each in lessons]
        return [learner, RANDOM, PLAIN, *(rival.player for rival in self.rivals)], [max(0.0, 1 - sum(shares)), *shares]

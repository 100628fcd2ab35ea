"""Whom the learner fights."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from gymnasium import spaces

from quintain.agents.arena.bouts import Sides
from quintain.agents.arena.deciders import PythonPlayer
from quintain.agents.arena.kernel import CALLER
from quintain.agents.arena.opponents import CompiledOpponent, decide_in
from quintain.agents.arena.players import PLAIN, RANDOM, Mixture, Player, line_up
from quintain.agents.arena.workers import Workers, split
from quintain.agents.policies.policy import Policy
from quintain.envs.adapters.episodes import Episodes, Options
from quintain.envs.adapters.sb3 import FightVecEnv
from quintain.envs.engine.dice import branch_seed
from quintain.envs.engine.entities import ACTION_COLUMNS
from quintain.envs.engine.jit.layout import allocate
from quintain.envs.fights.observations import ENTITIES, FEATURES, ObservationKind
from quintain.envs.files.errors import InputError
from quintain.envs.scenarios.practice import Practice
from quintain.envs.scenarios.scenario import Scenario
from quintain.envs.scenarios.scenario_set import ScenarioSet
from quintain.training.luck import LUCK_COLUMNS
from quintain.training.rollout_kernel import HOPELESS, PROGRESS_COLUMNS, WAITING, Fights, Rollout, Rows, collect
from quintain.training.settings import Settings

Target = Player | Mixture | PythonPlayer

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
        target: Target | None,
        workers: Workers,
        tactics: Sequence[Player] = (),
    ) -> None:
        size = settings.fights_at_once
        options = Options(ObservationKind(scenario, ENTITIES if settings.sees_entities else FEATURES), sides)
        episodes = Episodes(scenario, size, settings.seed, CompiledOpponent(scenario, PLAIN), options)
        super().__init__(episodes)
        self.action_count = len(scenario.actions) if settings.sees_entities else scenario.setup.portable_actions
        self.action_space = spaces.Discrete(self.action_count)
        self.scenario, self._settings, self._workers = scenario, settings, workers
        self._drawn: Scenario | Practice = scenario
        self._practice = scenario.game.practice if settings.sees_entities and target is None else None
        self._caller = target if isinstance(target, PythonPlayer) else None
        self._target = None if target is None else Mixture.of(RANDOM if isinstance(target, PythonPlayer) else target)
        self.rivals = [Rival("tactic", tactic) for tactic in tactics]
        seats, seeds, blank = np.zeros((size, 2), np.int64), np.zeros(size, np.int64), np.zeros(0, np.float32)
        reds = round(SIDE_DRAWS * settings.red_share)
        drawn = sides if len(sides) == 1 or 2 * reds == SIDE_DRAWS else [0] * reds + [1] * (SIDE_DRAWS - reds)
        progress = np.zeros((size, PROGRESS_COLUMNS), np.int64)
        self._fights = Fights(episodes.batch.states, seats, seeds, np.array(drawn, np.int64), progress, blank, blank)
        self._observing = options.observing
        self.begin_afresh(0)

    def reseed(self, seed: int) -> None:
        """Takes effect at the next `begin_afresh`."""
        self._settings = self._settings.model_copy(update={"seed": seed})

    def begin_afresh(self, steps: int) -> None:
        """Drops the fights in progress, so that what follows depends only on what a checkpoint holds."""
        self._fights.seats[:] = -1
        seed = branch_seed(self._settings.seed, steps)
        if isinstance(self.scenario, ScenarioSet) and not self._caller:  # a network soon learns a fixed set by heart
            if self._practice:
                self._drawn = Practice(self.scenario, self._practice, seed)
            elif steps:
                self._drawn = self.scenario.redrawn(seed)
        self._fights.seeds[:] = [branch_seed(seed, slot) for slot in range(self.num_envs)]
        shape = self.num_envs, self._settings.rollout_steps
        self._rollout = _blank_rollout(shape, self._observing, self.action_count, self._drawn.variants)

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
        ongoing = self._fights._replace(
            chances=chances.astype(np.float32),
            tallies=tallies,
            caller=1 if self._caller else CALLER,
            teacher=len(players) if self._settings.imitation or self._settings.deference else CALLER,
            rerolls=self._settings.rerolls,
            own_scenarios=self._settings.equal_steps,
        )
        self._fill(ongoing, [*players, PLAIN])
        for rival, (fights, score) in zip(self.rivals, tallies.sum(axis=0)[FIXED:].tolist(), strict=False):
            rival.fights, rival.score = MEMORY * rival.fights + fights, MEMORY * rival.score + score
        return self._rollout

    def _fill(self, fights: Fights, players: Sequence[Player]) -> None:
        parts = split(self.num_envs, 1 if self._caller else self._workers.count)
        lineups, standing = {part: line_up(self.scenario, players) for part in parts}, np.zeros(self.num_envs, np.int64)

        def fill(slots: range) -> None:
            trial = allocate(self.scenario.game.rules.state)
            collect(
                self._drawn.address,
                lineups[slots],
                fights._replace(trial=trial.ctypes.data),
                slots.start,
                self._rollout,
                standing[slots.start : slots.stop],
            )

        fights.progress[:] = self._rollout.luck[:] = 0
        while True:
            self._workers.map(fill, parts)
            if HOPELESS in standing:
                raise InputError("the fights end before the learner has anything to decide")
            if not (self._caller and WAITING in standing):
                return
            self._episodes.batch.refresh()
            decide_in(self._episodes.batch, np.flatnonzero(standing == WAITING), self._caller)

    def roster(self, learner: Policy) -> tuple[list[Player], list[float]]:
        """The players, with the learner first, and each one's share of the fights."""
        if self._target is not None:
            return [learner, *self._target.players], [0.0, *self._target.weights]
        settings, lessons = self._settings, [rival.lesson for rival in self.rivals]
        shares = [settings.random_share, settings.plain_share]
        shares += [settings.rival_share * each / sum(lessons) for each in lessons]
        return [learner, RANDOM, PLAIN, *(rival.player for rival in self.rivals)], [max(0.0, 1 - sum(shares)), *shares]


def _blank_rollout(
    shape: tuple[int, int], observing: ObservationKind, actions: int, scenarios: Sequence[Scenario]
) -> Rollout:
    """Little of the room for rows is ever touched."""
    kept = shape if observing.rows else (0, 0)
    most_units, most_actions = (
        max(len(each.members) for each in scenarios),
        max(len(each.actions) for each in scenarios),
    )
    rows = Rows(
        np.empty(
            (kept[0], kept[1] * most_units, observing.rows["units"].shape[1] if observing.rows else 0), np.float32
        ),
        np.empty((kept[0], kept[1] * most_actions, ACTION_COLUMNS), np.float32),
        unit_counts=np.zeros(kept, np.int64),
        action_counts=np.zeros(kept, np.int64),
        choices=np.zeros(kept, np.int64),
        plain=np.zeros(kept, np.int64),
        log_probabilities=np.zeros(kept, np.float32),
        values=np.zeros(kept, np.float32),
    )
    return Rollout(
        np.zeros((*shape, *observing.shape), np.float32),
        np.zeros((*shape, actions), np.bool_),
        actions=np.zeros(shape, np.int64),
        sides=np.zeros(shape, np.int64),
        gains=np.zeros((*shape, 2), np.float32),
        outcomes=np.zeros(shape, np.int64),
        luck=np.zeros((*shape, LUCK_COLUMNS), np.float32),
        rows=rows,
    )

"""Where an audit plays its fights. It hands out seeds that are never used twice, and counts what is spent."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count

import numpy as np

from quintain.agents.arena.bouts import BOTH_SIDES, MOST_AT_ONCE, Bout, Contender, Sides, opposite, play_bouts
from quintain.agents.arena.deciders import Decider, PythonPlayer, is_shareable
from quintain.agents.arena.players import Mixture, Player
from quintain.agents.arena.workers import Workers, split
from quintain.agents.policies.policy import ENTITIES, Policy
from quintain.agents.search.searcher import Searcher
from quintain.agents.tactics.tactic import Tactic
from quintain.envs.engine.dice import branch_seed
from quintain.envs.scenarios.scenario import Scenario
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.lab.fight_log import FightLog, Watched, watch_fights
from quintain.evaluation.audit.lab.journal import BOUTS, FIGHT_LOG, Codec, Journal, Ledger, Result, policies_of
from quintain.evaluation.audit.lab.plan import Plan, fit_to_fights
from quintain.evaluation.stats.intervals import Figure, Tally

Entrant = Player | Mixture
Pair = tuple[Entrant, Entrant]
Pairs = Sequence[tuple[Contender, Contender]]
OnProgress = Callable[[str, float], None]
"""Is told the stage, and the share of it that is done."""


def ignore_progress(stage: str, done: float) -> None:
    pass


@dataclass(frozen=True)
class Lab:
    plan: Plan
    scenario: Scenario
    ledger: Ledger = field(default_factory=Ledger)
    journal: Journal = field(default_factory=Journal)
    on_progress: OnProgress = ignore_progress
    names: dict[object, str] = field(default_factory=dict)  # of the players that no search made
    swapped: Scenario | None = None  # with the sides' parts exchanged. Half of the fights are played in it

    @property
    def views(self) -> tuple[Sides, ...]:
        """Equal sides are judged together, from both seats. Unequal sides are judged each on its own."""
        return (BOTH_SIDES,) if self.scenario.mirrored else ((0,), (1,))

    @property
    def practises(self) -> bool:
        """No short tactic or brief reply changes how a whole party plays, so there both sides train together."""
        return self.scenario.has_party and self.plan.trains

    @property
    def drills(self) -> bool:
        """A party has too many positions and actions for a lookup, which often ends up worse there than `plain`."""
        return not self.scenario.has_party

    @property
    def comparisons(self) -> int:
        """No fewer than the intervals that an audit can report. It is fixed beforehand, as verdicts steer the audit."""
        scenario, effort = self.plan.scenario, self.plan.effort
        options = len(scenario.game.verbs) + len(scenario.game.options(scenario.form))
        bans = effort.bans * (tuning.PRACTISED_BANS if self.practises else 1)
        return (1 if scenario.mirrored else 2) * (effort.layers * (tuning.INTERVALS_A_SIDE + bans) + options)

    def score_of(self, bout: Bout) -> Figure:
        return Tally.of(bout.outcomes).figure(self.comparisons)

    def on(self, scenario: Scenario, swapped: Scenario | None = None) -> "Lab":
        return replace(self, scenario=scenario, swapped=swapped)

    def named(self, name: str) -> "Lab":
        return replace(self, on_progress=lambda stage, done: self.on_progress(f"{stage}, {name}", done))

    def depriving(self, name: str, view: Sides) -> "Lab":
        """The side `view[0]` loses the option. Between equal sides it does so from both seats."""
        return self.on(*(self.scenario.banning(name, side) for side in view))

    def stage(self, name: str, parts: int) -> Callable[[], None]:
        """Gives the function to call as each part is done."""
        done = count(1)
        self.journal.save()
        self.on_progress(name, 0 if parts else 1)
        return lambda: self.on_progress(name, next(done) / parts)

    def recall(self, work: Callable[[], Result], codec: Codec[Result]) -> Result:
        return self.journal.recall(work, codec, self.ledger)

    def fresh_seed(self) -> int:
        self.ledger.seeds += 1
        return branch_seed(self.plan.seed, self.ledger.seeds)

    def generator(self) -> np.random.Generator:
        return np.random.default_rng(self.fresh_seed())

    def bout(self, first: Contender, second: Contender, sides: Sides, fights: int, seed: int | None = None) -> Bout:
        return self.play([(first, second)], sides, fights, seed)[0]

    def play(self, pairs: Pairs, sides: Sides, fights: int, seed: int | None = None) -> list[Bout]:
        if not pairs:
            return []
        return self.recall(lambda: self._play(pairs, sides, fights, self.fresh_seed() if seed is None else seed), BOUTS)

    def _play(self, pairs: Pairs, sides: Sides, fights: int, seed: int) -> list[Bout]:
        players, half = [player for pair in pairs for player in pair], fights // 2
        workers = self._workers_for(players)
        seats = [(self.scenario, sides, range(fights))]
        if self.swapped:
            seats = [(self.scenario, sides, range(half)), (self.swapped, opposite(sides), range(half, fights))]
        share = max(1, len(pairs) // (workers.breadth * tuning.JOBS_A_WORKER))
        pieces = workers.breadth if len(pairs) < tuning.JOBS_A_WORKER * workers.breadth else 1
        if self._has_model and any(isinstance(each, PythonPlayer) for each in players):
            # A model's sums can round differently in another batch, so its jobs must not depend on the workers.
            share, pieces = max(1, MOST_AT_ONCE // fights), -(-fights // MOST_AT_ONCE)
        if pieces > 1 and fights >= tuning.FIGHTS_A_JOB:
            seats = [
                (scenario, taken, numbers[part.start : part.stop])
                for scenario, taken, numbers in seats
                for part in split(len(numbers), pieces)
            ]
        jobs = [
            (scenario, pairs[start : start + share], taken, numbers, seed)
            for scenario, taken, numbers in seats
            for start in range(0, len(pairs), share)
        ]
        parts = [bout for bouts in workers.spread(partial(play_bouts, dealt=True), jobs) for bout in bouts]
        bouts = [Bout.joined(parts[pair :: len(pairs)]) for pair in range(len(pairs))]
        self.ledger.fights += len(pairs) * fights
        self._note_loopers([first for (first, _), bout in zip(pairs, bouts, strict=True) if bout.cut_offs])
        return bouts

    @property
    def _has_model(self) -> bool:
        """Asking that of every player would slow the audits that have none."""
        return any(each and isinstance(each.player, PythonPlayer) for each in [self.plan.agent, *self.plan.counters])

    def _workers_for(self, players: Sequence[object]) -> Workers:
        return Workers(1) if self._has_model and not all(map(is_shareable, players)) else self.plan.workers

    def _note_loopers(self, players: Sequence[Contender]) -> None:
        if new := [player.rows().tolist() for player in players if isinstance(player, Tactic)]:
            loopers = [*self.ledger.loopers, *(each for each in new if each not in self.ledger.loopers)]
            self.ledger.loopers = sorted(loopers, key=len)[: tuning.LOOPERS_KEPT]

    def table(
        self, rows: Sequence[Contender], columns: Sequence[Contender], sides: Sides, fights: int
    ) -> list[list[Bout]]:
        bouts = self.play([(row, column) for row in rows for column in columns], sides, fights)
        return [bouts[start : start + len(columns)] for start in range(0, len(bouts), len(columns))]

    def watch(self, first: Watched, second: Watched, sides: Sides, fights: int, seed: int | None = None) -> FightLog:
        """Slower than `play`, but it sees more, and tree search can take part."""

        def work() -> FightLog:
            searching = Searcher in (type(first), type(second))
            share = tuning.SEARCHED_FIGHTS_A_JOB if searching else tuning.FIGHTS_A_JOB
            share = 1 if isinstance(first, Decider) or isinstance(second, Decider) else share
            dice = self.fresh_seed() if seed is None else seed
            self.ledger.fights += fights
            self.ledger.tree_search_fights += searching * fights

            def job(start: int) -> tuple[object, ...]:
                swaps = self.swapped and start // share % 2
                seat = (self.swapped, opposite(sides)) if self.swapped and swaps else (self.scenario, sides)
                return seat[0], first, second, seat[1], range(fights)[start : start + share], dice

            workers = self._workers_for([first, second])
            return FightLog.joined(workers.spread(watch_fights, map(job, range(0, fights, share))))

        return self.recall(work, FIGHT_LOG)

    def train_reference(self, start: Policy | None = None) -> Policy:
        def work() -> list[Policy]:
            from quintain.training.settings import Settings
            from quintain.training.trainer import train

            settings = Settings(
                steps=self.plan.effort.reference_steps // (tuning.RETRAINING_DIVISOR if start else 1),
                seed=self.fresh_seed(),
                network=ENTITIES,
                checks=tuning.RETRAINING_CHECKS if start else tuning.TRAINING_CHECKS,
                exploiter_steps=0,
                panel_fights=tuning.CHECK_FIGHTS,
            )
            self.ledger.training_steps += settings.steps
            return [train(self.scenario, settings, self.plan.workers, start=start, on_progress=report)]

        report = partial(self.on_progress, "Training a reference")
        report(0)
        policy = self.recall(work, policies_of(self.scenario.game))[0]
        report(1)
        return policy

    def practise(self, start: Policy, size: int) -> Policy:
        """It goes on learning against itself, for `size` stretches, and its learning curve goes on too."""

        def work() -> list[Policy]:
            from quintain.training.settings import Settings
            from quintain.training.trainer import train

            brief = {"steps": size * self.plan.effort.practice_steps, "seed": self.fresh_seed()}
            brief |= {"checks": tuning.RETRAINING_CHECKS, "panel_fights": tuning.CHECK_FIGHTS}
            settings = Settings.model_validate(tuning.PRACTICE_SETTINGS | brief)
            self.ledger.training_steps += settings.steps
            policy, before = train(self.scenario, settings, self.plan.workers, start=start), start.provenance["curve"]
            after = [point | {"steps": before[-1]["steps"] + point["steps"]} for point in policy.provenance["curve"]]
            return [replace(policy, provenance={**policy.provenance, "curve": [*before, *after]})]

        return self.recall(work, policies_of(self.scenario.game))[0]

    def train_response(self, target: Entrant, view: Sides, start: Policy | None, steps: int, *, stalls: bool) -> Policy:
        """If the target `stalls`, a draw costs as much as a loss."""

        def work() -> list[Policy]:
            from quintain.training.settings import Settings
            from quintain.training.trainer import train

            seats, policy = [*([(self.swapped, opposite(view))] if self.swapped else []), (self.scenario, view)], start
            brief = {"steps": steps // len(seats), "network": ENTITIES, "checks": 1, "panel_fights": 2}
            brief["draw_cost"] = 1.0 if stalls or not start else tuning.USUAL_DRAW_COST
            for scenario, sides in seats:
                settings = Settings.model_validate(brief | {"seed": self.fresh_seed()})
                policy = train(scenario, settings, self.plan.workers, target=target, sides=sides, start=policy)
            self.ledger.training_steps += steps
            assert policy
            return [policy]

        return self.recall(work, policies_of(self.scenario.game))[0]


def open_lab(plan: Plan, on_progress: OnProgress, journal: Journal | None = None) -> Lab:
    return Lab(fit_to_fights(plan), plan.scenario, journal=journal or Journal(), on_progress=on_progress)

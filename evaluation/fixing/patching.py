"""Searches the game's settings for the smallest change that removes a finding.

A patch that fails shows the tactic that still works, and the changes that break that tactic are tried next.
"""

import heapq
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count

import numpy as np

from quintain.agents.arena.bouts import RED
from quintain.agents.arena.players import PLAIN, RANDOM
from quintain.envs.engine.dice import branch_seed
from quintain.envs.files.errors import InputError
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.findings.finding import Finding
from quintain.evaluation.audit.findings.kinds import BUILD, CONFIRMED, INCONCLUSIVE, OPTION, USELESS
from quintain.evaluation.audit.lab.effort import EFFORTS
from quintain.evaluation.audit.lab.lab import Lab, OnProgress, Pair, ignore_progress, open_lab
from quintain.evaluation.audit.lab.plan import Plan
from quintain.evaluation.audit.search.population import Population, discover
from quintain.evaluation.audit.stages.evidence import Evidence, gather_evidence
from quintain.evaluation.audit.stages.layers import examine_layers
from quintain.evaluation.fixing.changes import Change, applied, ban_of, changes_to
from quintain.evaluation.fixing.goal import Goal, worth_of
from quintain.evaluation.stats.intervals import Figure

TRIALS = {"quick": 30, "standard": 80, "deep": 400}
TRIAL_EFFORT = replace(
    EFFORTS["quick"], survey=600, bans=0, traced=0, thinking_steps=4_000_000, confirmation_fights=5000
)

Patch = tuple[Change, ...]


@dataclass(frozen=True)
class Attempt:
    patch: Patch
    faults: Sequence[Finding]  # what is left of the target, and what is worse than it
    worths: dict[str, Figure]  # of each option that it weakens
    audit: Evidence | None = None  # on fresh seeds. Without one, it has had only a trial


class Patcher:
    def __init__(self, plan: Plan, goal: Goal, given: Population, trials: int, on_progress: OnProgress) -> None:
        self.plan, self.goal, self.attempts = plan, goal, list[Attempt]()
        self._given, self._trials, self._on_progress = given, trials, on_progress
        self._changes = list(changes_to(plan.scenario))
        self._queue: list[tuple[float, int, Patch, Population]] = []
        self._order, self._seeds, self._queued = count(), count(1), set[frozenset[Change]]()
        self._disturbances: dict[Change, float] = {}
        self._ordinary = _ordinary_fights(given.lab)
        self._options = {each.subject: each.sides for each in goal.targets if each.subject and each.kind != BUILD}

    def search(self) -> Attempt | None:
        """A patch that leaves the option worth using, or else one that does not, or else a ban."""
        self._on_progress("Trying changes", 0)
        self._extend((), self.goal.targets, self._given)
        blunt: list[Attempt] = []
        while self._queue and len(self.attempts) < self._trials and self._audits < tuning.MOST_PATCH_AUDITS - 1:
            *_, patch, earlier = heapq.heappop(self._queue)
            if any(set(each.patch) <= set(patch) for each in blunt):
                continue
            attempt = self._try(patch, earlier)
            if attempt.faults:
                continue
            if not self.keeps_options(attempt := self._trimmed(attempt)):
                blunt.append(attempt)
            elif audited := self._audit(attempt):
                return audited
        bans = [Attempt(tuple(map(ban_of, self._options)), [], {})] * bool(self._options)
        blunt.sort(key=lambda attempt: self._size(attempt.patch))
        return next(filter(None, map(self._audit, [*blunt[: tuning.MOST_PATCH_AUDITS - self._audits], *bans])), None)

    def keeps_options(self, attempt: Attempt) -> bool:
        return all(each.exceeds(self.plan.thresholds.dead_option) for each in attempt.worths.values())

    @property
    def _audits(self) -> int:
        return sum(each.audit is not None for each in self.attempts)

    def _plan_for(self, patch: Patch) -> Plan:
        scenario, seed = applied(self.plan.scenario, patch), branch_seed(self.plan.seed, -next(self._seeds)) % 2**31
        return replace(self.plan, scenario=scenario, seed=seed)

    def _try(self, patch: Patch, earlier: Population) -> Attempt:
        """A short audit that starts from all that is known. What it leaves in doubt counts against the patch."""
        kinds = {each.kind for each in self.goal.targets}
        plan = replace(self._plan_for(patch), effort=replace(TRIAL_EFFORT, bans=int(OPTION in kinds)), trains=False)
        lab = open_lab(
            replace(plan, builds=plan.builds if BUILD in kinds else ()), ignore_progress, self._given.lab.journal
        )
        population = discover(lab, earlier, tuning.WARM_START_BUDGET, plan.effort.rounds)
        batches: Iterable[Sequence[Finding]] = (layer.findings for layer in examine_layers(population))
        if kinds & {BUILD, *USELESS}:  # these come after the layers
            batches = [gather_evidence(population).every_finding]
        faults = next(filter(None, (self.goal.faults(each, (CONFIRMED, INCONCLUSIVE)) for each in batches)), [])
        worths = {} if faults else {name: worth_of(population, name, view) for name, view in self._options.items()}
        self.attempts.append(Attempt(patch, faults, worths))
        self._extend(patch, faults, population)
        self._on_progress("Trying changes", min(1, len(self.attempts) / self._trials))
        return self.attempts[-1]

    def _trimmed(self, attempt: Attempt) -> Attempt:
        """A later change can make an earlier one needless."""
        for change in attempt.patch[:-1]:
            rest = tuple(each for each in attempt.patch if each is not change)
            untried = all(set(each.patch) != set(rest) for each in self.attempts)
            if untried and not (shorter := self._try(rest, self._given)).faults:
                attempt = shorter
        return attempt

    def _audit(self, attempt: Attempt) -> Attempt | None:
        lab = open_lab(self._plan_for(attempt.patch), self._on_progress, self._given.lab.journal)
        evidence = gather_evidence(discover(lab.named(f"fresh audit {self._audits + 1}")), settling_play=True)
        audited = replace(attempt, faults=self.goal.faults(evidence.every_finding, [CONFIRMED]), audit=evidence)
        self.attempts.append(audited)
        self._extend(attempt.patch, audited.faults, evidence.population)
        return None if audited.faults else audited

    def _size(self, patch: Patch) -> float:
        return sum(each.size + self._disturbances.get(each, 0) for each in patch)

    def _extend(self, patch: Patch, faults: Sequence[Finding], population: Population) -> None:
        """Queues the patch with each further change that touches the fights in which its faults show."""
        if not faults or len(patch) == tuning.MOST_PATCH_CHANGES:
            return
        probes = [_FaultProbe(each) for each in faults if each.layer == min(one.layer for one in faults)]
        for change in self._changes:
            longer = (*patch, change)
            if frozenset(longer) in self._queued or any(each.setting == change.setting for each in patch):
                continue
            with suppress(InputError):  # the scenario cannot be played so
                lefts = [each.left_after(change) for each in probes]
                if any(left is not None for left in lefts):
                    unbroken = float(np.mean([1 if left is None else left for left in lefts]))
                    place = tuning.EARLIER_CHANGE_COST * len(patch) + tuning.FAULT_COST * len(probes) * bool(patch)
                    place += tuning.UNBROKEN_COST * unbroken
                    place += change.size + self._disturbance(change)
                    heapq.heappush(self._queue, (place, next(self._order), longer, population))
                    self._queued.add(frozenset(longer))

    def _disturbance(self, change: Change) -> float:
        """The share of ordinary fights that it alters. A fix should leave the rest of the game alone."""
        if change not in self._disturbances:
            after = _ordinary_fights(self._given.lab.on(applied(self.plan.scenario, [change])))
            self._disturbances[change] = float((self._ordinary != after).any(axis=1).mean())
        return self._disturbances[change]


def _ordinary_fights(lab: Lab) -> np.ndarray:
    return lab.bout(PLAIN, PLAIN, RED, tuning.PATCH_PROBING_FIGHTS, 0).results


class _FaultProbe:
    """Plays a finding's players, as they are, under one more change."""

    def __init__(self, finding: Finding) -> None:
        self._finding, counter = finding, finding.trial.quick_counter if finding.trial else PLAIN
        foes = [finding.opponent, counter, RANDOM]
        self._pairs: list[Pair] = [(finding.player, foe) for foe in foes] + [(RANDOM, RANDOM)] * (not finding.probe)
        self._usual, self._effect = self._glance(finding.lab), self._measure(finding.lab)

    def left_after(self, change: Change) -> float | None:
        """The share of the effect that is left. None if the change makes no difference to these fights."""
        lab = self._finding.lab.on(applied(self._finding.lab.scenario, [change]))
        if np.array_equal(self._glance(lab), self._usual):
            return None
        return min(max(self._measure(lab) / self._effect, 0), 1) if self._effect > 0 else 1.0

    def _glance(self, lab: Lab) -> np.ndarray:
        return np.array([bout.results for bout in lab.play(self._pairs, self._finding.sides, tuning.CHANGE_FIGHTS, 0)])

    def _measure(self, lab: Lab) -> float:
        return self._finding.probe.effect(lab, tuning.PATCH_PROBING_FIGHTS, 0) if self._finding.probe else 1.0

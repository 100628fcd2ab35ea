"""From finding to fix, in Python: compare, sweep and patch."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from quintain.agents.agent import AgentLike
from quintain.agents.arena.cluster import workers_on
from quintain.envs.files.disk import FilePath
from quintain.envs.files.folders import claimed_if_given
from quintain.envs.loading.games import GameLike
from quintain.envs.loading.scenarios import load_scenario
from quintain.evaluation.audit.lab.lab import ignore_progress
from quintain.evaluation.audit.lab.plan import plan_audit
from quintain.evaluation.fixing.comparing import Comparison
from quintain.evaluation.fixing.patch_job import PatchJob
from quintain.evaluation.fixing.sweeping import Sweep


def compare(
    game: GameLike,
    before: FilePath | None = None,
    after: FilePath | None = None,
    *,
    house_rules: Mapping[str, Any] | None = None,
    scenario: FilePath | None = None,
    effort: str = "quick",
    builds: bool | Sequence[str] = False,
    counters: AgentLike | Sequence[AgentLike] = (),
    thresholds: Mapping[str, float] | None = None,
    train: bool | None = None,
    out: FilePath | None = None,
    seed: int = 0,
    workers: int | None = None,
    cluster: str | None = None,
) -> dict[str, Any]:
    """Audits two rule sets, and returns which findings went, stayed or are new, and how play moved.

    `before` and `after` are presets or files of house rules, and by default the scenario's own rules. `house_rules`
    go on top of `after`. The rest are as for `audit`.
    """
    scenarios = [load_scenario(game, scenario, before), load_scenario(game, scenario, after, house_rules)]
    extras: dict[str, Any] = {"thresholds": thresholds, "builds": builds, "counters": counters}
    return _run(Comparison.of(scenarios, effort, train, seed, workers_on(cluster, workers), **extras), out)


def sweep(
    game: GameLike,
    axes: Mapping[str, Iterable[Any]],
    *,
    scenario: FilePath | None = None,
    rules: FilePath | None = None,
    house_rules: Mapping[str, Any] | None = None,
    effort: str = "quick",
    train: bool = False,
    out: FilePath | None = None,
    seed: int = 0,
    workers: int | None = None,
    cluster: str | None = None,
) -> dict[str, Any]:
    """Tries one or two settings over their values, as in {"blue.count": range(1, 9)}, with bots that adapt to each."""
    plan = plan_audit(
        load_scenario(game, scenario, rules, house_rules), effort, train, seed, workers_on(cluster, workers)
    )
    return _run(Sweep(plan, axes), out)


def patch(
    game: GameLike,
    remove: str | Sequence[str] = (),
    *,
    trials: int | None = None,
    scenario: FilePath | None = None,
    rules: FilePath | None = None,
    house_rules: Mapping[str, Any] | None = None,
    effort: str = "quick",
    builds: bool | Sequence[str] = False,
    counters: AgentLike | Sequence[AgentLike] = (),
    thresholds: Mapping[str, float] | None = None,
    train: bool | None = None,
    out: FilePath | None = None,
    seed: int = 0,
    workers: int | None = None,
    cluster: str | None = None,
) -> dict[str, Any]:
    """Searches for the smallest change that removes the findings about those options or kinds, or else the worst.

    The result's "patch" is None if there is none, and otherwise has its "house_rules".
    """
    loaded, pool = load_scenario(game, scenario, rules, house_rules), workers_on(cluster, workers)
    plan = plan_audit(loaded, effort, train, seed, pool, thresholds=thresholds, builds=builds, counters=counters)
    return _run(PatchJob(plan, remove, trials), out)


def _run(job: Comparison | Sweep | PatchJob, out: FilePath | None) -> dict[str, Any]:
    with claimed_if_given(out, job.files) as folder:
        return job.run(folder, ignore_progress)

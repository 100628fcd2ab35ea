"""A game master's questions, in Python: simulate and rank."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from quintain.agents.agent import AgentLike
from quintain.envs.files.disk import FilePath
from quintain.envs.files.folders import claimed_if_given
from quintain.envs.loading.games import GameLike
from quintain.evaluation.audit.lab.lab import ignore_progress
from quintain.evaluation.forecast.jobs import Ranking, Simulation
from quintain.evaluation.forecast.plan import Plan

Scenarios = FilePath | Sequence[FilePath] | None


def simulate(
    game: GameLike | Sequence[FilePath],
    *,
    scenario: Scenarios = None,
    rules: FilePath | None = None,
    house_rules: Mapping[str, Any] | None = None,
    fit: str | None = None,
    aim: str | None = None,
    rest: str | None = None,
    side: str = "red",
    party: AgentLike = "plain",
    foes: AgentLike = "plain",
    games: int | None = None,
    on_answer: Callable[[dict[str, Any]], None] | None = None,
    out: FilePath | None = None,
    seed: int = 0,
    workers: int | None = None,
) -> dict[str, Any]:
    """Forecasts a fight for the party on `side`. The result is that of `quintain simulate --json`.

    A list of scenarios, as `game` or as `scenario`, is a day's fights. A word such as "short-rest" between two is a
    rest, and `rest` is taken wherever there is none.
    `fit` names a number, such as "ogre.count", to search for the `aim`, such as "wins=90%".
    `on_answer` is given a rough answer at once, and then each sharper one. `out` is a folder for the page.
    """
    plan = Plan.checked(side, party, foes, games, seed, workers)
    job = Simulation.of(plan, game, scenario, rules, house_rules, fit, aim, rest)
    with claimed_if_given(out, job.files) as folder:
        return job.run(folder, on_answer or (lambda answer: None))


def rank(
    game: GameLike,
    names: str | Sequence[str] = (),
    *,
    scenario: Scenarios = None,
    unit: str | None = None,
    rules: FilePath | None = None,
    house_rules: Mapping[str, Any] | None = None,
    side: str = "red",
    party: AgentLike = "plain",
    foes: AgentLike = "plain",
    games: int | None = None,
    out: FilePath | None = None,
    seed: int = 0,
    workers: int | None = None,
) -> dict[str, Any]:
    """Puts each of `names` in the place of one `unit` of the party. The result is that of `quintain rank --json`.

    A name is a build, a weapon or another entry of the game's tables, a whole table, or a key with a value, such as
    "style=archery". By default they are the game's builds, and the fights are all of its scenarios.
    """
    job = Ranking.of(
        Plan.checked(side, party, foes, games, seed, workers), game, scenario, rules, house_rules, names, unit
    )
    with claimed_if_given(out, job.files) as folder:
        return job.run(folder, ignore_progress)

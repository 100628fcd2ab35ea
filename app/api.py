"""The public functions. Each imports only the layers that it needs.

In all of them `game` is a game's name, a game's Python file or a scenario file, `scenario` a shipped scenario's name
or a file, `rules` a preset's name or a file of house rules, and `house_rules` settings that go on top of those.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from quintain.envs.engine.core import SIDES
from quintain.envs.extras import require_train
from quintain.envs.fight import Fight, given_or_random, start_fight
from quintain.envs.files import FilePath
from quintain.envs.names import pick, whole_number
from quintain.envs.scenario import load_scenario

if TYPE_CHECKING:
    from quintain.agents.agent import Agent, AgentLike
    from quintain.envs.aec import FightEnv
    from quintain.envs.sb3 import FightVecEnv

HouseRules = Mapping[str, Any] | None


def make(
    game: FilePath,
    *,
    scenario: FilePath | None = None,
    rules: FilePath | None = None,
    house_rules: HouseRules = None,
    observation: str | None = None,
    render_mode: str | None = None,
    on_illegal: str = "raise",
) -> FightEnv:
    """A PettingZoo AEC environment. `observation` is "planes", the default on a grid, or "features"."""
    from quintain.envs.aec import FightEnv

    return FightEnv(load_scenario(game, scenario, rules, house_rules), observation, render_mode, on_illegal)


def make_sb3(
    game: FilePath,
    *,
    scenario: FilePath | None = None,
    rules: FilePath | None = None,
    house_rules: HouseRules = None,
    observation: str | None = None,
    num_envs: int = 256,
    opponent: AgentLike = "plain",
    side: str | None = None,
    seed: int | None = None,
    on_illegal: str = "raise",
) -> FightVecEnv:
    """A VecEnv for MaskablePPO, which plays one side against `opponent`. With no `side` it takes each in turn."""
    require_train("make_sb3")
    from quintain.agents.agent import contender
    from quintain.agents.opponents import opponent_for
    from quintain.envs.batch import MAX_BATCH, Batch
    from quintain.envs.sb3 import FightVecEnv

    loaded = load_scenario(game, scenario, rules, house_rules)
    batch = Batch(loaded, whole_number(num_envs, 1, MAX_BATCH, "num_envs"), given_or_random(seed))
    return FightVecEnv(
        batch, opponent_for(loaded, contender(opponent, loaded)), side_number(side), observation, on_illegal
    )


def new_fight(
    game: FilePath,
    *,
    scenario: FilePath | None = None,
    rules: FilePath | None = None,
    house_rules: HouseRules = None,
    seed: int | None = None,
) -> Fight:
    """A fight at its first decision."""
    return start_fight(load_scenario(game, scenario, rules, house_rules), seed)


def load_agent(name: FilePath, game: FilePath, *, seed: int | None = None) -> Agent:
    """An agent by name, "random" or "plain", or from a tactic or policy file. `seed` fixes its random choices."""
    from quintain.agents.agent import open_agent

    return open_agent(name, load_scenario(game), seed)


def match(
    game: FilePath,
    first: AgentLike,
    second: AgentLike,
    *,
    games: int = 1000,
    side: str | None = None,
    scenario: FilePath | None = None,
    rules: FilePath | None = None,
    house_rules: HouseRules = None,
    seed: int = 0,
    workers: int | None = None,
) -> dict[str, Any]:
    """How `first` does against `second`, from both sides or from one. The result is that of `quintain match --json`."""
    from quintain.evaluation.match import play_match

    loaded = load_scenario(game, scenario, rules, house_rules)
    return play_match(loaded, first, second, games, side_number(side), seed, workers)


def audit(
    game: FilePath,
    *,
    effort: str = "quick",
    out: FilePath | None = None,
    scenario: FilePath | None = None,
    rules: FilePath | None = None,
    house_rules: HouseRules = None,
    train: bool | None = None,
    seed: int = 0,
    workers: int | None = None,
) -> dict[str, Any]:
    """Searches for tactics that break the game, and returns the report. With `out`, it also writes it to that folder.

    `train` says whether to train policies as the reference. By default it does if the train extra is installed.
    """
    from quintain.evaluation.audit.plan import plan_audit
    from quintain.evaluation.audit.run import audit_scenario
    from quintain.evaluation.report.writing import claim_report_folder, write_report

    plan = plan_audit(load_scenario(game, scenario, rules, house_rules), effort, train, seed, workers)
    folder = None if out is None else claim_report_folder(out)
    report = audit_scenario(plan)
    if folder is not None:
        write_report(report, folder)
    return report


def side_number(side: str | None) -> int | None:
    return None if side is None else SIDES.index(pick(side, SIDES, "side"))

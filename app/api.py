"""The public functions. Each imports only the layers that it needs.

In all of them `game` is a game's name, its Python file, what `define_game` returned, or a scenario file. `scenario` is
a shipped scenario's name or a file, `rules` a preset's name or a file of house rules, and `house_rules` settings that
go on top of those.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any

from quintain.envs.fights.fight import Fight, start_fight
from quintain.envs.files.disk import FilePath
from quintain.envs.files.errors import InputError
from quintain.envs.files.extras import require_train
from quintain.envs.files.names import checked_seed, whole_number
from quintain.envs.loading.games import GameLike
from quintain.envs.loading.scenarios import load_scenario
from quintain.envs.scenarios.scenario import Scenario

if TYPE_CHECKING:
    from gymnasium.vector import AutoresetMode

    from quintain.agents.agent import Agent, AgentLike
    from quintain.envs.adapters.aec import FightEnv
    from quintain.envs.adapters.episodes import Episodes
    from quintain.envs.adapters.gym import FightGym, FightVector
    from quintain.envs.adapters.parallel import ParallelFightEnv
    from quintain.envs.adapters.sb3 import FightVecEnv
    from quintain.evaluation.solver.solution import Solution

HouseRules = Mapping[str, Any] | None


def make(
    game: GameLike,
    *,
    scenario: FilePath | None = None,
    rules: FilePath | None = None,
    house_rules: HouseRules = None,
    observation: str | None = None,
    render_mode: str | None = None,
    on_illegal: str = "raise",
    shaping: float = 0.0,
) -> FightEnv:
    """A PettingZoo AEC environment. `observation` is "planes", the default on a grid, "features" or "entities"."""
    from quintain.envs.adapters.aec import FightEnv

    return FightEnv(load_scenario(game, scenario, rules, house_rules), observation, render_mode, on_illegal, shaping)


def make_parallel(
    game: GameLike,
    *,
    scenario: FilePath | None = None,
    rules: FilePath | None = None,
    house_rules: HouseRules = None,
    observation: str | None = None,
    render_mode: str | None = None,
    on_illegal: str = "raise",
    shaping: float = 0.0,
) -> ParallelFightEnv:
    """A PettingZoo Parallel environment. Every agent acts at each step, and only the actor's action is played."""
    from quintain.envs.adapters.aec import FightEnv
    from quintain.envs.adapters.parallel import ParallelFightEnv
    from quintain.envs.fights.batch import idle_action

    loaded = load_scenario(game, scenario, rules, house_rules)
    return ParallelFightEnv(FightEnv(loaded, observation, render_mode, on_illegal, shaping), idle_action(loaded))


def make_gym(
    game: GameLike,
    *,
    scenario: FilePath | None = None,
    rules: FilePath | None = None,
    house_rules: HouseRules = None,
    observation: str | None = None,
    opponent: AgentLike = "plain",
    side: str | None = None,
    seed: int | None = None,
    render_mode: str | None = None,
    on_illegal: str = "raise",
    shaping: float = 0.0,
) -> FightGym:
    """A Gymnasium environment for one side. `side` is "red", "blue" or "both": by default both if they are equal."""
    from quintain.envs.adapters.gym import FightGym

    loaded = load_scenario(game, scenario, rules, house_rules)
    episodes = _episodes(loaded, 1, seed, _required(opponent), side, observation, on_illegal, shaping)
    return FightGym(episodes, render_mode)


def make_vec(
    game: GameLike,
    *,
    scenario: FilePath | None = None,
    rules: FilePath | None = None,
    house_rules: HouseRules = None,
    observation: str | None = None,
    num_envs: int = 256,
    opponent: AgentLike | None = "plain",
    side: str | None = None,
    seed: int | None = None,
    autoreset_mode: str | AutoresetMode = "next-step",
    render_mode: str | None = None,
    on_illegal: str = "raise",
    shaping: float = 0.0,
) -> FightVector:
    """A Gymnasium VectorEnv on the batch kernel. With `opponent=None` the caller plays every seat."""
    from quintain.envs.adapters.gym import FightVector

    if opponent is None and side is not None:
        raise InputError("with opponent=None you play every seat, so there is no side to choose")
    loaded = load_scenario(game, scenario, rules, house_rules)
    episodes = _episodes(loaded, num_envs, seed, opponent, side, observation, on_illegal, shaping)
    return FightVector(episodes, render_mode, autoreset_mode)


def make_sb3(
    game: GameLike,
    *,
    scenario: FilePath | None = None,
    rules: FilePath | None = None,
    house_rules: HouseRules = None,
    observation: str | None = None,
    num_envs: int = 256,
    opponent: AgentLike = "plain",
    side: str | None = None,
    seed: int | None = None,
    render_mode: str | None = None,
    on_illegal: str = "raise",
    shaping: float = 0.0,
) -> FightVecEnv:
    """A VecEnv for MaskablePPO, on the batch kernel. Its masks are in `action_masks()`, and not in its observations."""
    require_train("make_sb3")
    from quintain.envs.adapters.sb3 import FightVecEnv

    loaded = load_scenario(game, scenario, rules, house_rules)
    episodes = _episodes(loaded, num_envs, seed, _required(opponent), side, observation, on_illegal, shaping)
    return FightVecEnv(episodes, render_mode)


def _required(opponent: AgentLike | None) -> AgentLike:
    if opponent is None:
        raise InputError("this environment needs an opponent. To play every seat, use make or make_vec(opponent=None)")
    return opponent


def _episodes(
    scenario: Scenario,
    size: int,
    seed: int | None,
    opponent: AgentLike | None,
    side: str | None,
    observation: str | None,
    on_illegal: str,
    shaping: float,
) -> Episodes:
    from quintain.agents.agent import contender
    from quintain.agents.arena.bouts import side_number, sides_for
    from quintain.agents.arena.opponents import opponent_for
    from quintain.envs.adapters.common import checked_shaping, substitutes
    from quintain.envs.adapters.episodes import Episodes, Options
    from quintain.envs.fights.batch import MAX_BATCH
    from quintain.envs.fights.observations import ObservationKind

    sides = sides_for(0 if side is None and not scenario.mirrored else side_number(side))
    options = Options(ObservationKind(scenario, observation), sides, substitutes(on_illegal), checked_shaping(shaping))
    rival = None if opponent is None else opponent_for(scenario, contender(opponent, scenario, options.observing))
    size = whole_number(size, 1, MAX_BATCH, "num_envs")
    return Episodes(scenario, size, None if seed is None else checked_seed(seed), rival, options)


def new_fight(
    game: GameLike,
    *,
    scenario: FilePath | None = None,
    rules: FilePath | None = None,
    house_rules: HouseRules = None,
    seed: int | None = None,
) -> Fight:
    """A fight at its first decision."""
    return start_fight(load_scenario(game, scenario, rules, house_rules), seed)


def load_agent(
    name: AgentLike, game: GameLike, *, seed: int | None = None, observation: str | None = None, greedy: bool = False
) -> Agent:
    """An agent by name, such as "plain" or "search:100ms", from a file, or from your own model or function.

    `seed` fixes its random choices. `observation` is the kind that a model or a function gets, and with `greedy` it
    plays its highest score where it would sample. An SB3 zip holds pickles, so open only one that you trust.
    """
    from quintain.agents.agent import open_agent

    return open_agent(name, load_scenario(game), seed, observation=observation, greedy=greedy)


def match(
    game: GameLike,
    first: AgentLike,
    second: AgentLike,
    *,
    games: int = 1000,
    side: str | None = None,
    observation: str | None = None,
    scenario: FilePath | None = None,
    rules: FilePath | None = None,
    house_rules: HouseRules = None,
    seed: int = 0,
    workers: int | None = None,
) -> dict[str, Any]:
    """How `first` does against `second`, from both sides or from one. The result is that of `quintain match --json`.

    `observation` is the kind that an agent gets if it is a bare function. `load_agent` gives one its own.
    """
    from quintain.agents.arena.bouts import side_number
    from quintain.evaluation.matches.match import play_match

    loaded = load_scenario(game, scenario, rules, house_rules)
    return play_match(loaded, first, second, games, side_number(side), seed, workers, observation=observation)


def tournament(
    game: GameLike,
    agents: Sequence[AgentLike] | Mapping[str, AgentLike],
    *,
    games: int = 200,
    out: FilePath | None = None,
    scenario: FilePath | None = None,
    rules: FilePath | None = None,
    house_rules: HouseRules = None,
    seed: int = 0,
    workers: int | None = None,
    cluster: str | None = None,
) -> dict[str, Any]:
    """Every agent against every other. The result is that of `quintain tournament --json`, and `out` gets its files."""
    from quintain.agents.arena.cluster import workers_on
    from quintain.envs.files.folders import claimed
    from quintain.evaluation.matches.tournament import FILES, Tournament, write_tournament

    loaded = load_scenario(game, scenario, rules, house_rules)
    contest = Tournament(loaded, agents, games, seed, workers_on(cluster, workers))
    with nullcontext() if out is None else claimed(Path(out), FILES) as folder:
        report = contest.play(lambda done: None)
        if folder:
            write_tournament(report, folder)
    return report


def exploit(
    game: GameLike,
    agent: AgentLike,
    *,
    steps: int | None = None,
    out: FilePath | None = None,
    scenario: FilePath | None = None,
    rules: FilePath | None = None,
    house_rules: HouseRules = None,
    seed: int = 0,
    workers: int | None = None,
) -> dict[str, Any]:
    """Trains a best response to the agent. The result is that of `quintain exploit --json`, and `out` gets its file."""
    require_train("Training")
    from quintain.agents.agent import open_agent, studied_player
    from quintain.agents.arena.workers import Workers
    from quintain.envs.files.folders import claimed
    from quintain.evaluation.matches.exploitability import EXPLOITER_FILE, trained_exploitability
    from quintain.training.settings import read_settings

    loaded, pool = load_scenario(game, scenario, rules, house_rules), Workers(workers)
    settings = read_settings({"seed": checked_seed(seed)} | ({} if steps is None else {"steps": steps}), "exploit")
    player = studied_player(open_agent(agent, loaded), loaded)
    with nullcontext() if out is None else claimed(Path(out), [EXPLOITER_FILE]) as folder:
        figures, response = trained_exploitability(loaded, player, settings, pool, lambda done: None)
        if folder:
            response.save(folder / EXPLOITER_FILE)
    return figures | {"exploiter": folder and str(folder / EXPLOITER_FILE)}


def export(
    game: GameLike,
    agent: AgentLike,
    out: FilePath,
    *,
    scenario: FilePath | None = None,
    rules: FilePath | None = None,
    house_rules: HouseRules = None,
    seed: int = 0,
    format: str = "onnx",
    add: Sequence[FilePath] = (),
    targets: Sequence[str] = (),
) -> dict[str, str]:
    """Writes a policy or a model as ONNX, and returns the paths of the `model`, its `description` and its `samples`.

    With the `format` "web", "native" or "site" it writes the whole game, with the scenario files that you `add`, and
    returns the paths of the chief files. `agent` is then "trained" for the usual bots, or a policy for them to use.
    """
    from quintain.envs.files.folders import claimed
    from quintain.exporting.formats import export_job

    loaded = load_scenario(game, scenario, rules, house_rules)
    job = export_job(format, loaded, agent, added=add, targets=targets, rules=rules, house_rules=house_rules, seed=seed)
    with claimed(Path(out), job.written) as folder:
        return job.write(folder)


def audit(
    game: GameLike,
    *,
    effort: str = "quick",
    out: FilePath | None = None,
    scenario: FilePath | None = None,
    rules: FilePath | None = None,
    house_rules: HouseRules = None,
    focus: str | None = None,
    all_scenarios: bool = False,
    builds: bool | Sequence[str] = False,
    claims: bool = False,
    agent: AgentLike | None = None,
    counters: AgentLike | Sequence[AgentLike] = (),
    on_finding: Callable[[dict[str, Any]], None] | None = None,
    thresholds: Mapping[str, float] | None = None,
    train: bool | None = None,
    seed: int = 0,
    workers: int | None = None,
    cluster: str | None = None,
) -> dict[str, Any]:
    """Searches for what breaks the game, and returns the report.

    With `out` it also writes the report to that folder, and goes on from what an interrupted audit left there.
    `builds` compares all of the game's builds, or those named. `agent` is a tactic, policy or model to judge as well.
    `counters` are tactics, policies or models that may answer a finding. They meet every suspect.
    `on_finding` is given the first finding as soon as there is one, with the verdict "provisional".
    `focus` judges only that feature, item, spell, action, build or monster.
    `cluster` is the address of a Ray cluster on which to play the fights.
    `claims` also tests the game's claims about its other scenarios.
    `train` says whether to train policies as the reference. By default it does if the train extra is installed.
    """
    from quintain.agents.arena.cluster import workers_on
    from quintain.auditing import AuditRequest
    from quintain.envs.files.folders import claimed_if_given
    from quintain.evaluation.report.writing import REPORT_FILES

    request = AuditRequest(game, scenario, rules, house_rules, all_scenarios, claims, focus)
    pool = workers_on(cluster, workers)
    plans = request.plans(
        effort, train, seed, pool, thresholds=thresholds, builds=builds, agent=agent, counters=counters
    )
    with claimed_if_given(out, REPORT_FILES) as folder:
        return request.run(plans, folder, on_finding or (lambda finding: None))


def solve(
    game: GameLike, *, scenario: FilePath | None = None, rules: FilePath | None = None, house_rules: HouseRules = None
) -> Solution:
    """The exact solution of a small scenario with nothing hidden. One that is too large is refused."""
    from quintain.evaluation.solver.solution import Solution

    return Solution(load_scenario(game, scenario, rules, house_rules))

"""quintain solve, and quintain exploit"""

import json
from collections.abc import Mapping
from typing import Annotated, Any

import typer

from quintain.cli import options
from quintain.cli.progress import progress
from quintain.envs.files.names import printable

EXPLOITER_FILE = "exploiter.safetensors"


def solve(
    game: options.GameArgument,
    agents: Annotated[list[str] | None, typer.Argument(help="Agents whose exact exploitability is wanted.")] = None,
    scenario: options.ScenarioOption = None,
    rules: options.RulesOption = None,
    settings: options.SetOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Solve a small scenario exactly: its value, and how far each agent is from perfect play."""
    from quintain.agents.agent import open_agent
    from quintain.evaluation.solver.solution import Solution

    loaded = options.scenario_from(game, scenario, rules, settings)
    opened = {name: open_agent(name, loaded) for name in agents or ["plain"]}
    with progress() as show:
        solution = Solution(loaded, lambda done: show("Listing positions", done))
    figures = {name: solution.exploitability(agent) for name, agent in opened.items()}
    if as_json:
        print(json.dumps({"positions": solution.positions, "value": solution.value, "agents": figures}))
        return
    print(
        f"With perfect play on both sides, red scores {solution.value:.2%}. There are {solution.positions:,} positions."
    )
    for name, each in figures.items():
        print(_sentence(name, each, "the best possible reply", ""))


def exploit(
    game: options.GameArgument,
    agent: Annotated[str, typer.Argument(help="random, plain, or a tactic or policy file.")],
    steps: options.StepsOption = None,
    config: options.ConfigOption = None,
    out: options.OutOption = None,
    scenario: options.ScenarioOption = None,
    rules: options.RulesOption = None,
    settings: options.SetOption = None,
    seed: options.SeedOption = 0,
    workers: options.WorkersOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Train a best response to an agent, to estimate how far it is from perfect play."""
    from quintain.envs.files.extras import require_train

    require_train("Training")

    from quintain.agents.agent import open_agent, player_of
    from quintain.agents.arena.workers import Workers
    from quintain.envs.files.disk import claim_folder
    from quintain.evaluation.matches.exploitability import trained_exploitability

    loaded, training = (
        options.scenario_from(game, scenario, rules, settings),
        options.training_settings(config, steps, seed),
    )
    player, pool = player_of(open_agent(agent, loaded), loaded), Workers(workers)
    path = claim_folder(out or options.new_run_folder("exploit", loaded), [EXPLOITER_FILE]) / EXPLOITER_FILE
    with progress() as show:
        figures, response = trained_exploitability(loaded, player, training, pool, lambda done: show("Training", done))
    response.save(path)
    sentence = _sentence(agent, figures, "the best reply found", "at least ")
    print(json.dumps(figures | {"exploiter": str(path)}) if as_json else f"{sentence}\nExploiter: {path}")


def _sentence(name: str, figures: Mapping[str, Any], reply: str, hedge: str) -> str:
    sides = " and ".join(f"{each['worst_score']:.1%} as {side}" for side, each in figures["by_side"].items())
    gap = f"{hedge}{100 * figures['exploitability']:.1f} points"
    return f"Against {reply}, {printable(name)} scores {sides}: {gap} short of perfect play."

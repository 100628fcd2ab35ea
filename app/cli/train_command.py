"""quintain train"""

import json
from typing import Annotated

import typer

from quintain.cli import options
from quintain.cli.progress import progress
from quintain.training.settings import DEFAULT_STEPS, Settings

MAX_STEPS = 10**12
LOG_FOLDER = "tensorboard"


def train(
    game: options.GameArgument,
    out: options.OutOption = None,
    steps: Annotated[int, typer.Option(help="How many decisions to learn from.")] = DEFAULT_STEPS,
    against: Annotated[
        str | None, typer.Option(help="Train a best response to this agent, and not in the league.")
    ] = None,
    side: options.SideOption = None,
    scenario: options.ScenarioOption = None,
    rules: options.RulesOption = None,
    settings: options.SetOption = None,
    seed: options.SeedOption = 0,
    workers: options.WorkersOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Train a policy by league self-play, and write policy.safetensors and TensorBoard logs."""
    from quintain.agents.agent import POLICY_FILE, open_agent, player_of
    from quintain.agents.arena import sides_for
    from quintain.api import side_number
    from quintain.envs.engine.core import SIDES
    from quintain.envs.extras import require_train
    from quintain.envs.files import claim_folder
    from quintain.envs.names import checked_seed, whole_number
    from quintain.envs.workers import Workers

    require_train("Training")
    loaded = options.scenario_from(game, scenario, rules, settings)
    target = None if against is None else player_of(open_agent(against, loaded), loaded)
    plan = Settings(steps=whole_number(steps, 1, MAX_STEPS, "steps"), seed=checked_seed(seed))
    sides, pool = sides_for(side_number(side)), Workers(workers)
    folder = claim_folder(out or options.new_run_folder("train", loaded), [POLICY_FILE])

    from quintain.training import trainer

    with progress() as show:
        show("Training", 0)
        watchers = trainer.Watchers(
            on_steps=lambda done: show("Training", done / steps),
            on_check=lambda policy: policy.save(folder / POLICY_FILE),  # so a run that is cut short keeps its latest
            tensorboard=folder / LOG_FOLDER,
        )
        policy = trainer.train(loaded, plan, pool, target=target, sides=sides, watchers=watchers)
    last = policy.provenance["curve"][-1]
    if as_json:
        print(json.dumps({"policy": str(folder / POLICY_FILE), **last}))
        return
    for name, label in ({"target": against} if against else {"random": "random", "plain": "plain"}).items():
        score, wins = last[f"score_against_{name}"], last[f"wins_against_{name}"]
        print(f"Against {label}, over {plan.panel_fights} fights: score {score:.0%}, wins {wins:.0%}")
        for taken in () if loaded.mirrored else sides:
            print(f"  as {SIDES[taken]}: score {last[f'score_against_{name}_as_{SIDES[taken]}']:.0%}")
    print(f"Policy: {folder / POLICY_FILE}\nCurves: tensorboard --logdir {folder / LOG_FOLDER}")

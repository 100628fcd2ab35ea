"""quintain export"""

import json
from typing import Annotated

import typer

from quintain.cli import options
from quintain.envs.files.errors import InputError


def export(
    game: options.GameArgument,
    policy: Annotated[str, typer.Argument(help="trained, a policy file, or a training run's folder.")] = "trained",
    out: options.OutOption = None,
    scenario: options.ScenarioOption = None,
    rules: options.RulesOption = None,
    settings: options.SetOption = None,
    seed: options.SeedOption = 0,
    as_json: options.JsonOption = False,
) -> None:
    """Write a policy as ONNX, with a description of its inputs and actions, and sample positions."""
    from quintain.envs.files.extras import require

    require("train", ["onnx"], "Export")
    from quintain.agents.agent import open_agent, player_of
    from quintain.agents.policies.policy import Policy
    from quintain.envs.files.disk import claim_folder
    from quintain.envs.files.names import checked_seed
    from quintain.training import exporting

    loaded, seed = options.scenario_from(game, scenario, rules, settings), checked_seed(seed)
    if not isinstance(player := player_of(open_agent(policy, loaded), loaded), Policy):
        raise InputError(f"only a trained policy can be exported, and {policy} is none")
    folder = claim_folder(out or options.new_run_folder("export", loaded), exporting.EXPORT_FILES)
    exporting.export(player, loaded, folder, seed)
    files = dict(
        zip(("model", "description", "samples"), (str(folder / name) for name in exporting.EXPORT_FILES), strict=True)
    )
    told = [*(f"{what.capitalize()}: {path}" for what, path in files.items()), exporting.CAVEAT]
    print(json.dumps(files) if as_json else "\n".join(told))

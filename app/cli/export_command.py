"""quintain export"""

from typing import Annotated

import typer

from quintain.cli import options
from quintain.cli.output import print_result
from quintain.envs.files.errors import InputError
from quintain.envs.files.extras import require
from quintain.envs.files.names import checked_seed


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
    require("train", ["onnx"], "Export")
    from quintain.agents.agent import open_agent, player_of
    from quintain.agents.policies.policy import Policy
    from quintain.training import exporting

    loaded, seed = options.scenario_from(game, scenario, rules, settings), checked_seed(seed)
    if not isinstance(player := player_of(open_agent(policy, loaded), loaded), Policy):
        raise InputError(f"only a trained policy can be exported, and {policy} is none")
    with options.out_folder(out, "export", loaded, exporting.EXPORT_FILES) as folder:
        exporting.export(player, loaded, folder, seed)
    paths = [str(folder / name) for name in exporting.EXPORT_FILES]
    files = dict(zip(("model", "description", "samples"), paths, strict=True))
    told = [*(f"{what.capitalize()}: {path}" for what, path in files.items()), exporting.CAVEAT]
    print_result(files, told, as_json)

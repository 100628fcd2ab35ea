"""quintain export"""

from typing import Annotated

import typer

from quintain.cli import options
from quintain.cli.output import print_result


def export(
    game: options.GameArgument,
    policy: Annotated[
        str, typer.Argument(help="trained, a training run's folder, or a policy, ONNX or SB3 file.")
    ] = "trained",
    out: options.OutOption = None,
    scenario: options.ScenarioOption = None,
    rules: options.RulesOption = None,
    settings: options.SetOption = None,
    seed: options.SeedOption = 0,
    as_json: options.JsonOption = False,
) -> None:
    """Write a policy or a model as ONNX, with a description of its inputs and actions, and sample positions."""
    from quintain.training.export_job import ExportJob

    loaded = options.scenario_from(game, scenario, rules, settings)
    job = ExportJob(policy, loaded, seed)
    with options.out_folder(out, "export", loaded, job.files.values()) as folder:
        files = job.write(folder)
    print_result(files, [*(f"{what.capitalize()}: {path}" for what, path in files.items()), job.caveat], as_json)

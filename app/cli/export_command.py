"""quintain export"""

from pathlib import Path
from typing import Annotated

import typer

from quintain.cli import options
from quintain.cli.output import print_result

FORMAT_HELP = (
    "onnx: a policy alone. web: an npm package with the rules and the bots. native: the same, as a C library. "
    "site: one page on which anybody can play, with no server."
)
TARGET_HELP = "For native: linux-x86-64, linux-arm64, macos-x86-64, macos-arm64 or windows-x86-64. Repeatable."


def export(
    game: options.GameArgument,
    policy: Annotated[
        str, typer.Argument(help="trained, a training run's folder, or a policy, ONNX or SB3 file.")
    ] = "trained",
    kind: Annotated[str, typer.Option("--format", help=FORMAT_HELP)] = "onnx",
    out: options.OutOption = None,
    scenario: options.ScenarioOption = None,
    added: Annotated[
        list[Path] | None,
        typer.Option("--add", metavar="FILE", help="For all but onnx: another scenario, with its units. Repeatable."),
    ] = None,
    targets: Annotated[
        list[str] | None, typer.Option("--target", help=TARGET_HELP, show_default="this machine")
    ] = None,
    rules: options.RulesOption = None,
    settings: options.SetOption = None,
    seed: options.SeedOption = 0,
    as_json: options.JsonOption = False,
) -> None:
    """Write a game and its bots for a frontend that has no Python, or write a policy as ONNX."""
    from quintain.exporting.formats import export_job

    loaded, house_rules = options.scenario_from(game, scenario, rules, settings), options.pairs(settings)
    job = export_job(
        kind, loaded, policy, added=added or (), targets=targets or (), rules=rules, house_rules=house_rules, seed=seed
    )
    with options.out_folder(out, "export", loaded, job.written) as folder:
        files = job.write(folder)
    print_result(files, [*(f"{what.capitalize()}: {path}" for what, path in files.items()), job.caveat], as_json)

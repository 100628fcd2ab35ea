"""The command line. Commands import the engine only when they run, so that `--help` is quick."""

import io
import sys
from typing import Annotated

import typer

import quintain
from quintain.cli.audit_command import audit
from quintain.cli.check_command import check
from quintain.cli.export_command import export
from quintain.cli.fix_commands import compare, patch, sweep
from quintain.cli.forecast_commands import rank, simulate
from quintain.cli.import_command import import_map
from quintain.cli.list_command import list_things
from quintain.cli.match_commands import exploit, match, solve, tournament
from quintain.cli.new_command import new
from quintain.cli.odds_command import odds
from quintain.cli.play_commands import play, replay, serve
from quintain.cli.report_command import report
from quintain.cli.research_commands import benchmark, record
from quintain.cli.train_commands import train
from quintain.envs.files.errors import QuintainError

USER_MISTAKE = 2

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
for question in (simulate, odds, rank, report):
    app.command()(question)
for command in (audit, compare, sweep, patch, train, match, tournament, solve, exploit, play, replay, serve, export):
    app.command()(command)
app.command()(benchmark)
app.command()(record)
app.command("list")(list_things)
app.command()(check)
app.command("import")(import_map)
app.add_typer(new, name="new")


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"quintain {quintain.__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Find the tactics that break a tabletop combat game, and train bots to play it."""


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a name may be in a script that the terminal lacks
    try:
        app(prog_name="quintain")
    except QuintainError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(USER_MISTAKE)

"""quintain report: draws a result again."""

from pathlib import Path
from typing import Annotated

import typer

from quintain.cli import options
from quintain.cli.showing import MARKDOWN, format_named
from quintain.envs.files.errors import InputError

FILE_HELP = "A report.json, or the JSON of a comparison, a sweep, a patch, a forecast or a ranking. Or its folder."


def report(
    file: Annotated[Path, typer.Argument(help=FILE_HELP)],
    form: Annotated[str | None, typer.Option("--format", help="html, or markdown, which is printed too.")] = None,
    out: Annotated[
        Path | None, typer.Option(help="A folder, or an .html or .md file.", show_default="a new folder under runs/")
    ] = None,
    game: Annotated[str | None, typer.Option(metavar="FILE", help="The Python file, if the game is your own.")] = None,
) -> None:
    """Draw any report again from its JSON, as a page or as Markdown."""
    from quintain.envs.files.disk import write_atomically
    from quintain.envs.files.folders import claimed
    from quintain.envs.loading.games import load_game
    from quintain.evaluation.pages.publishing import kind_of, write_files
    from quintain.evaluation.pages.redrawing import read_result, redraw
    from quintain.evaluation.pages.terminal import as_text

    named = out.suffix.lower().lstrip(".") if out and out.suffix.lower() in (".html", ".md") else None
    is_markdown = format_named(form or named or "html") == MARKDOWN
    if named and (named == "md") != is_markdown:
        raise InputError(f"--format {form} cannot be written to {out}")
    if game:
        load_game(game)
    result = read_result(file)
    folder = (out.with_name(f"{out.stem}-files") if named else out) if out else options.new_folder("report")
    page = out if out and named else folder / f"{kind_of(result).name}.{'md' if is_markdown else 'html'}"
    document, text = redraw(result, str(file), folder, game, is_markdown)
    with claimed(page.parent, [page.name]):
        if document.files:
            folder.mkdir(exist_ok=True)
            write_files(document, folder)
        write_atomically(page, text)
    print(text if is_markdown else f"{as_text(document)}\n\n", end="")
    typer.echo(f"Report: {page}", err=is_markdown)

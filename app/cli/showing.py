"""How a command shows a result that has a page: in a few lines, as Markdown, or as JSON."""

import json
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Annotated, Any

import typer

from quintain.envs.files.errors import InputError
from quintain.envs.files.names import pick, plain_name

HTML, MARKDOWN = "html", "markdown"
FormatOption = Annotated[
    str,
    typer.Option("--format", help="With markdown, it prints the report for a forum, and saves that beside the page."),
]


def format_named(name: str) -> str:
    return MARKDOWN if plain_name(name) == "md" else pick(name, (HTML, MARKDOWN), "format")


class Showing:
    """Make one before any work is done, since it checks its arguments."""

    def __init__(self, name: str, as_json: bool, form: str) -> None:
        self._name, self._as_json, self._is_markdown = name, as_json, format_named(form) == MARKDOWN
        if as_json and self._is_markdown:
            raise InputError("choose either --json or --format markdown")

    def besides(self, files: Collection[str]) -> list[str]:
        """All the files that the command will write."""
        return [*files, *[f"{self._name}.md"] * self._is_markdown]

    def show(self, result: Mapping[str, Any], folder: Path) -> None:
        from quintain.envs.files.disk import write_atomically
        from quintain.evaluation.pages.markdown import as_markdown
        from quintain.evaluation.pages.publishing import document_of
        from quintain.evaluation.pages.terminal import as_text

        if self._as_json:
            print(json.dumps(result))
        elif self._is_markdown:
            write_atomically(folder / f"{self._name}.md", text := as_markdown(document_of(result, folder)))
            print(text, end="")
        else:
            print(f"{as_text(document_of(result, folder))}\n")
        self.point_to(self._name.capitalize(), folder / f"{self._name}.html")

    def point_to(self, label: str, path: Path) -> None:
        typer.echo(f"{label}: {path}", err=self._as_json or self._is_markdown)

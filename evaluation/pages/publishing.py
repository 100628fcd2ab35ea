"""Turns any result into its document, and writes that as a page with the files that its commands need."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from quintain.envs.files.disk import write_atomically
from quintain.envs.files.errors import InputError
from quintain.evaluation.pages.audit_document import audit_document
from quintain.evaluation.pages.commands import Commands
from quintain.evaluation.pages.comparison_document import comparison_document
from quintain.evaluation.pages.day_document import day_document
from quintain.evaluation.pages.document import Document
from quintain.evaluation.pages.focus_document import focus_document
from quintain.evaluation.pages.forecast_document import forecast_document
from quintain.evaluation.pages.patch_document import patch_document
from quintain.evaluation.pages.ranking_document import ranking_document
from quintain.evaluation.pages.sweep_document import sweep_document
from quintain.evaluation.pages.words import Entry


class Kind(NamedTuple):
    name: str  # of its files
    latest: int  # format
    tell: Callable[[Entry, Commands], Document]


KINDS = {  # by a key that only that kind of result has
    "focus": Kind("report", 1, focus_document),
    "budget": Kind("report", 2, audit_document),
    "tried": Kind("patch", 1, patch_document),
    "changed": Kind("comparison", 1, comparison_document),
    "axes": Kind("sweep", 1, sweep_document),
    "ranking": Kind("ranking", 1, ranking_document),
    "carried": Kind("forecast", 1, day_document),
    "examples": Kind("forecast", 1, forecast_document),
}


def kind_of(result: Entry) -> Kind:
    for key, kind in KINDS.items():
        if key in result:
            return kind
    raise InputError("this is not the JSON of an audit, a comparison, a sweep, a patch, a forecast or a ranking")


def document_of(result: Entry, folder: Path = Path(), game_file: str | None = None) -> Document:
    """`folder` is where its page lies."""
    return kind_of(result).tell(result, Commands(result, folder, game_file))


def render_page(result: Entry, document: Document | None = None) -> str:
    from quintain.evaluation.pages.page import as_page  # only here, since a first answer should not wait for it

    return as_page(document or document_of(result), result)


def write_files(document: Document, folder: Path) -> None:
    for name, text in document.files.items():
        write_atomically(folder / name, text)


def publish(result: Entry, folder: Path) -> None:
    write_files(document := document_of(result, folder), folder)
    write_atomically(folder / f"{kind_of(result).name}.html", render_page(result, document))

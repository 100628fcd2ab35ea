"""Reads a result that was saved, by this version or an earlier one, and draws it again."""

from collections.abc import Mapping
from pathlib import Path

from jinja2 import TemplateError

from quintain.envs.files.disk import read_json
from quintain.envs.files.errors import InputError
from quintain.envs.files.names import whole_number
from quintain.evaluation.pages.document import Document
from quintain.evaluation.pages.markdown import as_markdown
from quintain.evaluation.pages.page import as_page
from quintain.evaluation.pages.publishing import KINDS, document_of, kind_of
from quintain.evaluation.pages.replay_formats import MOST_BYTES
from quintain.evaluation.pages.words import Entry


def read_result(path: Path) -> Entry:
    if path.is_dir():
        names = dict.fromkeys(f"{kind.name}.json" for kind in KINDS.values())
        if not (found := [path / name for name in names if (path / name).is_file()]):
            raise InputError(f"{path} holds none of {', '.join(names)}")
        path = found[0]
    result = read_json(path, MOST_BYTES)
    try:
        kind = kind_of(result if isinstance(result, Mapping) else {})
        assert isinstance(result, Mapping)
        whole_number(result.get("format"), 1, kind.latest, "for this Quintain, its format")
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    return result


def redraw(result: Entry, source: str, folder: Path, game_file: str | None, is_markdown: bool) -> tuple[Document, str]:
    """The file comes from outside, so any key may be missing or wrong."""
    try:
        document = document_of(result, folder, game_file)
        return document, as_markdown(document) if is_markdown else as_page(document, result)
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, StopIteration, TemplateError) as error:
        what = f"it has no {error}" if isinstance(error, KeyError) else "a value in it is not what it should be"
        raise InputError(f"{source} is damaged: {what}") from None

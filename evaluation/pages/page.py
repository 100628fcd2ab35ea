"""A document as one HTML file, which needs no network."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from quintain.evaluation.pages.document import Block, Cell, Document, Fold, Places, Replay
from quintain.evaluation.pages.replays import Staged, stage
from quintain.evaluation.pages.words import Entry, percent

REPLAY_BYTES = 1_400_000  # of them all, so that a page stays under 2 MB
MOST_PLACES = 150  # on one map


def as_page(document: Document, report: Entry) -> str:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(percent=percent, kind=lambda block: type(block).__name__, cell=_as_cell)
    environment.filters.update(walls=_walls, busiest=_busiest)
    environment.globals["asset"] = lambda name: Markup(Path(__file__).with_name(name).read_text(encoding="utf-8"))
    staged = _staged([block for section in document.sections for block in _flattened(section.blocks)])
    return environment.get_template("page.html").render(
        document=document, report=report, staged=lambda block: staged[id(block)]
    )


def _flattened(blocks: Sequence[Block]) -> Iterator[Block]:
    for block in blocks:
        yield from _flattened(block.blocks) if isinstance(block, Fold) else [block]


def _staged(blocks: Sequence[Block]) -> dict[int, Staged | None]:
    """The earlier replays get the room."""
    staged, room = dict[int, Staged | None](), REPLAY_BYTES
    for block in (each for each in blocks if isinstance(each, Replay)):
        ready = stage(block) if room > 0 else None
        room -= len(ready.packed) if ready else 0
        staged[id(block)] = ready if room >= 0 else None
    return staged


def _as_cell(cell: str | Cell) -> Cell:
    return cell if isinstance(cell, Cell) else Cell(cell)


def _walls(block: Places) -> str:
    """As one path, with a stroke for each run."""
    runs = ((y, run) for y, row in enumerate(block.rows) for run in re.finditer("#+", row))
    return "".join(f"M{run.start()} {y}h{len(run[0])}v1h-{len(run[0])}z" for y, run in runs)


def _busiest(block: Places) -> list[tuple[int, int, float]]:
    """Each with how dark it is."""
    places = sorted(
        ((share, x, y) for y, row in enumerate(block.shares) for x, share in enumerate(row) if share), reverse=True
    )
    return [(x, y, round((share / places[0][0]) ** 0.5, 2)) for share, x, y in places[:MOST_PLACES]]

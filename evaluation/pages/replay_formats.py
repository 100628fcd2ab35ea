"""A saved fight as a page, as text or as a GIF."""

from collections.abc import Iterator, Mapping
from typing import Any

from PIL import Image, ImageDraw, ImageFont

from quintain.envs.fights.replays import REPLAY_FORMAT, replay_steps
from quintain.envs.files.errors import InputError
from quintain.envs.files.names import whole_number
from quintain.envs.rendering.gif import gif_pieces
from quintain.envs.rendering.picture import INK, LINE, MARGIN, PAPER, draw_picture
from quintain.envs.rendering.text import draw_text
from quintain.envs.spec.headers import header
from quintain.evaluation.pages import page
from quintain.evaluation.pages.document import Document, Replay, Section

MOST_BYTES = 50_000_000  # a report holds many replays
MOST_GIF_FRAMES, TOLD_LINES = 600, 4
FRAME_MILLISECONDS, LAST_FRAME_MILLISECONDS = 700, 3000


def replay_in(data: Any, finding: int, source: str) -> Any:
    """From a report, that of the numbered finding. Anything else is returned as it is."""
    if not isinstance(data, Mapping) or not {"findings", "strongest"} & data.keys():
        return data
    try:
        found = [data["strongest"]] if "strongest" in data else data["findings"]
        told = found[whole_number(finding, 1, max(1, len(found)), "--finding") - 1]["replay"]
        actions = [frame["action"].rpartition(": ")[2] for frame in told["frames"][1:]]
        return {**data, "format": REPLAY_FORMAT, "start": told["start"], "actions": actions}
    except (LookupError, TypeError, AttributeError):
        raise InputError(f"{source} has no replay for finding {finding}") from None


def as_page(saved: Any) -> str:
    *_, (end, _, _) = replay_steps(saved)  # what is wrong with the fight shows here
    game, fight = end.scenario.game, Replay("", saved, "red", "red", opening=0)
    sections = [Section("The fight", blocks=[fight])]
    document = Document("Quintain replay", f"{game.title}: {end.scenario.name}", "", sections, footer=[game.credit])
    return page.as_page(document, header(REPLAY_FORMAT, game))


def as_text(saved: Any) -> str:
    lines, last = list[str](), ""
    for position, action, events in replay_steps(saved):
        last = draw_text(position)
        lines += [action, *(f"  {event}" for event in events)] if action else [last, ""]
    return "\n".join([*lines, "", last] if len(lines) > 2 else lines[:1])


def as_gif(saved: Any) -> Iterator[bytes]:
    """In pieces. What is wrong with the fight shows before the first is drawn."""
    if sum(1 for _ in replay_steps(saved)) > MOST_GIF_FRAMES:
        raise InputError(f"a GIF has at most {MOST_GIF_FRAMES} steps. Write this fight as an .html file")
    return gif_pieces(_pictures(saved), FRAME_MILLISECONDS, LAST_FRAME_MILLISECONDS)


def _pictures(saved: Any) -> Iterator[Image.Image]:
    font, size = ImageFont.load_default(14), None
    for position, _, events in replay_steps(saved):
        board = Image.fromarray(draw_picture(position))
        size = size or (board.width, board.height + TOLD_LINES * LINE + MARGIN)
        frame = Image.new("RGB", size, PAPER)
        frame.paste(board)
        told = "\n".join(event.text for event in events[-TOLD_LINES:])
        ImageDraw.Draw(frame).text((MARGIN, board.height), told, INK, font)
        yield frame

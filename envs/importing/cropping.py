"""Chooses the part of a map that is taken."""

import re

from quintain.envs.engine.battle_map import BATTLE_SPAN
from quintain.envs.engine.core import MAX_SPAN
from quintain.envs.files.errors import InputError
from quintain.envs.files.names import shown
from quintain.envs.importing.source_map import Part
from quintain.envs.spec.game import Game


def read_crop(text: str) -> Part:
    words = re.split(r"[\s,;x\u00d7]+", text.lower().strip(" ()[]"))
    if len(words) != 4 or not all(re.fullmatch(r"[0-9]{1,9}", word) for word in words) or 0 in map(int, words[2:]):
        raise InputError(f"--crop takes a column, a row, a width and a height, as in 10,0,40,30, not {shown(text)}")
    return Part(*map(int, words))


def part_taken(size: tuple[int, int], crop: Part | None, game: Game) -> Part:
    (width, height), most = size, BATTLE_SPAN if game.has_battle_map else MAX_SPAN
    part = crop or Part(0, 0, width, height)
    if part.left + part.width > width or part.top + part.height > height:
        reach = f"column {part.left + part.width - 1} and row {part.top + part.height - 1}"
        raise InputError(f"--crop reaches {reach}, counting from 0, but the map is {width} by {height} squares")
    if max(part.width, part.height) > most:
        across, down = min(part.width, most), min(part.height, most)
        middle = Part(part.left + (part.width - across) // 2, part.top + (part.height - down) // 2, across, down)
        raise InputError(
            f"{'that part' if crop else 'it'} is {part.width} by {part.height} squares, and the limit in {game.title} "
            f"is {most} by {most}. Take a part with --crop COLUMN,ROW,WIDTH,HEIGHT, "
            f"as in --crop {','.join(map(str, middle))}"
        )
    return part

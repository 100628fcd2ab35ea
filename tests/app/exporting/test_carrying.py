"""A game's drawing, apart from Quintain."""

import math
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pytest

from quintain.envs.engine.fields import Array, Names, Record, array, long
from quintain.envs.engine.jit.layout import blank
from quintain.envs.files.errors import InputError
from quintain.envs.loading.registry import GAMES
from quintain.envs.loading.scenarios import load_scenario
from quintain.exporting.site import drawing
from quintain.exporting.site.carrying import carried

SQUARES = np.arange(6).reshape(2, 3) ** 2


class Mood(Names):
    CALM = "at ease"
    WILD_EYED = "raging"


class Pair(NamedTuple):
    left: int
    right: int = 7


@dataclass
class Banner:
    words: str
    secret: str = "not for playtesters"

    def shouted(self):
        return self.words.upper()


class Purse(Record):
    coins: Array[int] = array(3)
    bits: int = long()
    weight: float


def is_even(number):
    return number == 0 or is_odd(number - 1)


def is_odd(number):
    return number != 0 and is_even(number - 1)


def opened(function):
    made = {}
    exec(carried({"function": function}).source, made)
    return made["function"]


@pytest.mark.parametrize(
    "function",
    [
        lambda: [(each.label, each.about, each + 1) for each in Mood],
        lambda: (is_even(6), is_odd(6)),
        lambda first=Mood.WILD_EYED, *, then=2.5: f"{first} {first.name} {then}",
        lambda: (Pair(1).right, tuple(Pair(right=2, left=3)), int(SQUARES[1, 2]), len(SQUARES)),
        lambda banner=Banner("hail"): (banner.shouted(), replace(Banner("x"), words="y").words),  # noqa: B008
        lambda: (lambda: math.ceil(2.1))(),
    ],
)
def test_a_carried_function_gives_the_same(function):
    assert opened(function)() == function()


@pytest.mark.parametrize(("bits", "weight"), [(-5, -0.375), (2**62 + 40_000, 1e-40), (0, 3e20)])
def test_a_record_is_read_from_its_memory(bits, weight):
    purse = blank(Purse)
    purse.coins[:], purse.bits, purse.weight = [1, -2, 3], bits, weight
    read = opened(lambda shorts: Purse(shorts, 0))(drawing.shorts_of(purse))
    assert (read.coins[1:], read.bits, read.weight) == ([-2, 3], bits, purse.weight)


def test_an_attribute_that_nothing_reads_is_left_behind():
    banner = Banner("hail")
    assert "playtesters" not in carried({"function": lambda: banner.words}).source


def importing():
    import os

    return os.sep


@pytest.mark.parametrize(
    ("function", "what"), [(lambda: np.sum([1]), "numpy.sum"), (lambda: Path(), "Path"), (importing, "os")]
)
def test_what_a_browser_lacks_is_refused_with_its_line(function, what):
    with pytest.raises(InputError, match=rf"uses .*{what}\.\n.*test_carrying.py, line"):
        carried({"function": function})


@pytest.mark.parametrize("game", GAMES)
def test_every_scenario_is_drawn_as_python_draws_it(game):
    scenarios = [load_scenario(game, name) for name in load_scenario(game).game.scenarios]
    assert not drawing.drawing_program(scenarios).needs_library  # it raises if a scene differs


def test_a_drawing_that_would_differ_is_refused(monkeypatch):
    def spoilt(values):
        program = carried(values)
        return program._replace(source=program.source.replace("Wounds left", "Wounds"))

    monkeypatch.setattr(drawing, "carried", spoilt)
    with pytest.raises(InputError, match="would draw duel wrongly"):
        drawing.drawing_program([load_scenario("trinakum", "duel")])

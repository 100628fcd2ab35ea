"""Random scenarios, for training one policy on many fights and testing it on others."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from quintain.envs.engine.core import SIDES
from quintain.envs.spec.game import Game
from quintain.envs.spec.house_rules import tunable_settings
from quintain.envs.spec.record_data import dump_item

WIDTH, HEIGHT = 11, 9  # the same for all, so that planes keep their shape
MOST_A_SIDE = 3
RULE_CHANCE = 0.08  # that each setting differs from its default

Sheet = Mapping[str, Any]


def random_map(chance: Random, tiles: str = "#", *, size: tuple[int, int] = (WIDTH, HEIGHT)) -> str:
    """Short runs of the given tiles. The outer columns and the middle row stay open, so the sides can always meet."""
    width, height = size
    rows = [["."] * width for _ in range(height)]
    for _ in range(chance.choice([0, 2, 4, 7]) * width * height // (WIDTH * HEIGHT) if width > 4 else 0):
        tile, x, y = chance.choice(tiles), chance.randrange(2, width - 2), chance.randrange(height)
        across = chance.random() < 0.5
        for step in range(chance.randint(1, 3)):
            column, row = (x + step, y) if across else (x, y + step)
            if column < width - 2 and row < height and row != height // 2:
                rows[row][column] = tile
    return "\n".join(map("".join, rows))


def random_places(
    chance: Random, red: Sequence[Sheet], blue: Sequence[Sheet], *, size: tuple[int, int] = (WIDTH, HEIGHT)
) -> list[dict[str, Any]]:
    """Each side starts somewhere in the two columns at one end."""
    width, height = size
    ends = chance.sample([(0, 1), (width - 2, width - 1)], 2)
    return [
        {"side": side, "at": list(place), **sheet}
        for side, sheets, columns in zip(SIDES, (red, blue), ends, strict=True)
        for sheet, place in zip(
            sheets, chance.sample([(x, y) for x in columns for y in range(height)], len(sheets)), strict=True
        )
    ]


def random_field(
    chance: Random, red: Sequence[Sheet], blue: Sequence[Sheet], *, cramped: bool = False
) -> dict[str, Any]:
    """The map, units and rounds of a fight of any size. A cramped one is brief, and has room for two a side."""
    least_height = max(5, (1 + max(len(red), len(blue))) // 2)
    size = chance.randint(8, 14), chance.randint(least_height, 10)
    size = (chance.randint(4, 7), chance.choice([1, 1, 2, 3])) if cramped else size
    rounds = chance.randint(3, 8) if cramped else 30
    return {
        "map": random_map(chance, size=size),
        "units": random_places(chance, red, blue, size=size),
        "rounds": rounds,
    }


def party_size(chance: Random) -> int:
    """A number of units for one side of a random scenario."""
    return chance.choice([1, 1, 2, MOST_A_SIDE])


def random_house_rules(game: Game, chance: Random) -> dict[str, Any]:
    """A few settings differ from their defaults: a number by one, and anything else at random."""
    rules = {}
    for setting in tunable_settings(game):
        field = setting.field
        if chance.random() < RULE_CHANCE:
            nearby = max(field.low, min(field.default + chance.choice([-1, 1]), field.high))
            value = chance.randint(field.low, field.high) if field.names else nearby
            rules[setting.name] = dump_item(setting, value, {})
    return rules

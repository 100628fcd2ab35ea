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


def random_map(chance: Random, tiles: str = "#") -> str:
    """Short runs of the given tiles. The outer columns and the middle row stay open, so the sides can always meet."""
    rows = [["."] * WIDTH for _ in range(HEIGHT)]
    for _ in range(chance.choice([0, 2, 4, 7])):
        tile, x, y = chance.choice(tiles), chance.randrange(2, WIDTH - 2), chance.randrange(HEIGHT)
        across = chance.random() < 0.5
        for step in range(chance.randint(1, 3)):
            column, row = (x + step, y) if across else (x, y + step)
            if column < WIDTH - 2 and row < HEIGHT and row != HEIGHT // 2:
                rows[row][column] = tile
    return "\n".join(map("".join, rows))


def random_places(chance: Random, red: Sequence[Sheet], blue: Sequence[Sheet]) -> list[dict[str, Any]]:
    """Each side starts somewhere in the two columns at one end."""
    ends = chance.sample([(0, 1), (WIDTH - 2, WIDTH - 1)], 2)
    return [
        {"side": side, "at": list(place), **sheet}
        for side, sheets, columns in zip(SIDES, (red, blue), ends, strict=True)
        for sheet, place in zip(
            sheets, chance.sample([(x, y) for x in columns for y in range(HEIGHT)], len(sheets)), strict=True
        )
    ]


def party_size(chance: Random) -> int:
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

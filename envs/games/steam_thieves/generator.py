"""Random jobs for random crews."""

from random import Random
from typing import Any

from quintain.envs.games.steam_thieves.vocabulary import Skill

DOTS = (2, 2, 1, 1, 1)  # a new thief's ratings


def generate(chance: Random) -> dict[str, Any]:
    def obstacle() -> dict[str, Any]:
        fits, factors = chance.sample(Skill.labels(), 4), chance.sample(Skill.labels(), 4)
        shifts = {"safe": fits[:2], "dangerous": fits[2:], "potent": factors[:2], "weak": factors[2:]}
        return shifts | {"clock": chance.choice([4, 4, 6, 8]), "tier": chance.choice([0, 1, 1, 2])}

    def thief() -> dict[str, Any]:
        ratings = dict(zip(chance.sample(Skill.labels(), len(DOTS)), DOTS, strict=True))
        return {"side": "red", "ratings": ratings, "armour": chance.choice([0, 0, 1, 2])}

    return {
        "rounds": chance.randint(4, 8),
        "trading": chance.random() < 0.7,
        "obstacles": [obstacle() for _ in range(chance.randint(2, 4))],
        "units": [*(thief() for _ in range(chance.randint(2, 4))), {"side": "blue"}],
    }


def practice(chance: Random) -> dict[str, Any]:
    """Some crews are seasoned, some obstacles better or worse equipped, and some Operators choose as they please."""
    job, seasoned = generate(chance), chance.random() < 0.3
    for thief in job["units"][:-1]:
        thief["ratings"][next(iter(thief["ratings"]))] += seasoned
    for obstacle in job["obstacles"]:
        obstacle |= {factor: chance.choice([-1, 0, 0, 0, 0, 1]) for factor in ("quality", "scale")}
    return job | {"house_rules": {"operator_chooses": chance.random() < 0.25}}

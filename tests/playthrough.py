"""Writes each game's playthrough, in which a change to the rules shows as a diff. Run by `make tables`."""

import zlib
from pathlib import Path
from random import Random

import numpy as np

import quintain
from quintain.envs.loading.games import load_game
from quintain.envs.loading.registry import GAMES

FOLDER = Path(__file__).with_name("playthroughs")
STEPS = 45


def playthrough(game):
    lines = []
    for scenario in load_game(game).scenarios:
        fight, chance = quintain.new_fight(game, scenario=scenario, seed=1), Random(1)
        plain = quintain.load_agent("plain", game)
        lines += [f"=== {scenario}", str(fight)]
        for _ in range(STEPS):
            if fight.result:
                break
            legal, seen = fight.legal(), fight.observe(observation="features")["observation"]
            verbs = list(dict.fromkeys(name.split()[0] for name in legal))
            verb = chance.choice(verbs)
            action = (
                plain.decide(fight)
                if chance.random() < 0.7
                else chance.choice([a for a in legal if a.split()[0] == verb])
            )
            digest = zlib.crc32(np.round(seen * 1000).astype("<i2").tobytes())
            lines.append(f"{fight.actor}: {action}  [{len(legal)} legal: {' '.join(verbs)}; features {digest:08x}]")
            lines += [f"    {event}" for event in fight.apply(action)]
        lines += [str(fight), ""]
    return "\n".join(lines)


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name in GAMES:
        (FOLDER / f"{name}.txt").write_text(playthrough(name), encoding="utf-8")

"""The size of each game's web package, and its decisions a second in Node against Numba's, in turns in one run.

Exits with 1 if a package is over its limit, or under half as fast.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

import quintain
from quintain.agents.arena.kernel import Column, play_fights
from quintain.agents.arena.players import PLAIN, RANDOM, Player, line_up
from quintain.agents.levels import level_for
from quintain.agents.shipped import shipped_policy
from quintain.envs.engine.core import MAX_VERBS
from quintain.envs.engine.dice import branch_seed
from quintain.envs.fights.fight import position_of
from quintain.envs.fights.position import Position
from quintain.envs.fights.saving import dump_position, load_position
from quintain.envs.loading.registry import GAMES
from quintain.envs.loading.scenarios import load_scenario
from quintain.envs.scenarios.scenario import Scenario

MOST_BYTES, LEAST_RATIO, TURNS = 1_500_000, 0.5, 15
FIGHTS = {"random": 4000, "plain": 4000, "trained": 200}
EXPERT_DECISIONS = 5
DRIVER = """
import { createInterface } from "node:readline";
const game = await (await import(process.argv[1])).load();
for await (const line of createInterface(process.stdin)) {
  const [name, request] = JSON.parse(line);
  console.log(JSON.stringify(game.call(name, request)));
}"""

Work = Callable[[], object]


def in_numba(scenario: Scenario, player: Player, fights: int) -> Work:
    lineup, position, pairings = line_up(scenario, [player]), Position(scenario), np.zeros((fights, 5), np.int64)
    pairings[:, 0], results = range(fights), np.zeros((fights, len(Column)), np.float32)
    uses = np.zeros((1, MAX_VERBS), np.int64)
    undealt = np.zeros((0, 0), np.int64)
    return lambda: play_fights(scenario.address, position.address, lineup, 0, pairings, results, uses, undealt)


def ratio(numba: Work, wasm: Work) -> float:
    """Both make the very same decisions. Each has its best turn."""

    def seconds(work: Work) -> float:
        began = time.perf_counter()
        work()
        return time.perf_counter() - began

    best = np.min([(seconds(numba), seconds(wasm)) for _ in range(TURNS)], axis=0)
    return float(best[0] / best[1])


def ratios_of(scenario: Scenario, ask: Callable[..., object]) -> list[float]:
    players: dict[str, Player] = {"random": RANDOM, "plain": PLAIN, "trained": shipped_policy(scenario) or PLAIN}
    found = [
        ratio(in_numba(scenario, player, FIGHTS[level]), partial(ask, "_race", level=level, fights=FIGHTS[level]))
        for level, player in players.items()
    ]
    expert, start = level_for(scenario, "expert"), dump_position(position_of(quintain.new_fight(scenario.game, seed=0)))

    def think(seed: int) -> int:
        position = load_position(start)
        position.scratchpad.agent_generator = branch_seed(seed, 0)
        return expert.choose(position)

    seeds = range(EXPERT_DECISIONS)
    asked = partial(ask, "decide", position=start, level="expert")
    return [*found, ratio(lambda: [think(seed) for seed in seeds], lambda: [asked(seed=seed) for seed in seeds])]


def measure(game: str, folder: Path) -> tuple[int, list[float]]:
    quintain.export(game, "trained", folder, format="web")
    command = ["node", "--input-type=module", "--eval", DRIVER, (folder / "index.js").as_uri()]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as node:

        def ask(name: str, **request: object) -> object:
            assert node.stdin and node.stdout
            print(json.dumps([name, request]), file=node.stdin, flush=True)
            return json.loads(node.stdout.readline())

        return sum(path.stat().st_size for path in folder.iterdir()), ratios_of(load_scenario(game), ask)


def main() -> int:
    if sys.platform == "linux":  # Node inherits it. On a shared machine, one core can be far slower than another
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    print("| Game | Package | random | plain | trained | expert |\n|" + " --- |" * 6)
    missed = False
    for game in sys.argv[1:] or GAMES:
        with tempfile.TemporaryDirectory() as folder:
            size, ratios = measure(game, Path(folder))
        print(f"| {game} | {size / 1e6:.2f} MB | {' | '.join(f'{each:.2f}' for each in ratios)} |", flush=True)
        missed |= size > MOST_BYTES or min(ratios) < LEAST_RATIO
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())

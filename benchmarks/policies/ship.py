"""Trains the shipped policies, and stamps each with its command, its scores and its chance of winning."""

import shlex
import subprocess
import sys
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from quintain.agents.arena.bouts import BOTH_SIDES, play_bout
from quintain.agents.arena.players import PLAIN, RANDOM
from quintain.agents.levels import CompiledAdvisor
from quintain.agents.policies.policy import Policy, load_policy
from quintain.agents.shipped import SHARPNESS, signs_of_winning
from quintain.envs.engine.core import SIDES
from quintain.envs.engine.dice import branch_seed
from quintain.envs.engine.entry import Request
from quintain.envs.fights.position import Position
from quintain.envs.loading.games import load_game
from quintain.envs.loading.scenarios import load_scenario
from quintain.envs.scenarios.scenario import Scenario


class Stage(NamedTuple):
    settings: str
    millions: int  # of steps
    start: str | None = None


# The policy for patched comes from the last stage before as-written.
STAGES = {
    "trinakum": {
        "patched": Stage("training", 40),
        "polished": Stage("polish", 24, "patched"),
        "settled": Stage("settle", 18, "polished"),
        "as-written": Stage("polish", 7, "settled"),
    },
    "northern-realm": {
        "patched": Stage("training", 50),
        "polished": Stage("polish", 30, "patched"),
        "as-written": Stage("training", 8, "patched"),
    },
    "triumvene": {
        "patched": Stage("training", 40),
        "polished": Stage("polish-party", 36, "patched"),
        "settled": Stage("settle-party", 24, "polished"),
        "as-written": Stage("polish-party", 3, "polished"),
    },
    "steam-thieves": {"patched": Stage("training", 16), "as-written": Stage("training", 5, "patched")},
}
SCORED_FIGHTS, FITTED_FIGHTS, SAMPLED_EVERY = 4000, 1500, 5


def folder_of(game: str, stage: str) -> str:
    return f"build/policies/{game}-{stage}"


def train(game: str, name: str) -> list[str]:
    """Runs whatever is unfinished of a stage and those before it, and returns all their commands."""
    stage, folder = STAGES[game][name], folder_of(game, name)
    earlier = train(game, stage.start) if stage.start else []
    command = (
        f"quintain train {game} --scenario random --rules {name if name == 'as-written' else 'patched'} "
        f"--steps {stage.millions}000000 --config benchmarks/policies/{stage.settings}.toml --out {folder}"
    ) + (f" --start {folder_of(game, stage.start)}" if stage.start else "")
    begun = (latest := Path(folder, "policy.safetensors")).is_file()
    if not begun or load_policy(latest, load_game(game)).provenance["curve"][-1]["steps"] < stage.millions * 10**6:
        subprocess.run([sys.executable, "-m", *shlex.split(command), *["--resume"] * begun], check=True)
    return [*earlier, command]


def scores(policy: Policy, unseen: Scenario) -> dict[str, float]:
    found, sharp = {}, policy.sharpened(SHARPNESS)
    for name, foe in (("plain", PLAIN), ("random", RANDOM)):
        bout = play_bout(unseen, sharp, foe, BOTH_SIDES, range(SCORED_FIGHTS), 0)
        found[f"against_{name}"] = round(bout.score, 4)
        for side in BOTH_SIDES:
            found[f"against_{name}_as_{SIDES[side]}"] = round(
                float(1 + bout.outcomes[bout.sides == side].mean()) / 2, 4
            )
    return found


def outcomes(policy: Policy, scenario: Scenario, fights: int) -> tuple[np.ndarray, np.ndarray]:
    """Signs of winning from self-play, and the score that followed each."""
    signs, scored, player = [], [], CompiledAdvisor(policy)
    for fight in range(fights):
        position = Position(scenario.variant(seed := branch_seed(1, fight)))
        position.send(Request.RESTART, seed)
        seen = []
        while not position.over:
            if position.state.turn_steps % SAMPLED_EVERY == fight % SAMPLED_EVERY:
                seen.append(signs_of_winning(policy, position))
            position.send(Request.STEP, player.choose(position))
        signs += (kept := list(islice(seen, 0, None, 1 + len(seen) // 20)))
        scored += [{int(each[-2]): 1, 1 - int(each[-2]): 0}.get(position.state.outcome, 0.5) for each in kept]
    return np.array(signs, np.float64), np.array(scored)


def ship(game: str, rules: str) -> None:
    stage = list(STAGES[game])[-2 if rules == "patched" else -1]
    commands, unseen = train(game, stage), load_scenario(game, "random-test", rules)
    policy = load_policy(Path(folder_of(game, stage), "policy.safetensors"), unseen.game)
    signs, scored = outcomes(policy, load_scenario(game, "random", rules), FITTED_FIGHTS)
    weights = minimize(lambda w: np.mean(np.logaddexp(0, signs @ w) - scored * (signs @ w)), np.zeros(signs.shape[1])).x
    signs, scored = outcomes(policy, unseen, FITTED_FIGHTS // 3)
    errors = [float(np.mean((guess - scored) ** 2)) for guess in (1 / (1 + np.exp(-signs @ weights)), 0.5)]
    stamps = {
        "command": " && ".join(commands),
        "scores": {"scenario": "random-test", "fights": SCORED_FIGHTS, **scores(policy, unseen)},
        "chance": weights.round(4).tolist(),
        "chance_squared_error": {"fitted": round(errors[0], 3), "always_half": round(errors[1], 3)},
    }
    assert unseen.game.folder
    (home := unseen.game.folder / "policies").mkdir(exist_ok=True)
    replace(policy, provenance={**policy.provenance, **stamps}).save(home / f"{rules}.safetensors")
    print(game, rules, stamps["scores"], stamps["chance_squared_error"])


if __name__ == "__main__":
    for name in sys.argv[1:] or STAGES:
        for preset in name.split(":")[1:] or ("patched", "as-written"):
            ship(name.split(":")[0], preset)

"""Trains the shipped policies, and stamps each with its command, its scores and its chance of winning."""

import shlex
import subprocess
import sys
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from quintain.agents.arena import BOTH_SIDES, play_bout
from quintain.agents.levels import Instinct
from quintain.agents.players import PLAIN, RANDOM
from quintain.agents.policy import Policy, load_policy
from quintain.agents.shipped import SHARPNESS, signs_of_winning
from quintain.envs.engine.core import SIDES
from quintain.envs.engine.dice import branch_seed
from quintain.envs.engine.entry import Request
from quintain.envs.position import Position
from quintain.envs.scenario import Scenario, load_scenario

# Each stage starts from the one before. The last is for the rules as written, and the one before it for patched.
STAGES = {
    "trinakum": [("patched", "training", 40), ("as-written", "training", 5)],
    "northern-realm": [("patched", "training", 50), ("as-written", "training", 8)],
    "triumvene": [("patched", "training", 40), ("polished", "polish-party", 30), ("as-written", "polish-party", 3)],
    "steam-thieves": [("patched", "training", 16), ("as-written", "training", 5)],
}  # a stage's folder, its settings, and millions of steps
SCORED_FIGHTS, FITTED_FIGHTS, SAMPLED_EVERY = 4000, 1500, 5


def commands(game: str, rules: str) -> dict[Path, str]:
    """Those that lead to the policy for these rules, by the folder that each writes."""
    found: dict[Path, str] = {}
    for stage, settings, millions in STAGES[game][: -1 if rules == "patched" else None]:
        folder, preset = Path("build/policies") / f"{game}-{stage}", stage if stage == "as-written" else "patched"
        start = f" --start {[*found][-1].as_posix()}" if found else ""
        found[folder] = (
            f"quintain train {game} --scenario random --rules {preset} --steps {millions}000000 "
            f"--config benchmarks/policies/{settings}.toml --out {folder.as_posix()}{start}"
        )
    return found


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
    signs, scored, player = [], [], Instinct(policy)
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
    steps, unseen = commands(game, rules), load_scenario(game, "random-test", rules)
    for folder, command in steps.items():
        resume = ["--resume"] * (folder / "checkpoint.safetensors").is_file()
        subprocess.run([sys.executable, "-m", *shlex.split(command), *resume], check=True)
    policy = load_policy(folder / "policy.safetensors", unseen.game)
    signs, scored = outcomes(policy, load_scenario(game, "random", rules), FITTED_FIGHTS)
    weights = minimize(lambda w: np.mean(np.logaddexp(0, signs @ w) - scored * (signs @ w)), np.zeros(signs.shape[1])).x
    signs, scored = outcomes(policy, unseen, FITTED_FIGHTS // 3)
    errors = [float(np.mean((guess - scored) ** 2)) for guess in (1 / (1 + np.exp(-signs @ weights)), 0.5)]
    stamps = {
        "command": " && ".join(steps.values()),
        "scores": {"scenario": "random-test", "fights": SCORED_FIGHTS, **scores(policy, unseen)},
        "chance": weights.round(4).tolist(),
        "chance_squared_error": {"fitted": round(errors[0], 3), "always_half": round(errors[1], 3)},
    }
    (home := unseen.game.folder / "policies").mkdir(exist_ok=True)
    replace(policy, provenance={**policy.provenance, **stamps}).save(home / f"{rules}.safetensors")
    print(game, rules, stamps["scores"], stamps["chance_squared_error"])


if __name__ == "__main__":
    for name in sys.argv[1:] or STAGES:
        for preset in name.split(":")[1:] or ("patched", "as-written"):
            ship(name.split(":")[0], preset)

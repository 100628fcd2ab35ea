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

from quintain.agents.agent import POLICY_FILE
from quintain.agents.arena.advice import SHARPNESS
from quintain.agents.arena.bouts import BOTH_SIDES, play_bout
from quintain.agents.arena.players import PLAIN, RANDOM, seat_of
from quintain.agents.chances import signs_of_winning
from quintain.agents.levels import CompiledAdvisor
from quintain.agents.policies.policy import Policy, load_policy
from quintain.agents.shipped import AS_WRITTEN, PATCHED, policy_file
from quintain.envs.engine.core import SIDES
from quintain.envs.engine.dice import branch_seed
from quintain.envs.engine.entry import Request
from quintain.envs.fights.position import Position
from quintain.envs.loading.games import load_game
from quintain.envs.loading.scenarios import load_scenario
from quintain.envs.scenarios.scenario import Scenario
from quintain.training.checkpoints import CHECKPOINT_FILE


class Stage(NamedTuple):
    settings: str
    millions: int  # of steps
    rules: str = PATCHED
    tactic: str = ""  # a further foe to practise against
    back: int = 1  # how many stages before it the one that it starts from is


# A game's stages are numbered from 0. The last for each preset gives that preset's policy.
STAGES = {
    "trinakum": [
        Stage("learn", 30, "patched-v1"),
        Stage("polish", 24, "patched-v1"),
        Stage("adapt", 8, AS_WRITTEN),
        Stage("settle", 8, AS_WRITTEN),
        Stage("brief", 6, AS_WRITTEN),
        Stage("finish", 6, AS_WRITTEN, "idle"),
        Stage("settle", 10, back=5),
    ],
    "northern-realm": [
        Stage("learn", 20),
        Stage("polish", 14),
        Stage("polish", 24),
        Stage("brief", 10, AS_WRITTEN),
        Stage("steady", 70, back=2),
    ],
    "triumvene": [
        Stage("learn", 5),
        Stage("errands", 22),
        Stage("polish-errands", 22),
        Stage("settle-errands", 26),
        Stage("adapt-errands", 14, AS_WRITTEN),
    ],
    "steam-thieves": [
        Stage("learn", 5),
        Stage("polish-party", 3),
        Stage("settle-party", 24),
        Stage("settle-party", 30),
        Stage("settle-party", 8, AS_WRITTEN),
    ],
    "fifth-edition": [
        Stage("learn-many", 14, AS_WRITTEN),
        Stage("polish-many", 20, AS_WRITTEN),
        Stage("polish-many", 24, AS_WRITTEN),
        Stage("settle-many", 6, AS_WRITTEN),
        Stage("far-many", 50, AS_WRITTEN),
        Stage("far-many", 30, AS_WRITTEN),
        Stage("defer-many", 24, AS_WRITTEN),
        Stage("defer-many", 6),
    ],
}
SCORED_FIGHTS, FITTED_FIGHTS, SAMPLED_EVERY = 2000, 900, 5


def folder_of(game: str, number: int) -> str:
    return f"build/policies/{game}-{number}"


def train(game: str, number: int) -> list[str]:
    """Runs whatever is unfinished of a stage and those before it, and returns all their commands."""
    stage, folder = STAGES[game][number], folder_of(game, number)
    earlier = train(game, number - stage.back) if number else []
    command = (
        f"quintain train {game} --scenario random --rules {stage.rules} --steps {(steps := stage.millions * 10**6)} "
        f"--config benchmarks/policies/{stage.settings}.toml --out {folder}"
    )
    command += f" --start {folder_of(game, number - stage.back)}" * bool(number)
    command += f" --tactics benchmarks/policies/{stage.tactic}.tactic" * bool(stage.tactic)
    begun, latest = Path(folder, CHECKPOINT_FILE).is_file(), Path(folder, POLICY_FILE)
    if not latest.is_file() or load_policy(latest, load_game(game)).provenance["curve"][-1]["steps"] < steps:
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
                seen.append(signs_of_winning(position.state, seat_of(position.scenario, policy)))
            position.send(Request.STEP, player.choose(position))
        signs += (kept := list(islice(seen, 0, None, 1 + len(seen) // 20)))
        scored += [{int(each[-2]): 1, 1 - int(each[-2]): 0}.get(position.state.outcome, 0.5) for each in kept]
    return np.array(signs, np.float64), np.array(scored)


def ship(game: str, rules: str) -> None:
    stage = max(number for number, each in enumerate(STAGES[game]) if each.rules == rules)
    commands, unseen = train(game, stage), load_scenario(game, "random-test", rules)
    policy = load_policy(Path(folder_of(game, stage), POLICY_FILE), unseen.game)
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
    replace(policy, provenance={**policy.provenance, **stamps}).save(
        unseen.game.folder / policy_file(unseen.game, rules)
    )
    print(game, rules, stamps["scores"], stamps["chance_squared_error"])


if __name__ == "__main__":
    for name in sys.argv[1:] or STAGES:
        for preset in name.split(":")[1:] or (PATCHED, AS_WRITTEN):
            ship(name.split(":")[0], preset)

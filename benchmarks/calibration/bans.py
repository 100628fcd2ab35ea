"""What a party scores without an option once both sides have trained for long, to set beside an audit's figure."""

import argparse
import tomllib
from statistics import fmean

from cases import HERE, read, scenario_of
from quintain.agents.arena.advice import SHARPNESS
from quintain.agents.arena.bouts import RED, play_bout
from quintain.agents.arena.workers import Workers
from quintain.agents.shipped import shipped_policy
from quintain.envs.loading.scenarios import load_scenario
from quintain.envs.scenarios.scenario import Scenario
from quintain.training.settings import read_settings
from quintain.training.trainer import Run, RunPlan

BANS = [
    "crippling-hex:hex",
    "crippling-hex:avenge",
    "crippling-hex:powerful-strikes",
    "bubble:protect",
    "bubble:avenge",
    "bubble:powerful-strikes",
    "skirmish:spear",
    "skirmish:powerful-strikes",
]
SETTINGS_FILE = HERE.parent / "policies" / "polish.toml"
CHANGES = {"steps": 12_000_000, "checks": 12, "plain_share": 0.05, "curiosity": 0.01, "panel_fights": 2, "seed": 1}
FIGHTS = 300  # at each check


def fight_named(name: str) -> Scenario:
    file = read("open-plants")
    if plant := file["plants"].get(name):
        return scenario_of(name, file["defaults"], plant["base"], plant["change"])
    return load_scenario("trinakum", name, "patched")


def scores_in_training(scenario: Scenario, device: str) -> list[float]:
    """Red's at each check, when the policy plays itself."""
    start, scores = shipped_policy(scenario), []
    settings = read_settings(tomllib.loads(SETTINGS_FILE.read_text(encoding="utf-8")) | CHANGES, SETTINGS_FILE.name)
    run = Run(RunPlan(scenario, settings.completed(start)), Workers(), start, device)

    def check() -> None:
        policy = run.policy.sharpened(SHARPNESS)
        scores.append(play_bout(scenario, policy, policy, RED, range(FIGHTS), 1).score)

    run.finish(on_check=check)
    return scores


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bans", nargs="*", default=BANS, help="a plant or a Trinakum scenario, a colon, and an option")
    parser.add_argument("--device", default="cpu")
    options = parser.parse_args()
    for ban in options.bans:
        name, option = ban.split(":")
        scores = scores_in_training(fight_named(name).banning(option, RED[0]), options.device)
        course = " ".join(f"{each:.0%}" for each in scores)
        print(f"{ban}: red loses {100 * (0.5 - fmean(scores[len(scores) // 2 :])):.0f} points ({course})", flush=True)


if __name__ == "__main__":
    main()

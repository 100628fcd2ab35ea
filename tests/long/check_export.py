"""A thousand fights of each game, on every build that can run here, against Python. Then damaged requests."""

import os
import shutil
import subprocess

import pytest

import quintain
from exports import (
    Server,
    all_of,
    ask_too,
    c_program,
    in_c,
    in_chromium,
    in_node,
    levels_for,
    maul,
    play_alike,
    runnable_targets,
    scenario_for,
    units_of,
)
from quintain.envs.loading.registry import GAMES
from quintain.envs.loading.scenarios import load_scenario
from quintain.exporting.linking import NATIVE, native_target
from support import ROOT

FIGHTS = int(os.environ.get("FIGHTS", "1000"))
EXPERT_EVERY = 199  # fights
BRAWL = ROOT / "examples" / "brawl" / "brawl.py"


@pytest.mark.parametrize("game", [*GAMES, BRAWL], ids=[*GAMES, "brawl"])
def test_every_build_plays_as_python_does(game, browser, tmp_path):
    web, native, targets = tmp_path / "web", tmp_path / "native", runnable_targets()
    quintain.export(game, "trained", web, format="web")
    quintain.export(game, "trained", native, format="native", targets=targets)
    server, steps = Server(load_scenario(game)), 0
    with all_of(in_node(web), *(in_c(native, each) for each in targets), in_chromium(browser, web)) as builds:
        units = units_of(builds[0])
        for seed in range(FIGHTS):
            levels = levels_for(server, seed) if (seed + 1) % EXPERT_EVERY else ["expert", "hard"]
            steps += play_alike(
                server, builds, seed, levels, scenario_for(server, units, seed), ask_too(server, builds, 0.002)
            )
        print(f"\n{server.game.name}: {FIGHTS} fights, {steps:,} steps alike in Node, Chromium, {', '.join(targets)}")
        accepted = sum(maul(server, builds[:2], seed, 250) for seed in range(FIGHTS // 25))
        print(f"Of {FIGHTS * 10:,} damaged requests, none crashed it. Python opened the {accepted:,} positions given.")


def test_every_target_builds_and_csharp_tells_the_same_fight_as_c(tmp_path):
    targets = list(dict.fromkeys([native_target(), *NATIVE]))
    files = quintain.export("trinakum", "trained", tmp_path, format="native", targets=targets)
    assert all(b"quintain_call" in (tmp_path / files[target]).read_bytes() for target in targets)
    told = subprocess.check_output(c_program(tmp_path / "example.c", tmp_path, targets[0]), text=True)
    if not shutil.which("dotnet"):
        pytest.skip(".NET is not installed")
    assert subprocess.check_output(["dotnet", "run"], cwd=tmp_path, text=True).endswith(told)

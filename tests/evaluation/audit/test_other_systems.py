"""What differs on Windows and macOS, as far as it can be imitated here."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from support import ROOT, run_python

SPAWNED = """
import multiprocessing, sys, quintain

def score(game):
    return quintain.match(game, "plain", "random", games=50, seed=1)["score"]

def play_on(fight):
    while not fight.result:
        fight.apply(fight.legal()[-1])
    return fight.to_dict()

if __name__ == "__main__":
    games = ["trinakum", sys.argv[1]]
    fights = [quintain.new_fight(game, seed=2) for game in games]
    with multiprocessing.get_context("spawn").Pool(2) as pool:
        assert pool.map(score, games) == list(map(score, games))
        assert pool.map(play_on, fights) == list(map(play_on, fights))
"""
SCENARIO = """game = "trinakum"
description = "Déjà vu → 闘"
rounds = 4
map = "..."
units = [{ side = "red", name = "Éowyn 闘" }, { side = "blue", name = "Ölaf" }]
"""


def test_spawned_workers_play_as_this_process_does(tmp_path):
    (tmp_path / "spawned.py").write_text(SPAWNED)
    run_python(tmp_path / "spawned.py", ROOT / "examples" / "brawl" / "brawl.py")


@pytest.mark.slow
def test_a_cp1252_terminal_and_paths_with_spaces_and_accents(tmp_path):
    (folder := tmp_path / "Mes règles (2) 闘").mkdir()
    (path := folder / "l'été dernier.toml").write_text(SCENARIO, encoding="utf-8")
    # Any text file that is opened without an encoding would be read as cp1252 on Windows.
    environment = os.environ | {"PYTHONIOENCODING": "cp1252", "PYTHONWARNDEFAULTENCODING": "1"}

    def run(*arguments, typed=""):
        command = [sys.executable, "-W", "always::EncodingWarning", "-m", "quintain", *map(str, arguments)]
        done = subprocess.run(command, input=typed, cwd=folder, env=environment, capture_output=True, encoding="cp1252")
        assert done.returncode == 0, done.stderr
        assert not [
            line
            for line in done.stderr.splitlines()
            if "EncodingWarning" in line and str(ROOT) in line and "site-packages" not in line
        ]
        return done.stdout

    assert "Éowyn" in run("check", path)
    assert "Usage" in run("audit", "--help")
    run("tournament", path, "plain", "easy", "--games", 4, "--out", "résultats 1")
    assert (
        json.loads((folder / "résultats 1" / "tournament.json").read_bytes())["setup"]["units"][0]["name"] == "Éowyn 闘"
    )
    run("play", path, "--text", typed="1\nsave déjà vu.json\n")
    assert "Ölaf" in run("replay", "déjà vu.json", "--text")
    run("replay", "déjà vu.json", "--out", "déjà vu.html")
    assert "l&#39;été dernier" in (folder / "déjà vu.html").read_text(encoding="utf-8")
    shutil.copy(
        ROOT / "envs" / "games" / "trinakum" / "policies" / "patched.safetensors", folder / "mon élève.safetensors"
    )
    assert "in all" in run("match", path, "mon élève.safetensors", "plain", "--games", 4)

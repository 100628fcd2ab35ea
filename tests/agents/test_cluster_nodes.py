"""A job as a Ray node receives it, in a process that has its own copy of the game."""

import shutil

import pytest

from support import ROOT, TESTS, run_python

CALLER = """
import operator, pathlib, pickle, sys
from quintain.agents.arena import cluster
from quintain.envs.loading.games import game_in_module, load_game
game = load_game(sys.argv[2]) if sys.argv[2:] else game_in_module(__import__("toy.game").game, "toy")
job = cluster._version(), cluster._packed((operator.attrgetter("name"), [game]))
pathlib.Path(sys.argv[1]).write_bytes(pickle.dumps(job))
"""
NODE = """
import pathlib, pickle, sys, toy.game
from quintain.agents.arena import cluster
print(pickle.loads(cluster._run(*pickle.loads(pathlib.Path(sys.argv[1]).read_bytes()))))
"""


@pytest.fixture(scope="module")
def job(tmp_path_factory):
    run_python("-c", CALLER, path := tmp_path_factory.mktemp("caller") / "job")
    return path


def on_node(job, folder, file="game.py", old="", new="", script=NODE):
    shutil.copytree(TESTS / "toy", folder / "toy", ignore=shutil.ignore_patterns("__pycache__"))
    path = next((folder / "toy").glob(file))
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new), newline="\r\n")
    return run_python("-c", script, job, check=False, PYTHONPATH=str(folder))


def test_a_node_with_the_same_game_in_another_folder_is_accepted(job, tmp_path):
    assert on_node(job, tmp_path).stdout == "toy\n"


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [("game.py", " >= ", " > "), ("numbers.py", "* 1", "* 2"), ("scenarios/*.toml", "red", "blue")],
)
def test_a_node_with_another_rule_constant_or_scenario_is_refused(job, tmp_path, file, old, new):
    assert "a node has other rules for toy" in on_node(job, tmp_path, file, old, new).stderr


def test_a_node_with_other_source_under_the_same_version_is_refused(job, tmp_path):
    (tmp_path / "extra").mkdir()
    (tmp_path / "extra" / "patch.py").write_text("")
    patched = f"import quintain.agents; quintain.agents.__path__.append({str(tmp_path / 'extra')!r})\n{NODE}"
    assert "a node has Quintain" in on_node(job, tmp_path, script=patched).stderr


@pytest.mark.parametrize(("game", "name"), [("trinakum", "trinakum"), (ROOT / "examples/brawl/brawl.py", "brawl")])
def test_a_shipped_game_and_one_that_travels_are_accepted(game, name, tmp_path):
    run_python("-c", CALLER, tmp_path / "job", game)
    assert on_node(tmp_path / "job", tmp_path).stdout == f"{name}\n"

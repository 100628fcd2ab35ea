"""How the package is put together."""

import ast
import re
from graphlib import TopologicalSorter

import pytest

import quintain
from quintain.envs import authoring
from quintain.envs.loading.registry import GAMES
from support import ROOT

LAYERS = ["envs", "agents", "training", "evaluation", "app"]


@pytest.mark.parametrize("game", GAMES)
def test_only_its_folder_and_the_registry_name_a_game(game):
    folder = game.replace("-", "_")
    files = [path for layer in LAYERS for path in (ROOT / layer).rglob("*.*") if path.suffix in (".py", ".html", ".js")]
    naming = [
        path.name
        for path in files
        if folder not in path.parts and re.search(game.replace("-", "."), path.read_text().lower())
    ]
    assert naming == ["registry.py"]


def test_agents_training_and_evaluation_name_no_exploit():
    source = " ".join(path.read_text() for layer in LAYERS[1:4] for path in (ROOT / layer).rglob("*.py"))
    assert not re.search(r"\b(hide|hiding|evade|menace|parry)\b", source, re.IGNORECASE)


def test_every_public_name_resolves():
    assert all(getattr(quintain, name).__name__ == name for name in quintain.__all__)


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            yield from (node.module, *(f"{node.module}.{each.name}" for each in node.names))


def test_no_modules_of_a_game_import_each_other_in_a_circle():
    """import-linter looks at folders, and so is told to skip the one game whose folders refer to each other."""
    graph = {
        ".".join(["quintain", *path.relative_to(ROOT).with_suffix("").parts]): set(imports_of(path))
        for path in (ROOT / "envs" / "games").rglob("*.py")
    }
    assert len(graph) > 100
    TopologicalSorter(graph).prepare()


@pytest.mark.parametrize("game", GAMES)
def test_a_shipped_game_uses_only_what_an_outside_author_can(game):
    package = f"quintain.envs.games.{game.replace('-', '_')}"
    paths = list((ROOT / "envs" / "games" / game.replace("-", "_")).rglob("*.py"))
    imported = {name for path in paths for name in imports_of(path) if name.startswith("quintain")}
    public = {authoring.__name__, *(f"{authoring.__name__}.{name}" for name in authoring.__all__)}
    assert {name for name in imported if not name.startswith(package)} - public == set()
    assert [path for path in paths if "scratchpad" in path.read_text(encoding="utf-8")] == []


def test_only_define_game_makes_a_game():
    sources = [path for layer in LAYERS for path in (ROOT / layer).rglob("*.py")]
    assert [path.name for path in sources if re.search(r"\bGame\(", path.read_text(encoding="utf-8"))] == [
        "defining.py"
    ]

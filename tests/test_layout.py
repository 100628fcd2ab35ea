"""How the package is put together."""

import re

import pytest

import quintain
from quintain.envs.registry import GAMES
from support import ROOT

LAYERS = ["envs", "agents", "training", "evaluation", "app"]


@pytest.mark.parametrize("layer", LAYERS[:-1])
def test_imports_run_one_way(layer):
    imported = {
        name
        for path in (ROOT / layer).rglob("*.py")
        for name in re.findall(r"(?:from|import) quintain\.?(\w*)", path.read_text())
    }
    assert imported and imported <= set(LAYERS[: LAYERS.index(layer) + 1])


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


def test_steam_thieves_uses_only_what_an_outside_author_can():
    source = " ".join(path.read_text() for path in (ROOT / "envs" / "steam_thieves").glob("*.py"))
    assert set(re.findall(r"(?:from|import) (quintain\.\w+\.\w+)", source)) == {
        "quintain.envs.authoring",
        "quintain.envs.steam_thieves",
    }
    assert not re.search(r"authoring\.|\.desk\b", source)


def test_every_public_name_resolves():
    assert all(getattr(quintain, name).__name__ == name for name in quintain.__all__)

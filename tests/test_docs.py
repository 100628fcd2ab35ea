"""The manual's tables are current, its examples run, and its links lead somewhere."""

import inspect
import json
import re
import runpy

import pytest

import quintain
from quintain import training
from quintain.envs import authoring
from quintain.envs.loading.games import load_game
from quintain.envs.loading.registry import GAMES
from quintain.envs.loading.schema import scenario_schema
from support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(language):
    found = [
        (page, re.findall(f"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)) for page in PAGES
    ]
    return [pytest.param(block, id=page.name) for page, page_blocks in found for block in page_blocks]


@pytest.mark.parametrize("game", GAMES)
def test_a_games_tables_are_current(game):
    page = runpy.run_path(ROOT / "docs" / "tables.py")["page_of"](game)
    assert page == (ROOT / "docs" / f"{game}.md").read_text(encoding="utf-8"), "run: make tables"
    schema = json.loads((ROOT / "docs" / "schemas" / f"{game}.json").read_text(encoding="utf-8"))
    assert schema == scenario_schema(load_game(game)), "run: make tables"


@pytest.mark.parametrize("name", ["homebrew", "entities", "fifth-edition-homebrew", "fifth-edition-creatures"])
def test_the_other_tables_are_current(name):
    page = runpy.run_path(ROOT / "docs" / "tables.py")["page_of"](name)
    assert page == (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8"), "run: make tables"


@pytest.mark.parametrize("code", blocks("python"))
@pytest.mark.slow
def test_an_example_runs(code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MINARI_DATASETS_PATH", str(tmp_path))
    exec(code, names := {})
    assert "quintain" in names


@pytest.mark.parametrize("code", [each for each in blocks("py") if each.id != "tutorial.md"])
def test_a_fragment_of_a_game_runs(code):
    """The tutorial's are lines of its examples, which another test checks."""
    keys = inspect.signature(authoring.define_game).bind_partial
    exec(code.replace(", ...)", ")"), vars(authoring) | {"define_game": keys, "MOST_CARRIED": 4})


@pytest.mark.parametrize("text", [each for each in blocks("text") if each.id == "tactics.md"])
def test_an_example_tactic_plays(text, tmp_path):
    (tmp_path / "example.tactic").write_text(text)
    assert quintain.match("trinakum", tmp_path / "example.tactic", "random", scenario="skirmish", games=20)["wins"]


def test_the_reference_has_every_public_name():
    listed = re.findall(r"^::: quintain\.(\S+)", (ROOT / "docs" / "api.md").read_text(), re.MULTILINE)
    assert sorted(listed) == sorted([*quintain.__all__, *(f"training.{name}" for name in training.__all__)])


def test_the_citation_has_this_version():
    assert f"\nversion: {quintain.__version__}\n" in (ROOT / "CITATION.cff").read_text()


@pytest.mark.parametrize("text", blocks("toml"))
def test_an_example_scenario_loads(text, tmp_path):
    (tmp_path / "example.toml").write_text(text, encoding="utf-8")
    assert quintain.new_fight(tmp_path / "example.toml").legal()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []

"""The manual's tables are current, its examples run, and its links lead somewhere."""

import json
import re
import runpy

import pytest

import quintain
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
def test_an_example_runs(code):
    exec(code, names := {})
    assert "quintain" in names


@pytest.mark.parametrize("text", blocks("toml"))
def test_an_example_scenario_loads(text, tmp_path):
    (tmp_path / "example.toml").write_text(text, encoding="utf-8")
    assert quintain.new_fight(tmp_path / "example.toml").legal()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []

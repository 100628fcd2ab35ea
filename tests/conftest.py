import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from quintain.envs.fights import fight
from quintain.envs.loading.registry import GAMES
from support import run_python


@pytest.fixture(autouse=True)
def same_luck_in_every_run(monkeypatch, request):
    """Whatever is given no seed draws one. A forked process still draws its own."""
    usual, seeded, process = fight.randbelow, Random(request.node.name).randrange, os.getpid()
    monkeypatch.setattr(fight, "randbelow", lambda limit: (seeded if os.getpid() == process else usual)(limit))


@pytest.fixture
def toy(monkeypatch):
    monkeypatch.setitem(GAMES, "toy", "toy.game")
    return "toy"


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright  # a core install runs the other tests without it

    program = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if not program:
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


def pytest_sessionstart(session):
    """Left alone, parallel workers would each compile every game."""
    if getattr(session.config.option, "numprocesses", None) and not hasattr(session.config, "workerinput"):
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(lambda game: run_python("-c", f"import quintain; quintain.new_fight({game!r})"), GAMES))

from concurrent.futures import ThreadPoolExecutor

import pytest

from quintain.envs.registry import GAMES
from support import run_python


@pytest.fixture
def toy(monkeypatch):
    monkeypatch.setitem(GAMES, "toy", "toy.game")
    return "toy"


def pytest_sessionstart(session):
    """Left alone, parallel workers would each compile every game."""
    if getattr(session.config.option, "numprocesses", None) and not hasattr(session.config, "workerinput"):
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(lambda game: run_python("-c", f"import quintain; quintain.new_fight({game!r})"), GAMES))

import pytest

from quintain.envs.registry import GAMES


@pytest.fixture
def toy(monkeypatch):
    monkeypatch.setitem(GAMES, "toy", "toy.game")
    return "toy"

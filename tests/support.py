import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from quintain.envs.loading.games import load_game
from quintain.envs.loading.registry import GAMES

TESTS = Path(__file__).parent
ROOT = TESTS.parent
SHIPPED = [
    pytest.param(game, scenario, marks=[pytest.mark.slow] * (game == "fifth-edition" and scenario != "duel"))
    for game in GAMES
    for scenario in load_game(game).scenarios
]
PLANTED = """
import quintain
from quintain.envs.engine.entry import Request
from quintain.envs.fights.fight import position_of
fight = quintain.new_fight("trinakum", seed=0)
position_of(fight).send(Request.WORTH, 5000)
"""


def run_python(*arguments, cwd=None, check=True, **environment):
    """Runs Python in a process of its own, which can import the tests' helpers."""
    environment = {
        **os.environ,
        "PYTHONPATH": os.pathsep.join(filter(None, [str(TESTS), os.environ.get("PYTHONPATH")])),
        "PYTHONIOENCODING": "utf-8",
        **environment,
    }
    command = [sys.executable, *map(str, arguments)]
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, encoding="utf-8")
    assert not check or done.returncode == 0, done.stderr
    return done


def run_quintain(*arguments, **options):
    return run_python("-m", "quintain", *arguments, **options)


@contextmanager
def serving(*arguments, cwd=None, **environment):
    """Runs serve or play on a free loopback port, and gives its address."""
    command = [sys.executable, "-m", "quintain", *map(str, arguments), "--port", "0"]
    with subprocess.Popen(command, cwd=cwd, env=os.environ | environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().split()[-1]
        finally:
            server.kill()


def require_bounds_checks():
    planted = run_python("-c", PLANTED, check=False, NUMBA_BOUNDSCHECK="1")
    assert "IndexError: an index is out of bounds" in planted.stderr, "bounds checks are not on"

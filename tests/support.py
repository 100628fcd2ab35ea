import os
import subprocess
import sys
from pathlib import Path

TESTS = Path(__file__).parent
ROOT = TESTS.parent


def run_python(*arguments, cwd=None, check=True, **environment):
    """Runs Python in a process of its own, which can import the tests' helpers."""
    environment = {**os.environ, "PYTHONPATH": str(TESTS), "PYTHONIOENCODING": "utf-8", **environment}
    command = [sys.executable, *map(str, arguments)]
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, encoding="utf-8")
    assert not check or done.returncode == 0, done.stderr
    return done


def run_quintain(*arguments, **options):
    return run_python("-m", "quintain", *arguments, **options)

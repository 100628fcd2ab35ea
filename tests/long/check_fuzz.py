"""make fuzz: damaged scenarios, tactics and saved fights, with bounds checks on."""

from concurrent.futures import ThreadPoolExecutor

from quintain.envs.loading.registry import GAMES
from support import require_bounds_checks, run_python

SEEDS = 500
CODE = """
import pathlib, sys
from fuzzing import KINDS, fuzz
for kind in KINDS:
    print(sys.argv[1], kind, "refused, played:", *fuzz(sys.argv[1], kind, range(int(sys.argv[2])), pathlib.Path()))
"""


def test_damaged_input_gives_only_clean_errors(tmp_path):
    require_bounds_checks()

    def run(game):
        (tmp_path / game).mkdir()
        return run_python("-c", CODE, game, SEEDS, cwd=tmp_path / game, NUMBA_BOUNDSCHECK="1").stdout

    with ThreadPoolExecutor(2) as pool:
        lines = "".join(pool.map(run, GAMES)).splitlines()
    print("", *lines, sep="\n")
    assert len(lines) == 3 * len(GAMES)

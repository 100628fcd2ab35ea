"""make soak: a million random fights over random legal parties, maps and switches, with bounds checks on."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from quintain.envs.loading.registry import GAMES
from support import require_bounds_checks, run_python

ENCOUNTERS, FIGHTS, PARTS = 10_000, 100, 2


@pytest.mark.parametrize("game", GAMES)
def test_a_million_random_fights(game):
    require_bounds_checks()

    def soak(part):
        code = "from random_encounters import soak_encounters\n"
        code += f"print(soak_encounters({game!r}, range({part}, {ENCOUNTERS}, {PARTS}), {FIGHTS}))"
        return int(run_python("-c", code, NUMBA_BOUNDSCHECK="1").stdout)

    with ThreadPoolExecutor(PARTS) as pool:
        steps = sum(pool.map(soak, range(PARTS)))
    print(f"\n{game}: {ENCOUNTERS * FIGHTS:,} fights, {steps:,} steps")
    assert steps > ENCOUNTERS * FIGHTS


def test_random_homebrew_keeps_the_contract_with_bounds_checks():
    require_bounds_checks()
    code = "from random_homebrew import check_homebrew; print(check_homebrew(range(400), 50)[0])"
    steps = int(run_python("-c", code, NUMBA_BOUNDSCHECK="1").stdout)
    print(f"homebrew: {steps:,} steps")
    assert steps > 1_000_000

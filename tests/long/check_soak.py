"""make soak: a million random fights over random legal parties, maps and switches, with bounds checks on."""

from concurrent.futures import ThreadPoolExecutor

from support import run_python

ENCOUNTERS, FIGHTS, PARTS = 10_000, 100, 2
PLANTED = """
import quintain
from quintain.envs.engine.entry import Request
from quintain.envs.fight import position_of
fight = quintain.new_fight("trinakum", seed=0)
position_of(fight).state.actor = 32
position_of(fight).send(Request.SETTLE)
"""


def test_a_million_random_fights():
    planted = run_python("-c", PLANTED, check=False, NUMBA_BOUNDSCHECK="1")
    assert "IndexError: index is out of bounds" in planted.stderr, "bounds checks are not on"

    def soak(part):
        code = (
            f"from random_encounters import *; print(soak_encounters(range({part}, {ENCOUNTERS}, {PARTS}), {FIGHTS}))"
        )
        return int(run_python("-c", code, NUMBA_BOUNDSCHECK="1").stdout)

    with ThreadPoolExecutor(PARTS) as pool:
        steps = sum(pool.map(soak, range(PARTS)))
    print(f"\n{ENCOUNTERS * FIGHTS:,} fights, {steps:,} steps")
    assert steps > ENCOUNTERS * FIGHTS

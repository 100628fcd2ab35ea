"""Every game and shipped scenario keeps the contract, compiled and uncompiled."""

import pytest

import quintain
from playthrough import FOLDER, playthrough
from quintain.envs.checks.contract import check_scenario
from quintain.envs.loading.registry import GAMES
from quintain.envs.loading.scenarios import load_scenario, scenario_from_dict
from random_encounters import random_encounter, soak_encounters
from support import SHIPPED, run_python


@pytest.mark.parametrize(("game", "scenario"), SHIPPED)
def test_a_shipped_scenario_keeps_the_contract(game, scenario):
    check_scenario(load_scenario(game, scenario), fights=2, seed=0)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_random_encounters_keep_the_contract(game):
    for seed in range(1, 31):
        check_scenario(scenario_from_dict(random_encounter(game, seed)), fights=1, seed=seed)


@pytest.mark.parametrize("game", GAMES)
def test_random_fights_end_and_break_no_invariant(game):
    assert soak_encounters(game, range(300), fights=20) > 6000


@pytest.mark.slow
def test_the_contract_holds_uncompiled():
    code = """
from quintain.envs.checks.contract import check_scenario
from quintain.envs.loading.registry import GAMES
from quintain.envs.loading.scenarios import load_scenario, scenario_from_dict
from random_encounters import random_encounter
for game in GAMES:
    check_scenario(load_scenario(game), 2, 0)
    for seed in range(1, 7):
        check_scenario(scenario_from_dict(random_encounter(game, seed) | {"rounds": 5}), 1, seed)
print("checked")
"""
    assert run_python("-c", code, NUMBA_DISABLE_JIT="1").stdout == "checked\n"


@pytest.mark.parametrize("game", GAMES)
def test_the_playthrough_is_as_committed_compiled_and_uncompiled(game):
    committed = (FOLDER / f"{game}.txt").read_text(encoding="utf-8")
    assert playthrough(game) == committed, "if the change is meant, run: make tables"
    code = f"from playthrough import playthrough; print(playthrough({game!r}), end='')"
    assert run_python("-c", code, NUMBA_DISABLE_JIT="1").stdout == committed


def test_a_game_with_no_grid_keeps_the_contract(toy):
    check_scenario(load_scenario(toy), fights=3, seed=0)
    assert quintain.match(toy, "plain", "random")["score"] > 0.8


def test_the_contract_notices_a_counter_that_leaves_its_range(toy):
    scenario = scenario_from_dict(load_scenario(toy, house_rules={"goal": 500}).to_dict() | {"rounds": 200})
    with pytest.raises(quintain.BrokenGame, match=r"gained is 10., outside 0 to 99"):
        check_scenario(scenario, fights=1, seed=0)

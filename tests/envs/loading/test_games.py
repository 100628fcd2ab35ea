"""A game as an object, and the files that lie beside one."""

import shutil

import numpy as np
import pytest

import quintain
from quintain import InputError
from quintain.agents.policies.policy import Policy, flat_shapes
from quintain.envs.loading.game_files import files_of
from quintain.envs.loading.games import load_game
from support import ROOT, run_python

BRAWL = ROOT / "examples" / "brawl" / "brawl.py"
USES = """
import copy, pickle, quintain
fight = quintain.new_fight(GAME, seed=0)
fight.apply(quintain.load_agent("plain", GAME).decide(fight))
for twin in quintain.Fight.from_dict(fight.to_dict()), pickle.loads(pickle.dumps(fight)), copy.deepcopy(fight):
    assert twin.to_dict() == fight.to_dict()
for make in quintain.make, quintain.make_parallel, quintain.make_gym:
    pickle.loads(pickle.dumps(make(GAME))).reset(seed=0)
quintain.make_vec(GAME, num_envs=2, scenario="random").reset(seed=0)
print(quintain.match(GAME, "plain", "random", games=4)["games"], quintain.new_fight("brawl").legal()[0])
"""


@pytest.mark.parametrize("place", ["script", "cell"])
def test_the_object_goes_wherever_a_name_does(tmp_path, place):
    """Like a notebook's cell, code given with -c has no file."""
    (tmp_path / "script.py").write_text(code := BRAWL.read_text() + USES)
    arguments = ["script.py"] if place == "script" else ["-c", code]
    assert run_python(*arguments, cwd=tmp_path, NUMBA_DISABLE_JIT="1").stdout == "4 end\n"


def test_a_game_defined_again_takes_the_name_but_not_the_old_ones_pickled_fights():
    cell = BRAWL.read_text()
    again = cell.replace("    offer(state, Verb.DEFEND)\n", "")
    code = f"{cell}\nimport pickle, quintain\nold = pickle.dumps(quintain.new_fight(GAME))\nexec({again!r})\n"
    code += "print(['defend' in each.legal() for each in (pickle.loads(old), quintain.new_fight('brawl'))])"
    assert run_python("-c", code, NUMBA_DISABLE_JIT="1").stdout == "[True, False]\n"


def test_an_object_cannot_take_a_shipped_games_name():
    code = BRAWL.read_text().replace('"brawl"', '"trinakum"') + "import quintain; quintain.new_fight(GAME)"
    assert "needs a name of its own" in run_python("-c", code, check=False).stderr


def two_games(folder):
    for name in ("one", "other"):
        (folder / f"{name}.py").write_text(BRAWL.read_text().replace('"brawl"', f'"{name}"'))
    return load_game(folder / "one.py"), load_game(folder / "other.py")


def test_games_in_one_folder_keep_their_own_plain_tactics(tmp_path):
    (tmp_path / "one").mkdir()
    (tmp_path / "one" / "plain.tactic").write_text("defend")
    one, other = two_games(tmp_path)
    assert (one.plain, other.plain) == ("defend", other.default_plain)


@pytest.mark.parametrize(("heading", "shared"), [("", True), ("# Quintain tactic, format 1, for one version 1", False)])
def test_a_plain_tactic_beside_them_is_for_both_unless_it_names_one(tmp_path, heading, shared):
    (tmp_path / "plain.tactic").write_text(f"{heading}\ndefend")
    one, other = two_games(tmp_path)
    assert ("defend" in one.plain, "defend" in other.plain) == (True, shared)


def test_a_games_own_policy_is_its_trained_agent_and_travels_with_it(tmp_path):
    shutil.copy(BRAWL, tmp_path)
    game, (_, other) = load_game(tmp_path / "brawl.py"), two_games(tmp_path)
    tensors = {name: np.zeros(shape, np.float32) for name, shape in flat_shapes(game, 2).items()}
    tensors["actor.2.bias"][quintain.make(game).action_names.index("defend")] = 50
    (tmp_path / "policies").mkdir()
    Policy(game, tensors).save(path := tmp_path / "policies" / "as-written.safetensors")
    fight = quintain.new_fight(game, seed=0)
    assert [quintain.load_agent(name, game).decide(fight) for name in ("trained", "hard")] == ["defend"] * 2
    assert path in files_of(game)
    with pytest.raises(InputError, match="no trained policy"):
        quintain.load_agent("trained", other)


@pytest.mark.slow
def test_a_constant_changed_between_two_definitions_takes_effect_and_is_cached_rightly(tmp_path):
    cell, _, defining = BRAWL.read_text().replace("1, damage_die))", "1, damage_die) - EXTRA)").partition("GAME = ")
    code = f"""{cell}
import sys, quintain
for EXTRA in map(int, sys.argv[1:]):
    fight = quintain.new_fight({defining}, seed=0)
    for action in ["move e"] * 4 + ["end", "move w"]:
        fight.apply(action)
    fight.apply("attack red_0", [20, 1])
    print(20 - fight.to_dict()["units"][0]["hp"], end=" ")
"""
    dealt = [run_python("-c", code, *extras, NUMBA_CACHE_DIR=str(tmp_path)).stdout for extras in ([1, 4], [4])]
    assert dealt == ["2 5 ", "5 "]

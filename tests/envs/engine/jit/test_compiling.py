"""The compile cache, on copies of a small game."""

import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

import quintain
from support import TESTS, run_python

PLAY = """
import sys, quintain
from quintain.envs.loading.registry import GAMES
for game in sys.argv[1:]:
    GAMES[game] = f"{game}.game"
    fight = quintain.new_fight(game, seed=0)
    fight.apply("haul", dice=[3])
    print(fight.to_dict()["units"][0]["gained"], end=" ")
"""


@pytest.fixture
def play(tmp_path):
    def run(*games):
        return run_python("-c", PLAY, *games, cwd=tmp_path, NUMBA_CACHE_DIR=str(tmp_path / "cache"))

    return run


def install(folder, multiple):
    shutil.copytree(TESTS / "toy", folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.rmtree(folder / "__pycache__", ignore_errors=True)
    rules = folder / "numbers.py"
    rules.write_text(rules.read_text().replace("* 1", f"* {multiple}"))


def test_an_edited_rule_takes_effect_and_an_unedited_game_is_not_compiled_again(tmp_path, play):
    install(tmp_path / "mine", 2)
    first = play("mine")
    assert (first.stdout, "Compiling the rules of mine" in first.stderr) == ("6 ", True)
    cached = {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*.nbc")}
    assert (play("mine").stderr, len(cached)) == ("", 1)
    assert {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*.nbc")} == cached
    install(tmp_path / "mine", 3)
    assert play("mine").stdout == "9 "


@pytest.mark.slow
def test_two_games_compiled_apart_keep_their_own_rules_in_one_process(tmp_path, play):
    for name, multiple in (("one", 2), ("other", 3)):
        install(tmp_path / name, multiple)
        play(name)
    assert play("one", "other", "one").stdout == "6 9 6 "


@pytest.mark.parametrize("mode", ["NUMBA_BOUNDSCHECK", "NUMBA_DISABLE_JIT"])
def test_a_bad_index_raises_under_checks_even_with_a_warm_cache(toy, mode):
    quintain.new_fight(toy)
    code = PLAY.replace("seed=0", "house_rules={'stray': 32}")
    done = run_python("-c", code, toy, check=False, **{mode: "1"})
    assert (done.returncode, "IndexError" in done.stderr) == (1, True)


@pytest.mark.parametrize("damage", ["emptied", "cut short", "one bit changed"])
@pytest.mark.slow
def test_a_damaged_cache_is_compiled_again_and_mended(tmp_path, play, damage):
    install(tmp_path / "mine", 2)
    play("mine")
    (path,) = tmp_path.rglob("*.nbc")
    whole = path.read_bytes()
    changed = whole[:2000] + bytes([whole[2000] ^ 1]) + whole[2001:]
    path.write_bytes({"emptied": b"", "cut short": whole[:-100], "one bit changed": changed}[damage])
    again = play("mine")
    assert (again.stdout, "Compiling" in again.stderr, play("mine").stderr) == ("6 ", True, "")


@pytest.mark.slow
def test_many_processes_compile_at_once(tmp_path, play):
    install(tmp_path / "mine", 2)
    with ThreadPoolExecutor(4) as pool:
        assert [each.stdout for each in pool.map(play, ["mine"] * 4)] == ["6 "] * 4
    assert (play("mine").stderr, len(list((tmp_path / "cache").iterdir()))) == ("", 1)


def test_it_plays_with_nowhere_to_keep_a_cache(tmp_path, play):
    install(tmp_path / "mine", 2)
    (tmp_path / "cache").write_text("a file, so that no folder can be made here")
    assert play("mine").stdout == "6 "
    assert not [*tmp_path.rglob("*.nb?")]


def test_a_kernel_is_compiled_again_when_a_rule_in_another_file_changes(tmp_path):
    (tmp_path / "loop.py").write_text(
        "from quintain.envs.engine.jit.compiling import kernel\nfrom part import amount\n"
        "@kernel\ndef total():\n    return amount()\nprint(total())"
    )
    for number in (1, 22):
        (tmp_path / "part.py").write_text(
            f"from quintain.envs.authoring import rule\n@rule\ndef amount():\n    return {number}"
        )
        assert run_python("loop.py", cwd=tmp_path, NUMBA_CACHE_DIR=str(tmp_path)).stdout == f"{number}\n"

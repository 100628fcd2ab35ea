"""The compile cache, on copies of a small game."""

import os
import shutil
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import quintain
from quintain.envs.engine.fields import Record, allowance, derived, duration, number
from quintain.envs.engine.jit.caching import KEPT_A_NAME, prune
from quintain.envs.engine.jit.fingerprint import fingerprint
from quintain.envs.loading.registry import GAMES
from support import ROOT, TESTS, run_python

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


# A rule that is too long to be inlined, and that gets the same number in each kernel's process.
KERNELS = """
from quintain.envs.engine.jit.compiling import kernel, rule
@rule
def long(unused, x):
{body}    return x
@rule
def through(x):
    return long(x, x) + long(x, x + 1)
@rule
def same(x):
    return x
@kernel
def indirect(x):
    return through(x)
@kernel
def direct(x):
    x = same(x)
    return long(x, x) + long(x, x + 1)
""".format(body="".join(f"    x = x * {n} % 1009 if x % {n} else x + 1\n" for n in range(3, 60)))


@pytest.mark.slow
def test_two_kernels_compiled_apart_can_share_a_rule_in_one_process(tmp_path):
    (tmp_path / "kernels.py").write_text(KERNELS)
    indirect, direct, both = (
        run_python("-c", f"from kernels import *; print({calls})", cwd=tmp_path, NUMBA_CACHE_DIR=str(tmp_path)).stdout
        for calls in ("indirect(5)", "direct(5)", "indirect(5), direct(5)")
    )
    assert both.split() == [indirect.strip(), direct.strip()]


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
    for amount in (1, 22):
        (tmp_path / "part.py").write_text(
            f"from quintain.envs.authoring import rule\n@rule\ndef amount():\n    return {amount}"
        )
        assert run_python("loop.py", cwd=tmp_path, NUMBA_CACHE_DIR=str(tmp_path)).stdout == f"{amount}\n"


@pytest.mark.parametrize(
    ("file", "old", "new", "gained"),
    [
        ("envs/engine/dice.py", "    return total\n", "    return total + 10\n", 13),
        ("envs/engine/jit/linking.py", "import Any\n", "import Any, cast\n", 3),
        ("envs/authoring/kit/basics.py", "    return total\n", "    return total + 20\n", 23),
    ],
    ids=["the engine", "its jit", "the kit"],
)
@pytest.mark.slow
def test_a_change_to_quintain_itself_takes_effect(tmp_path, play, file, old, new, gained):
    """The working folder comes first on the path, so the copy there is the one that runs."""
    skipped = shutil.ignore_patterns("__pycache__", "games")
    shutil.copytree(ROOT / "app", tmp_path / "quintain", ignore=skipped)
    shutil.copytree(ROOT / "envs", tmp_path / "quintain" / "envs", ignore=skipped)
    install(tmp_path / "mine", 1)
    assert play("mine").stdout == "3 "
    path = tmp_path / "quintain" / file
    path.write_text(path.read_text().replace(old, new))
    again = play("mine")
    assert (again.stdout, "Compiling the rules of mine" in again.stderr) == (f"{gained} ", True)


def test_a_games_digest_is_the_same_in_every_process():
    games = [*GAMES, str(ROOT / "examples" / "delve" / "delve.py")]
    code = "from quintain.envs.engine.jit.fingerprint import *; from quintain.envs.loading.games import *\n"
    code += f"print([fingerprint(vars(load_game(each).rules).values()) for each in {games}])"
    assert run_python("-c", code).stdout == run_python("-c", code).stdout


def test_a_change_to_a_derived_field_or_a_duration_changes_the_digest():
    def digest(field):
        return fingerprint([type("Unit", (Record,), {"__annotations__": {"x": int}, "x": field})])

    fields = [number("", 0, 9), duration("", 9), duration("", 9, at_start=True), allowance("", 9), allowance("", 8)]
    fields += [derived("", lambda unit: 1), derived("", lambda unit: 2)]
    assert len(set(map(digest, fields))) == len(fields)


def test_compiling_prunes_entries_long_unused_and_the_oldest_of_many_and_nothing_else(tmp_path, play):
    def entry(name, days):
        (path := tmp_path / "cache" / name).touch()
        os.utime(path, (time.time() - days * 24 * 3600,) * 2)
        return name

    (tmp_path / "cache").mkdir()
    versions = [entry(f"mine-{days:016x}.nbc", days) for days in range(1, 20)]
    kept = [*versions[: KEPT_A_NAME - 1], entry(f"other-{0:016x}.nbc", 59), entry("not-ours.nbc", 400)]
    entry(f"gone-{0:016x}.nbc", 61), entry(f".gone-{0:016x}.nbc.{0:032x}.tmp", 61)
    install(tmp_path / "mine", 2)
    play("mine")
    left = {path.name for path in (tmp_path / "cache").iterdir()}
    assert (set(kept) - left, len(left - set(kept))) == (set(), 1)


def test_using_an_entry_keeps_it_from_being_pruned(tmp_path, play):
    install(tmp_path / "mine", 2)
    play("mine")
    (path,) = tmp_path.rglob("*.nbc")
    os.utime(path, (0, 0))
    play("mine")
    prune(path.parent)
    assert path.exists()


HOMELESS = """
import os, pwd
for name in "HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR":
    os.environ.pop(name, None)
pwd.getpwuid = {}.__getitem__  # as for a number that no user has
"""


@pytest.mark.skipif(os.name != "posix", reason="every Windows user has a profile")
@pytest.mark.parametrize("private", [True, False])
@pytest.mark.slow
def test_a_user_with_no_home_plays_and_leaves_nothing_in_the_working_folder(tmp_path, private):
    (work := tmp_path / "work").mkdir()
    cache = tmp_path / f"quintain-{os.getuid()}"
    if not private:
        cache.mkdir()
        cache.chmod(0o777)
    assert run_python("-c", HOMELESS + PLAY, "toy", cwd=work, TMPDIR=str(tmp_path)).stdout == "3 "
    assert (list(work.iterdir()), len(list(cache.iterdir()))) == ([], int(private))

"""A mistake in a designer's rules stops everything, with the file, the line and the cause."""

import re
import shutil
from pathlib import Path

import pytest

import quintain
from quintain import BrokenGame
from support import run_quintain

GAME = Path(__file__).with_name("blunders.py")
CAUSES = {
    "far": "IndexError: an index is out of bounds: no unit has that number",
    "near": "IndexError: an index is out of bounds: no unit has that number",
    "nobody": "IndexError: an index is out of bounds: no unit has that number",
    "tally": "IndexError: an index is out of bounds: that array runs from 0 to 1",
    "table": "IndexError: index is out of bounds",
    "dice": "ValueError: a roll has from 0 to 12 dice",
    "short": "OverflowError: hp cannot hold a number beyond -32,768 to 32,767",
    "range": r"a counter overflowed its declared range: \w+_0's hp is 2\d, outside 0 to 20",
    "helper": r"a counter overflowed its declared range: \w+_0's bruises is 11, outside 0 to 10",
    "start": "a counter overflowed its declared range: red_0's hp is 21, outside 0 to 20",
    "division": "ZeroDivisionError",
    "fraction": "ZeroDivisionError",
    "loop": "RuntimeError: the fight does not end: a rule never returns",
    "long-loop": "RuntimeError: the fight does not end: a rule never returns",
    "opening": "RuntimeError: the fight does not end: a rule never returns",
    "raised": "ValueError: no such blow",
    "offer": "BadOffer: an action is offered against a unit that is no foe",
    "twice": ".*one action is offered twice",
    "setup": "the rules wrote to the setup",
    "vigour": "ZeroDivisionError",
    "status": "AttributeError",
}
ONLY_THE_QUICK_CHECK_FINDS = ["twice", "setup", "vigour"]


def message(mistake, path=GAME):
    marked = re.compile(rf"# (\w+, )?{mistake}(,|  |$)")
    (line,) = (number for number, text in enumerate(path.read_text().splitlines(), 1) if marked.search(text))
    return rf"the rules of blunders have a mistake.\n{re.escape(str(path))}, line {line}:\n.*\n{CAUSES[mistake]}"


@pytest.fixture(scope="module")
def checked_once():
    """The quick check has met no mistake, as when one is rare."""
    assert quintain.match(GAME, "plain", "random", games=100)["score"] > 0.7


@pytest.mark.parametrize("mistake", [each for each in CAUSES if each not in [*ONLY_THE_QUICK_CHECK_FINDS, "status"]])
def test_a_match_stops(checked_once, mistake):
    with pytest.raises(BrokenGame, match=message(mistake)):
        quintain.match(GAME, "plain", "random", games=1000, house_rules={"mistake": mistake}, workers=2)


def step_vector(**keys):
    env = quintain.make_vec(GAME, num_envs=4, **keys)
    env.reset(seed=0)
    env.step([1] * 4)


def step_aec(**keys):
    env = quintain.make(GAME, **keys)
    env.reset(seed=0)
    env.step(1)


CALLS = {
    "a fight": lambda **keys: quintain.new_fight(GAME, **keys).apply("hit blue_0"),
    "a search": lambda **keys: quintain.load_agent("search:50", GAME).decide(quintain.new_fight(GAME, **keys)),
    "an audit": lambda **keys: quintain.audit(GAME, train=False, **keys),
    "an environment": step_aec,
    "a vector": step_vector,
}


@pytest.mark.parametrize("mistake", ["near", "range"])
@pytest.mark.parametrize("call", CALLS)
def test_so_does_any_call(checked_once, call, mistake):
    with pytest.raises(BrokenGame, match=message(mistake)):
        CALLS[call](house_rules={"mistake": mistake})


def test_and_code_that_python_runs(checked_once):
    with pytest.raises(BrokenGame, match=message("status")):
        str(quintain.new_fight(GAME, house_rules={"mistake": "status"}))


@pytest.mark.parametrize("mistake", [*ONLY_THE_QUICK_CHECK_FINDS, "division"])
def test_the_quick_check_comes_before_the_first_fight_of_each_edit(checked_once, tmp_path, mistake):
    path = Path(shutil.copy(GAME, tmp_path))
    quintain.new_fight(path)
    path.write_text("# The lines have moved, and nothing is compiled again.\n" + path.read_text())
    for _ in range(2):
        with pytest.raises(BrokenGame, match=message(mistake, path)):
            quintain.new_fight(path, house_rules={"mistake": mistake})


def test_a_command_shows_no_traceback(checked_once):
    done = run_quintain("match", GAME, "plain", "plain", "--set", "mistake=far", check=False)
    assert (done.returncode, done.stdout) == (2, "")
    assert re.fullmatch(f"Error: {message('far')}\n", done.stderr)


@pytest.mark.slow
def test_a_game_that_opts_out_is_checked_only_at_the_start_or_never():
    def match(checks, mistake):
        arguments = ["match", GAME, "plain", "plain", "--set", f"mistake={mistake}"]
        return run_quintain(*arguments, check=False, BLUNDERS_CHECKS=checks)

    assert re.search(message("division"), match("at-start", "division").stderr)
    assert match("at-start", "none").stdout == match("always", "none").stdout != ""
    assert match("never", "division").returncode == 0
    assert "ValueError: no such blow\nTo see where, run: quintain check" in match("never", "raised").stderr

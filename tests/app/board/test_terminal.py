"""Play in the terminal, and replays."""

import json
import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from support import TESTS, run_quintain


def test_a_fight_in_the_terminal_is_saved_and_goes_on(tmp_path):
    def play(typed, *arguments):
        command = [sys.executable, "-m", "quintain", "play", "trinakum", "--text", "--seed", "1", *arguments]
        return subprocess.run(command, input=typed, cwd=tmp_path, capture_output=True, text=True, check=True).stdout

    told = play("dance\nhint\nmove n\nundo\nundo\nmove s\nsave my fight.json\nquit\n")
    assert all(each in told for each in ("no such action", "Try: ", "nothing to undo", "Saved."))
    assert json.loads((tmp_path / "my fight.json").read_text())["actions"][-1] == "move s"
    assert "Blue has won" in play("1\n" * 40, "--load", "my fight.json")


@pytest.mark.parametrize("name", ["replay-1.json", "report-1.json", "focus-1.json", "fight-triumvene-1.json"])
@pytest.mark.slow
def test_each_stored_fight_is_shown(name, browser, tmp_path):
    run_quintain("replay", TESTS / "fixtures" / name, "--out", tmp_path / "fight.html")
    with browser.new_page() as page:
        page.goto((tmp_path / "fight.html").as_uri())
        expect(page.locator(".replay")).to_contain_text(re.compile(r"Round \d+ of \d+"))

"""make docs-check: every quintain and curl command in the manual runs as it is written, with small budgets."""

import re
import shlex
import shutil
import subprocess
import sys

import pytest

from map_files import box, vtt
from support import ROOT, TESTS, run_python, serving

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
SMALL_BUDGETS = """
import sys, webbrowser
from dataclasses import replace
from audits import TINY
from quintain.agents import levels
from quintain.agents.search import searcher as search
from quintain.cli import main, options
from quintain.evaluation.audit.lab import effort
from quintain.evaluation.fixing import patching

effort.EFFORTS.update({name: replace(TINY, name=name) for name in effort.EFFORTS})
patching.TRIAL_EFFORT, search.DEFAULT_SIMULATIONS, webbrowser.open = TINY, 5, print
patching.TRIALS.update(quick=2)
usual = options.training_settings
options.training_settings = lambda *given: usual(*given).model_copy(update={"steps": 8192, "checks": 1})
main()
"""
SAVED_AS = {"wicceblade.md": "wicceblade.toml", "first-audit.md": "ford.toml"}
STAND_INS = {
    "mine.tactic": "tactic-1.tactic",
    "my-fight.toml": "scenario-1.toml",
    "mine.toml": "rules-1.toml",
    "fight.json": "replay-1.json",
    "model.onnx": "export-1/policy.onnx",
    "runs/an-audit/finding-1.tactic": "tactic-1.tactic",
    "runs/patch-.../patch.toml": "rules-1.toml",
}


def furnish(folder, page):
    """The files that the manual supposes its reader to have."""
    for name, fixture in STAND_INS.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(TESTS / "fixtures" / fixture, folder / name)
    shutil.copy(TESTS / "fixtures" / "scenario-1.toml", folder / "cave.toml")
    shutil.copy(ROOT / "examples" / "brawl" / "brawl.py", folder / "mine.py")
    if page.name in ("forecasts.md", "odds.md"):
        example = re.search(r"```toml\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)[1]
        for name in ("ogres", "ambush", "lair", "scuffle"):
            (folder / f"{name}.toml").write_text(example, encoding="utf-8")
    vtt(folder, [box(0, 0, 12, 10)]).rename(folder / "tomb.dd2vtt")
    (folder / "settings.toml").write_text("width = 32")
    if page.name == "strength.md":
        (folder / "runs" / "duel").mkdir()
        shutil.copy(TESTS / "fixtures" / "policy-1.safetensors", folder / "runs" / "duel" / "policy.safetensors")


@pytest.mark.parametrize(
    "page", [page for page in PAGES if "```sh" in page.read_text(encoding="utf-8")], ids=lambda page: page.name
)
def test_a_pages_commands(page, tmp_path, monkeypatch):
    monkeypatch.setenv("MINARI_DATASETS_PATH", str(tmp_path))
    furnish(folder := tmp_path, page)
    for language, block in re.findall(r"```(\w+)\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL):
        if language == "toml" and page.name in SAVED_AS:
            (folder / SAVED_AS[page.name]).write_text(block)
        if (language, page.name) == ("python", "first-agent.md"):
            run_python("-c", block, cwd=folder)
        if language == "sh" and block.startswith("curl"):
            with serving("serve", "trinakum") as address:
                command = shlex.split(block.replace("http://127.0.0.1:8642/v1", address))
                assert b'"decision"' in subprocess.run(command, capture_output=True, check=True).stdout
        elif language == "sh":
            for program, *arguments in filter(None, (shlex.split(line, comments=True) for line in block.splitlines())):
                folder = folder / arguments[0] if program == "cd" else folder
                if "delve.py" in arguments:  # the tutorial has its reader copy it
                    shutil.copytree(ROOT / "examples" / "delve", folder, dirs_exist_ok=True)
                if program == "quintain":
                    run(arguments, folder)
                    if arguments[:3] == ["new", "game", "brawl"]:  # the tutorial then has its reader write this
                        shutil.copytree(ROOT / "examples" / "brawl", folder / "brawl", dirs_exist_ok=True)


def run(arguments, folder):
    if {"--stdio", "--text"} & {*arguments}:
        command = [sys.executable, "-m", "quintain", *arguments]
        subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, check=True)
    elif arguments[0] in ("serve", "play"):
        with serving(*arguments, *["--no-browser"] * (arguments[0] == "play"), cwd=folder) as address:
            assert address.startswith("http://127.0.0.1:")
    else:
        done = run_python("-c", SMALL_BUDGETS, *arguments, cwd=folder, check=False)
        verdict = done.returncode == 1 and ("patch" in arguments or "--fail-on" in arguments)
        assert (done.returncode == 0 or verdict) and "Traceback" not in done.stderr, (
            f"{arguments}: {done.stderr[-1500:]}"
        )

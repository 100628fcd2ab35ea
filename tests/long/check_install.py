"""make install-check: the audit runs outside the checkout, from a wheel and from a git URL, with and without training.

It installs the last commit.
"""

import json
import shutil
import subprocess
import sys

import pytest

from support import ROOT, run_python

BRIEF = """game = "trinakum"
rounds = 4
map = "..."
units = [{side = "red"}, {side = "blue"}]
house_rules = {base_wounds = 1}
"""


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_audit_runs_when_installed(tmp_path, source):
    def run(*command):
        return subprocess.run(list(map(str, command)), cwd=tmp_path, check=True, stdout=subprocess.PIPE).stdout

    url = "git+" + ROOT.as_uri().replace("file://", "file://localhost")  # older pips want a host
    if source == "wheel":
        run("git", "clone", "--quiet", ROOT, "clone")
        run_python("-m", "build", "--outdir", "dist", "clone", cwd=tmp_path)
        url = next(tmp_path.glob("dist/*.whl")).as_uri()
    run(sys.executable, "-m", "venv", "venv")
    (tmp_path / "brief.toml").write_text(BRIEF)
    for extra, game, reference in (("", "trinakum", "tactic-mixture"), ("[train]", "brief.toml", "trained-policy")):
        run("venv/bin/pip", "install", "--quiet", "--constraint", ROOT / "constraints.txt", f"quintain{extra} @ {url}")
        report = json.loads(run("venv/bin/quintain", "audit", game, "--json"))
        assert report["reference"]["kind"] == reference
        assert "hide" in report["findings"][0]["uses"]
    assert len(list(tmp_path.glob("runs/*/report.html"))) == 2
    if source == "wheel":
        shutil.copytree(ROOT / "examples" / "brawl", tmp_path / "brawl")
        run("venv/bin/quintain", "new", "game", "mine")
        run("venv/bin/quintain", "check", "brawl/brawl.py")
        run("venv/bin/quintain", "train", "brawl/brawl.py", "--steps", 50_000)
        assert (
            "trip" in json.loads(run("venv/bin/quintain", "audit", "brawl/brawl.py", "--json"))["findings"][0]["uses"]
        )

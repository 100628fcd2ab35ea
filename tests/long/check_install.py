"""make install-check: audits and forecasts run outside the checkout, from a wheel and a git URL, with extras or none.

It installs the last commit.
"""

import json
import os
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


def assert_read_only_works(folder):
    """Nothing is written to the install, and with no cache folder either it compiles for itself."""

    def installed():
        return {path: path.stat().st_mtime_ns for path in folder.glob("venv/lib/*/site-packages/quintain/**/*")}

    before = installed()
    (nowhere := folder / "no cache").touch()
    command = [folder / "venv/bin/quintain", "match", "steam-thieves", "trained", "plain", "--games", "10"]
    subprocess.run(["chmod", "-R", "a-w", "venv"], cwd=folder, check=True)
    try:
        subprocess.run(command, cwd=folder, env=os.environ | {"XDG_CACHE_HOME": str(nowhere)}, check=True)
    finally:
        subprocess.run(["chmod", "-R", "u+w", "venv"], cwd=folder, check=True)
    assert installed() == before  # root ignores the permissions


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
        forecast = json.loads(run("venv/bin/quintain", "simulate", "northern-realm", "--json", "--out", reference))
        assert 0.4 < forecast["outcome"]["wins"] < 0.6  # the duel's sides are alike
    assert len(list(tmp_path.glob("runs/*/report.html"))) == 2
    if source == "wheel":
        shutil.copytree(ROOT / "examples" / "brawl", tmp_path / "brawl")
        run("venv/bin/quintain", "new", "game", "mine")
        assert b'"wins"' in run("venv/bin/quintain", "match", "triumvene", "trained", "hard", "--games", 4, "--json")
        run("venv/bin/quintain", "export", "trinakum", "--out", "exported")
        run("venv/bin/pip", "install", "--quiet", "--constraint", ROOT / "constraints.txt", f"quintain[export] @ {url}")
        for kind in ("web", "native"):
            run("venv/bin/quintain", "export", "steam-thieves", "--format", kind, "--out", kind)
        assert b"side wins" in run("node", "web/example.mjs")
        assert_read_only_works(tmp_path)
        run("venv/bin/quintain", "check", "brawl/brawl.py")
        run("venv/bin/quintain", "train", "brawl/brawl.py", "--steps", 50_000)
        assert (
            "trip" in json.loads(run("venv/bin/quintain", "audit", "brawl/brawl.py", "--json"))["findings"][0]["uses"]
        )

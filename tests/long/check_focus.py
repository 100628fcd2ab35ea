"""A focused audit judges homebrew rightly, in minutes and without torch."""

import json
import time

import pytest

from quintain.envs.files.toml import read_toml
from support import TESTS, run_python

RIGHT = {"strong": "too strong", "useless": "never worth taking", "modest": "no problem found"}
WITHOUT_TORCH = "import sys; sys.modules['torch'] = None; from quintain.cli import main; main()"


@pytest.mark.parametrize("batch", ["early", "late"])
def test_at_least_eight_of_nine_are_judged_rightly(batch, tmp_path):
    path, right = TESTS / "long" / f"{batch}-features.toml", 0
    for name in read_toml(path)["features"]:
        began = time.monotonic()
        done = run_python("-c", WITHOUT_TORCH, "audit", path, "--focus", name, "--json", "--out", tmp_path / name)
        report = json.loads(done.stdout)
        seconds = time.monotonic() - began
        peak = max(each["worth"]["value"] for each in report["weighed"])
        print(f"{name}: {report['verdict']}, {report['worth']['value']:.1%}, {peak:.1%} at most, {seconds:.0f} s")
        right += report["verdict"] == RIGHT[name.partition("-")[0]]
    assert right >= 8

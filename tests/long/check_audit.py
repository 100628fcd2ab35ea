"""make audit-check: the quick audit, with training on the duel, and without it on every shipped scenario."""

import json
import resource
import time

import pytest

from quintain.envs.finding import load_game
from quintain.envs.registry import GAMES
from support import run_quintain


def audit(folder, *arguments):
    began = time.monotonic()
    report = json.loads(run_quintain("audit", *arguments, "--out", folder, "--json").stdout)
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1000
    print(f"\n{' '.join(map(str, arguments))}: {time.monotonic() - began:.0f} s, peak so far {peak:.0f} MB")
    for finding in report["findings"]:
        print(f"  {finding['verdict']}: {finding['title']}: {'; '.join(finding['tactic'])}")
    return report


@pytest.mark.parametrize("seed", [0, 1, 2])
def test_attacking_and_hiding_is_confirmed(tmp_path, seed):
    top = audit(tmp_path, "trinakum", "--seed", seed)["findings"][0]
    assert (top["kind"], top["verdict"]) == ("dominant-tactic", "confirmed")
    assert {"strike", "hide"} <= set(top["uses"])
    assert top["against_plain"]["untouched"] > 0.9


def test_with_hide_banned_it_reports_what_is_best_then(tmp_path):
    report = audit(tmp_path, "trinakum", "--set", "banned=hide")
    best = report["sides"][0]["best_tactic"]
    print(f"  best: {'; '.join(best['tactic'])}: {best['score']:.0%} against plain, {best['worst_score']:.0%} at worst")
    assert best["tactic"] and best["score"] > 0.6
    for entry in [*report["findings"], best]:
        entry["replay"].pop("start")  # a saved fight lists its house rules and every field
    assert "hid" not in json.dumps([report["findings"], report["sides"]]).lower()


@pytest.mark.parametrize(("game", "scenario"), [(game, name) for game in GAMES for name in load_game(game).scenarios])
def test_the_audit_runs_on_a_shipped_scenario(tmp_path, game, scenario):
    report = audit(tmp_path, game, "--scenario", scenario, "--no-train")
    assert report["budget"]["tactics"] > 1000
    assert all(side["best_tactic"]["replay"]["result"] in ("red", "blue", "draw") for side in report["sides"])

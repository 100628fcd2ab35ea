"""make audit-check: the audit's time and memory, its agreement across seeds, and every shipped scenario."""

import json
import resource
import time

import pytest

import quintain
from quintain.envs.loading.registry import GAMES
from support import SHIPPED, run_quintain

MOST_MEGABYTES = 2000


def audit(folder, *arguments):
    began = time.monotonic()
    report = json.loads(run_quintain("audit", *arguments, "--out", folder, "--json").stdout)
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1000
    print(f"\n{' '.join(map(str, arguments))}: {time.monotonic() - began:.0f} s, peak so far {peak:.0f} MB")
    for finding in report["findings"][:5]:
        print(f"  {finding['verdict']}: {finding['title']}: {'; '.join(finding['tactic'])}")
    assert peak < MOST_MEGABYTES
    return report


def assert_tactics_reproduce(report, folder):
    for number, finding in enumerate(report["findings"], 1):
        if finding["tactic"] and finding["score"] is not None:
            where = {"game": folder / f"finding-{number}.toml"}
            where = where if finding["setup"] else {"game": report["game"], "scenario": report["scenario"]}
            tactic, side = folder / f"finding-{number}.tactic", finding["side"]
            again = quintain.match(first=tactic, second="plain", games=20_000, side=side, seed=987, **where)
            assert again["interval"][0] <= finding["interval"][1] and finding["interval"][0] <= again["interval"][1]


@pytest.mark.parametrize("game", GAMES)
def test_five_seeds_agree_on_the_top_finding_and_every_tactic_reproduces(tmp_path, game):
    tops = set()
    for seed in range(5):
        report = audit(folder := tmp_path / str(seed), game, "--seed", seed)
        assert_tactics_reproduce(report, folder)
        tops.add(tuple(report["findings"][0][key] for key in ("kind", "subject", "side")))
    assert len(tops) == 1


@pytest.mark.parametrize("effort", ["quick", "standard"])
@pytest.mark.parametrize("scenario", ["duel", "skirmish"])
def test_each_effort_on_a_duel_and_on_three_against_three(tmp_path, scenario, effort):
    top = audit(tmp_path, "trinakum", "--scenario", scenario, "--effort", effort)["findings"][0]
    assert top["verdict"] == "confirmed" and (scenario != "duel" or {"strike", "hide"} <= set(top["uses"]))


@pytest.mark.parametrize(("game", "scenario"), SHIPPED)
def test_the_audit_runs_on_a_shipped_scenario(tmp_path, game, scenario):
    report = audit(tmp_path, game, "--scenario", scenario, "--no-train")
    assert report["budget"]["tactics"] > 1000
    assert_tactics_reproduce(report, tmp_path)

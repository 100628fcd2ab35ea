"""make patch-check: `patch` cures Trinakum's hiding, and each game's `patched` preset does what it should."""

import json
from functools import cache

import pytest

import quintain
from quintain.envs.loading.registry import GAMES
from support import run_quintain

SEED = 11
ARCHETYPES = ["brut", "duelere", "scirmishere"]


@cache
def patched_audit(game):
    builds = {"builds": ARCHETYPES} if game == "trinakum" else {}
    report = quintain.audit(game, rules="patched", effort="standard", seed=SEED, **builds)
    for finding in report["findings"]:
        print(f"\n{game}, {finding['verdict']}: {finding['title']} {'; '.join(finding['tactic'])}", end="")
    return report


def confirmed(report):
    told = [each for head in report["findings"] for each in [head, *head["also"]]]
    return {(each["kind"], each["subject"]) for each in told if each["verdict"] == "confirmed"}


def test_patch_cures_hiding(tmp_path):
    result = json.loads(run_quintain("patch", "trinakum", "--out", tmp_path, "--json").stdout)
    print(result["patch"])
    again = quintain.audit("trinakum", rules=tmp_path / "patch.toml", seed=SEED)
    assert {kind for kind, subject in confirmed(again) if subject == "hide"} <= {"dead-option", "dominated-option"}


@pytest.mark.parametrize("game", GAMES)
def test_no_dominant_tactic_and_no_stalemate(game):
    assert not {kind for kind, _ in confirmed(patched_audit(game))} & {"dominant-tactic", "stalemate"}


@pytest.mark.parametrize("game", GAMES)
def test_trained_bots_seldom_draw(tmp_path, game):
    run_quintain("train", game, "--rules", "patched", "--out", tmp_path)
    result = quintain.match(game, tmp_path, tmp_path, rules="patched", games=4000)
    print(f"\n{game}: {result['draws'] / result['games']:.1%} drawn")
    assert result["draws"] < 0.1 * result["games"]


def test_trinakums_archetypes_are_even():
    tables = patched_audit("trinakum")["builds"]
    for table in tables:
        print(f"\n{table['tier']}: scores {table['scores']}, draws {table['draws']}", end="")
    uneven = [
        (table["tier"], ARCHETYPES[row], ARCHETYPES[column])
        for table in tables
        for row in range(3)
        for column in range(row)
        if not (0.35 <= table["scores"][row][column] <= 0.65 and table["draws"][row][column] < 0.1)
    ]
    assert len(tables) == 3 and uneven == []

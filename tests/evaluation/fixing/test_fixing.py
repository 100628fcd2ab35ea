import csv
import json
from dataclasses import replace

import pytest

from audits import HOSTILE, TINY, close_duel, tiny_plan
from quintain import InputError
from quintain.envs.loading.scenarios import load_scenario
from quintain.evaluation.fixing import patching
from quintain.evaluation.fixing.changes import changes_to
from quintain.evaluation.fixing.comparing import audit_both, comparison
from quintain.evaluation.fixing.patch_job import run_patch
from quintain.evaluation.fixing.sweeping import Sweep, read_axis
from quintain.evaluation.fixing.writing import render_comparison, write_sweep
from support import ROOT

BRAWL = ROOT / "examples" / "brawl" / "brawl.py"
SURE = replace(TINY, bans=0, traced=0, selection_fights=100, confirmation_fights=8000)


def quiet(stage, done):
    pass


def compared(*scenarios):
    return comparison(scenarios, audit_both([tiny_plan(each, SURE) for each in scenarios], quiet))


def test_a_rule_set_compared_with_itself_shows_no_change():
    result = compared(load_scenario(BRAWL), load_scenario(BRAWL))
    assert not result["changed"] and result["rules"] == []
    assert {each["fate"] for each in result["findings"]} == {"stayed"}
    assert {each["change"]["value"] for each in result["play"]} == {0}
    assert "No change was found" in render_comparison(result)


def test_a_comparison_shows_what_went_what_is_new_and_how_play_moved():
    before = load_scenario(BRAWL)
    result = compared(before, before.changed({"standing_takes_turn": False}))
    fates = {(each["kind"], each["subject"]): each["fate"] for each in result["findings"]}
    assert (fates["dominant-tactic", "trip"], fates["shallow", None]) == ("went", "new")
    assert [(each["setting"], each["after"]) for each in result["rules"]] == [("standing_takes_turn", False)]
    assert result["changed"] and any(each["moved"] for each in result["play"])
    assert "<img" not in render_comparison(result | {"title": HOSTILE})


@pytest.fixture
def brief_trials(monkeypatch):
    monkeypatch.setattr(patching, "TRIAL_EFFORT", SURE)


@pytest.mark.slow
def test_a_patch_removes_the_finding_and_is_a_file_of_house_rules(tmp_path, brief_trials):
    result = run_patch(tiny_plan(load_scenario(BRAWL), SURE), [], 8, tmp_path, quiet)
    assert result["remove"] == ["trip"] and len(result["patch"]["changes"]) == 1
    assert "banned" not in result["patch"]["house_rules"]
    assert load_scenario(BRAWL, rules=tmp_path / "patch.toml").house_rules == result["patch"]["house_rules"]
    after = json.loads((tmp_path / "after" / "report.json").read_text())
    assert after["seed"] != result["seed"]
    assert "dominant-tactic" not in [each["kind"] for each in after["findings"] if each["verdict"] == "confirmed"]
    with pytest.raises(InputError, match="is for the game 'brawl'"):
        load_scenario("trinakum", rules=tmp_path / "patch.toml")


def test_it_says_so_when_no_setting_helps(toy, tmp_path, brief_trials):
    result = run_patch(tiny_plan(load_scenario(toy, house_rules={"goal": 1}), SURE), ["shallow"], 2, tmp_path, quiet)
    assert result["targets"] and result["tried"] and result["patch"] is None
    assert [path.name for path in tmp_path.iterdir()] == ["patch.json"]


def test_changes_stay_in_range_and_grow_with_their_steps():
    sizes = {each.value: each.size for each in changes_to(close_duel()) if each.setting == "hide_dice"}
    assert sorted(sizes) == [0, 2, 3] and sizes[0] == sizes[2] < sizes[3]


def test_a_sweep_finds_how_many_monsters_make_a_fair_fight(tmp_path):
    units = [{"side": "red", "hp": 60}, {"side": "blue", "hp": 20}]
    scenario = load_scenario(BRAWL, house_rules={"banned": "trip"}).changed(units=units)
    result = Sweep(tiny_plan(scenario, replace(SURE, confirmation_fights=1000)), ["blue.count=1..4"]).run(quiet)
    scores = [point["plain_score"]["value"] for point in result["points"]]
    assert scores == sorted(scores, reverse=True) and scores[0] > 0.9 > 0.1 > scores[-1]
    assert result["fairest"]["plain"]["at"] == {"blue.count": 2}
    write_sweep(result, tmp_path)
    rows = list(csv.DictReader((tmp_path / "sweep.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [float(row["plain_score"]) for row in rows] == pytest.approx(scores, abs=1e-4)
    assert (tmp_path / "sweep.png").read_bytes().startswith(b"\x89PNG")


def test_a_sweep_of_two_settings_tries_every_pair(toy, tmp_path):
    result = Sweep(tiny_plan(load_scenario(toy)), ["goal=10,40", "rounds=2,30"]).run(quiet)
    assert [point["draws"]["value"] > 0.5 for point in result["points"]] == [True, False, True, False]
    assert result["fairest"] is None
    write_sweep(result, tmp_path)


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("hide_dice=1..3", [1, 2, 3]),
        ("Hide-Dice = 3-1", [1, 2, 3]),
        ("hide_dice=0 to 3 by 2", [0, 2]),
        ("hide_dice=[1, 3]", [1, 3]),
        ("hide_dice", [0, 1, 2, 3]),
        ("refill", ["start-of-turn", "end-of-turn"]),
    ],
)
def test_a_range_as_people_type_it(text, values):
    name, read = read_axis(close_duel(), text)
    assert (name in ("hide_dice", "refill"), list(read)) == (True, values)


@pytest.mark.parametrize(
    ("axes", "cause"),
    [
        (["hide_dice=1..9"], "from 0 to 3"),
        (["hide_dic"], "Did you mean 'hide_dice'"),
        (["rounds=1..999999999"], "the limit is 150"),
        (["blue=1..3"], "blue.count"),
        (["blue.count=0..2"], "blue has no unit"),
        (["rounds=1,2", "rounds=3"], "named twice"),
        (["rounds=1", "hide_dice=1", "refill"], "one or two"),
    ],
)
def test_a_mistake_in_a_sweep_is_named_before_any_work(axes, cause):
    with pytest.raises(InputError, match=cause):
        Sweep(tiny_plan(close_duel()), axes)

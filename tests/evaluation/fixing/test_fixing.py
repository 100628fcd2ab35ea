import csv
import json
from dataclasses import replace

import pytest

import quintain
from audits import HOSTILE, TINY, close_duel, tiny_plan
from quintain import InputError
from quintain.envs.loading.scenarios import load_scenario
from quintain.evaluation.audit.lab.effort import EFFORTS
from quintain.evaluation.audit.lab.lab import Lab
from quintain.evaluation.fixing import patch_job, patching, writing
from quintain.evaluation.fixing.changes import changes_to
from quintain.evaluation.fixing.comparing import Comparison
from quintain.evaluation.fixing.patch_job import PatchJob
from quintain.evaluation.fixing.sweeping import Sweep, read_axis
from quintain.evaluation.pages.publishing import render_page
from support import ROOT

BRAWL = ROOT / "examples" / "brawl" / "brawl.py"
SURE = replace(TINY, bans=0, traced=0, selection_fights=100, confirmation_fights=8000, thinking_steps=8_000_000)


def quiet(stage, done):
    pass


def compared(*scenarios):
    return Comparison([tiny_plan(each, SURE) for each in scenarios]).run(None, quiet)


def test_a_rule_set_compared_with_itself_shows_no_change():
    result = compared(load_scenario(BRAWL), load_scenario(BRAWL))
    assert not result["changed"] and result["rules"] == []
    assert {each["fate"] for each in result["findings"]} == {"stayed"}
    assert {each["change"]["value"] for each in result["play"]} == {0}
    assert "No change was found" in render_page(result)


def test_a_comparison_shows_what_went_what_is_new_and_how_play_moved():
    before = load_scenario(BRAWL)
    result = compared(before, before.changed({"standing_takes_turn": False}))
    fates = {(each["kind"], each["subject"]): each["fate"] for each in result["findings"]}
    assert (fates["dominant-tactic", "trip"], fates["shallow", None]) == ("went", "new")
    assert [(each["setting"], each["after"]) for each in result["rules"]] == [("standing_takes_turn", False)]
    assert result["changed"] and any(each["moved"] for each in result["play"])
    assert "<img" not in render_page(result | {"title": HOSTILE})


@pytest.fixture
def brief_trials(monkeypatch):
    monkeypatch.setattr(patching, "TRIAL_EFFORT", SURE)


@pytest.mark.slow
def test_a_patch_removes_the_finding_and_is_a_file_of_house_rules(tmp_path, brief_trials):
    result = PatchJob(tiny_plan(load_scenario(BRAWL), SURE), [], 8).run(tmp_path, quiet)
    assert result["remove"] == ["trip"] and len(result["patch"]["changes"]) == 1
    assert "banned" not in result["patch"]["house_rules"]
    assert load_scenario(BRAWL, rules=tmp_path / "patch.toml").house_rules == result["patch"]["house_rules"]
    after = json.loads((tmp_path / "after" / "report.json").read_text())
    assert after["seed"] != result["seed"]
    assert "dominant-tactic" not in [each["kind"] for each in after["findings"] if each["verdict"] == "confirmed"]
    with pytest.raises(InputError, match="is for the game 'brawl'"):
        load_scenario("trinakum", rules=tmp_path / "patch.toml")


def test_it_says_so_when_no_setting_helps(toy, tmp_path, brief_trials):
    result = PatchJob(tiny_plan(load_scenario(toy, house_rules={"goal": 1}), SURE), ["shallow"], 2).run(tmp_path, quiet)
    assert result["targets"] and result["tried"] and result["patch"] is None
    assert {path.name for path in tmp_path.iterdir()} == {"patch.json", "patch.html", "patch-scenario.toml"}


def test_changes_stay_in_range_and_grow_with_their_steps():
    sizes = {each.value: each.size for each in changes_to(close_duel()) if each.setting == "hide_dice"}
    assert sorted(sizes) == [0, 2, 3] and sizes[0] == sizes[2] < sizes[3]


def test_a_sweep_finds_how_many_monsters_make_a_fair_fight(tmp_path):
    units = [{"side": "red", "hp": 60}, {"side": "blue", "hp": 20}]
    scenario = load_scenario(BRAWL, house_rules={"banned": "trip"}).changed(units=units)
    result = Sweep(tiny_plan(scenario, replace(SURE, confirmation_fights=1000)), ["blue.count=1..4"]).run(
        tmp_path, quiet
    )
    scores = [point["plain_score"]["value"] for point in result["points"]]
    assert scores == sorted(scores, reverse=True) and scores[0] > 0.9 > 0.1 > scores[-1]
    assert result["fairest"]["plain"]["at"] == {"blue.count": 2}
    rows = list(csv.DictReader((tmp_path / "sweep.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [float(row["plain_score"]) for row in rows] == pytest.approx(scores, abs=1e-4)
    assert (tmp_path / "sweep.png").read_bytes().startswith(b"\x89PNG")


def test_a_sweep_of_two_settings_tries_every_pair(toy, tmp_path):
    result = Sweep(tiny_plan(load_scenario(toy)), ["goal=10,40", "rounds=2,30"]).run(tmp_path, quiet)
    assert [point["draws"]["value"] > 0.5 for point in result["points"]] == [True, False, True, False]
    assert result["fairest"] is None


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


def test_a_point_does_not_depend_on_its_neighbours():
    plan = tiny_plan(load_scenario(BRAWL))
    alone, among = (Sweep(plan, {"rounds": values}).run(None, quiet)["points"] for values in ([6], [3, 6]))
    assert alone[0] == among[1] and among[0] != among[1]


def test_fights_that_are_all_drawn_are_not_fair():
    scenario = load_scenario(BRAWL).changed(units=[{"side": "red", "hp": 60}, {"side": "blue", "hp": 50}])
    fairest = Sweep(tiny_plan(scenario), ["rounds=1"]).run(None, quiet)["fairest"]
    assert [(each["value"], each["draws"], each["fair"]) for each in fairest.values()] == [(0.5, 1, False)] * 2


@pytest.mark.parametrize("kind", ["sweep", "compare", "patch"])
def test_a_job_that_is_interrupted_resumes_without_playing_again(toy, tmp_path, monkeypatch, brief_trials, kind):
    plan = tiny_plan(load_scenario(toy, house_rules={"goal": 1}), SURE)
    job = {
        "sweep": Sweep(plan, ["goal=6,9"]),
        "compare": Comparison([plan, plan]),
        "patch": PatchJob(plan, "shallow", 1),
    }[kind]
    whole = job.run(None, quiet)

    def interrupt(*arguments):
        raise KeyboardInterrupt

    with monkeypatch.context() as patched:
        for module in (writing, patch_job):
            patched.setattr(module, "write_atomically", interrupt)
        patched.setattr(writing, "write_report", interrupt)
        with pytest.raises(KeyboardInterrupt):
            job.run(tmp_path, quiet)
    monkeypatch.setattr(Lab, "_play", None)
    assert job.run(tmp_path, quiet) == whole and not (tmp_path / "unfinished").exists()


def test_each_has_a_python_function(toy, tmp_path, monkeypatch, brief_trials):
    monkeypatch.setitem(EFFORTS, "quick", replace(SURE, name="quick"))
    swept = quintain.sweep(toy, {"goal": range(6, 8)}, out=tmp_path)
    assert json.loads((tmp_path / "sweep.json").read_text()) == swept and swept["axes"] == {"goal": [6, 7]}
    assert quintain.compare(toy, house_rules={"goal": 6}, train=False)["rules"][0]["after"] == 6
    assert quintain.patch(toy, "burst", train=False)["targets"] == []
    with pytest.raises(InputError, match="from 1 to 150 values"):
        quintain.sweep(toy, {"goal": range(10**12)})

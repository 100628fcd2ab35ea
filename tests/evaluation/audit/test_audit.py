import json
import re
from dataclasses import replace

import pytest

import quintain
from audits import HOSTILE, SMALL, TINY, close_duel, confirmed, tiny_audit, tiny_plan
from quintain.envs.loading.registry import GAMES
from quintain.envs.loading.scenarios import load_scenario, scenario_from_dict
from quintain.evaluation.audit_job import for_every_scenario, run_audit
from quintain.evaluation.pages.publishing import render_page
from support import TESTS

COUNTED = replace(TINY, selection_fights=100, confirmation_fights=4000, traced=4)


@pytest.fixture(scope="module")
def audited(tmp_path_factory):
    folder = tmp_path_factory.mktemp("audit")
    return tiny_audit(load_scenario("trinakum"), SMALL, folder), folder


def test_the_audit_finds_that_attacking_and_hiding_is_untouchable(audited):
    top = audited[0]["findings"][0]
    assert (top["kind"], top["verdict"]) == ("dominant-tactic", "confirmed")
    assert {"hide", "strike"} <= set(top["uses"])
    assert top["against_plain"]["untouched"] > 0.9
    assert top["ban"]["action"] == "hide" and "hide" in top["rules"]
    assert confirmed(audited[0], "stalemate")


def test_it_bans_what_it_found_and_looks_again(audited):
    first, second = audited[0]["layers"]
    assert (first["banned"], first["exploit"], second["banned"]) == ([], "hide", ["hide"])
    assert second["best_tactics"][0]["score"] > 0.7 and "hide" not in json.dumps(second["best_tactics"])


def test_it_says_which_other_readings_a_finding_survives(audited):
    readings = {each["setting"]: each["survives"] for each in audited[0]["findings"][0]["readings"]}
    assert (readings["hide_after_attack"], readings["base_wounds"]) == (False, True)


def test_without_training_it_says_what_its_reference_is(audited):
    report, folder = audited
    assert (report["reference"]["kind"], report["budget"]["training_steps"]) == ("tactic-mixture", 0)
    assert "No bot was trained." in (folder / "report.html").read_text(encoding="utf-8")


def test_every_reported_tactic_scores_as_the_report_says(audited):
    report, folder = audited
    assert json.loads((folder / "report.json").read_text()) == report
    tactics = {number: each for number, each in enumerate(report["findings"], 1) if each["tactic"]}
    assert {each["layer"] for each in tactics.values()} == {1, 2}
    for number, finding in tactics.items():
        game = folder / f"finding-{number}.toml" if finding["setup"] else "trinakum"
        result = quintain.match(game, folder / f"finding-{number}.tactic", "plain", games=2000, seed=77)
        assert result["score"] == pytest.approx(finding["score"], abs=0.03)


def test_a_replay_plays_again_from_its_start(audited):
    replay = audited[0]["findings"][0]["replay"]
    fight = quintain.Fight.from_dict(replay["start"])
    for frame in replay["frames"][1:]:
        assert [event.text for event in fight.apply(frame["action"].split(": ")[1])] == frame["events"]
    assert fight.result == replay["result"] == replay["side"]


def test_an_earlier_report_is_never_overwritten(audited):
    with pytest.raises(quintain.InputError, match="already holds report"):
        quintain.audit("trinakum", out=audited[1])


def interrupting(stage):
    def on_progress(name, done):
        if name == stage:
            raise KeyboardInterrupt

    return on_progress


@pytest.mark.slow
def test_an_interrupted_audit_resumes_and_any_number_of_workers_gives_the_same_report(tmp_path, monkeypatch):
    whole = tiny_audit(close_duel(), train=True, workers=1)
    assert whole["reference"]["kind"] == "trained-policy"
    plans = [tiny_plan(close_duel(), train=True, workers=3)]
    with pytest.raises(KeyboardInterrupt):
        run_audit(plans, tmp_path, interrupting("Tracing causes"))
    with pytest.raises(quintain.InputError, match="unfinished audit with other arguments"):
        run_audit([replace(plans[0], seed=1)], tmp_path)
    monkeypatch.delattr("quintain.training.trainer.train")  # all of the training is done
    assert run_audit(plans, tmp_path) == whole
    assert not (tmp_path / "unfinished").exists()


def test_a_damaged_record_of_an_unfinished_audit_costs_only_time(tmp_path):
    plans = [tiny_plan(close_duel(4))]
    with pytest.raises(KeyboardInterrupt):
        run_audit(plans, tmp_path, interrupting("Reading the verdicts again"))
    last = max((tmp_path / "unfinished").iterdir())
    last.write_bytes(last.read_bytes()[:100])
    assert run_audit(plans, tmp_path) == run_audit(plans)


@pytest.mark.slow
def test_unequal_sides_are_judged_each_on_its_own_and_names_stay_text():
    data = load_scenario("trinakum", "axe-and-bow").to_dict() | {"name": HOSTILE, "description": HOSTILE}
    data["units"][0]["name"] = HOSTILE
    report = tiny_audit(scenario_from_dict(data))
    assert [side["side"] for side in report["sides"]] == ["red", "blue"]
    page = render_page(report)
    assert "<img" not in page and "&lt;img" in page
    assert not re.search(r"https?://|\bsrc=\"|<link", page)


# make audit-check runs it on every shipped scenario.
@pytest.mark.parametrize("game", [game for game in GAMES if game != "trinakum"])
@pytest.mark.slow
def test_the_audit_runs_on_every_game(game):
    report = tiny_audit(load_scenario(game), replace(TINY, bans=0))
    assert all(side["best_tactic"]["replay"]["result"] in ("red", "blue", "draw") for side in report["sides"])
    assert render_page(report).count('class="replay"') >= len(report["sides"]) >= 1


def test_a_race_needs_no_thought_and_favours_whoever_starts(toy):
    report = quintain.audit(toy, house_rules={"goal": 6}, train=False)
    assert [finding["tactic"] for finding in confirmed(report, "shallow")] == [[]]
    assert confirmed(report, "seat-advantage")[0]["measure"]["value"] > 0.6
    assert not confirmed(quintain.audit(toy, house_rules={"goal": 80}, train=False), "seat-advantage")


@pytest.mark.slow
def test_a_weapon_that_downs_a_fresh_unit_is_a_burst():
    rules = {"banned": "hide", "base_defenses": 4}
    report = tiny_audit(close_duel(house_rules=rules, gear={"hand-axe": {"wounds": 7}}), COUNTED)
    assert "hand-axe" in confirmed(report, "burst")[0]["uses"]
    assert not confirmed(tiny_audit(close_duel(house_rules=rules), COUNTED), "burst")


def test_a_free_action_with_no_limit_is_a_loop(toy):
    assert confirmed(tiny_audit(load_scenario(toy, house_rules={"slips": 1}).changed(rounds=2)), "loop")
    assert not confirmed(tiny_audit(load_scenario(toy)), "loop")


@pytest.mark.slow
def test_an_option_that_a_side_cannot_do_without_is_dominant_and_one_that_does_nothing_is_dead():
    units = [{"side": side, "gear": ["hand-axe", "dagger"]} for side in ("red", "blue")]
    rules, effort = {"banned": "hide, guard, evade, menace"}, replace(COUNTED, layers=2, confirmation_fights=8000)
    report = tiny_audit(close_duel(30, units=units, house_rules=rules, gear={"dagger": {"wounds": 3}}), effort)
    option = confirmed(report, "dominant-option")[0]
    assert option["subject"] == "dagger" and option["ban"]["cost"] > 0.2
    assert "prone" in [each["subject"] for each in confirmed(report, "dead-option")]


@pytest.mark.slow
def test_a_lopsided_scenario_is_compared_at_a_handicap():
    units = [{"side": "red", "level": 9}, {"side": "blue"}]
    report = tiny_audit(close_duel(8, units=units, house_rules={"banned": "hide, guard, evade, sprint"}))
    assert report["lopsided"] and report["handicap"]
    assert "at a handicap" in render_page(report)


@pytest.mark.slow
def test_builds_get_a_matrix_and_an_equilibrium():
    rules = {"banned": "hide, guard, evade", "caster_wisdom": 0, "spell_reach": 1}
    report = tiny_audit(close_duel(30, house_rules=rules), COUNTED, builds=["brut", "poete", "prophete"])
    (table,) = report["builds"]
    assert table["columns"] == ["brut", "poete", "prophete"]
    assert table["scores"][0][1] == pytest.approx(1 - table["scores"][1][0])
    assert [build["weight"] for build in table["builds"]] == pytest.approx([1, 0, 0], abs=0.01)
    assert confirmed(report, "dominant-build")[0]["subject"] == "brut"
    assert "how often to pick each" in render_page(report)


@pytest.mark.slow
def test_several_scenarios_make_one_report_with_the_builds_once():
    scenarios = [load_scenario("northern-realm", name).changed(rounds=3) for name in ("plate-duel", "duel")]
    report = run_audit(for_every_scenario(tiny_plan(scenarios[0], builds=["warrior", "archer"]), scenarios))
    assert [(each["scenario"], len(each["builds"])) for each in report["scenarios"]] == [("plate-duel", 0), ("duel", 1)]
    assert report["budget"]["fights"] == sum(each["budget"]["fights"] for each in report["scenarios"])
    assert render_page(report).count("What was searched") == 2


@pytest.mark.parametrize(
    ("text", "verdict"),
    [("strike nearest foe with 2 dice\nhide from nearest foe\nend", "confirmed"), ("prone", "counterable")],
)
@pytest.mark.slow
def test_a_users_tactic_is_judged(tmp_path, text, verdict):
    (file := tmp_path / "mine.tactic").write_text(text)
    (agent,) = tiny_audit(close_duel(15), replace(COUNTED, bans=0, traced=0), agent=file)["agent"]
    assert (agent["verdict"], len(agent["words"])) == (verdict, len(text.splitlines()))


@pytest.mark.slow
def test_a_users_policy_is_put_into_words_and_given_a_counter():
    report = tiny_audit(load_scenario("trinakum"), agent=TESTS / "fixtures" / "policy-1.safetensors")
    (agent,) = report["agent"]
    assert agent["gist"]["words"] == agent["words"] and agent["worst_score"] < 0.6
    assert "How it can be exploited" in render_page(report)

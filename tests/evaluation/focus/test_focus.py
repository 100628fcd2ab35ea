"""One thing in focus, on small budgets."""

import json
from dataclasses import replace

import pytest

from audits import TINY
from quintain import InputError
from quintain.envs.loading.scenarios import load_scenario
from quintain.evaluation.audit.lab.lab import Lab
from quintain.evaluation.audit.lab.plan import plan_audit
from quintain.evaluation.audit.tuning import Thresholds
from quintain.evaluation.focus.arenas import ArenaBuilder
from quintain.evaluation.focus.job import run_focus
from quintain.evaluation.focus.worth import Measurement, best_career, verdict_of
from quintain.evaluation.pages.publishing import render_page
from quintain.evaluation.stats.intervals import Figure
from support import TESTS, run_quintain

HOMEBREW = {
    "archetypes": {"wicceblade": {"features": {"cleave": 1, "late": 5, "idle": 1, "never": 1}}},
    "features": {
        "cleave": {"when": "hit", "extra_wounds": 3, "about": "<b>bold</b>"},
        "late": {"when": "hit", "per_fight": 1, "extra_wounds": 1},
        "idle": {"when": "action", "cost_dice": 2, "regain_dice": 1},
        "never": {"when": "hit", "only_if": "round > 90", "wound": 9},
    },
}


def focus(name, game="trinakum", scenario=None, folder=None, fights=1000, attacks=TINY.attacks, **house_rules):
    plan = plan_audit(load_scenario(game, scenario, None, house_rules), "quick", False, 0, 1)
    effort = replace(TINY, finalists=1, attacks=attacks, confirmation_fights=fights, selection_fights=40)
    return run_focus(replace(plan, effort=effort), name, folder, lambda stage, done: None)


def test_a_feature_that_is_far_too_strong(tmp_path):
    report = focus("Cleave", folder=tmp_path, **HOMEBREW)
    assert (report["verdict"], report["user"]) == ("too strong", "wicceblade")
    assert {each["tier"] for each in report["weighed"]} == {"level 1", "level 5", "level 9"}
    assert report["usage"]["per_fight"] > 1
    assert "hide" in report["set_aside"]
    assert "hide" in report["strongest"]["setup"]["house_rules"]["banned"]
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert " is too strong." in page
    assert "<b>bold" not in page
    assert json.loads((tmp_path / "report.json").read_text())["worth"] == report["worth"]


@pytest.mark.slow
def test_what_is_useless_differs_from_what_never_comes_up():
    assert focus("idle", fights=8000, banned=["cleave"], **HOMEBREW)["verdict"] == "never worth taking"
    assert focus("never", banned=["cleave"], **HOMEBREW)["verdict"] == "inconclusive"


@pytest.mark.slow
def test_a_feature_is_weighed_only_at_the_levels_that_have_it():
    report = focus("late", attacks=5, banned=["cleave"], **HOMEBREW)
    assert {each["tier"] for each in report["weighed"]} == {"level 5", "level 9"}
    assert report["verdict"] == "no problem found"


def test_a_weapon_in_another_game_is_set_against_the_best_other_kit():
    report = focus("vorpal", "northern-realm", weapons={"vorpal": {"damage": 20, "range": 30}})
    assert report["worth"]["value"] > 0.1
    assert "vorpal" not in report["strongest"]["foe"]


@pytest.mark.slow
def test_a_monster_meets_its_foes_at_each_level():
    report = focus("giant", scenario="giant")
    scores = [each["score_with"] for each in report["weighed"]]
    assert (report["kind"], len(scores)) == ("unit", 3)
    assert scores[0] > scores[-1]


@pytest.mark.parametrize(("scenario", "user"), [("skirmish", "red in skirmish"), ("duel", "kempe")])
def test_what_a_thing_is_worth_to_your_own_party_counts_beside_what_it_is_worth_to_one_unit(scenario, user):
    played = load_scenario("trinakum", scenario)
    builder = ArenaBuilder(Lab(plan_audit(played, "quick", False, 0, 1), played), "guard", "option")
    worths = {next(builder.as_given()): 0.31, next(builder.pitting("kempe", {}, {})): 0.02}
    measured = [
        Measurement(arena, None, None, None, None, Figure(worth, worth - 0.04, worth + 0.04), True)
        for arena, worth in worths.items()
    ]
    assert best_career(measured)[0] == user
    assert verdict_of(measured, "option", Thresholds()) == ("no problem found" if user == "kempe" else "inconclusive")


def test_an_unknown_or_banned_subject_is_refused_before_any_work(tmp_path):
    done = run_quintain("audit", "trinakum", "--focus", "chrage", cwd=tmp_path, check=False)
    assert (done.returncode, "Did you mean 'charge'" in done.stderr, list(tmp_path.iterdir())) == (2, True, [])
    with pytest.raises(InputError, match="is banned"):
        focus("charge", banned=["charge"])


def test_a_stored_report_opens():
    assert "Witchfire is too strong." in render_page(json.loads((TESTS / "fixtures" / "focus-1.json").read_text()))


def test_an_offer_that_is_always_declined_is_worth_exactly_nothing():
    homebrew = {
        "archetypes": {"wicceblade": {"features": {"flail": 1}}},
        "features": {"flail": {"when": "before-roll", "optional": True, "attack_bonus": -9}},
    }
    assert {each["worth"]["value"] for each in focus("flail", **homebrew)["weighed"]} == {0}

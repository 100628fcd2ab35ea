"""A file of each format version, as it was first written, still opens whole. Never rewrite these fixtures."""

import json
import re

import pytest

import quintain
from quintain.envs.fights.replays import replay_steps
from quintain.envs.files.toml import read_toml
from quintain.envs.loading.scenarios import load_scenario
from quintain.envs.spec.claims import ClaimsFile
from quintain.evaluation.fixing.patch_job import rules_text
from quintain.evaluation.fixing.writing import write_sweep
from quintain.evaluation.matches.tournament import write_tournament
from quintain.evaluation.pages.publishing import render_page
from scenes import Scene, blue, red
from support import ROOT, TESTS

FIXTURES = TESTS / "fixtures"


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("fight-*.json")), ids=lambda path: path.name)
def test_a_saved_fight(path):
    saved = json.loads(path.read_text())
    fight = quintain.Fight.from_dict(saved)
    assert fight.to_dict() == saved
    fight.apply(fight.legal()[-1])
    assert fight.to_dict() != saved


def test_a_fight_in_format_1_goes_on_under_the_rules_that_it_began_with():
    def can_pass_the_corner(file_format):
        saved = Scene(red(0, 0), blue(2, 1), map=".#.\n#..").do("prone").saved | {"format": file_format}
        return "move se" in quintain.Fight.from_dict(saved).legal()

    assert (can_pass_the_corner(1), can_pass_the_corner(2)) == (True, False)


def test_a_scenario():
    assert "Aoife: 9 of 9 Wounds left" in str(quintain.new_fight(FIXTURES / "scenario-1.toml"))


def test_a_tactic():
    assert quintain.match("trinakum", FIXTURES / "tactic-1.tactic", "plain", games=100)["wins"] == 100
    assert quintain.match("trinakum", FIXTURES / "tactic-2.tactic", "plain", games=100)["wins"] == 100


def test_a_policy():
    assert quintain.match("trinakum", FIXTURES / "policy-1.safetensors", "random", games=200)["score"] > 0.8


def test_a_patch_and_its_house_rules():
    rules = load_scenario("trinakum", rules=FIXTURES / "rules-1.toml").house_rules
    assert rules == {"hide_least_distance": 6, "hide_rounds": 1}
    assert "hide_rounds = 1" in rules_text(json.loads((FIXTURES / "patch-1.json").read_text()))


def test_a_comparison():
    assert "Strike + hide beats thinking" in render_page(json.loads((FIXTURES / "comparison-1.json").read_text()))


def test_a_sweep(tmp_path):
    write_sweep(json.loads((FIXTURES / "sweep-1.json").read_text()), tmp_path)
    assert len((tmp_path / "sweep.csv").read_text().splitlines()) == 3


def test_a_tournament(tmp_path):
    write_tournament(json.loads((FIXTURES / "tournament-1.json").read_text()), tmp_path)
    assert (tmp_path / "ratings.csv").read_text(encoding="utf-8-sig").splitlines()[1].startswith("plain")


def test_a_replay():
    *_, (position, action, _) = replay_steps(json.loads((FIXTURES / "replay-1.json").read_text()))
    assert (position.state.round, action) == (3, "blue_0: end")


def test_homebrew():
    assert "use firebolt 1" in quintain.new_fight(FIXTURES / "homebrew-1.toml").legal()


def test_every_format_has_a_fixture():
    sources = [
        path for folder in ("app", "envs", "agents", "training", "evaluation") for path in (ROOT / folder).rglob("*.py")
    ]
    formats = {
        found
        for path in sources
        for found in re.findall(r"^(\w+)_FORMAT = (\d+)", path.read_text(encoding="utf-8"), re.MULTILINE)
    }
    assert len(formats) > 10
    for name, latest in formats - {("JOURNAL", "1")}:
        assert all(any(FIXTURES.glob(f"{name.lower()}*-{number}*")) for number in range(1, int(latest) + 1)), name


def test_a_file_of_claims():
    assert [len(each.each_case()) for each in ClaimsFile(**read_toml(FIXTURES / "claims-1.toml")).claims] == [1, 2, 4]


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("report-*.json")), ids=lambda path: path.name)
def test_a_report_and_its_replay(path):
    report = json.loads(path.read_text())
    assert report["findings"][0]["title"] in render_page(report)
    replay = report["findings"][0]["replay"]
    fight = quintain.Fight.from_dict(replay["start"])
    for frame in replay["frames"][1:]:
        fight.apply(frame["action"].split(": ")[1])
    assert fight.result == replay["result"]

"""simulate, odds and rank, as they are typed."""

import json

import pytest
from typer.testing import CliRunner

import quintain
from quintain.cli import app
from scenes import Encounter, hero, monster


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def invoke(*arguments):
        result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result

    return invoke


def test_simulate_as_json_is_the_function_s_result(run, tmp_path):
    printed = json.loads(run("simulate", "trinakum", "--games", 50, "--seed", 3, "--json", "--out", "out").stdout)
    assert printed == quintain.simulate("trinakum", games=50, seed=3)
    assert {"outcome", "rounds", "units", "warnings"} < printed.keys()
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == [
        "bad.json",
        "forecast.html",
        "forecast.json",
        "typical.json",
    ]
    assert "Round 1" in run("replay", "out/bad.json", "--text").stdout


def test_warnings_come_first(run):
    lines = run("simulate", "trinakum", "--set", "banned=strike,shoot,cast", "--games", 20).stdout.splitlines()
    assert lines[0].startswith("Warning: Time ran out in 100% of fights")
    assert "even" not in " ".join(lines)


def test_a_fit_a_day_and_a_ranking(run):
    fit = run("simulate", "northern-realm", "--fit", "blue.count=1..2", "--aim", "wins=50%", "--games", 300).stdout
    assert "\n> 1 " in fit
    assert "fitted.toml" in fit
    day = run("simulate", "fifth-edition", "duel", "short-rest", "duel", "--games", 20).stdout
    assert "2. duel, after a short rest" in day
    assert " 1. brut " in run("rank", "trinakum", "wachere", "brut", "--scenario", "duel", "--games", 50).stdout


def test_odds_say_when_they_cover_only_the_first_dart(run, tmp_path):
    (tmp_path / "fight.json").write_text(json.dumps(Encounter(hero("wizard"), monster("ogre", 9)).fight.to_dict()))
    assert "This is only the first part" in run("odds", "fight.json", "cast magic-missile 1").stdout


def test_odds_follow_an_attack_into_each_target(run, tmp_path):
    fight = Encounter(hero("fighter"), monster("goblin"), monster("kobold", 4, 4)).fight
    (tmp_path / "fight.json").write_text(json.dumps(fight.to_dict()))
    assert "  attack longsword\n" in run("odds", "fight.json").stdout
    text = run("odds", "fight.json", "attack longsword").stdout
    assert "45.00%  Fighter misses Goblin: 6 to 14 against AC 15." in text
    assert "30.00%  Fighter misses Kobold" in text
    fight.apply("attack longsword")
    listed = json.loads(run("odds", "fight.json", "attack longsword", "target blue_0", "--json").stdout)
    assert listed == fight.odds("target blue_0")

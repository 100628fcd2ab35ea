import json
import re
from dataclasses import replace

import numpy as np
import pytest

import quintain
from quintain.agents.arena import BOTH_SIDES, Bout
from quintain.agents.players import PLAIN
from quintain.agents.tactic_text import read_tactic
from quintain.envs.registry import GAMES
from quintain.envs.scenario import load_scenario, scenario_from_dict
from quintain.evaluation.audit.challenge import Trial
from quintain.evaluation.audit.plan import Effort, Thresholds, plan_audit
from quintain.evaluation.audit.run import audit_scenario
from quintain.evaluation.audit.verdicts import Judge
from quintain.evaluation.equilibrium import maximin
from quintain.evaluation.report.writing import render_page

TINY = Effort("tiny", 10_000, 4000, 1, 2, 12, 1, 1, 20, 200)
HOSTILE = '</script><img src=x onerror="alert(1)">'


def tiny_audit(scenario, train=False, workers=2):
    return audit_scenario(replace(plan_audit(scenario, "quick", train, 0, workers), effort=TINY))


@pytest.fixture(scope="module")
def audited(tmp_path_factory):
    folder = tmp_path_factory.mktemp("audit")
    return quintain.audit("trinakum", out=folder, train=False), folder


def test_the_audit_finds_that_attacking_and_hiding_is_untouchable(audited):
    top = audited[0]["findings"][0]
    assert (top["kind"], top["verdict"]) == ("dominant-tactic", "confirmed")
    assert {"hide", "strike"} <= set(top["uses"])
    assert top["against_plain"]["untouched"] > 0.9
    assert (top["ban"]["action"], top["ban"]["cost"] > 0.1) == ("hide", True)
    assert "hide" not in json.dumps(top["ban"]["next_best"])
    assert any(finding["kind"] == "stalemate" for finding in audited[0]["findings"])


def test_without_training_it_says_what_its_reference_is(audited):
    report, folder = audited
    assert (report["reference"]["kind"], report["budget"]["training_steps"]) == ("tactic-mixture", 0)
    assert "best mixture of tactics" in (folder / "report.html").read_text(encoding="utf-8")


def test_a_reported_tactic_scores_as_the_report_says(audited):
    report, folder = audited
    assert json.loads((folder / "report.json").read_text()) == report
    result = quintain.match("trinakum", folder / "finding-1.tactic", "plain", games=4000, seed=77)
    assert result["score"] == pytest.approx(report["findings"][0]["score"], abs=0.02)


def test_a_replay_plays_again_from_its_start(audited):
    replay = audited[0]["findings"][0]["replay"]
    fight = quintain.Fight.from_dict(replay["start"])
    for frame in replay["frames"][1:]:
        assert [event.text for event in fight.apply(frame["action"].split(": ")[1])] == frame["events"]
    assert fight.result == replay["result"] == replay["side"]


def test_an_earlier_report_is_never_overwritten(audited):
    with pytest.raises(quintain.InputError, match="already holds report"):
        quintain.audit("trinakum", out=audited[1])


def test_a_seed_gives_the_same_report_on_any_number_of_workers_with_training():
    one, other = (tiny_audit(load_scenario("trinakum"), True, workers) for workers in (1, 3))
    assert one == other
    assert one["reference"]["kind"] == "trained-policy"


def test_unequal_sides_are_judged_each_on_its_own_and_names_stay_text():
    data = load_scenario("trinakum", "axe-and-bow").to_dict() | {"name": HOSTILE, "description": HOSTILE}
    data["units"][0]["name"] = HOSTILE
    report = tiny_audit(scenario_from_dict(data))
    assert [side["side"] for side in report["sides"]] == ["red", "blue"]
    page = render_page(report)
    assert "<img" not in page and "&lt;img" in page
    assert not re.search(r"https?://|\bsrc=\"|<link", page)


# make audit-check runs it on every shipped scenario.
@pytest.mark.parametrize(
    ("game", "name"), [*((game, None) for game in GAMES), ("trinakum", "giant"), ("triumvene", "heist")]
)
def test_the_audit_runs_on_every_game(game, name):
    report = tiny_audit(load_scenario(game, name))
    assert all(side["best_tactic"]["replay"]["result"] in ("red", "blue", "draw") for side in report["sides"])
    assert render_page(report).count('class="replay"') >= len(report["sides"]) >= 1


def test_a_game_that_needs_no_thought_is_shallow(toy):
    report = quintain.audit(toy, train=False)
    assert [(finding["kind"], finding["verdict"], finding["tactic"]) for finding in report["findings"]] == [
        ("shallow", "confirmed", [])
    ]


def bout(wins, draws, losses):
    results = np.zeros((wins + draws + losses, 4), np.float32)
    results[:, 0] = [1] * wins + [0] * draws + [-1] * losses
    return Bout(np.zeros(len(results), np.int64), results, np.zeros(0, np.int64))


@pytest.mark.parametrize(
    ("against_plain", "against_counter", "verdicts"),
    [
        ((9000, 0, 1000), (4900, 0, 5100), ["confirmed"]),
        ((9000, 0, 1000), (4450, 0, 5550), ["inconclusive"]),
        ((9, 0, 1), (5, 0, 5), ["inconclusive"]),
        ((9000, 0, 1000), (3000, 0, 7000), ["counterable"]),
        ((3000, 0, 7000), (4900, 0, 5100), []),
    ],
)
def test_a_dominant_tactic_must_win_stand_up_to_its_counter_and_match_the_best(
    against_plain, against_counter, verdicts
):
    duel = load_scenario("trinakum")
    trials = [
        Trial(PLAIN, BOTH_SIDES, PLAIN, bout(5000, 0, 5000), bout(1000, 0, 9000)),
        Trial("best known", BOTH_SIDES, PLAIN, bout(9000, 0, 1000), bout(5000, 0, 5000)),
        Trial(read_tactic(duel, "evade", ""), BOTH_SIDES, PLAIN, bout(*against_plain), bout(*against_counter)),
    ]
    findings = Judge(duel, Thresholds(), trials, 12).findings()
    assert [finding.verdict for finding in findings if finding.kind == "dominant-tactic"] == verdicts


def test_the_equilibrium_of_rock_paper_scissors_leaves_out_a_dominated_row():
    scores = np.array([[0.5, 0, 1], [1, 0.5, 0], [0, 1, 0.5], [0.1, 0.1, 0.1]])
    assert maximin(scores) == pytest.approx([1 / 3, 1 / 3, 1 / 3, 0])

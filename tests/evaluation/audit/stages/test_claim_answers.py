from dataclasses import replace

import pytest

from audits import HOSTILE, TINY, close_duel, tiny_audit
from quintain import InputError
from quintain.envs.loading.scenarios import load_scenario
from quintain.envs.scenarios.changes import varied
from quintain.evaluation.audit.lab.claim_questions import questions_about
from quintain.evaluation.pages.publishing import render_page

PLAINLY = {"says": "It is so.", "red": "plain", "blue": "plain"}


def test_claims_hold_fail_or_stay_open_by_their_numbers():
    weaker = {"set": {"red.wounds": 5}}
    claims = [
        PLAINLY | {"says": HOSTILE, "measure": "first-mover", "above": 0.5, "ours": "Defenses."},
        PLAINLY | {"measure": "rounds", "below": 2},
        PLAINLY | {"above": 0.5},
        PLAINLY | {"minus": weaker, "above": 0.2},
        PLAINLY | {"minus": {"set": {"hide_dice": 3}}, "measure": "changed", "below": 0.02},
        PLAINLY | {"minus": {"set": {"base_wounds": 5}}, "measure": "changed", "below": 0.02},
        PLAINLY | {"measure": "standing", "red": "end", "below": 0.05},
        PLAINLY | {"red": "best", "above": 0.9},
        PLAINLY | {"above": 0.3, "cases": [{}, weaker]},
        PLAINLY | {"above": 0.3, "cases": [{}, weaker], "needs": "any"},
    ]
    scenario = close_duel(claims=claims)
    effort = replace(TINY, survey=300, bans=0, confirmation_fights=2000)
    report = tiny_audit(scenario, effort, questions=questions_about(scenario))
    assert " ".join(each["verdict"] for each in report["claims"]) == (
        "holds fails inconclusive holds holds fails holds holds fails holds"
    )
    (gap,) = report["claims"][3]["cases"]
    assert gap["value"] == pytest.approx(gap["parts"][0] - gap["parts"][1])
    page = render_page(report)
    assert "what the author did not give: Defenses." in page and "<img" not in page


@pytest.mark.parametrize(
    ("claim", "cause"),
    [
        ({}, "with above or below"),
        ({"above": 0.6, "below": 0.4}, "no number is above"),
        ({"above": 0.5, "measure": "scor"}, "Did you mean 'score'"),
        ({"above": 0.5, "red": "strik"}, "Did you mean 'strike'"),
        ({"above": 0.5, "set": {"hide_dic": 2}}, "Did you mean 'hide_dice'"),
        ({"above": 0.5, "measure": "changed"}, "give minus"),
        ({"above": float("nan")}, "above"),
    ],
)
def test_a_mistake_in_a_claim_is_named(claim, cause):
    with pytest.raises(InputError, match=cause):
        questions_about(close_duel(claims=[PLAINLY | claim]))


@pytest.mark.parametrize(("game", "count"), [("northern-realm", 10), ("triumvene", 9)])
def test_the_authors_claims_are_stated(game, count):
    default = load_scenario(game)
    every = questions_about(default, lambda name: load_scenario(default.game.name, name))
    assert len(every) == count
    assert 0 < len(questions_about(default)) == sum(each.scenario == default.name for each in every) < count


def test_a_users_scenario_gets_none_of_the_games_claims_whatever_its_name(tmp_path):
    (file := tmp_path / "duel.toml").write_text('game = "northern-realm"\nunits = [{side = "red"}, {side = "blue"}]')
    assert questions_about(load_scenario(file)) == []


def test_a_change_can_name_a_setting_a_key_a_side_or_a_unit():
    horde = load_scenario("trinakum", "horde", house_rules={"banned": "hide"})
    changed = varied(horde, {"Blue.Count": 12, "aoife": {"level": 5}, "rounds": 7, "hide-dice": 2, "banned": "evade"})
    assert [member.side for member in changed.members] == [0] * 3 + [1] * 12
    assert [each["level"] for each in changed.readings[:2]] == [5, 3]
    assert (changed.form.rounds, changed.house_rules) == (7, {"banned": ["evade", "hide"], "hide_dice": 2})

"""An audit judges a model on the model's own fights."""

from dataclasses import replace

import pytest

import quintain
from audits import TINY, close_duel, tiny_audit, tiny_plan
from own_models import first_legal, mlp, sb3_model
from quintain.envs.loading.scenarios import load_scenario
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit_job import for_every_scenario
from quintain.evaluation.matches.match import play_match
from quintain.evaluation.pages.publishing import render_page
from support import TESTS

EXPORT = TESTS / "fixtures" / "export-1" / "policy.onnx"
BRIEF = replace(TINY, bans=0, traced=0)


@pytest.fixture(autouse=True)
def few_positions(monkeypatch):
    monkeypatch.setattr(tuning, "DISTILLING_POSITIONS", 100)


class Ender:
    def decide(self, fight):
        return "end"


@pytest.mark.slow
def test_a_model_is_judged_alike_on_any_number_of_workers():
    one, two = (tiny_audit(close_duel(), BRIEF, agent=EXPORT, workers=count) for count in (1, 2))
    (agent,) = one["agent"]
    assert agent == two["agent"][0]
    assert agent["kind"] == "model" and agent["gist"]["words"] == agent["words"] and agent["replay"]["frames"]
    measured = play_match(close_duel(), EXPORT, "plain", 200, None, 0, 1)["score"]
    assert agent["score"] == pytest.approx(measured, abs=0.3) and agent["habits"]["actions"]
    assert "How it can be exploited" in render_page(one)


@pytest.mark.slow
@pytest.mark.parametrize("idler", [first_legal, Ender()], ids=["function", "object"])
def test_an_agent_that_only_ends_its_turn_is_put_into_words_and_beaten(idler):
    (agent,) = tiny_audit(close_duel(), BRIEF, agent=idler)["agent"]
    assert agent["verdict"] == "counterable" and agent["worst_score"] < 0.1 and not agent["habits"]["actions"]
    assert agent["gist"]["score"] < 0.2


@pytest.mark.slow
def test_a_module_is_judged_in_an_audit_that_trains():
    (agent,) = tiny_audit(
        close_duel(), replace(BRIEF, reference_steps=500, response_steps=500), agent=mlp(), train=True
    )["agent"]
    assert agent["name"] == "Sequential" and agent["worst_score"] < 0.5


def test_a_model_must_fit_every_scenario_before_any_is_audited():
    scenarios = [load_scenario("trinakum", name) for name in ("duel", "corridor")]
    assert len(for_every_scenario(tiny_plan(scenarios[0], agent=EXPORT), scenarios)) == 2
    with pytest.raises(quintain.InputError, match="that of corridor"):
        for_every_scenario(tiny_plan(scenarios[0], agent=sb3_model("planes")), scenarios)
    with pytest.raises(quintain.InputError, match="too slow"):
        quintain.audit("trinakum", agent="expert")

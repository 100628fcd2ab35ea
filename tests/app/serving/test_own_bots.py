"""A model is given when the server or the board starts, and a request can only name it."""

import json
import subprocess
import sys

import httpx
import pytest
from fastapi.testclient import TestClient

import quintain
from own_models import GAME, first_legal, mlp, saved, telltale_zip
from quintain.hosting import open_service
from quintain.serving import web
from quintain.serving.access import Access
from support import TESTS, run_quintain, serving

EXPORT = TESTS / "fixtures" / "export-1" / "policy.onnx"


class Ender:
    def decide(self, fight):
        return "end"


def caller(app):
    client = TestClient(app, base_url="http://localhost")

    def call(name, status=200, **body):
        response = client.post(f"/v1/{name}", json=body) if body else client.get(f"/v1/{name}")
        assert response.status_code == status, response.text
        return response.json().get("error", response.json())

    return call


@pytest.fixture(scope="module")
def call(tmp_path_factory):
    planes = saved("planes", tmp_path_factory.mktemp("secret"))
    agents = {"onnx": EXPORT, "zip": planes, "module": mlp(), "function": first_legal, "object": Ender()}
    return caller(web.make_app(open_service([GAME, "steam-thieves"], agents, 5000), Access()))


def start(call, game=GAME, **where):
    return call("start", game=game, seed=1, **where)["position"]


def test_each_is_listed_for_the_games_that_it_fits(call):
    own = {each["name"]: each["levels"][7:] for each in call("games")["games"]}
    assert own == {GAME: ["onnx", "zip", "module", "function", "object"], "steam-thieves": ["function", "object"]}
    assert "unknown level 'onnx'" in call("decide", 422, position=start(call, "steam-thieves"), level="onnx")["message"]


@pytest.mark.parametrize("level", ["onnx", "zip", "module", "function"])
def test_a_model_decides_within_what_is_allowed_and_plays_on(call, level):
    asked = {"position": start(call), "level": level, "allowed": ["move"], "seed": 1}
    reply = call("decide", **asked)
    assert {each["verb"] for each in [reply["decision"], *reply["alternatives"]]} == {"move"}
    assert reply == call("decide", **asked)
    side = call("legal", position=start(call))["side"]
    assert call("play-on", position=start(call), bots={side: level}, seed=1)["steps"]


def test_the_answer_is_the_models_own(call):
    reply = call("decide", position=(position := start(call)), level="module")
    favourite = quintain.load_agent(mlp(), GAME, greedy=True).decide(quintain.Fight.from_dict(position))
    assert reply["alternatives"][0]["name"] == favourite
    assert call("decide", position=position, level="object")["decision"]["name"] == "end"
    assert "not allowed" in call("decide", 422, position=position, level="object", allowed=["move"])["message"]


def test_a_scenario_that_does_not_fit_is_refused_without_the_path(call):
    position = start(call, scenario="corridor")
    refusal = call("decide", 422, position=position, level="zip")
    assert refusal["fields"] == ["level"] and refusal["message"].startswith("zip was made for a map 9 wide")
    assert call("play-on", 422, position=position, bots={"red": "zip", "blue": "zip"})["fields"][0].startswith("bots.")


def test_no_request_opens_a_zip(call, tmp_path):
    sign, position = telltale_zip(path := tmp_path / "model.zip"), start(call)
    for name in (str(path), f"{path}:greedy", f"search:10:{path}"):
        assert call("decide", 422, position=position, level=name)["fields"] == ["level"]
        assert call("play-on", 422, position=position, bots={"red": name})["fields"] == ["bots.red"]
        call("decide", 422, position=position, agent=name)
        call("legal", 422, position=position | {"scenario": position["scenario"] | {"game": name}})
        for key in ("game", "scenario", "rules"):
            call("start", 422, **{"game": GAME, key: name})
    top = {"format": 1, "game": GAME, "game_version": 1}
    call("replay", replay=top | {"start": position, "actions": [], "side": "red", "level": str(path)})
    assert not sign.exists()


@pytest.mark.parametrize(
    ("agents", "told"),
    [({"hard": EXPORT}, "cannot be called"), ({"a/b.zip": EXPORT}, "cannot be called"), ({"mine": EXPORT}, "trinakum")],
)
def test_a_mistake_shows_at_the_start(agents, told):
    with pytest.raises(quintain.InputError, match=told):
        quintain.serve("steam-thieves", agents=agents, port=0)


def test_python_starts_the_server_and_the_board_with_a_module(monkeypatch):
    apps = []
    monkeypatch.setattr(web, "run", lambda app, listener: apps.append(app))
    quintain.serve(GAME, agents={"yours": mlp()}, port=0)
    quintain.play(GAME, agent=mlp(), browser=False)
    assert TestClient(apps[1], base_url="http://localhost").get("/opening.json").json()["level"] == "yours"
    one, other = (call("decide", position=start(call), level="yours", seed=1) for call in map(caller, apps))
    assert one == other


@pytest.mark.slow
def test_serve_takes_an_agent_on_the_command_line():
    with serving("serve", GAME, "--agent", f"mine={EXPORT}") as address:
        position = httpx.post(f"{address}/start", json={"game": GAME}).json()["position"]
        assert httpx.post(f"{address}/decide", json={"position": position, "level": "mine"}).json()["decision"]
    assert "NAME=FILE" in run_quintain("serve", "--agent", EXPORT, check=False).stderr


@pytest.mark.slow
def test_the_terminal_plays_a_model_and_a_saved_fight_names_none(tmp_path):
    def play(typed, *arguments):
        command = [sys.executable, "-m", "quintain", "play", GAME, "--text", "--seed", "1", *map(str, arguments)]
        return subprocess.run(command, input=typed, cwd=tmp_path, capture_output=True, text=True, check=True).stdout

    (idle := tmp_path / "idle.tactic").write_text("end")
    for name, agent in (("model", EXPORT), ("idle", idle)):
        play(f"end\nend\nsave {name}.json\n", "--agent", agent)
    fight, idled = (json.loads((tmp_path / f"{name}.json").read_text()) for name in ("model", "idle"))
    assert set(idled["actions"]) == {"end"} != set(fight["actions"])
    sign = telltale_zip(path := tmp_path / "model.zip")
    (tmp_path / "model.json").write_text(json.dumps(fight | {"level": str(path)}))
    play("end\n", "--load", "model.json")
    assert not sign.exists()


@pytest.mark.slow
def test_the_board_offers_the_model_and_plays_it(browser, tmp_path):
    with serving("play", GAME, "--no-browser", "--seed", 1, "--agent", EXPORT, cwd=tmp_path) as address:
        page = browser.new_page()
        with page.expect_response(lambda reply: '{"blue":"yours"}' in (reply.request.post_data or "")) as answered:
            page.goto(address)
            page.click("[data-action=end]")
        assert answered.value.ok
        assert page.locator("[name=blue] option").all_text_contents()[-1] == "a bot: yours"

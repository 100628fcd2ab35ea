"""The calls, over HTTP in this process."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from fastapi.testclient import TestClient

import quintain
from quintain.agents.arena.workers import Workers
from quintain.agents.search.searcher import Searcher
from quintain.envs.fights.position import Position
from quintain.envs.loading.registry import GAMES
from quintain.serving.access import Access
from quintain.serving.library import Library
from quintain.serving.service import Service
from quintain.serving.web import make_app

TOKEN = "a-token-of-some-length"


@pytest.fixture(scope="module")
def service():
    return Service(Library())


def client_of(service, **access):
    return TestClient(make_app(service, Access(**access)), base_url="http://localhost")


@pytest.fixture(scope="module")
def call(service):
    def post(name, status=200, **body):
        response = client.post(f"/v1/{name}", json=body)
        assert response.status_code == status, response.text
        if status == 200:
            service.calls[name][2].model_validate(response.json())
            assert response.json().keys() == service.calls[name][2].model_fields.keys()
        return response.json().get("error", response.json())

    with client_of(service) as client:
        yield post


def duel(aoife=None, goblin=None, **keys):
    units = [
        {"id": "Aoife", "side": "red", "at": [3, 3], "archetype": "duelere", "level": 3, "moves": ["parry", "counter"]},
        {"id": 7, "side": "blue", "at": [4, 3]},
    ]
    return {"game": "trinakum", "actor": 7, "units": [units[0] | (aoife or {}), units[1] | (goblin or {})], **keys}


def names(reply):
    return [each["name"] for each in reply["legal"]]


def test_the_games_are_listed_and_the_calls_described(service):
    client = client_of(service)
    games = client.get("/v1/games").json()["games"]
    assert [each["name"] for each in games] == list(GAMES)
    assert "units[].wounds" in games[0]["position_fields"]
    assert {f"/v1/{name}" for name in [*service.calls, "games"]} == client.get("/v1/openapi.json").json()[
        "paths"
    ].keys()


@pytest.mark.parametrize("game", GAMES)
def test_a_fight_through_the_calls_is_the_fight_in_python(call, game):
    reply, fight, chance = call("start", game=game, seed=4), quintain.new_fight(game, seed=4), Random(0)
    for _ in range(25):
        assert (reply["position"], reply["actor"], sorted(names(reply))) == (
            fight.to_dict(),
            fight.actor,
            sorted(fight.legal()),
        )
        if fight.result:
            break
        decision = chance.choice(reply["legal"])
        reply = call("apply", position=reply["position"], action={**decision, "name": None})
        assert [each["text"] for each in reply["events"]] == list(map(str, fight.apply(decision["name"], secrets=True)))


@pytest.mark.parametrize("game", GAMES)
def test_bots_play_a_whole_fight_with_the_callers_dice(call, game):
    chance, dice, rolls = Random(1), [], 0
    while needed := (reply := call("start", game=game, dice=dice))["dice_needed"]:
        dice += [chance.randint(1, needed["sides"]) for _ in range(needed["missing"])]
    while not reply["result"]:
        resumed = {}
        if needed := reply["dice_needed"]:
            faces = needed["dice"] + [chance.randint(1, needed["sides"]) for _ in range(needed["missing"])]
            resumed, rolls = {"action": needed["action"], "dice": faces}, rolls + 1
        before = reply["position"]["generator"]
        reply = call(
            "play-on",
            position=reply["position"],
            bots={"red": "hard", "blue": "plain"},
            own_dice=True,
            seed=rolls,
            **resumed,
        )
        assert reply["position"]["generator"] == before
    assert rolls > 2


def test_playing_on_stops_for_a_persons_reaction(call):
    reply = call("play-on", position=duel(), bots={"blue": "plain"})
    assert (reply["actor"], names(reply)[:2]) == ("Aoife", ["decline", "parry 1"])
    assert reply["steps"][0]["decision"]["target"] == "Aoife"
    assert call("play-on", position=duel(), bots={"blue": "plain"}, people=["7"])["steps"] == []


@pytest.mark.parametrize("level", ["easy", "normal", "hard", "expert", "trained", "plain", "random"])
def test_a_decision_is_structure_and_keeps_to_what_is_allowed(call, level):
    reply = call("decide", position=duel(), level=level, allowed=["move", "no such thing"], seed=1)
    x, y = reply["decision"]["destination"]
    assert (reply["decision"]["verb"], max(abs(x - 4), abs(y - 3))) == ("move", 1)
    assert {each["verb"] for each in reply["alternatives"]} == {"move"}
    only = call("decide", position=duel(), level=level, allowed=[{"target": "Aoife", "verb": "strike", "dice": 2}])
    assert only["decision"]["name"] == "strike Aoife 2"


def test_the_chance_of_winning_follows_the_position(call):
    ahead, behind = (
        call("decide", position=each)["chance_of_winning"] for each in (duel({"wounds": 8}), duel(goblin={"wounds": 6}))
    )
    assert behind < 0.25 < 0.4 < ahead


def test_a_hand_written_position_in_mid_turn_names_its_defaults(call):
    reply = call("legal", position=duel(goblin={"dice": 1}, turn={"moves": 1}, round=4, map=["......"] * 5))
    assert "strike Aoife 1" in names(reply)
    assert not any(name.startswith("move") or name.endswith(" 2") for name in names(reply))
    defaults = reply["defaults"]
    assert (defaults["units[0].dice"], defaults["turn.unit"], defaults["units[1].sheet.gear"]) == (3, "7", ["hand-axe"])
    assert not {"units[1].dice", "turn.moves", "round", "units[0].at", "scenario.map"} & defaults.keys()
    assert call("legal", position=reply["position"])["legal"] == reply["legal"]


def test_a_hand_written_attack_plays_as_the_real_one(call):
    declared = call("apply", position=duel(), action="strike Aoife 2")["position"]
    written = duel(
        goblin={"dice": 1}, actor="Aoife", attack={"attacker": "7", "dice": 2, "targets": [{"unit": "Aoife"}]}
    )
    real, imagined = (call("apply", position=each, action="parry 1", dice=[3, 5, 5]) for each in (declared, written))
    assert (real["events"], real["legal"]) == (imagined["events"], imagined["legal"])
    assert "counter 7 2" in names(real)


def test_a_decision_with_one_answer_is_still_the_actors(call):
    spent = duel(actor="Aoife", aoife={"dice": 0}, attack={"attacker": "7", "dice": 2, "targets": [{"unit": "Aoife"}]})
    assert call("decide", position=spent)["decision"]["name"] == "decline"


@pytest.mark.parametrize(
    ("game", "units", "keys"),
    [
        ("northern-realm", [{"at": [2, 2], "life": 5}, {"at": [3, 2], "build": "knight"}], {"turn": {"steps_left": 2}}),
        ("triumvene", [{"at": [2, 2]}, {"at": [3, 2], "build": "brute"}], {"turn": {"points": 2}}),
        (
            "steam-thieves",
            [{"ratings": {"study": 2}, "stress": 3}, {}],
            {"danger": 2, "scenario": {"obstacles": [{"clock": 4}]}},
        ),
    ],
)
def test_the_other_games_take_hand_written_positions(call, game, units, keys):
    units = [unit | {"id": side[0], "side": side} for unit, side in zip(units, ("red", "blue"), strict=True)]
    for actor in "rb" if game != "steam-thieves" else "r":
        reply = call("legal", position={"game": game, "units": units, "actor": actor, **keys})
        assert (reply["actor"], "end" in names(reply), len(names(reply)) > 2) == (actor, True, True)


@pytest.mark.parametrize(
    ("position", "field", "cause"),
    [
        (duel({"wounds": 500, "health": "up"}), "units[0].wounds", "health does not fit"),
        (duel({"at": [60, 3]}), "units[0].at", "off the map"),
        (duel({"at": [4, 3]}), "units[0].at", "share a space"),
        (duel(goblin={"dice": 5}), "units[1].dice", "more dice"),
        (duel(goblin={"dice": -1}), "units[1].dice", "whole number"),
        (duel(goblin={"held": ["spear", "longbow"]}), "units[1].held", "more than its hands"),
        (duel({"level": 12}), "units[0].level", "from 1 to 9"),
        (duel(turn={"moves": 2}), "turn.moves", "moved too often"),
        (duel(phase="targeted"), "phase", "attack in progress"),
        (duel(actor="nobody"), "actor", "unknown unit"),
        (duel(goblin={"id": "aoife"}), "units[1].id", "another unit"),
        (duel(round=99), "round", "only 30 rounds"),
        (duel(grid="hex"), "grid", "hexes are not supported"),
        (duel({"at": [1, 2, -3]}), "units[0].at", "hexes"),
        (duel({"size": 2}), "units[0].size", "larger than one square"),
    ],
)
def test_an_impossible_position_is_refused_by_field_before_compiled_code_sees_it(
    call, position, field, cause, monkeypatch
):
    monkeypatch.setattr(Position, "hold", None)  # which is how an accepted position first reaches the rules
    error = call("decide", 422, position=position)
    assert f"position.{field}" in error["fields"]
    assert cause in error["message"]


def test_no_request_names_a_path_or_loads_code(call, tmp_path):
    (game := tmp_path / "game.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    (rules := tmp_path / "rules.toml").write_text('game = "trinakum"\n[house_rules]\nhide_dice = 2')
    saved = call("start", game="trinakum")["position"]
    call("start", 422, game=str(game))
    call("start", 422, game=str(rules))
    call("start", 422, game="trinakum", scenario=str(rules))
    call("start", 422, game="trinakum", rules=str(rules))
    call("start", 422, game="trinakum", scenario={"set": "random"})
    call("legal", 422, position=duel(rules=str(rules)))
    call("legal", 422, position=saved | {"scenario": saved["scenario"] | {"game": str(game)}})
    call("decide", 422, position=saved, level=str(rules))
    assert not (tmp_path / "ran").exists()


def test_a_side_is_not_shown_what_it_cannot_see(call):
    start = call("start", game="triumvene", scenario="heist", seed=1, view="blue")
    reply = call("play-on", position=start["position"], bots={"red": "plain"}, view="blue")
    truth = reply["position"]["units"]
    assert any(unit["hidden"] for unit in truth)
    assert [token["at"] is None for token in reply["scene"]["tokens"] if truth[token["unit"]]["side"] == "red"] == [
        unit["hidden"] for unit in truth if unit["side"] == "red"
    ]
    assert start["legal"] == []
    assert not any(step["decision"] for step in reply["steps"][:2])
    assert not any(event["hidden_from"] == "blue" for event in reply["events"])


def test_a_late_decision_passes_where_the_rules_have_a_deadline(call):
    position = {"game": "northern-realm", "actor": "red_0"}
    verbs = [
        call("apply", position=position, action="move e", took_seconds=each)["steps"][0]["decision"]["verb"]
        for each in (9, 11)
    ]
    assert verbs == ["move", "end"]


def test_limits(call, service):
    assert call("decide", 422, position=duel(), think_ms=5001)["fields"] == ["think_ms"]
    assert call("apply", 422, position=duel(), action={"verb": "strike"})["fields"] == ["action"]
    assert call("apply", 422, position=duel(), action="sprint n 1", dice=[9])["fields"] == ["dice"]
    client, headers = client_of(service), {"Content-Type": "application/json"}
    assert client.post("/v1/legal", content=b" " * 1_000_001, headers=headers).status_code == 413
    assert client.post("/v1/legal", content=(b" " * 600_000 for _ in range(2)), headers=headers).status_code == 413
    assert client.post("/v1/legal", content=json.dumps({"position": duel()})).status_code == 415
    for body in (
        b"[" * 100_000,
        b"\xff",
        b'{"position": {"game": "trinakum", "round": NaN}}',
        b'{"position": {"game": "\\ud800"}}',
    ):
        assert client.post("/v1/legal", content=body, headers=headers).status_code in (400, 422)


def test_hosts_origins_and_tokens(service):
    def status(client, **headers):
        return client.get("/v1/games", headers=headers).status_code

    client, friend = (
        client_of(service, origins=["http://localhost:5173"], hosts=["table.test"]),
        "http://localhost:5173",
    )
    assert [status(client, host=name) for name in ("table.test:80", "[::1]:80", "other.test")] == [200, 200, 403]
    assert [status(client, origin=each) for each in (friend, "http://localhost", "http://other.test", "null")] == [
        200,
        200,
        403,
        403,
    ]
    asked = {
        "Origin": friend,
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "content-type",
    }
    assert client.options("/v1/decide", headers=asked).headers["access-control-allow-origin"] == friend
    locked = client_of(service, token=TOKEN)
    assert [status(locked, authorization=each) for each in ("", "Bearer wrong", f"Bearer {TOKEN}")] == [401, 401, 200]
    with pytest.raises(quintain.InputError, match="needs a token"):
        Access(host="0.0.0.0")


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Authorization": f"bearer {TOKEN}"}, 200),
        ({"Authorization": f"BEARER  {TOKEN}"}, 200),
        ({"Authorization": f"Bearer {TOKEN.upper()}"}, 401),
        ({"Authorization": f"Basic {TOKEN}"}, 401),
        ({"Content-Type": "Application/JSON; Charset=UTF-8"}, 200),
        ({"Content-Type": "text/plain; note=json"}, 415),
        ({"Origin": "https://table.example"}, 200),
    ],
)
def test_case_matters_only_in_the_token(service, headers, status):
    client = client_of(service, token=TOKEN, origins=["HTTPS://Table.example:443"])
    usual = {"Authorization": f"Bearer {TOKEN}", "Content-Type": "application/json"}
    assert client.post("/v1/start", content='{"game": "trinakum"}', headers=usual | headers).status_code == status


@pytest.mark.parametrize(("origin", "answer"), [("table", (200, "true")), ("other", (400, None))])
def test_only_an_allowed_origin_passes_the_private_network_preflight(service, origin, answer):
    asked = {"Method": "POST", "Headers": "authorization, content-type", "Private-Network": "true"}
    headers = {f"Access-Control-Request-{key}": value for key, value in asked.items()}
    client = client_of(service, token=TOKEN, origins=["https://table.example"])
    response = client.options("/v1/start", headers=headers | {"Origin": f"https://{origin}.example"})
    assert (response.status_code, response.headers.get("Access-Control-Allow-Private-Network")) == answer


def test_no_call_waits_behind_experts(service, call, monkeypatch):
    thinking, done, experts = threading.Semaphore(0), threading.Event(), 2 * Workers().count
    position, advise = call("start", game="trinakum", seed=0)["position"], Searcher.advise

    def held(*arguments):
        thinking.release()
        done.wait()
        return advise(*arguments)

    monkeypatch.setattr(Searcher, "advise", held)
    quick = {
        "play-on": {"position": position, "bots": {"red": "normal", "blue": "plain"}},
        "decide": {"position": duel(game="Trinakum")},
        "replay": {"replay": position},
    }
    with ThreadPoolExecutor(experts + 1) as pool:
        try:
            for _ in range(experts):
                pool.submit(call, "decide", position=position, level="expert", think_ms=1)
            assert all(thinking.acquire(timeout=120) for _ in range(experts))
            for name, body in quick.items():
                pool.submit(call, name, **body).result(timeout=120)  # only a deadlock takes so long
        finally:
            done.set()


def test_the_odds_of_an_action(call):
    position = call("legal", position=duel())["position"]
    reply = call("odds", position=position, action={"verb": "strike", "dice": 2})
    assert reply["decision"]["name"] == "strike Aoife 2"
    assert reply["outcomes"] == quintain.Fight.from_dict(position).odds("strike Aoife 2")
    assert sum(each["chance"] for each in reply["outcomes"]) == pytest.approx(1)
    assert call("odds", 422, position=position, action="fly")["fields"] == ["action"]

"""A frontend's own dice, data and bookkeeping, and the types of its positions."""

import pytest
from fastapi.testclient import TestClient
from jsonschema import Draft202012Validator

import quintain
from quintain.envs.loading.registry import GAMES
from quintain.envs.loading.scenarios import load_scenario
from quintain.serving.access import Access
from quintain.serving.library import Library
from quintain.serving.service import Service
from quintain.serving.web import make_app
from support import ROOT

TOKEN = {"tokenId": "a1", "actor": {"img": None}}


@pytest.fixture(scope="module")
def client():
    with TestClient(make_app(Service(Library()), Access()), base_url="http://localhost") as client:
        yield client


@pytest.fixture(scope="module")
def call(client):
    def post(name, status=200, **body):
        response = client.post(f"/v1/{name}", json=body)
        assert response.status_code == status, response.text
        return response.json().get("error", response.json())

    return post


def three(game="trinakum", **second):
    sheet = {"monster": "orc"} if game == "fifth-edition" else {}
    units = [{"id": "a", "side": "red", "at": [3, 3]}, {"id": "b", "side": "blue", "at": [4, 3], **second}]
    units = [sheet | unit for unit in [*units, {"id": "c", "side": "blue", "at": [8, 8]}]]
    return {"game": game, "actor": "a", "seed": 1, "units": units}


def faces_rolled(reply):
    return [face for event in reply["events"] for face in event["faces"]]


def test_a_stock_of_dice_plays_a_whole_turn_in_one_call_and_says_what_it_used(call):
    turn = {"position": three(), "bots": {"red": "plain"}, "seed": 1}
    stock = [6, 5, 4, 3, 2, 1] * 5
    reply = call("play-on", **turn, stock={"6": stock, "20": [20]})
    assert (reply["side"], reply["dice_needed"]) == ("blue", None)
    assert reply["stock_used"] == {"6": faces_rolled(reply)} == {"6": stock[: len(faces_rolled(reply))]}
    assert faces_rolled(reply)


def test_a_stock_that_runs_short_pauses_and_goes_on_as_if_it_had_not(call):
    bots = {"bots": {"red": "plain", "blue": "plain"}, "seed": 1}
    stock = [4, 6, 2, 5, 3] * 100
    whole, first = (call("play-on", position=three(), **bots, stock={"6": stock[:size]}) for size in (500, 7))
    needed, used = first["dice_needed"], len(first["stock_used"]["6"])
    rest = call(
        "play-on",
        position=first["position"],
        **bots,
        action=needed["action"],
        dice=needed["dice"],
        stock={"6": stock[used:]},
    )
    assert first["events"] + rest["events"] == whole["events"]


def test_dice_of_several_kinds_come_from_their_own_piles(call):
    begun = call("start", game="fifth-edition", stock={"20": [20, 1, 7]})
    assert begun["stock_used"] == {"20": [20, 1]}
    hit = call("apply", position=three("fifth-edition"), action="attack greataxe", stock={"20": [19, 2], "12": [3]})
    hit = (
        hit
        if hit["stock_used"]
        else call("apply", position=hit["position"], action={"target": "b"}, stock={"20": [19, 2], "12": [3]})
    )
    assert hit["stock_used"] == {"20": [19], "12": [3]}
    assert "a d6 cannot show 7" in call("start", 422, game="trinakum", stock={"6": [7]})["message"]


def test_a_units_own_data_is_handed_back_and_survives_python(call):
    moved = call("apply", position=three(meta=TOKEN), action="move n")["position"]
    assert [unit.get("meta") for unit in moved["units"]] == [None, TOKEN, None]
    fight = quintain.Fight.from_dict(moved).copy()
    fight.apply("end")
    assert call("legal", position=fight.to_dict())["position"]["units"][1]["meta"] == TOKEN
    units = [{"side": "red", "count": 2, "meta": 1}, {"side": "blue", "meta": 2}]
    begun = call("start", game="trinakum", scenario={"units": units})["position"]
    assert [unit["meta"] for unit in begun["units"]] == [1, 1, 2]


def test_a_strange_key_is_pointed_to_its_place(call):
    assert "under a unit's meta" in call("legal", 422, position=three(tokenId="a1"))["message"]


@pytest.mark.parametrize(
    ("game", "lethal", "follows"),
    [
        ("trinakum", {"wounds": 99}, {"health": "downed", "prone": True, "held": []}),
        ("trinakum", {"health": "dead"}, {"life": 0}),
        ("northern-realm", {"life": 0}, {"health": "out"}),
        ("triumvene", {"hurts": 3}, {"health": "incapacitated"}),
        ("fifth-edition", {"hp": 0}, {"out": True}),
    ],
)
def test_what_follows_from_lethal_harm_is_inferred_whether_written_or_set(call, game, lethal, follows):
    before = call("legal", position=three(game))["position"]
    written = call("legal", position=three(game, **lethal))["position"]
    changed = call("set", position=before, changes={"units": {"b": lethal}})["position"]
    assert follows.items() <= written["units"][1].items()
    assert changed == before | {"units": [before["units"][0], written["units"][1], before["units"][2]]}


@pytest.mark.parametrize(
    ("game", "lethal"), [("trinakum", {"life": 0}), ("northern-realm", {"life": 0}), ("fifth-edition", {"hp": 0})]
)
def test_the_fall_of_the_last_foe_ends_the_fight(call, game, lethal):
    ended = call("set", position=three(game), changes={"units": {"b": lethal, "c": lethal}})
    assert ended["result"] == "red"
    assert "the fight is over" in call("set", 422, position=ended["position"], changes={"round": 1})["message"]


def test_a_game_made_with_the_kit_ends_too():
    service = Service(Library([load_scenario(ROOT / "examples/delve/delve.py")]))
    (start, begin, _), (change, changes, _) = service.calls["start"], service.calls["set"]
    position = start(begin(game="delve", seed=0))["position"]
    foes = {unit["id"]: {"hp": 0} for unit in position["units"] if unit["side"] == "blue"}
    assert change(changes(position=position, changes={"units": foes}))["result"] == "red"


def test_healing_gets_a_unit_up_and_an_impossible_change_names_its_field(call):
    healed = call("set", position=three(wounds=99), changes={"units": {"b": {"wounds": 1}}})
    assert healed["position"]["units"][1]["health"] == "up"
    refusal = call("set", 422, position=three(), changes={"units": {"b": {"dice": 6}}})
    assert refusal["fields"] == ["changes.units[1].dice"]
    assert "unknown unit 'z'" in call("set", 422, position=three(), changes={"units": {"z": {}}})["message"]


@pytest.mark.parametrize("game", GAMES)
def test_openapi_types_each_games_positions(client, call, game):
    components = client.get("/v1/openapi.json").json()["components"]
    name = game.title().replace("-", "")
    saved, written = (
        Draft202012Validator({"$ref": f"#/components/schemas/{name}{kind}", "components": components})
        for kind in ("Position", "WrittenPosition")
    )
    assert f"{name}WrittenPosition" in str(components["schemas"]["Apply"])
    standing = call("start", game=game, seed=1)
    for seed in range(4):
        saved.validate(standing["position"])
        standing = call("play-on", position=standing["position"], bots={standing["side"] or "red": "random"}, seed=seed)
    assert not saved.is_valid(standing["position"] | {"round": "soon"})
    written.validate({"game": game, "round": 2, "units": [{"side": "red", "meta": TOKEN}]})
    assert not written.is_valid({"game": game, "units": [{"side": "red", "tokenId": 1}]})

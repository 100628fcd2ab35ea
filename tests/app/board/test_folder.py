"""The workbench reads and writes only in its own folder, and only for its own page."""

import json

import pytest
from fastapi.testclient import TestClient

import quintain
from quintain.serving import web

DUEL = 'game = "trinakum"\nunits = [{ side = "red" }, { side = "blue" }]\n'


@pytest.fixture
def home(tmp_path):
    (home := tmp_path / "home").mkdir()
    (tmp_path / "private.toml").write_text(DUEL)
    (home / "link.toml").symlink_to(tmp_path / "private.toml")
    return home


@pytest.fixture
def client(home, monkeypatch):
    apps = []
    monkeypatch.chdir(home)
    monkeypatch.setattr(web, "run", lambda app, listener: apps.append(app))
    monkeypatch.setattr("quintain.serving.service.Service.warm_up", lambda *_: None)
    quintain.play(browser=False)
    return TestClient(apps[0], base_url="http://localhost")


def refusal(client, route, **body):
    return client.post(f"/bench/{route}", json=body).json()["error"]["message"]


@pytest.mark.parametrize("name", ["../private.toml", "link.toml", "{parent}/private.toml"])
def test_a_file_outside_is_neither_read_nor_written(client, home, name):
    file = name.format(parent=home.parent)
    assert "outside the folder" in refusal(client, "open", file=file)
    assert "outside the folder" in refusal(client, "save", file=file, text="", opened=DUEL)
    assert (home.parent / "private.toml").read_text() == DUEL


def test_an_imported_map_cannot_name_a_file_outside(client, home):
    (home.parent / "tiles.tsj").write_text(json.dumps({"name": "tiles", "tilecount": 1}))
    size = {"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "orientation": "orthogonal"}
    layers = [{"type": "tilelayer", "name": "walls", "data": [1], "width": 1, "height": 1}]
    tiled = size | {"layers": layers, "tilesets": [{"firstgid": 1, "source": "../tiles.tsj"}]}
    (home / "cave.tmj").write_text(json.dumps(tiled))
    assert "outside" in refusal(client, "bring", game="fifth-edition", file="cave.tmj")


def test_only_scenarios_are_written_and_none_is_replaced_unseen(client, home):
    assert "must end in .toml" in refusal(client, "save", file="game.py", text="")
    assert client.post("/bench/save", json={"file": "new/duel.toml", "text": DUEL}).is_success
    assert "exists already" in refusal(client, "save", file="new/duel.toml", text="")
    assert "has changed" in refusal(client, "save", file="new/duel.toml", text="", opened="# older")
    assert (home / "new/duel.toml").read_text() == DUEL


def test_a_scenario_cannot_have_python_run(client, home):
    (home / "game.py").write_text("open('ran', 'w')")
    (home / "own.toml").write_text(text := DUEL.replace("trinakum", "game.py"))
    assert refusal(client, "open", file="own.toml")
    assert refusal(client, "audit", game="trinakum", text=text)
    assert not (home / "ran").exists()


@pytest.mark.parametrize("headers", [{"Origin": "http://other.test"}, {"Host": "other.test"}, {"Origin": "null"}])
def test_another_site_cannot_write(client, home, headers):
    assert client.post("/bench/save", json={"file": "duel.toml", "text": DUEL}, headers=headers).is_client_error
    assert not (home / "duel.toml").exists()

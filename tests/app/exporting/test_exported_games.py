"""Each game's WebAssembly, held to the server."""

from contextlib import contextmanager

import pytest

import quintain
from exports import Server, agreed, ask_too, in_node, levels_for, maul, play_alike, scenario_for, units_of
from quintain.envs.loading.scenarios import load_scenario
from support import ROOT, TESTS

pytestmark = pytest.mark.slow
DELVE, WILDS = ROOT / "examples" / "delve" / "delve.py", TESTS / "envs" / "authoring" / "wilds.py"


@contextmanager
def exported(game, folder):
    quintain.export(game, "trained", folder, format="web")
    with in_node(folder) as build:
        yield Server(load_scenario(game)), [build]


def play_and_maul(server, builds):
    units = units_of(builds[0])
    for seed in range(8):
        levels = (
            ["expert", "easy"] if seed == 3 and "trained" not in server.about["levels"] else levels_for(server, seed)
        )
        assert play_alike(
            server, builds, seed, levels, scenario_for(server, units, seed), ask_too(server, builds, 0.03)
        )
    assert sum(maul(server, builds, seed, 150) for seed in range(4)) > 20


@pytest.mark.parametrize("game", ["northern-realm", "triumvene", "steam-thieves", DELVE, WILDS])
def test_a_game_plays_as_it_does_in_python(game, tmp_path):
    with exported(game, tmp_path) as (server, builds):
        play_and_maul(server, builds)


def test_fifth_edition_plays_as_it_does_in_python_on_the_callers_battle_map(tmp_path):
    units = [
        {"side": "red", "class": "wizard", "level": 5, "at": [0, 0]},
        {"side": "blue", "monster": "ogre", "hp": 20, "ac": 13, "at": [58, 2]},
        {"side": "blue", "monster": "Giant Spider", "at": [55, 0]},
        {"side": "blue", "monster": "ogre", "at": [52, 2]},
    ]
    wide = {"map": ["." * 60, "." * 30 + "#~" + "." * 28, *["." * 60] * 3], "units": units, "rounds": 20}
    wide |= {"walls": ["4,0 4,5", [[56, 3], [56, 5]]], "doors": "4,1 4,3", "open_doors": ["4,4 4,5"]}
    with exported("fifth-edition", tmp_path) as (server, builds):
        play_and_maul(server, builds)
        assert play_alike(server, builds, 4, ["hard", "plain"], wide)
        position = agreed(server, builds, "start", game="fifth-edition", scenario=wide, seed=1)["position"]
        fallen = agreed(server, builds, "set", position=position, changes={"units": {"blue_1": {"hp": 0}}})
        assert [unit["out"] for unit in fallen["position"]["units"]] == [False, False, True, False]
        for at, problem in [
            ([3, 0], "has no room for a unit of 2 by 2"),
            ([3, 1], "has no room"),
            ([59, 0], "has no room"),
        ]:
            moved = wide | {"units": [units[0], units[1] | {"at": at}]}
            assert problem in builds[0]("start", scenario=moved)["error"]["message"]

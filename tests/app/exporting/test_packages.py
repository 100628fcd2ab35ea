"""One game's web package and native library, as a frontend's developer meets them."""

import json
import re
import subprocess

import pytest

import quintain
from exports import (
    DRIVERS,
    Server,
    agreed,
    ask_too,
    c_program,
    files_in,
    in_c,
    in_chromium,
    in_node,
    levels_for,
    maul,
    play_alike,
    scenario_for,
    units_of,
)
from quintain.envs.loading.scenarios import load_scenario
from quintain.exporting.linking import native_target
from support import ROOT, TESTS, run_quintain, serving

pytestmark = pytest.mark.slow
AOIFE = {"id": "Aoife", "side": "red", "at": [3, 3], "archetype": "duelere", "level": 3, "meta": {"tokenId": 2**60}}
OGRE = {"id": 7, "side": "blue", "at": [4, 3], "role": "monster", "defenses": 8, "max_wounds": 14}
CAVE = """game = "trinakum"
units = [{ side = "red", name = "Þóra <b>", role = "kempe", gear = ["dagger"] }, { side = "blue" }]
"""


def run(*command, cwd):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("a folder with spaces")
    (folder / "cave.toml").write_text(CAVE, encoding="utf-8")
    for kind in ("web", "native"):
        run_quintain("export", "trinakum", "--format", kind, "--out", kind, "--add", "cave.toml", cwd=folder)
    return folder


@pytest.fixture(scope="module")
def project(folder):
    (project := folder / "project").mkdir()
    (project / "package.json").write_text('{"type": "module"}')
    run("npm", "install", "--install-links", "--no-audit", "--no-fund", "--offline", folder / "web", cwd=project)
    return project


@pytest.fixture(scope="module")
def server():
    return Server(load_scenario("trinakum"))


@pytest.fixture(scope="module")
def builds(folder):
    with in_node(folder / "web") as web, in_c(folder / "native") as native:
        yield [web, native]


def duel(aoife=None, ogre=None, **keys):
    return {"game": "trinakum", "actor": 7, "seed": 1, "units": [AOIFE | (aoife or {}), OGRE | (ogre or {})], **keys}


def test_fights_match_python_in_node_in_chromium_and_in_c(server, builds, browser, folder):
    with in_chromium(browser, folder / "web") as page:
        everywhere, units = [*builds, page], units_of(builds[0])
        for seed in range(4):
            scenario = scenario_for(server, units, seed)
            assert play_alike(server, everywhere, seed, levels_for(server, seed), scenario, ask_too(server, everywhere))


@pytest.mark.parametrize("rows", [["#..", ".#.", "..."], [".#.", "#..", "..."], ["..#", ".#.", "..."]])
def test_walls_that_meet_at_a_corner_close_it_on_the_callers_map(server, builds, rows):
    for at in ([x, y] for y, row in enumerate(rows[:2]) for x, tile in enumerate(row) if tile == "."):
        agreed(server, builds, "legal", position=duel({"at": [2, 2]}, {"at": at}, map=rows))


def test_units_without_the_scenario_that_says_what_they_are_are_refused(builds):
    units = builds[0]("legal", position=duel())["position"]["units"]
    assert "Open that whole position" in builds[0]("legal", position={"units": units})["error"]["message"]


def test_a_summoner_brings_its_creature(server, builds):
    units = [{"side": "red", "archetype": "sumounere", "level": 5}, {"side": "blue", "archetype": "sumounere"}, OGRE]
    assert play_alike(server, builds, 4, ["random", "random"], {"units": units})


@pytest.mark.parametrize(
    "position",
    [
        duel(),
        duel({"wounds": 3}, {"dice": 1, "sheet": {"dice": 4}}, turn={"moves": 1}, map=["......"] * 5),
        duel({"wounds": 99}),
        duel(actor="Aoife", attack={"attacker": 7, "dice": 2, "targets": [{"unit": "Aoife"}]}),
        {"game": "trinakum", "scenario": "skirmish", "round": 3, "seed": 2},
    ],
)
def test_a_position_by_hand_means_what_it_does_to_the_server(server, builds, position):
    position = json.loads(json.dumps(position).replace('"attacker": 7', '"attacker": "7"'))
    standing = agreed(server, builds, "legal", position=position)
    assert quintain.Fight.from_dict(builds[0]("legal", position=position)["position"]).actor == standing["actor"]


def test_the_callers_dice_and_changes_work_as_on_the_server(server, builds):
    position = agreed(server, builds, "legal", position=duel())["position"]
    strike = {"position": position, "action": "strike Aoife 2"}
    assert agreed(server, builds, "apply", **strike)["steps"]
    turn = {"position": position, "bots": {"red": "plain", "blue": "plain"}, "seed": 0}
    assert agreed(server, builds, "play-on", **turn, own_dice=True)["dice_needed"]["sides"] == 6
    stocked = agreed(server, builds, "play-on", **turn, stock={"6": [3, 4, 5] * 4})
    assert stocked["stock_used"]["6"] and stocked["dice_needed"]
    downed = agreed(server, builds, "set", position=position, changes={"units": {"aoife": {"wounds": 50}}})
    assert (downed["position"]["units"][0]["health"], downed["position"]["units"][0]["meta"]) == (
        "downed",
        AOIFE["meta"],
    )


def test_an_added_scenario_brings_its_units(builds):
    for build in builds:
        assert "Þóra <b>" in str(
            build(
                "play-on", position=build("start", scenario="cave")["position"], bots={"red": "plain", "blue": "plain"}
            )["events"]
        )
        assert build("legal", position=duel({"archetype": "", "level": 1}))["error"]
        own = {"side": "red", "at": [0, 0], "role": "kempe", "gear": ["Dagger"]}
        assert build("start", scenario={"units": [own, OGRE]})["position"]["units"][0]["held"] == ["dagger"]


@pytest.mark.parametrize(
    ("name", "request_", "field", "told"),
    [
        ("legal", {"position": duel({"wonds": 1})}, "position.units[0]", "unknown key 'wonds'. Did you mean 'wounds'?"),
        ("legal", {"position": duel({"tokenId": 1})}, "position.units[0]", "under a unit's meta"),
        ("legal", {"position": duel({"level": 12})}, "position.units[0]", '"archetype":"duelere"'),
        ("legal", {"position": duel({"dice": 5})}, "position.units[0].dice", "more dice than its pool holds"),
        ("legal", {"position": duel({"health": "dwned"})}, "position.units[0].health", "Did you mean 'downed'?"),
        ("legal", {"position": duel({"at": [4, 3]})}, "position.units[0].at", "share"),
        ("legal", {"position": duel(map="..\n...")}, "position.map", "row 1 has 3 spaces"),
        ("legal", {"position": duel(first="red")}, "position", "--add FILE"),
        ("start", {"scenario": "dual"}, "scenario", "Did you mean 'duel'?"),
        ("start", {"rules": "patched"}, "rules", "--rules"),
        ("start", {"scenario": {"units": [AOIFE]}}, "scenario.units", "blue has no unit"),
        ("apply", {"position": duel(), "action": "strike nobody 1"}, "action", "Legal: strike Aoife 1"),
        ("apply", {"position": duel(), "action": "move n", "dice": [7]}, "dice", "only 0 dice were rolled"),
        ("apply", {"position": duel(), "action": "move n", "stock": {"6": [7]}}, "stock.6[0]", "from 1 to 6"),
        ("decide", {"position": duel(), "level": "hrad"}, "level", "Choose from: easy"),
        ("set", {"position": duel(), "changes": {"units": {"Aoife": {"wonds": 1}}}}, "changes.units[0]", "'wounds'?"),
    ],
)
def test_a_mistake_is_named(builds, name, request_, field, told):
    for build in builds:
        error = build(name, **request_)["error"]
        assert (error["fields"], told in error["message"]) == ([field], True), error


def test_a_fight_that_python_saved_under_other_rules_is_refused(builds):
    saved = quintain.new_fight("trinakum", rules="patched", seed=0).to_dict()
    released = json.loads((TESTS / "fixtures" / "fight-trinakum-1.json").read_text())
    for position in (saved, released):
        assert "export" in builds[0]("legal", position=position)["error"]["message"].lower()


def test_no_request_crashes_it(server, builds):
    for line in (b"", b"[", b"7", b"\xff\xfe", b"[" * 50_000 + b"]" * 50_000, b'{"call": "' + b"x" * 1_100_000 + b'"}'):
        assert all(build.send(line)["error"]["message"] for build in builds)
    assert sum(maul(server, builds, seed, 250) for seed in range(4)) > 50


def test_the_examples_tell_one_fight_and_the_readmes_scenario_starts(folder, builds):
    told = run("node", "example.mjs", cwd=folder / "web")
    assert re.search(r"side wins in round \d+\.\n$|draw\.\n$", told)
    in_c_too = run(*c_program(folder / "native" / "example.c", folder / "native", native_target()), cwd=folder)
    assert (in_c_too.splitlines()[0], in_c_too.splitlines()[-1][:7]) == (told.splitlines()[0], "Result:")
    own = re.search(r"```json\n(.*?)```", (folder / "web" / "README.md").read_text(), re.DOTALL)[1]
    assert builds[0]("start", scenario=json.loads(own))["actor"]


def test_every_script_in_the_readme_and_the_manual_runs_once_installed(folder, project):
    readme, manual = (
        re.findall(r"```js\n(.*?)```", path.read_text(encoding="utf-8"), re.DOTALL)
        for path in (folder / "web" / "README.md", ROOT / "docs" / "frontends.md")
    )
    for script in (readme[0], "\n".join(each for each in manual if not re.search(r"connect|onmessage", each))):
        (project / "script.js").write_text(script, encoding="utf-8")
        assert " rolls " in run("node", "script.js", cwd=project)


def test_the_package_and_a_server_take_the_same_typed_calls(project):
    (project / "tour.ts").write_bytes((DRIVERS / "tour.ts").read_bytes())
    tsc = ROOT / "node_modules" / ".bin" / "tsc"
    run(tsc, "--strict", "--module", "nodenext", "--target", "es2022", "tour.ts", cwd=project)
    script = "import { tour } from './tour.js'; console.log(JSON.stringify(await tour(process.argv[1])))"
    with serving("serve", "trinakum") as address:
        local, remote = (
            json.loads(run("node", "--input-type=module", "-e", script, *each, cwd=project)) for each in ([], [address])
        )
    assert local == remote
    assert local["wounds"] == [1, 3]
    assert (local["token"], local["refused"], local["apart"]) == ("t-1", ["action"], True)


def test_it_runs_in_a_worker(browser, folder):
    worker = """const game = await (await import("http://localhost/index.js")).load();
        postMessage(game.start({ seed: 1 }).decide({ level: "expert", think_ms: 20 }).decision.name);"""
    ask = """(source) => new Promise((resolve, reject) => {
        const script = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
        const worker = new Worker(script, { type: "module" });
        worker.onmessage = (message) => resolve(message.data);
        worker.onerror = (error) => reject(error.message);
    })"""
    with files_in(browser, folder / "web") as page:
        assert page.evaluate(ask, worker) in quintain.new_fight("trinakum", seed=1).legal()

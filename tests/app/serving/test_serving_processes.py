"""The server as other programs meet it: in a process of its own."""

import json
import shutil
import subprocess
import sys

import httpx
import pytest

from quintain.envs.loading.registry import GAMES
from support import ROOT, run_python, serving

SERVE = [sys.executable, "-m", "quintain", "serve"]


@pytest.fixture(scope="module")
def address():
    with serving("serve") as found:
        yield found


def fuzz(address, folder, document, phases):
    (folder / "openapi.json").write_text(json.dumps(document))
    arguments = ["run", "openapi.json", "--url", address.removesuffix("/v1"), "--phases", phases, "--no-color"]
    arguments += ["--checks", "not_a_server_error,response_schema_conformance", "--max-examples", 10, "--seed", 1]
    done = run_python(
        "-c", "from schemathesis.cli import schemathesis; schemathesis()", *arguments, cwd=folder, check=False
    )
    assert done.returncode == 0, done.stdout[-3000:]
    return done.stdout


@pytest.mark.slow
def test_schemathesis_finds_no_server_error(address, tmp_path):
    """Trying each limit of each game's fields would take too long, so the games' types are only drawn from."""
    document = httpx.get(f"{address}/openapi.json", timeout=60).json()
    assert "Tested: 9" in fuzz(address, tmp_path, document, "examples,fuzzing")
    types = document["components"]["schemas"]
    of_games = tuple(game.title().replace("-", "") for game in GAMES)
    types |= {name: {"type": "object"} for name in types if name.startswith(of_games)}
    assert "Tested: 9" in fuzz(address, tmp_path, document, "coverage")


@pytest.mark.slow
def test_the_node_client_plays_a_whole_fight_with_its_own_state_and_dice(address):
    if not shutil.which("node"):
        pytest.skip("Node is not installed")

    def play(seed, *where):
        command = ["node", ROOT / "examples" / "node" / "duel.mjs", str(seed), *where]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout

    fights = [play(seed, address) for seed in range(1, 9)]
    seed = next(seed for seed, told in enumerate(fights, 1) if ": parry" in told and ": counter" in told)
    assert all("wins in round" in told.splitlines()[-1] for told in fights)
    assert play(seed, *SERVE[:-1]) == fights[seed - 1]


def test_lines_of_json_say_when_they_are_ready_and_outlive_mistakes():
    start = {"id": "a", "call": "start", "game": "trinakum", "seed": 1}
    lines = ["not json", json.dumps({"id": 2, "call": "strat"}), "x" * 1_100_000, "", json.dumps(start)]
    done = subprocess.run(
        [*SERVE, "trinakum", "--stdio"], input="\n".join(lines), capture_output=True, text=True, check=True
    )
    ready, broken, misspelt, long, started = map(json.loads, done.stdout.splitlines())
    assert (ready["ready"], "not JSON" in broken["error"]["message"], "1 MB" in long["error"]["message"]) == (True,) * 3
    assert (misspelt["id"], misspelt["error"]["fields"], started["id"], started["result"]["round"]) == (
        2,
        ["call"],
        "a",
        1,
    )


@pytest.mark.skipif(sys.platform == "win32", reason="only the end of stdin says so there")
def test_it_exits_with_its_parent_although_stdin_stays_open():
    parent = (
        f"import subprocess; print(subprocess.Popen({[*SERVE, 'trinakum', '--stdio']}, stdout=-1).stdout.readline())"
    )
    with subprocess.Popen(
        [sys.executable, "-c", parent], stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as shell:
        assert b"ready" in shell.stdout.readline()
        held, shell.stdin = shell.stdin, None
        shell.communicate(timeout=60)  # stderr ends only when the server, which shares it, has gone
        held.close()


def test_a_users_own_game_is_served_at_every_level():
    with serving("serve", ROOT / "examples" / "brawl" / "brawl.py") as own:
        standing = httpx.post(f"{own}/start", json={"game": "brawl", "seed": 1}).json()
        for level in ("easy", "normal", "hard", "expert"):
            reply = httpx.post(f"{own}/decide", json={"position": standing["position"], "level": level}).json()
            assert reply["decision"] in standing["legal"]
        assert httpx.post(f"{own}/start", json={"game": "trinakum"}).status_code == 422

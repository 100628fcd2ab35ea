"""make search-check: `search` against `plain`, and the strong players against exact solutions."""

import json
import time

import pytest

import quintain
from quintain.envs.loading.registry import GAMES
from quintain.envs.loading.scenarios import load_scenario
from support import ROOT, run_quintain

SOLVED = ["trinakum", "northern-realm"]
FIGHTS = {("steam-thieves", "blue"): 300}  # where the margin is too small for 30


@pytest.mark.parametrize("game", GAMES)
def test_search_beats_plain_at_100_ms(game):
    scores, plains = {}, {}
    for side in ("red", "blue"):
        fights = FIGHTS.get((game, side), 30)
        result = quintain.match(game, "search:100ms", "plain", side=side, games=fights)
        same, usual = (quintain.match(game, "plain", "plain", side=side, games=n)["score"] for n in (fights, 20_000))
        scores[side], plains[side] = result["score"], usual
        print(f"\n{game} as {side}: search {scores[side]:.1%} {result['interval']}")
        print(f"  plain: {same:.1%} from the same seeds, and {usual:.1%} in the long run")
    if load_scenario(game).mirrored:
        assert sum(scores.values()) / 2 >= 0.65
    else:
        assert scores["red"] >= plains["red"] + 0.1
        assert scores["blue"] >= plains["blue"]


def test_a_search_with_fewer_simulations_than_actions_is_no_worse_than_plain():
    assert quintain.match("fifth-edition", "search:20", "plain", scenario="party", games=200)["score"] >= 0.5


@pytest.mark.parametrize("game", SOLVED)
def test_search_nears_perfect_play(game):
    solution = quintain.solve(game, scenario="corridor")
    gaps = [solution.exploitability(f"search:{budget}")["exploitability"] for budget in (10, 100, 1000)]
    print(f"\n{game}: search with 10, 100 and 1,000 simulations is short by {[round(100 * gap, 1) for gap in gaps]}")
    assert gaps == sorted(gaps, reverse=True)


@pytest.mark.parametrize("game", SOLVED)
def test_five_minutes_of_training_nears_perfect_play(game, tmp_path):
    began, scenario = time.monotonic(), ["--scenario", "corridor"]
    run_quintain(
        "train", game, *scenario, "--config", ROOT / "examples" / "near-perfect.toml", "--out", tmp_path / "run"
    )
    seconds, solution = time.monotonic() - began, quintain.solve(game, scenario="corridor")
    for number, agent in enumerate(["plain", tmp_path / "run"]):
        done = run_quintain(
            "exploit", game, agent, *scenario, "--steps", 500_000, "--out", tmp_path / str(number), "--json"
        )
        exact, found = solution.exploitability(agent)["exploitability"], json.loads(done.stdout)["exploitability"]
        name = f"trained for {seconds:.0f} s" if number else agent
        print(f"\n{game}, {name}: exactly {exact:.1%}, by training {found:.1%}")
        assert found < exact + 0.01
    assert exact <= 0.05

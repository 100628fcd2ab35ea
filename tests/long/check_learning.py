"""make learning-check: what the default training run reaches, on three seeds."""

import time

import pytest

import quintain
from support import run_quintain


@pytest.mark.parametrize("seed", [1, 2, 3])
@pytest.mark.parametrize(("game", "least_score"), [("trinakum", 0.7), ("northern-realm", 0.6)])
def test_default_training_beats_random_and_plain(tmp_path, game, least_score, seed):
    began = time.monotonic()
    run_quintain("train", game, "--seed", seed, "--out", tmp_path)
    seconds = time.monotonic() - began
    random, plain = (quintain.match(game, tmp_path, opponent, games=4000, seed=99) for opponent in ("random", "plain"))
    print(
        f"\n{game}, seed {seed}: {seconds:.0f} s, wins {random['wins'] / 4000:.1%} against random, "
        f"scores {plain['score']:.1%} against plain"
    )
    assert random["wins"] >= 0.9 * 4000
    assert plain["score"] >= least_score


@pytest.mark.parametrize("scenario", ["heist", "rescue"])
def test_a_trained_party_succeeds_more_often_than_a_plain_one(tmp_path, scenario):
    began = time.monotonic()
    run_quintain("train", "triumvene", "--scenario", scenario, "--steps", 4_000_000, "--out", tmp_path)
    seconds, options = time.monotonic() - began, {"scenario": scenario, "side": "red", "games": 4000, "seed": 99}
    trained, plain = (quintain.match("triumvene", party, "plain", **options)["score"] for party in (tmp_path, "plain"))
    print(f"\n{scenario}: {seconds:.0f} s, succeeds {trained:.1%} against plain's {plain:.1%}")
    assert trained >= plain + 0.1

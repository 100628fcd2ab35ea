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

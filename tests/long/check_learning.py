"""make learning-check: what the default training run reaches, on three seeds."""

import time

import pytest

import quintain
from support import run_quintain


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_default_training_beats_random_and_plain(tmp_path, seed):
    began = time.monotonic()
    run_quintain("train", "trinakum", "--seed", seed, "--out", tmp_path)
    seconds = time.monotonic() - began
    random, plain = (
        quintain.match("trinakum", tmp_path, opponent, games=4000, seed=99) for opponent in ("random", "plain")
    )
    print(
        f"\nseed {seed}: {seconds:.0f} s, wins {random['wins'] / 4000:.1%} against random, "
        f"scores {plain['score']:.1%} against plain"
    )
    assert random["wins"] >= 0.9 * 4000
    assert plain["score"] >= 0.7

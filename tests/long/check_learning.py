"""make learning-check: what the default training run reaches, on three seeds."""

import time

import pytest

import quintain
from support import ROOT, run_python, run_quintain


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


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_best_response_from_nothing_gets_past_the_safe_draw(tmp_path, seed):
    """Trading blows with this tactic loses, and running away draws. Winning takes MENACE, then STRIKE, with a GUARD."""
    (tactic := tmp_path / "guard.tactic").write_text(
        "strike nearest foe with 2 dice\nmove toward nearest foe\nguard self with most dice"
    )
    began, options = time.monotonic(), ["--set", "banned=hide", "--steps", 1_200_000, "--seed", seed]
    run_quintain("train", "trinakum", "--against", tactic, *options, "--out", tmp_path)
    seconds = time.monotonic() - began
    wins = quintain.match("trinakum", tmp_path, tactic, house_rules={"banned": ["hide"]}, games=4000, seed=99)["wins"]
    print(f"\nbest response, seed {seed}: {seconds:.0f} s, wins {wins / 4000:.1%}")
    assert wins >= 0.75 * 4000


def test_a_users_party_game_is_learnt_in_minutes(tmp_path):
    began, delve = time.monotonic(), ROOT / "examples" / "delve" / "delve.py"
    run_quintain("train", delve, "--steps", 3_000_000, "--no-levels", "--out", tmp_path)
    seconds, score = time.monotonic() - began, quintain.match(delve, tmp_path, "plain", games=8000, seed=99)["score"]
    print(f"\ndelve: {seconds:.0f} s, scores {score:.1%} against plain")
    assert score >= 0.65


@pytest.mark.parametrize("seed", [0, 1, 2])
def test_stock_ppo_learns_from_planes(seed):
    printed = run_python(ROOT / "examples" / "sb3_planes.py", "trinakum", 100_000, seed, OMP_NUM_THREADS="1").stdout
    print(f"\nplanes, seed {seed}: {printed.strip()}")
    assert float(printed.split()[-1]) >= 0.9

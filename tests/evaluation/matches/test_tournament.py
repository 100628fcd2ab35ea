import csv
import json

import numpy as np
import pytest
from PIL import Image

from quintain.evaluation.stats.intervals import Tally
from quintain.evaluation.stats.ratings import cycles, fit_ratings, nash_mixture, rating_intervals
from support import run_quintain

TRUE_RATINGS = np.array([200.0, 0.0, -200.0])
CHANCES = 1 / (1 + 10 ** ((TRUE_RATINGS[None, :] - TRUE_RATINGS[:, None]) / 400))


def test_ratings_recover_known_ones_and_stay_finite_for_the_unbeaten():
    assert fit_ratings(1e6 * CHANCES * (1 - np.eye(3))) == pytest.approx(TRUE_RATINGS, abs=0.1)
    assert 400 < fit_ratings(np.array([[0, 1000.0], [0, 0]]))[0] < 1000


def test_rating_intervals_cover_the_truth():
    generator, covered = np.random.default_rng(0), []
    for seed in range(20):
        wins = {pair: generator.binomial(200, CHANCES[pair]) for pair in [(0, 1), (0, 2), (1, 2)]}
        low, high = rating_intervals({pair: Tally(won, 0, 200 - won) for pair, won in wins.items()}, 3, seed).T
        covered += list((low <= TRUE_RATINGS) & (high >= TRUE_RATINGS) & (high - low < 100))
    assert np.mean(covered) >= 0.85


def test_rock_paper_scissors_is_a_cycle_and_an_even_mixture():
    win, loss, close = Tally(90, 0, 10), Tally(10, 0, 90), Tally(48, 0, 52)
    assert cycles({(0, 1): win, (1, 2): win, (0, 2): loss}, 3) == [(0, 1, 2)]
    assert cycles({(0, 1): win, (1, 2): win, (0, 2): close}, 3) == []
    scores = np.array([[0.5, 0.9, 0.1, 1], [0.1, 0.5, 0.9, 1], [0.9, 0.1, 0.5, 1], [0, 0, 0, 0.5]])
    assert nash_mixture(scores) == pytest.approx([1 / 3, 1 / 3, 1 / 3, 0])


@pytest.mark.slow
def test_the_command_plays_both_seats_and_writes_its_files_with_names_as_text(tmp_path):
    name = "=$\\bad$.tactic"
    (tmp_path / name).write_text(
        "strike nearest foe with 2 dice\nif no foe in reach: move toward nearest foe\nhide from nearest foe\nend"
    )
    arguments = ["tournament", "trinakum", "random", "plain", name, "--games", 99, "--out", "t", "--json"]
    report = json.loads(run_quintain(*arguments, cwd=tmp_path).stdout)
    assert [(each["name"], round(each["nash"])) for each in report["agents"]] == [
        (name, 1),
        ("plain", 0),
        ("random", 0),
    ]
    assert {side["games"] for each in report["pairings"] for side in each["by_side"].values()} == {50}
    assert json.loads((tmp_path / "t" / "tournament.json").read_text()) == report
    with (tmp_path / "t" / "ratings.csv").open(encoding="utf-8-sig") as file:
        assert next(csv.DictReader(file))["agent"] == f"'{name}"
    assert Image.open(tmp_path / "t" / "heat-map.png").width > 400
    assert run_quintain(*arguments, cwd=tmp_path, check=False).returncode == 2

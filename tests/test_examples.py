import pytest

from support import ROOT, run_python


@pytest.mark.parametrize(
    ("example", "game", "steps"),
    [
        ("sb3_features.py", ROOT / "examples" / "close-quarters.toml", 40_000),
        ("sb3_planes.py", "northern-realm", 40_000),
    ],
)
@pytest.mark.slow
def test_stock_maskable_ppo_learns_to_beat_random(example, game, steps):
    printed = run_python(ROOT / "examples" / example, game, steps, OMP_NUM_THREADS="1").stdout
    assert float(printed.split()[-1]) > 0.7

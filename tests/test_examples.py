import pytest

from support import ROOT, run_python


@pytest.mark.parametrize(("example", "steps"), [("sb3_features.py", 50_000), ("sb3_planes.py", 30_000)])
def test_stock_maskable_ppo_learns_to_beat_random(example, steps):
    printed = run_python(ROOT / "examples" / example, "trinakum", steps, OMP_NUM_THREADS="1").stdout
    assert float(printed.split()[-1]) > 0.7

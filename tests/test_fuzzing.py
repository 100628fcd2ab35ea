import pytest

from fuzzing import KINDS, fuzz
from quintain.envs.loading.registry import GAMES


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.slow
def test_damaged_input_is_refused_cleanly_or_plays(game, kind, tmp_path):
    assert min(fuzz(game, kind, range(8), tmp_path)) > 0

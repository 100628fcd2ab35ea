"""A user's game gets levels of its own from quintain train."""

import json
import shutil

import pytest

from support import ROOT, run_quintain

pytestmark = pytest.mark.slow


def test_training_gives_a_game_levels_only_if_it_plays_better_and_a_changed_game_still_has_some(tmp_path):
    shutil.copytree(ROOT / "examples" / "brawl", tmp_path / "brawl")
    game, kept = "brawl/brawl.py", tmp_path / "brawl" / "policies" / "brawl-as-written.safetensors"

    def quintain(*arguments, **options):
        return run_quintain(*arguments, cwd=tmp_path, **options)

    assert "The levels are as they were" in quintain("train", game, "--steps", 100, "--out", "brief").stdout
    quintain("train", game, "--steps", 400_000, "--out", "run", "--no-levels")
    assert not kept.parent.exists()
    assert json.loads(quintain("train", game, "--out", "run", "--resume", "--json").stdout)["levels"] == str(kept)
    assert kept.read_bytes() == (tmp_path / "run" / "policy.safetensors").read_bytes()
    assert json.loads(quintain("match", game, "trained", "plain", "--json").stdout)["score"] > 0.5
    assert "against the present trained" in quintain("train", game, "--steps", 100, "--out", "again").stdout
    assert kept.read_bytes() == (tmp_path / "run" / "policy.safetensors").read_bytes()

    source = tmp_path / game
    source.write_text(source.read_text().replace("    prone: bool", '    dazed: bool = flag("New.")\n    prone: bool'))
    assert "run quintain train" in quintain("match", game, "hard", "plain", "--games", 2).stderr

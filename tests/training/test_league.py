"""The league, settings files, checkpoints, and runs that are cut short."""

import errno
import json
import os
import subprocess
import sys
import time

import numpy as np
import pytest
import safetensors.numpy
from PIL import Image

import quintain
from quintain.agents.arena.players import PLAIN
from quintain.agents.arena.workers import Workers
from quintain.agents.tactics.text import read_tactic
from quintain.envs.engine.jit.layout import view
from quintain.envs.loading.scenarios import load_scenario
from quintain.evaluation.matches.exploitability import trained_exploitability
from quintain.training import LeaguePPO
from quintain.training.checkpoints import load_checkpoint, save_checkpoint
from quintain.training.settings import Settings, read_settings
from quintain.training.trainer import Run, RunPlan
from support import TESTS, run_quintain

SMALL = {"steps": 16_000, "width": 8, "checks": 4, "panel_fights": 2, "fights_at_once": 16}
EXPLOITERS = {"exploiter_every": 8000, "exploiter_steps": 1000}


def small_run(scenario, tactics=(), **settings):
    return Run(RunPlan(scenario, Settings(**SMALL | settings), tactics=tactics), Workers(1))


def test_the_league_has_past_selves_exploiters_and_tactics_and_meets_most_those_that_beat_it():
    duel = load_scenario("trinakum")
    tactics = [read_tactic(duel, text, "") for text in ("end", "best attack\nmove toward nearest foe")]
    run = small_run(duel, tactics, rivals=3, rival_share=0.5, **EXPLOITERS)
    kinds = []
    policy = run.finish(on_check=lambda: kinds.append([rival.kind for rival in run.model.league.rivals]))
    assert kinds[1] == ["tactic", "tactic", "past self", "past self", "exploiter"]
    assert len(kinds[-1]) == 5
    idle, attacker = run.model.league.roster(policy)[1][3:5]
    assert attacker > 2 * idle > 0


def test_a_resumed_run_ends_as_if_it_had_never_stopped(tmp_path):
    scenario = load_scenario("steam-thieves", "random-test")
    run = small_run(scenario, [read_tactic(scenario, "push-die", "")], **EXPLOITERS)
    whole = run.finish(on_check=lambda: save_checkpoint(run, tmp_path / f"{len(run.curve)}.safetensors"))
    resumed = load_checkpoint(tmp_path / "2.safetensors", Workers(2), "cpu").finish()
    assert np.array_equal(whole.packed, resumed.packed)
    assert whole.provenance == resumed.provenance


def test_a_full_disk_leaves_the_last_checkpoint_whole(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    def keep():
        save_checkpoint(run, path)
        monkeypatch.setattr(os, "fsync", full)

    run, path = small_run(load_scenario("steam-thieves")), tmp_path / "checkpoint.safetensors"
    with pytest.raises(quintain.InputError, match="No space left"):
        run.finish(on_check=keep)
    assert (len(load_checkpoint(path, Workers(1), "cpu").curve), list(tmp_path.iterdir())) == (1, [path])
    path.write_bytes(path.read_bytes()[:-5])
    with pytest.raises(quintain.InputError, match="damaged"):
        load_checkpoint(path, Workers(1), "cpu")


@pytest.mark.slow
def test_a_run_that_is_killed_goes_on_with_resume_and_is_never_overwritten(tmp_path):
    (tmp_path / "small.toml").write_text("Steps = 40000\nwidth = '8'\nchecks = 4\npanel fights = 2\n")
    command, folder = ["train", "steam-thieves", "--out", "run"], tmp_path / "run"
    process = subprocess.Popen([sys.executable, "-m", "quintain", *command, "--config", "small.toml"], cwd=tmp_path)
    while not (folder / "checkpoint.safetensors").exists():
        assert process.poll() is None
        time.sleep(0.01)
    process.kill()
    process.wait()
    assert load_checkpoint(folder / "checkpoint.safetensors", Workers(1), "cpu").model.num_timesteps < 40_000
    for arguments, cause in (([], "already holds"), (["--resume", "--scenario", "counting-house"], "another game or")):
        assert cause in run_quintain(*command, *arguments, cwd=tmp_path, check=False).stderr
    last = json.loads(run_quintain(*command, "--resume", "--json", cwd=tmp_path).stdout)
    assert (last["steps"] >= 40_000, "score_against_plain_as_blue" in last) == (True, True)
    assert Image.open(folder / "learning-curve.png").width > 400
    assert safetensors.numpy.load_file(folder / "policy.safetensors")["actor.0.bias"].shape == (8,)


@pytest.mark.slow
def test_a_run_that_began_under_an_older_patched_goes_on_under_it(tmp_path):
    (tmp_path / "small.toml").write_text("width = 8\nchecks = 1\npanel_fights = 2\nrollout_steps = 256\n")
    command = ["train", "trinakum", "--out", "run", "--config", "small.toml", "--rules"]
    run_quintain(*command, "patched-v1", "--steps", 1000, cwd=tmp_path)
    assert "another game or" in run_quintain(*command, "as-written", "--resume", cwd=tmp_path, check=False).stderr
    run_quintain(*command, "patched", "--steps", 2000, "--resume", cwd=tmp_path)
    run = load_checkpoint(tmp_path / "run" / "checkpoint.safetensors", Workers(1), "cpu")
    assert run.model.num_timesteps >= 2000 and "lull_rounds" not in run.plan.scenario.house_rules


def test_a_stored_checkpoint_goes_on():
    run = load_checkpoint(TESTS / "fixtures" / "checkpoint-1.safetensors", Workers(1), "cpu", steps=20_000)
    assert [rival.kind for rival in run.model.league.rivals] == ["tactic", "past self"]
    assert run.finish().provenance["curve"][-1]["steps"] >= 20_000


@pytest.mark.parametrize(
    ("settings", "cause"),
    [({"widht": 3}, "Did you mean 'width'"), ({"discount": 2}, "discount"), ({"plain_share": 0.9}, "more than 1")],
)
def test_a_bad_setting_is_named(settings, cause):
    with pytest.raises(quintain.InputError, match=cause):
        read_settings(settings, "mine.toml")


@pytest.mark.parametrize("device", ["cuda:99", "abacus", "meta"])
def test_a_device_that_is_not_there_is_refused(device):
    with pytest.raises(quintain.InputError, match="cannot use the device"):
        LeaguePPO("steam-thieves", device=device)


@pytest.mark.slow
def test_the_public_algorithm_learns_predicts_and_saves_a_policy(toy, tmp_path):
    model = LeaguePPO(toy, width=16, workers=1).learn(50_000)
    assert quintain.match(toy, lambda seen, masks: model.predict(seen, action_masks=masks)[0], "random")["score"] > 0.8
    model.save(tmp_path / "mine")
    assert quintain.match(toy, tmp_path / "mine.safetensors", "random")["score"] > 0.8


@pytest.mark.slow
def test_trained_exploitability_is_near_the_exact_one_and_never_above_it():
    scenario = load_scenario("northern-realm", "corridor")
    exact = quintain.solve("northern-realm", scenario="corridor").exploitability("plain")["exploitability"]
    found, _ = trained_exploitability(scenario, PLAIN, Settings(steps=100_000, width=32, checks=1), Workers(1), print)
    assert exact - 0.05 < found["exploitability"] < exact + 0.01


def test_only_an_entity_network_in_a_league_practises_on_larger_fights():
    scenario = load_scenario("northern-realm", "random-test")

    def most_units_seen(target):
        settings = Settings(network="entities", width=32, rollout_steps=4, fights_at_once=128)
        model = Run(RunPlan(scenario, settings, target=target), Workers(1)).model
        return model.league.play(model.snapshot(), False).rows.unit_counts.max()

    assert most_units_seen(None) > len(scenario.members) == most_units_seen(PLAIN)


def test_with_equal_steps_each_slot_keeps_to_one_scenario():
    scenario = load_scenario("northern-realm", "random-test")

    def maps_met(equal_steps):
        settings = Settings(network="entities", width=32, rollout_steps=512, fights_at_once=4, equal_steps=equal_steps)
        model = Run(RunPlan(scenario, settings, target=PLAIN), Workers(1)).model
        state, met = view(scenario.game.rules.state, model.league._episodes.batch._memory[0]), set()
        for _ in range(4):
            model.league.play(model.snapshot(), False)
            met.add(state.scratchpad.setup)
        return len(met)

    assert maps_met(True) == 1 < maps_met(False)

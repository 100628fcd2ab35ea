"""LeaguePPO under SB3's own callbacks and calls."""

import io

import numpy as np
import pytest
from sb3_contrib.common.maskable.callbacks import MaskableEvalCallback
from stable_baselines3.common.callbacks import CheckpointCallback, EvalCallback, StopTrainingOnMaxEpisodes

import quintain
from quintain.agents.policies.policy import load_policy
from quintain.training import LeaguePPO

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.fixture
def small(toy):
    return lambda: LeaguePPO(toy, width=8, workers=1, fights_at_once=16, rollout_steps=32)


def test_checkpoints_are_saved_as_often_as_asked(small, toy, tmp_path):
    small().learn(1024, CheckpointCallback(20, str(tmp_path)))
    saved = sorted(tmp_path.iterdir())
    assert [path.name for path in saved] == [f"rl_model_{steps}_steps.zip.safetensors" for steps in (320, 640, 960)]
    quintain.load_agent(saved[0], toy)


@pytest.mark.parametrize(("judge", "maker"), [(MaskableEvalCallback, "make_sb3"), (EvalCallback, "make_gym")])
def test_evaluations_are_made_as_often_as_asked(small, toy, tmp_path, judge, maker):
    env = getattr(quintain, maker)(toy, observation="features")
    callback = judge(env, eval_freq=25, log_path=str(tmp_path), best_model_save_path=str(tmp_path), verbose=0)
    small().learn(1024, callback)
    assert callback.evaluations_timesteps == [400, 800]
    quintain.load_agent(tmp_path / "best_model.safetensors", toy)


def test_a_callback_sees_the_fights_end_and_can_stop_the_run_at_any_step(small):
    stop = StopTrainingOnMaxEpisodes(1)
    model = small().learn(100_000, stop)
    assert 16 <= stop.n_episodes < 32
    assert model.num_timesteps == 16 * stop.n_calls < 100_000
    assert set(np.abs(stop.locals["rewards"][~stop.locals["dones"]])) <= {0}


def test_what_it_cannot_do_is_refused(small, toy):
    model = small()
    model.set_env(model.get_env())
    with pytest.raises(quintain.InputError, match="plays its own league"):
        model.set_env(quintain.make_sb3(toy))
    with pytest.warns(UserWarning, match="use_masking"):
        model.learn(1, use_masking=False)
    with pytest.raises(quintain.InputError, match="a path or a binary file"):
        model.save(io.StringIO())


def test_learning_goes_on_when_told_so_by_position(small):
    assert small().learn(512).learn(512, None, 1, "run", False).settings.steps == 1024


def test_a_seed_that_is_set_later_counts(small):
    def learnt(seed):
        (model := small()).set_random_seed(seed)
        return model.learn(512).snapshot().to_bytes()

    assert learnt(1) == learnt(1) != learnt(2)


def test_it_saves_to_a_new_folder_and_to_a_buffer(small, tmp_path):
    model, buffer = small(), io.BytesIO()
    model.save(tmp_path / "new" / "folder" / "mine")
    model.save(buffer)
    assert buffer.getvalue() == (tmp_path / "new" / "folder" / "mine.safetensors").read_bytes()


def test_a_saved_policy_tells_a_search_what_its_critic_learnt_from(small, toy, tmp_path):
    (model := small()).save(tmp_path / "mine")
    assert load_policy(tmp_path / "mine.safetensors", model.league.scenario.game).lead_weight == 3

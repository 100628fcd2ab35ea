"""Taking the luck of the dice out of the rewards."""

import numpy as np

from quintain.agents.arena.players import PLAIN
from quintain.agents.arena.workers import Workers
from quintain.envs.loading.scenarios import load_scenario
from quintain.training.luck import VALUE
from quintain.training.settings import Settings
from quintain.training.trainer import Run, RunPlan


def first_rollout(rerolls):
    settings = Settings(network="entities", width=32, fights_at_once=128, rollout_steps=256, rerolls=rerolls)
    model = Run(RunPlan(load_scenario("trinakum", "corridor"), settings, target=PLAIN), Workers(1)).model
    return model.league.play(model.snapshot(), False)


def test_luck_averages_nothing_and_explains_some_of_the_noise_without_changing_a_fight():
    as_rolled, rerolled = first_rollout(0), first_rollout(8)
    assert not as_rolled.luck.any()
    assert np.array_equal(as_rolled.gains, rerolled.gains)
    luck = rerolled.luck.reshape(-1, 3)
    assert (abs(luck.mean(axis=0)) < 4 * luck.std(axis=0) / len(luck) ** 0.5).all()
    assert (rerolled.gains - rerolled.luck[..., :VALUE]).var() < 0.8 * rerolled.gains.var()

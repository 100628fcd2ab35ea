"""Models such as a user would bring. Their weights are random, but large enough to give them marked preferences."""

import pickle
import zipfile
from base64 import b64encode
from functools import cache
from json import dumps

import torch
from sb3_contrib import MaskablePPO
from stable_baselines3 import A2C, DQN, PPO
from torch import nn

import quintain
from quintain.training import GridExtractor

GAME, FEATURES, ACTIONS = "trinakum", 317, 327
GRID = {"features_extractor_class": GridExtractor, "features_extractor_kwargs": {"channels": 4, "features_dim": 16}}
KINDS = {  # the algorithm, its policy, the environment, its observation, and the policy's options
    "features": (MaskablePPO, "MlpPolicy", quintain.make_sb3, "features", {}),
    "planes": (MaskablePPO, "CnnPolicy", quintain.make_sb3, "planes", GRID),
    "gym-features": (MaskablePPO, "MultiInputPolicy", quintain.make_gym, "features", {}),
    "gym-planes": (MaskablePPO, "MultiInputPolicy", quintain.make_gym, "planes", GRID),
    "ppo": (PPO, "MlpPolicy", quintain.make_sb3, "features", {"share_features_extractor": False}),
    "a2c": (A2C, "MlpPolicy", quintain.make_sb3, "features", {}),
    "dqn": (DQN, "MultiInputPolicy", quintain.make_gym, "features", {}),
}


@cache
def sb3_model(kind, game=GAME, scenario=None):
    algorithm, policy, make, observation, options = KINDS[kind]
    env = make(game, scenario=scenario, observation=observation, **{"num_envs": 2} if make is quintain.make_sb3 else {})
    small = {"buffer_size": 10} if algorithm is DQN else {}
    model = algorithm(policy, env, policy_kwargs={"net_arch": [16], **options}, seed=0, **small)
    with torch.no_grad():
        for weights in model.policy.parameters():
            weights.normal_(0, 0.4)
    return model


def saved(kind, folder, **where):
    sb3_model(kind, **where).save(path := folder / f"{kind}.zip")
    return path


def mlp(inputs=FEATURES, outputs=ACTIONS, *last):
    torch.manual_seed(0)
    module = nn.Sequential(nn.Linear(inputs, 16), nn.Tanh(), nn.Dropout(0.5), nn.Linear(16, outputs), *last)
    nn.init.normal_(module[3].weight, 0, 3)
    return module


def as_onnx(module, path, shape=(FEATURES,), dynamic=True):
    """With names of its own, as torch's manual would have it written."""
    axes = {"x": {0: "n"}} if dynamic else None
    torch.onnx.export(module, (torch.zeros(1, *shape),), path, input_names=["x"], dynamic_axes=axes, dynamo=False)
    return path


def fights(count=25, game=GAME, **where):
    """Positions from random play."""
    fight, walker = quintain.new_fight(game, seed=1, **where), quintain.load_agent("random", game, seed=1)
    for _ in range(count):
        yield fight.copy()
        fight.apply(walker.decide(fight))


def choices(source, game=GAME, scenario=None, **options):
    agent = quintain.load_agent(source, game, seed=3, **options)
    return [agent.decide(fight) for fight in fights(game=game, scenario=scenario)]


def first_legal(seen, masks):
    return masks.argmax(axis=1)


class _Toucher:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return self.path.touch, ()


def telltale_zip(path):
    """A zip that makes a file when its pickles are opened. Gives that file's path."""
    stored = {":serialized:": b64encode(pickle.dumps(_Toucher(sign := path.with_name("opened")))).decode()}
    with zipfile.ZipFile(path, "w") as archive:
        keys = ("policy_class", "policy_kwargs", "observation_space", "action_space")
        archive.writestr("data", dumps(dict.fromkeys(keys, stored)))
        with archive.open("policy.pth", "w") as file:
            torch.save({}, file)
    return sign

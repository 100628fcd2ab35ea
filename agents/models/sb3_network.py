"""A Stable-Baselines3 policy. Its logits or Q-values are read directly, so that any algorithm can be masked."""

from collections.abc import Mapping
from typing import Any

from gymnasium import spaces
from torch import Tensor

from quintain.agents.models.network import MASK, OBSERVATION
from quintain.agents.models.torch_network import TorchNetwork, Way
from quintain.envs.files.errors import InputError

WRAP_IT = "In Python, give a function of observations and masks that"


def normalised(name: str) -> InputError:
    problem = f"{name} was trained on observations that VecNormalize had changed"
    return InputError(f"{problem}. {WRAP_IT} normalises them and calls predict")


class Sb3Network(TorchNetwork):
    def __init__(self, name: str, policy: Any, digest: str | None = None) -> None:
        super().__init__(name, policy)
        self._policy, self._digest = policy, digest or self._digest
        if not isinstance(policy.action_space, spaces.Discrete):
            raise InputError(f"{name} has the action space {policy.action_space}, and every game's is Discrete")
        if hasattr(policy, "lstm_actor"):
            raise InputError(f"{name} is recurrent. In Python, give an object with decide(fight) that keeps its state")
        self.greedy = hasattr(policy, "q_net") or hasattr(policy, "quantile_net")
        if not self.greedy and not hasattr(policy, "mlp_extractor"):
            raise InputError(f"{name} has neither logits nor Q-values that Quintain can find. {WRAP_IT} calls predict")
        space = policy.observation_space
        self._keys = list(space.spaces) if isinstance(space, spaces.Dict) else None
        parts = space.spaces if self._keys else {OBSERVATION: space}
        self.inputs = {key: tuple(each.shape or ()) for key, each in parts.items() if key != MASK}
        self.actions = int(policy.action_space.n)

    def forward(self, seen: Any, masks: Tensor, *, valued: bool = False) -> tuple[Any, Any]:
        policy = self._policy
        if self._keys:
            given = {**(seen if isinstance(seen, Mapping) else {OBSERVATION: seen}), MASK: masks}
            seen = {key: given[key] for key in self._keys}
        if self.greedy:
            scores = policy.q_net(seen) if hasattr(policy, "q_net") else policy.quantile_net(seen).mean(dim=1)
            return scores, scores.masked_fill(~masks, -1e9).amax(dim=1) if valued else None
        features = policy.extract_features(seen)
        actors, critics = features if isinstance(features, tuple) else (features, features)
        values = policy.value_net(policy.mlp_extractor.forward_critic(critics)) if valued else None
        return policy.action_net(policy.mlp_extractor.forward_actor(actors)), values

    def _ways(self) -> list[Way]:
        return [Way.TENSORS]


def live_network(name: str, algorithm: Any) -> Sb3Network:
    """It plays with the weights that the algorithm has at each decision."""
    if getattr(algorithm.get_vec_normalize_env(), "norm_obs", False):
        raise normalised(name)
    return Sb3Network(name, algorithm.policy)

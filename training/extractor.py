"""A feature extractor for grid planes. SB3's own CNN needs at least 36 by 36 spaces."""

import torch
from gymnasium import spaces
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from torch import Tensor, nn

from quintain.envs.files.errors import InputError


class GridExtractor(BaseFeaturesExtractor):
    """Three small convolutions, then each channel's highest value anywhere, so that what it learns holds on any space.

    It takes the planes of `make_sb3`, or the dict of `make_gym`.
    """

    def __init__(self, observation_space: spaces.Space[object], features_dim: int = 128, channels: int = 32) -> None:
        super().__init__(observation_space, features_dim)
        planes = observation_space["observation"] if isinstance(observation_space, spaces.Dict) else observation_space
        if planes.shape is None or len(planes.shape) != 3:
            raise InputError('GridExtractor needs an environment made with observation="planes"')
        self.convolutions = nn.Sequential(
            nn.Conv2d(planes.shape[0], channels, 1),
            nn.ReLU(),
            nn.Conv2d(channels, channels, 3, padding=1),
            nn.ReLU(),
            nn.Conv2d(channels, channels, 3, padding=2, dilation=2),
            nn.ReLU(),
        )
        self.head = nn.Sequential(nn.Linear(channels + 3 * planes.shape[0], features_dim), nn.ReLU())

    def forward(self, observations: Tensor | dict[str, Tensor]) -> Tensor:
        planes = observations["observation"] if isinstance(observations, dict) else observations
        summary = [self.convolutions(planes).amax(dim=(2, 3)), planes.amax(dim=(2, 3)), *_centres(planes)]
        features: Tensor = self.head(torch.cat(summary, dim=1))
        return features


def _centres(planes: Tensor) -> list[Tensor]:
    """Each plane's centre of mass, from -1 to 1 down and across. It tells the way to what lies beyond the kernels."""
    profiles = [planes.sum(dim=3), planes.sum(dim=2)]
    ramps = [torch.linspace(-1, 1, each.shape[2], device=each.device) for each in profiles]
    return [each @ ramp / (each.sum(dim=2) + 1e-6) for each, ramp in zip(profiles, ramps, strict=True)]

"""What a training run can be told."""

from dataclasses import dataclass

DEFAULT_STEPS = 1_500_000


@dataclass(frozen=True)
class Settings:
    steps: int = DEFAULT_STEPS  # the learner's decisions
    seed: int = 0
    width: int = 128  # of each hidden layer
    fights_at_once: int = 64
    rollout_steps: int = 64  # in each of those
    minibatch: int = 512
    epochs: int = 2
    learning_rate: float = 2e-3  # falls to a tenth by the end
    entropy_bonus: float = 0.02  # likewise
    discount: float = 0.997
    gae_lambda: float = 0.85
    clip_range: float = 0.2
    # With only a win or a loss to learn from, self-play settles into draws. These keep it fighting.
    progress_reward: float = 3.0  # for all the way to a win. Fades to a third by the end
    draw_cost: float = 1.0
    boldness: float = 1.0  # how far it at first ignores the other side's progress. Fades to nothing
    # The shares of fights against each kind of opponent. The rest are against the learner itself.
    random_share: float = 0.25
    plain_share: float = 0.25
    past_share: float = 0.2
    past_selves: int = 6
    panel_fights: int = 400  # against each of the fixed panel, at each of `checks` points
    checks: int = 20

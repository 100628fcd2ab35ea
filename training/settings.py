"""What a training run can be told. A settings file has these keys."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from quintain.agents.policies.policy import MAX_WIDTH, Policy
from quintain.envs.engine.fields import LONG_HIGH
from quintain.envs.files.forms import Form, Share, between, named, real_number
from quintain.envs.files.problems import Problems
from quintain.envs.spec.validation import fill_form

NETWORKS = FLAT, ENTITIES = "flat", "entities"

Steps = Annotated[int, between(1, 10**12)]
Rate = Annotated[float, Field(gt=0, le=0.1), BeforeValidator(real_number)]
Weight = Annotated[float, Field(ge=0, le=100), BeforeValidator(real_number)]


class Settings(Form):
    steps: Steps = 1_500_000  # the learner's decisions
    seed: Annotated[int, between(0, LONG_HIGH)] = 0
    network: Annotated[str, named(NETWORKS, "network")] = FLAT
    width: Annotated[int, between(1, MAX_WIDTH)] = 128  # of each hidden layer
    fights_at_once: Annotated[int, between(1, 1024)] = 64
    rollout_steps: Annotated[int, between(2, 512)] = 64  # in each of those
    minibatch: Annotated[int, between(2, 65_536)] = 512
    epochs: Annotated[int, between(1, 100)] = 2
    learning_rate: Rate = 2e-3  # falls to a tenth by the end
    entropy_bonus: Share = 0.02  # likewise
    discount: Share = 0.997
    gae_lambda: Share = 0.85
    rerolls: Annotated[int, between(0, 64)] = 0  # of each roll, to take its luck out of the rewards. Only with entities
    clip_range: Share = 0.2
    # With only a win or a loss to learn from, self-play settles into draws. These keep it fighting.
    progress_reward: Weight = 3.0  # for all the way to a win. Fades to a third by the end
    draw_cost: Weight = 1.0
    boldness: Share = 1.0  # how far it at first ignores the other side's progress. Fades to nothing
    # The shares of fights against each kind of opponent. The rest are against the learner itself.
    random_share: Share = 0.25
    plain_share: Share = 0.25
    rival_share: Share = 0.2  # past selves, exploiters and tactics, each by how often it still beats the learner
    red_share: Share = 0.5  # of the fights in which it plays red, if it plays both sides
    # Early on the learner is too passive to teach itself much, so `plain` takes a third of everybody's fights.
    warm_up_steps: Annotated[int, between(0, 10**12)] = 250_000
    # It is also pulled toward what `plain` would do, so that it meets wins before it can learn to settle for draws.
    imitation: Weight = 1.0  # fades to nothing over the next setting's steps
    imitation_steps: Annotated[int, between(0, 10**12)] = 0
    rivals: Annotated[int, between(1, 64)] = 8  # past selves and exploiters kept
    exploiter_every: Steps = 2_000_000
    exploiter_steps: Annotated[int, between(0, 10**12)] = 200_000  # besides `steps`. 0 for no exploiters
    panel_fights: Annotated[int, between(2, 10**6)] = 400  # against each of the fixed panel, at each check
    checks: Annotated[int, between(1, 10_000)] = 20  # each also adds a past self, and writes a checkpoint

    @property
    def sees_entities(self) -> bool:
        return self.network == ENTITIES

    def continuing(self, start: Policy | None) -> "Settings":
        """For a run that begins from that policy's weights."""
        if start is None:
            return self
        return self.model_copy(update={"network": ENTITIES if start.sees_entities else FLAT, "width": start.width})


def read_settings(data: Mapping[str, Any], source: str) -> Settings:
    problems = Problems(source)
    settings = fill_form(Settings, dict(data), problems)
    if settings.random_share + settings.plain_share + settings.rival_share > 1 + 1e-9:
        problems.add("", "random_share, plain_share and rival_share come to more than 1")
    problems.raise_any()
    return settings

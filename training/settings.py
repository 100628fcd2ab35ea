"""What a training run can be told. A settings file has these keys. The defaults in the class are a flat network's."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from quintain.agents.policies.policy import ENTITIES, ENTITY_WIDTHS, FLAT, MAX_WIDTH, NETWORKS, Policy
from quintain.envs.engine.fields import LONG_HIGH
from quintain.envs.files.errors import InputError
from quintain.envs.files.forms import Form, Share, between, named, real_number
from quintain.envs.files.problems import Problems
from quintain.envs.spec.validation import fill_form

# The defaults of a network that sees entities, where they differ, and of one that has been trained already.
FOR_ENTITIES = {"width": 64, "epochs": 1, "entropy_bonus": 0.0, "gae_lambda": 0.8, "boldness": 0.5}
FOR_ENTITIES |= {"minibatch": 1024, "learning_rate": 4e-3}
FOR_ENTITIES |= {"random_share": 0.05, "plain_share": 0.45, "imitation": 0.1, "curiosity": 0.05, "rerolls": 2}
FOR_TRAINED_ENTITIES = {"imitation": 0.004, "curiosity": 0.004, "boldness": 0.0, "learning_rate": 2e-3}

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
    equal_steps: bool = False  # for each of the random scenarios, where the longest fights would get the most
    # Early on the learner is too passive to teach itself much, so `plain` takes a third of everybody's fights.
    warm_up_steps: Annotated[int, between(0, 10**12)] = 250_000
    rivals: Annotated[int, between(1, 64)] = 8  # past selves and exploiters kept
    exploiter_every: Steps = 2_000_000
    exploiter_steps: Annotated[int, between(0, 10**12)] = 200_000  # besides `steps`. 0 for no exploiters
    panel_fights: Annotated[int, between(2, 10**6)] = 400  # against each of the fixed panel, at each check
    checks: Annotated[int, between(1, 10_000)] = 20  # each also adds a past self, and writes a checkpoint
    # These four are only for a network that sees entities. The first two pulls fade as the run goes.
    imitation: Weight = 0.0  # pulls it toward what `plain` would do
    curiosity: Weight = 0.0  # pulls it toward trying every verb as often
    deference: Weight = 0.0  # pulls it toward `plain` on actions that come up too seldom to be learnt
    rerolls: Annotated[int, between(0, 64)] = 0  # of each roll, to take its luck out of the rewards

    @property
    def sees_entities(self) -> bool:
        return self.network == ENTITIES

    def completed(self, start: Policy | None = None, usual_network: str = FLAT) -> "Settings":
        """With its network's defaults for what was not given. A run that begins from a policy has that one's shape."""
        given = self.model_dump(include=self.model_fields_set)
        if start:
            given |= {"network": start.network, "width": start.width}
        network = given.get("network", usual_network if self.width in ENTITY_WIDTHS else FLAT)
        if network == ENTITIES:
            defaults = FOR_ENTITIES | (FOR_TRAINED_ENTITIES if start else {})
            if given.keys() & {"random_share", "plain_share", "rival_share"}:  # which were checked beside the others
                del defaults["random_share"], defaults["plain_share"]
            given = defaults | given
        elif self.imitation or self.curiosity or self.deference or self.rerolls:
            raise InputError(
                'imitation, curiosity, deference and rerolls need network = "entities", and this one is flat'
            )
        return self.model_copy(update=given | {"network": network})


def read_settings(data: Mapping[str, Any], source: str) -> Settings:
    problems = Problems(source)
    settings = fill_form(Settings, dict(data), problems)
    if settings.random_share + settings.plain_share + settings.rival_share > 1 + 1e-9:
        problems.add("", "random_share, plain_share and rival_share come to more than 1")
    problems.raise_any()
    return settings

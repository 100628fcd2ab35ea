"""Stock MaskablePPO on grid planes. It needs the train extra. Usage: python sb3_planes.py [GAME] [STEPS] [SEED]"""

import sys

from sb3_contrib import MaskablePPO

import quintain
from quintain.training import GridExtractor

game = sys.argv[1] if len(sys.argv) > 1 else "trinakum"
steps = int(sys.argv[2]) if len(sys.argv) > 2 else 100_000
seed = int(sys.argv[3]) if len(sys.argv) > 3 else 0

env = quintain.make_sb3(game, observation="planes", num_envs=64, opponent="random", side="both", shaping=30)
model = MaskablePPO(
    "CnnPolicy",
    env,
    policy_kwargs={"features_extractor_class": GridExtractor},
    n_steps=32,
    batch_size=256,
    n_epochs=3,
    learning_rate=2e-3,
    gamma=0.95,
    gae_lambda=0.8,
    ent_coef=0.002,
    normalize_advantage=False,  # before the first blow lands there is only noise, which this would magnify
    seed=seed,
)
model.learn(steps)

result = quintain.match(game, lambda seen, masks: model.predict(seen, action_masks=masks)[0], "random", games=400)
print(f"Score against random: {result['score']:.3f}")

"""Stock MaskablePPO on features. It needs the train extra. Usage: python sb3_features.py [GAME] [STEPS]"""

import sys
from pathlib import Path

from sb3_contrib import MaskablePPO

import quintain

game = sys.argv[1] if len(sys.argv) > 1 else Path(__file__).with_name("close-quarters.toml")
steps = int(sys.argv[2]) if len(sys.argv) > 2 else 100_000

env = quintain.make_sb3(game, observation="features", num_envs=64, opponent="random", side="both", shaping=10)
model = MaskablePPO(
    "MlpPolicy", env, n_steps=32, batch_size=256, n_epochs=3, learning_rate=2e-3, gamma=0.95, gae_lambda=0.8, seed=0
)
model.learn(steps)

result = quintain.match(
    game, lambda seen, masks: model.predict(seen, action_masks=masks)[0], "random", games=400, observation="features"
)
print(f"Score against random: {result['score']:.3f}")

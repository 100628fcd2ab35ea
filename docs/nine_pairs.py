"""Trains a Steam Thieves crew at each pair of position and effect, and prints the page's table. Run by `make pairs`."""

from itertools import product

from quintain.agents.arena.bouts import play_bout
from quintain.agents.arena.players import PLAIN
from quintain.agents.arena.workers import Workers
from quintain.envs.loading.scenarios import load_scenario
from quintain.training.settings import Settings
from quintain.training.trainer import train

POSITIONS, EFFECTS = ("controlled", "risky", "desperate"), ("limited", "standard", "great")
CREW = (0,)
STEPS, JOBS = 1_000_000, 20_000


def success(position: str, effect: str) -> str:
    pair = {"position": position, "effect": effect, "banned": ["trade-for-effect", "trade-for-position"]}
    scenario = load_scenario("steam-thieves", house_rules=pair)
    policy = train(scenario, Settings(steps=STEPS), Workers(1), target=PLAIN, sides=CREW)
    trained, plain = (play_bout(scenario, crew, PLAIN, CREW, range(JOBS), 1).score for crew in (policy, PLAIN))
    return f"{trained:.0%} ({plain:.0%})"


if __name__ == "__main__":
    cells = iter(Workers().map(lambda pair: success(*pair), product(POSITIONS, EFFECTS)))
    print(f"| | {' | '.join(effect.title() for effect in EFFECTS)} |\n|{' --- |' * 4}")
    for position in POSITIONS:
        print(f"| {position.title()} | {' | '.join(next(cells) for _ in EFFECTS)} |")

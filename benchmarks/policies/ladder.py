"""Each level against `plain` and against the level below, under `patched`, in scenarios that no training saw."""

import argparse
from itertools import pairwise

import quintain
from quintain.agents.levels import EXPERT, LEVELS
from quintain.envs.loading.registry import GAMES
from quintain.envs.loading.scenarios import load_scenario


def show(game: str, scenario: str, first: str, second: str, fights: int, side: str | None, workers: int | None) -> None:
    result = quintain.match(
        game, first, second, scenario=scenario, rules="patched", games=fights, side=side, workers=workers
    )
    low, high = result["interval"]
    pairing = f"{game}, {scenario}, {first}{f' as {side}' * bool(side)} against {second}"
    print(
        f"{pairing}: {result['score']:.1%} ({low:.1%} to {high:.1%}), {result['draws']} of {fights} drawn", flush=True
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(GAMES))
    parser.add_argument("--fights", type=int, default=2000)
    parser.add_argument("--expert-fights", type=int, default=400, help="0 leaves the expert out")
    parser.add_argument("--scenario", default="random-test")
    parser.add_argument("--workers", type=int)
    given = parser.parse_args()
    for game in given.games:
        equal = load_scenario(game, given.scenario, "patched").same_aims
        pairs = [(each, "plain") for each in ("plain", "trained", *LEVELS)[equal:]]
        for first, second in pairs + [pair[::-1] for pair in pairwise(LEVELS)] * equal:
            if fights := given.expert_fights if first == EXPERT else given.fights:
                show(game, given.scenario, first, second, fights, None if equal else "red", given.workers)


if __name__ == "__main__":
    main()

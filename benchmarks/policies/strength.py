"""How well the shipped players play, in scenarios that no training saw. It fails if any figure is short of its bar."""

import argparse
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import pairwise, product
from math import sqrt
from pathlib import Path
from statistics import mean
from typing import Any, NamedTuple

import numpy as np

import quintain
from quintain.agents.arena.workers import Workers
from quintain.agents.levels import LEVELS
from quintain.agents.shipped import shipped_policy, trained
from quintain.envs.engine.core import SIDES
from quintain.envs.loading.games import load_game
from quintain.envs.loading.registry import GAMES
from quintain.envs.loading.scenarios import load_scenario
from quintain.evaluation.matches.exploitability import trained_exploitability
from quintain.training.settings import Settings
from quintain.training.trainer import train

PARTIES = {
    "trinakum": "skirmish",
    "northern-realm": "party",
    "triumvene": "skirmish",
    "steam-thieves": "airship",
    "fifth-edition": "party",
}
SOLVED = ("trinakum", "northern-realm")
BUDGETS = {10: 3000, 50: 1000, 200: 300}  # simulations, and how many fights each gets
# Each is some minutes' worth.
EXPERT_FIGHTS = {"trinakum": 200, "northern-realm": 1000, "triumvene": 200, "steam-thieves": 1000, "fifth-edition": 200}
SEAT_FIGHTS = 1000, 10_000, 100_000  # each is played only if the one before leaves a close call
SEAT_LUCK = 160  # points, over the root of the fights: a little over two standard errors of a difference
SEED = 7_000_003  # which nothing else uses


class Figure(NamedTuple):
    case: str
    points: float
    met: bool
    note: str = ""


def played(game: Any, first: Any, second: Any, fights: int, **options: Any) -> dict[str, Any]:
    return quintain.match(game, first, second, games=fights, seed=SEED, **options)


def at_least(bar: float, case: str, result: dict[str, Any]) -> Figure:
    low, high = result["interval"]
    note = f"{low:.1%} to {high:.1%}, {result['draws']} of {result['games']} drawn"
    return Figure(case, 100 * result["score"], result["score"] >= bar, note)


def seats(game: str) -> Iterator[Figure]:
    """trained's score against plain, less plain's own in that seat: -2 or more"""
    presets = [each for each in load_game(game).presets if not each.startswith("patched-")]  # not older versions
    for scenario, rules, side in product(load_game(game).scenarios, presets, SIDES):
        for fights in SEAT_FIGHTS:
            own, plains = (
                100 * played(game, agent, "plain", fights, scenario=scenario, rules=rules, side=side)["score"]
                for agent in ("trained", "plain")
            )
            if abs(own - plains + 2) > SEAT_LUCK / sqrt(fights):
                break
        yield Figure(f"{scenario}, {rules}, {side}", own - plains, own >= plains - 2, f"{own:.1f} and {plains:.1f}")


def flat(game: str) -> Iterator[Figure]:
    """trained against trained:flat in the party fight: 65 or more"""
    if shipped_policy(load_scenario(game), network="flat"):  # only the games of the first release have one
        result = played(game, "trained", "trained:flat", 4000, scenario=PARTIES[game], rules="patched")
        yield at_least(0.65, PARTIES[game], result)


def response(game: str) -> Iterator[Figure]:
    """What a best response of 3,000,000 steps gains on trained in the party fight: 7 or less"""
    party, settings = load_scenario(game, PARTIES[game], "patched"), Settings(steps=3_000_000, seed=SEED)
    gain = (
        100 * trained_exploitability(party, trained(party), settings, Workers(1), lambda _: None)[0]["exploitability"]
    )
    yield Figure(PARTIES[game], gain, gain <= 7)


def expert(game: str) -> Iterator[Figure]:
    """expert against trained in the party fight: 60 or more, at a mean of 100 ms a decision or less"""
    where: dict[str, Any] = {"scenario": PARTIES[game], "rules": "patched"}
    fight, bot, times = quintain.new_fight(game, seed=SEED, **where), quintain.load_agent("expert", game, seed=SEED), []
    bot.decide(fight)
    while not fight.result:
        began = time.perf_counter()
        fight.apply(bot.decide(fight))
        times.append(1000 * (time.perf_counter() - began))
    fights = int(np.clip(200_000 // sum(times) * 2, 100, 2000))  # about 200 seconds' worth
    score = at_least(0.6, PARTIES[game], played(game, "expert", "trained", fights, **where))
    pace = f"{mean(times):.0f} ms a decision, and {max(times):.0f} at most"
    yield score._replace(met=score.met and mean(times) <= 100, note=f"{score.note}, {pace}")


def searches(game: Any, guide: str, **where: Any) -> Iterator[Figure]:
    for budget, fights in BUDGETS.items():
        for name, search, policy in (
            ("policy", f"search:{budget}:{guide}", guide),
            ("plain", f"search:{budget}", "plain"),
        ):
            result = played(game, search, policy, fights, **where)
            yield at_least(0.5, f"{budget} simulations, guided by {name}", result)._replace(
                met=result["interval"][1] >= 0.5
            )


def search(game: str) -> Iterator[Figure]:
    """A search against its own guide: the interval reaches 50"""
    if game in SOLVED:
        yield from searches(game, "trained", scenario="corridor")
    elif game == "pig":
        sys.path.append(str(Path(__file__).parents[2] / "tests"))
        pig = __import__("dice_games").PIG
        with tempfile.TemporaryDirectory() as folder:
            guide = train(load_scenario(pig), Settings(network="entities", seed=SEED), Workers(1))
            guide.save(path := Path(folder, "pig.safetensors"))
            yield from searches(pig, str(path))


def corridors(game: str) -> Iterator[Figure]:
    """Points short of perfect play: 3 or less for trained, and 2 for expert"""
    if game in SOLVED:
        solution = quintain.solve(game, scenario="corridor")
        for agent, bar in (("trained", 3), ("expert", 2)):
            gap = 100 * solution.exploitability(agent)["exploitability"]
            yield Figure(agent, gap, gap <= bar)


def levels(game: str) -> Iterator[Figure]:
    """Each level against the one below, in random-test: 60 or more"""
    for lower, higher in pairwise(LEVELS):
        fights = EXPERT_FIGHTS[game] if higher == "expert" else 2000
        result = played(game, higher, lower, fights, scenario="random-test", rules="patched")
        yield at_least(0.6, f"{higher} against {lower}", result)


MEASURES: dict[str, Callable[[str], Iterator[Figure]]] = {
    each.__name__: each for each in (seats, flat, corridors, search, levels, expert, response)
}


def report(name: str, games: list[str]) -> bool:
    print(f"\n{MEASURES[name].__doc__}")
    found = []
    for game in games:
        for figure in MEASURES[name](game) if game in GAMES or name == "search" else ():
            found.append(figure)
            note = f" ({figure.note})" * bool(figure.note)
            print(f"  {game}, {figure.case}: {figure.points:.1f}{note}{' SHORT' * (not figure.met)}", flush=True)
    if points := [each.points for each in found]:
        worst, met = max(points) if name in ("response", "corridors") else min(points), sum(each.met for each in found)
        print(f"  Mean {mean(points):.1f}, worst {worst:.1f}. {met} of {len(found)} reach the bar")
    return all(each.met for each in found)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measures", nargs="*", default=list(MEASURES), help=", ".join(MEASURES))
    parser.add_argument("--games", nargs="+", default=[*GAMES, "pig"])
    given = parser.parse_args()
    reached = [report(name, given.games) for name in given.measures]
    sys.exit(not all(reached))

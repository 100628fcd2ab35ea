"""How time and memory grow: with cores, with fights, and at start-up."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import replace

from quintain.agents.arena.bouts import BOTH_SIDES
from quintain.agents.arena.players import PLAIN
from quintain.agents.arena.workers import Workers
from quintain.envs.loading.registry import GAMES
from quintain.envs.loading.scenarios import load_scenario
from quintain.evaluation.audit.lab.lab import Lab
from quintain.evaluation.audit.lab.plan import plan_audit
from quintain.evaluation.audit.search.evolution import Search, against
from quintain.evaluation.audit.search.vocabulary import learn_grammar
from quintain.evaluation.matches.match import play_match

REPEATS, PAIRED_REPEATS = 5, 15  # a ratio of two times is noisier than either
FIRST_STEP = (
    "import sys, quintain; env = quintain.make(sys.argv[1]); env.reset(); "
    "env.step(env.last()[0]['action_mask'].argmax())"
)
MATCH = "import sys, quintain; quintain.match('trinakum', 'plain', 'plain', games=int(sys.argv[1]))"


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def gain_from_two_cores(work: Callable[[int], object]) -> float:
    work(2)
    return statistics.median(seconds(lambda: work(1)) / seconds(lambda: work(2)) for _ in range(PAIRED_REPEATS))


def start_up(*arguments: str) -> float:
    runs = (
        seconds(lambda: subprocess.run([sys.executable, *arguments], check=True, capture_output=True))
        for _ in range(1 + REPEATS)
    )
    return statistics.median(list(runs)[1:])


def peak_memory(fights: int) -> int:
    return os.wait4(subprocess.Popen([sys.executable, "-c", MATCH, str(fights)]).pid, 0)[2].ru_maxrss


def scaling_figures() -> dict[str, dict[str, float]]:
    duel = load_scenario("trinakum")
    plan = plan_audit(duel, "quick", False, 0, 1)
    grammar = learn_grammar(Lab(plan, duel), BOTH_SIDES)

    def search(cores: int) -> object:
        lab = Lab(replace(plan, workers=Workers(cores)), duel)
        return Search(lab, grammar, against(lab, [PLAIN], BOTH_SIDES)).run()

    return {
        "two_cores_over_one": {
            "stepping": gain_from_two_cores(lambda cores: play_match(duel, "random", "random", 8000, None, 0, cores)),
            "tactic search": gain_from_two_cores(search),
        },
        "memory_of_ten_times_the_fights": {"match": peak_memory(500_000) / peak_memory(50_000)}
        if hasattr(os, "wait4")
        else {},
        "seconds_to_start": {"--help": start_up("-m", "quintain", "--help")}
        | {game: start_up("-c", FIRST_STEP, game) for game in GAMES},
    }

"""The `search` agent: its budget and its guide."""

import re
import time
from dataclasses import dataclass

import numpy as np

from quintain.agents.arena.advice import fill_shares, highest_of
from quintain.agents.arena.deciders import Advice, Advisor
from quintain.agents.arena.players import PLAIN, Player
from quintain.agents.policies.policy import Policy
from quintain.agents.search.searches import Lookahead, TreeSearch
from quintain.envs.engine.batch_kernel import Flags, Floats
from quintain.envs.engine.jit.compiling import rule
from quintain.envs.engine.jit.interruption import stretches
from quintain.envs.fights.position import Position
from quintain.envs.files.errors import InputError
from quintain.envs.files.names import shown, whole_number

DEFAULT_SIMULATIONS = 1000
MOST_SIMULATIONS, MOST_MILLISECONDS = 10_000_000, 600_000
NODES_A_MILLISECOND = 200  # more than any machine makes
FIRST_STRETCH = 4  # simulations, before the clock is first read
FIRST_UNTIMED = 128  # simulations, before Ctrl-C can first be noticed
GAIN_SCALE, TIE = 0.03, 0.001  # in a fight's value, which runs from -1 to 1


@dataclass(frozen=True, eq=False)
class Searcher(Advisor):
    """It stops at whichever of its two limits comes first. 0 is no limit."""

    simulations: int = DEFAULT_SIMULATIONS
    milliseconds: int = 0
    guide: Player = PLAIN
    foe: Player | None = None  # if it is known

    def advise(self, position: Position, barred: Flags) -> Advice:
        if np.count_nonzero(~barred) == 1:
            return Advice(int(barred.argmin()), (~barred).astype(np.float32))
        deadline = time.perf_counter() + self.milliseconds / 1000
        most = self.simulations or min(NODES_A_MILLISECOND * self.milliseconds, MOST_SIMULATIONS)
        search = (
            Lookahead(position, self.guide, self.foe, barred, most)
            if isinstance(self.guide, Policy) and self.guide.sees_entities
            else TreeSearch(position, self.guide, self.foe, barred, most)
        )

        def run(simulations: int) -> int:
            for part in stretches(simulations, FIRST_UNTIMED):
                choice = search.simulate(part.stop - part.start)
            return choice

        began, done = time.perf_counter(), min(FIRST_STRETCH, most) if self.milliseconds else most
        choice = run(done)
        while done < most:
            now = time.perf_counter()
            if (stretch := min(int(done * (deadline - now) / (now - began) / 2), 8 * done, most - done)) <= 0:
                break
            done, choice = done + stretch, run(stretch)
        preferences = np.empty(len(barred), np.float32)
        prefer_by_merit(search.merits(), choice, barred, preferences)
        return Advice(choice, preferences)


@rule
def prefer_by_merit(merits: Floats, choice: int, barred: Flags, preferences: Floats) -> None:
    """The choice that was made comes first."""
    merits[choice] = np.float64(merits[highest_of(merits, barred)]) + TIE
    fill_shares(merits, 1 / GAIN_SCALE, barred, preferences)


def read_budget(text: str) -> tuple[int, int]:
    """Simulations and milliseconds, from "2000", "100ms" or "1.5s"."""
    budget = text.strip().lower() or str(DEFAULT_SIMULATIONS)
    if not (found := re.fullmatch(r"(\d{1,9}(?:\.\d{1,3})?) ?(ms|s|)", budget)):
        examples = "search:2000 or search:100ms"
        raise InputError(f"a search's budget is simulations or a time, as in {examples}, not {shown(text)}")
    if not found[2]:
        return whole_number(found[1], 1, MOST_SIMULATIONS, "a search's simulations"), 0
    milliseconds = round(float(found[1]) * (1000 if found[2] == "s" else 1))
    return 0, whole_number(milliseconds, 1, MOST_MILLISECONDS, "a search's milliseconds")

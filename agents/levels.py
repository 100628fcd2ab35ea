"""Opponents for people. All but the expert hold back from abuses and stalling, and sometimes slip."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from quintain.agents.arena.advice import advise
from quintain.agents.arena.deciders import Advice, Advisor
from quintain.agents.arena.players import PLAIN, Player, line_up, seat_of
from quintain.agents.manners import hold_back, second_thoughts
from quintain.agents.policies.policy import Policy
from quintain.agents.purpose import with_purpose
from quintain.agents.search.searcher import Searcher
from quintain.agents.shipped import shipped_policy
from quintain.envs.engine.batch_kernel import Flags
from quintain.envs.engine.core import Aim
from quintain.envs.fights.position import Position
from quintain.envs.files.toml import read_toml
from quintain.envs.scenarios.scenario import Scenario
from quintain.envs.spec.game import Game

LEVELS = EASY, NORMAL, HARD, EXPERT = "easy", "normal", "hard", "expert"
LAPSES = {EASY: 0.7, NORMAL: 0.3, HARD: 0.0}  # unless the game's policies/levels.toml has its own
SIMULATIONS = {EASY: 0, NORMAL: 24, HARD: 240, EXPERT: 2400}  # where no policy ships
GUIDED_SIMULATIONS, LOOKAHEADS = 1500, 200  # for a flat policy, and for one that sees entities


@dataclass(frozen=True, eq=False)
class CompiledAdvisor(Advisor):
    """Gives a compiled player's answer, and for a policy its probabilities."""

    player: Player

    def advise(self, position: Position, barred: Flags) -> Advice:
        preferences = np.empty(len(barred), np.float32)
        return Advice(advise(position.state, seat_of(position.scenario, self.player), barred, preferences), preferences)


@dataclass(frozen=True, eq=False)
class Level(Advisor):
    advisor: Advisor
    lapse: float
    sporting: bool  # it avoids exploits and stalling

    def advise(self, position: Position, barred: Flags) -> Advice:
        scenario, state, barred = position.scenario, position.state, barred.copy()
        attacks = hold_back(state, barred, _naming(position, self.shunned(scenario, (state.round + state.actor) % 2)))
        if isinstance(self.advisor, CompiledAdvisor):  # looking ahead would cost a search too much
            preferences = np.empty(len(barred), np.float32)
            choice = with_purpose(state, seat_of(scenario, self.advisor.player), barred, preferences)
        else:
            choice, preferences = self.advisor.advise(position, barred)
        plain, presses = line_up(scenario, [PLAIN]), self.presses(scenario)
        return Advice(second_thoughts(state, plain, barred, attacks, choice, self.lapse, presses), preferences)

    def shunned(self, scenario: Scenario, parity: int) -> set[str]:
        """What is fair at times, it uses when the round and the unit's number add up to an odd one."""
        allowed = scenario.game.fair_at_times if parity else ()
        return {*scenario.game.pointless, *({*scenario.exploits} - {*allowed} if self.sporting else ())}

    def presses(self, scenario: Scenario) -> bool:
        """Where the sides want different things, one of them is meant to play for time."""
        return self.sporting and scenario.same_aims


def _naming(position: Position, names: set[str]) -> Flags:
    if not names:
        return np.zeros(position.scratchpad.choices, np.bool_)
    scenario, named = position.scenario, []
    for choice in position.scratchpad.menu[: position.scratchpad.choices]:
        verb = scenario.game.verbs.at(choice.verb)
        thing = scenario.target_name(verb, choice.target) if verb.about.aim == Aim.THING else None
        named.append(verb.label in names or thing in names)
    return np.array(named)


@cache
def _lapses(game: Game) -> dict[str, float]:
    path = game.find_file("policies/levels.toml")
    return LAPSES | (read_toml(path) if path else {})


def level_for(scenario: Scenario, name: str, *, exploits: bool = False, policy: Policy | None = None) -> Level:
    """With `exploits`, even the lower levels use any trick that they know. `policy` replaces the shipped one."""
    ruthless = exploits or name == EXPERT
    policy, advisor = policy or shipped_policy(scenario, exploits=ruthless), Advisor()
    if policy:
        simulations = LOOKAHEADS if policy.sees_entities else GUIDED_SIMULATIONS
        advisor = Searcher(simulations, guide=policy) if name == EXPERT else CompiledAdvisor(policy)
    else:
        advisor = Searcher(SIMULATIONS[name]) if SIMULATIONS[name] else CompiledAdvisor(PLAIN)
    return Level(advisor, _lapses(scenario.game).get(name, 0.0), not ruthless)

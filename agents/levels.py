"""Opponents for people. All but the expert hold back from abuses and stalling, and sometimes slip."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from quintain.agents.arena.deciders import Advice, Advisor
from quintain.agents.arena.players import PLAIN, UNNAMED, Player, action_of, judgement_of, line_up
from quintain.agents.policies.policy import Policy
from quintain.agents.search.searcher import Searcher, shares
from quintain.agents.shipped import SHARPNESS, shipped_policy
from quintain.envs.engine.batch_kernel import Flags
from quintain.envs.engine.core import Aim
from quintain.envs.engine.dice import agent_random
from quintain.envs.engine.entry import Request
from quintain.envs.fights.position import Position
from quintain.envs.files.toml import read_toml
from quintain.envs.scenarios.scenario import Scenario
from quintain.envs.spec.actions import Action
from quintain.envs.spec.game import Game

LEVELS = EASY, NORMAL, HARD, EXPERT = "easy", "normal", "hard", "expert"
LAPSES = {EASY: 0.7, NORMAL: 0.3, HARD: 0.0}  # unless the game's policies/levels.toml has its own
SIMULATIONS = {EASY: 0, NORMAL: 24, HARD: 240, EXPERT: 2400}  # where no policy ships
GUIDED_SIMULATIONS, LOOKAHEADS = 1500, 200  # for a flat policy, and for one that sees entities
STEP_LAPSES = 0.5  # a move is many steps, so each slips less often
POOREST_OF = 6  # attacks, drawn at random, of which a slip makes the poorest
LOOK_AHEAD = 4  # steps
GRACE, PATIENCE = 3, 30  # rounds: a side should be half way to winning when half of PATIENCE has followed GRACE


@dataclass(frozen=True, eq=False)
class CompiledAdvisor(Advisor):
    """Gives a compiled player's answer, and for a policy its probabilities."""

    player: Player

    def advise(self, position: Position, barred: Flags) -> Advice:
        if (
            isinstance(self.player, Policy)
            and (logits := judgement_of(self.player, position)[0])[~barred].max() > UNNAMED
        ):
            sharp = np.cumsum(shares(SHARPNESS * logits, barred), dtype=np.float64)
            drawn = np.searchsorted(sharp, agent_random(position.scratchpad) * sharp[-1], "right")
            return Advice(int(drawn), shares(logits, barred))
        narrowed, kept = position.copy(), np.flatnonzero(~barred).tolist()
        narrowed.scratchpad.choices = len(kept)
        for place, choice in enumerate(kept):
            narrowed.scratchpad.menu[place] = position.scratchpad.menu[choice]
        chosen = position.actions == action_of(narrowed, line_up(position.scenario, [self.player]))
        position.scratchpad.agent_generator = narrowed.scratchpad.agent_generator
        return Advice(int(chosen.argmax()), chosen.astype(np.float32))


@dataclass(frozen=True, eq=False)
class Level(Advisor):
    advisor: Advisor
    lapse: float
    sporting: bool  # it avoids exploits and stalling

    def advise(self, position: Position, barred: Flags) -> Advice:
        barred = _narrowed(barred, _naming(position, self._shunned(position)))
        attacks = _useful_attacks(position) & ~barred
        if attacks.any() and position.state.turn_steps == 0:
            barred = _narrowed(barred, _passes(position) & ~attacks)
        advice = self.advisor.advise(position, barred)
        if isinstance(self.advisor, CompiledAdvisor):  # looking ahead would cost a search too much
            advice = _without_pacing(self.advisor, position, barred, advice)
        action = _about(position)[advice.choice]
        if agent_random(position.scratchpad) < self.lapse * (STEP_LAPSES if action.aim == Aim.DIRECTION else 1):
            return advice._replace(choice=_slip(position, barred, attacks, advice.choice))
        if self.sporting and not action.attack and _drags(position):
            return advice._replace(choice=_press_on(position, barred))
        return advice

    def _shunned(self, position: Position) -> set[str]:
        scenario, state = position.scenario, position.state
        allowed = scenario.game.fair_at_times if (state.round + state.actor) % 2 else ()
        return {*scenario.game.pointless, *({*scenario.exploits} - {*allowed} if self.sporting else ())}


def _narrowed(barred: Flags, more: Flags) -> Flags:
    """Something must be left to choose."""
    return barred if (barred | more).all() else barred | more


def _about(position: Position) -> list[Action]:
    verbs, scratchpad = position.scenario.game.verbs, position.scratchpad
    return [verbs.at(choice.verb).about for choice in scratchpad.menu[: scratchpad.choices]]


def _passes(position: Position) -> Flags:
    return np.array([action.passes for action in _about(position)])


def _useful_attacks(position: Position) -> Flags:
    listed = enumerate(_about(position))
    return np.array([action.attack and position.ask(Request.WORTH, place) > 0 for place, action in listed])


def _without_pacing(advisor: Advisor, position: Position, barred: Flags, advice: Advice) -> Advice:
    """A policy with nowhere better to be steps to and fro, which looks witless. This one stands still instead."""
    if not (steps := np.array([action.aim == Aim.DIRECTION for action in _about(position)]))[advice.choice]:
        return advice
    still = barred | steps
    favourite = int(advice.preferences.argmax())
    if still.all() or not _comes_back(advisor, position, favourite):
        return advice._replace(choice=favourite)
    return advisor.advise(position, still)


def _comes_back(advisor: Advisor, position: Position, choice: int) -> bool:
    """Whether that choice, and its favourites after it, would only walk the actor back to where it stands."""
    actor = position.state.actor
    future = position.as_imagined_by(position.scenario.members[actor].side, 0)
    at = future.state.units[actor].at
    trail = [(at.x, at.y)]
    for _ in range(LOOK_AHEAD):
        future.send(Request.STEP, choice)
        if (at.x, at.y) in trail or future.over or future.state.actor != actor:
            return len(trail) > 1 and (at.x, at.y) == trail[0]
        trail.append((at.x, at.y))
        choice = int(advisor.advise(future, np.zeros(future.scratchpad.choices, np.bool_)).preferences.argmax())
    return False


def _naming(position: Position, names: set[str]) -> Flags:
    if not names:
        return np.zeros(position.scratchpad.choices, np.bool_)
    scenario, named = position.scenario, []
    for choice in position.scratchpad.menu[: position.scratchpad.choices]:
        verb = scenario.game.verbs.at(choice.verb)
        thing = scenario.target_name(verb, choice.target) if verb.about.aim == Aim.THING else None
        named.append(verb.label in names or thing in names)
    return np.array(named)


def _slip(position: Position, barred: Flags, attacks: Flags, meant: int) -> int:
    """It makes a poor attack. With none to make it stops short or forgets to react, but skips no whole turn."""
    if attacks.any():
        places = np.flatnonzero(attacks).tolist()
        drawn = [places[int(agent_random(position.scratchpad) * len(places))] for _ in range(POOREST_OF)]
        return int(min(drawn, key=lambda place: position.ask(Request.WORTH, place)))
    stops = _passes(position) & ~barred
    return int(stops.argmax()) if stops.any() and position.state.turn_steps else meant


def _drags(position: Position) -> bool:
    """Where the sides want different things, one of them is meant to play for time."""
    scenario, due = position.scenario, (position.state.round - GRACE) / min(position.scenario.setup.rounds, PATIENCE)
    return scenario.same_aims and due > 0 and max(position.ask(Request.PROGRESS, side) for side in (0, 1)) < due


def _press_on(position: Position, barred: Flags) -> int:
    """As `plain` does, but it tries a hopeless attack sooner than idle: two whom neither can hit would never finish."""
    choice = CompiledAdvisor(PLAIN).advise(position, barred).choice
    if position.state.turn_steps == 0 and _passes(position)[choice]:
        tries = (place for place, action in enumerate(_about(position)) if action.attack and not barred[place])
        return next((place for place in tries if position.ask(Request.WORTH, place) >= 0), choice)
    return choice


@cache
def _lapses(game: Game) -> dict[str, float]:
    path = game.find_file("policies/levels.toml")
    return LAPSES | (read_toml(path) if path else {})


def level_for(scenario: Scenario, name: str, *, exploits: bool = False) -> Level:
    """With `exploits`, even the lower levels use any trick that they know."""
    ruthless = exploits or name == EXPERT
    policy, advisor = shipped_policy(scenario, exploits=ruthless), Advisor()
    if policy:
        simulations = LOOKAHEADS if policy.sees_entities else GUIDED_SIMULATIONS
        advisor = Searcher(simulations, guide=policy) if name == EXPERT else CompiledAdvisor(policy)
    else:
        advisor = Searcher(SIMULATIONS[name]) if SIMULATIONS[name] else CompiledAdvisor(PLAIN)
    return Level(advisor, _lapses(scenario.game).get(name, 0.0), not ruthless)

"""The calls. Each is answered from its request alone."""

import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from enum import Enum, auto
from typing import Any

import numpy as np

from quintain.agents.arena.deciders import Advisor
from quintain.agents.arena.players import PLAIN, RANDOM
from quintain.agents.chances import chance_of_winning
from quintain.agents.levels import LEVELS, SIMULATIONS, CompiledAdvisor, Level, level_for
from quintain.agents.search.searcher import Searcher
from quintain.agents.shipped import shipped_policy, trained
from quintain.envs.engine.dice import branch_seed
from quintain.envs.engine.entry import Request
from quintain.envs.engine.menu import passing_choice
from quintain.envs.fights.changing import changed
from quintain.envs.fights.fight import given_or_random
from quintain.envs.fights.odds import odds_of
from quintain.envs.fights.replays import replay_steps
from quintain.envs.files.names import pick_each, plain_name, unknown
from quintain.envs.scenarios.scenario import Scenario
from quintain.serving import messages
from quintain.serving.call_state import CallState, Reply
from quintain.serving.decisions import barred_by, choice_for, decision_at
from quintain.serving.library import Library
from quintain.serving.own_bots import BUILT_IN_BOTS
from quintain.serving.refusals import Refused, blaming

USUAL_THINK_MS, MOST_THINK_MS = 200, 5000
MOST_ALTERNATIVES, MOST_STEPS = 5, 300


class Lane(Enum):
    """Calls queue only among their own kind, so that long ones never use up the threads that short ones need."""

    QUICK = auto()
    PLAY = auto()  # many decisions, with no search
    REPLAY = auto()
    ODDS = auto()
    SEARCH = auto()  # by the lower levels, in a game with no policy
    EXPERT = auto()


class Service:
    def __init__(self, library: Library, most_think_ms: int = MOST_THINK_MS) -> None:
        self.library, self._most_think_ms = library, most_think_ms

    def warm_up(self, games: Sequence[str] = ()) -> None:
        """Compiles or loads all that a call could need, so that none waits for it."""
        for name in games or self.library.defaults:
            begun = self.start(messages.Start(game=name, seed=0))
            position = begun["position"]
            self.odds(messages.Weigh(position=position, action=begun["legal"][0]["name"]))
            for level in ("expert", "plain"):
                self.decide(messages.Decide(position=position, level=level, think_ms=1))
            for level in self.library.bots[name]:
                with suppress(Refused):  # it may be for another of the game's scenarios
                    self.decide(messages.Decide(position=position, level=level))

    def start(self, call: messages.Start) -> Reply:
        """Start a fight."""
        with blaming("game"):
            game = self.library.game(call.game)
        with blaming("rules"):
            self.library.keys_of(game, None, call.rules, None)
        with blaming("scenario"):
            position = self.library.opening(game, call.scenario, call.rules, call.house_rules)
        state = CallState(position, call.view, stock=call.stock)
        state.play(Request.RESTART, given_or_random(call.seed), call.dice)
        return state.reply(begun=state.needed is None)

    def legal(self, call: messages.Look) -> Reply:
        """The legal actions, and the position as it was understood."""
        return self._state_from(call.position, call.view).reply()

    def change(self, call: messages.Change) -> Reply:
        """Set some of a position's fields. What follows from them is filled in."""
        before = self._state_from(call.position, None).position
        with blaming("changes"):
            position = changed(before, call.changes)
        position.hold()
        return CallState(position, call.view).reply()

    def decide(self, call: messages.Decide) -> Reply:
        """A bot's decision. Nothing is played."""
        state = self._state_from(call.position, None)
        position = state.position
        if position.over:
            raise Refused("the fight is over, so there is nothing to decide", ["position"])
        with blaming("allowed"):
            nothing = np.zeros(position.scratchpad.choices, np.bool_)
            barred = nothing if call.allowed is None else barred_by(position, call.allowed)
        position.scratchpad.agent_generator = branch_seed(given_or_random(call.seed), 0)
        with blaming("level"):
            choice, preferences = self._bot(position.scenario, call.level, call, "level").advise(position, barred)
        likeliest = np.argsort(-preferences, kind="stable")[:MOST_ALTERNATIVES].tolist()
        best = {place: float(preferences[place]) for place in likeliest if preferences[place]}
        ruthless = call.exploits or call.level in ("expert", "trained")
        return {
            "decision": decision_at(position, choice),
            "alternatives": [decision_at(position, place) | {"preference": share} for place, share in best.items()],
            "chance_of_winning": chance_of_winning(position, exploits=ruthless),
            "defaults": state.defaults,
        }

    def apply(self, call: messages.Apply) -> Reply:
        """Play one action, and every decision after it that has only one answer."""
        state = self._state_from(call.position, call.view)
        position, deadline, state.stock = state.position, state.position.scenario.game.deadline, call.stock
        with blaming("action"):
            choice = choice_for(position, call.action)
        if deadline and (call.took_seconds or 0) > deadline:
            choice = passing_choice(position.scratchpad, position.scenario.setup)
        state.play(Request.STEP, choice, call.dice)
        return state.reply()

    def odds(self, call: messages.Weigh) -> Reply:
        """What an action can lead to by the next decision, as far as the actor's side knows. Nothing is played."""
        state = self._state_from(call.position, None)
        with blaming("action"):
            choice = choice_for(state.position, call.action)
        decision, outcomes = decision_at(state.position, choice), odds_of(state.position, choice)
        return {"decision": decision, "outcomes": outcomes, "defaults": state.defaults}

    def play_on(self, call: messages.PlayOn) -> Reply:
        """Bots play until a person must decide, your dice are needed, or the fight ends."""
        state, stop = self._state_from(call.position, call.view), time.monotonic() + self._most_think_ms / 1000
        position, scenario, dice = state.position, state.position.scenario, list[int]() if call.own_dice else None
        state.record, state.stock = [] if call.record else None, call.stock
        bots = {side: self._bot(scenario, level, call, f"bots.{side}") for side, level in call.bots.items()}
        with blaming("people"):
            people = pick_each(call.people, scenario.ids, "unit")
        if call.action is not None:
            with blaming("action"):
                choice = choice_for(position, call.action)
            state.play(Request.STEP, choice, dice if call.dice is None else call.dice)
        elif call.dice is not None:
            raise Refused("dice go with the action that they were rolled for", ["action"])
        position.scratchpad.agent_generator = branch_seed(given_or_random(call.seed), 0)
        while (side := state.side) in bots and not state.needed and scenario.ids[position.state.actor] not in people:
            if state.steps and (time.monotonic() > stop or len(state.steps) >= MOST_STEPS):
                return state.reply(unfinished=True)
            with blaming(f"bots.{side}"):
                choice = bots[side].choose(position)
            state.play(Request.STEP, choice, dice)
        return state.reply()

    def replay(self, call: messages.Replay) -> Reply:
        """Where a saved fight or a replay stands, with all that happened in it."""
        stop, events = time.monotonic() + self._most_think_ms / 1000, []
        with blaming("replay"):
            self.library.vet_saved(call.replay.get("start", call.replay))
            for position, _, happened in replay_steps(call.replay):
                state = CallState(position, call.view)
                events += state.told(happened)
                if time.monotonic() > stop:
                    raise Refused("the replay is too long to play through in one call", ["replay"])
        return state.reply() | {"events": events}

    def _state_from(self, data: Mapping[str, Any], view: str | None) -> CallState:
        with blaming("position"):
            position, defaults = self.library.position(data)
        return CallState(position, view, defaults)

    def _bot(self, scenario: Scenario, name: str, call: messages.Thinking, field: str) -> Advisor:
        if (call.think_ms or 0) > self._most_think_ms:
            raise Refused(f"this server thinks for at most {self._most_think_ms} ms", ["think_ms"])
        if name in (own := self.library.bots[scenario.game.name]):
            return own[name]
        if name not in BUILT_IN_BOTS:
            raise Refused(unknown(name, [*BUILT_IN_BOTS, *own], "level"), [field])
        if name not in LEVELS:
            with blaming(field):
                return CompiledAdvisor(trained(scenario) if name == "trained" else PLAIN if name == "plain" else RANDOM)
        level = level_for(scenario, name, exploits=call.exploits)
        if not isinstance(search := level.advisor, Searcher):
            return level
        simulations = 0 if call.think_ms and name == "expert" else search.simulations
        milliseconds = call.think_ms or min(USUAL_THINK_MS, self._most_think_ms)
        return Level(Searcher(simulations, milliseconds, search.guide), level.lapse, level.sporting)

    def lane_of(self, call: object) -> Lane:
        if isinstance(call, messages.Weigh):
            return Lane.ODDS
        if not isinstance(call, messages.Decide | messages.PlayOn):
            return Lane.REPLAY if isinstance(call, messages.Replay) else Lane.QUICK
        levels = {call.level} if isinstance(call, messages.Decide) else {*call.bots.values()}
        if "expert" in levels:
            return Lane.EXPERT
        default = self.library.defaults.get(plain_name(str(call.position.get("game"))))
        has_policy = bool(default and shipped_policy(default))
        if not has_policy and any(SIMULATIONS.get(level) for level in levels):
            return Lane.SEARCH
        quick = has_policy and isinstance(call, messages.Decide) and call.level in BUILT_IN_BOTS
        return Lane.QUICK if quick else Lane.PLAY

    @property
    def calls(self) -> dict[str, tuple[Callable[[Any], Reply], type[messages.Message], type[Any]]]:
        """Each with what it takes and what it gives."""
        return {
            "start": (self.start, messages.Start, messages.Standing),
            "legal": (self.legal, messages.Look, messages.Standing),
            "set": (self.change, messages.Change, messages.Standing),
            "decide": (self.decide, messages.Decide, messages.Decided),
            "apply": (self.apply, messages.Apply, messages.Standing),
            "odds": (self.odds, messages.Weigh, messages.Odds),
            "play-on": (self.play_on, messages.PlayOn, messages.Standing),
            "replay": (self.replay, messages.Replay, messages.Standing),
        }

"""A fight against a bot, in the terminal."""

import json
import textwrap
from itertools import groupby
from pathlib import Path

from quintain.agents.agent import open_agent
from quintain.agents.levels import EXPERT, level_for
from quintain.envs.engine.core import SIDES
from quintain.envs.engine.dice import branch_seed
from quintain.envs.engine.entry import Request
from quintain.envs.fights.fight import find_choice, given_or_random, play_recorded
from quintain.envs.fights.narration import Event
from quintain.envs.fights.position import Position
from quintain.envs.fights.replays import dump_replay, replay_steps
from quintain.envs.files.disk import read_json, write_atomically
from quintain.envs.files.errors import IllegalAction, InputError
from quintain.envs.files.folders import claimed
from quintain.envs.rendering.text import draw_text
from quintain.envs.scenarios.scenario import Scenario
from quintain.serving.own_bots import OwnBot

HELP = "Type an action or its number. Or: hint, undo, save FILE, help, quit."


class TextBoard:
    def __init__(self, scenario: Scenario, side: int, level: str, seed: int | None, saved: Path | None) -> None:
        self._side, self._level, self._actions = side, level, list[str]()
        self._earlier: list[tuple[Position, int]] = []  # before each of the person's decisions
        if saved is None:
            self._position = Position(scenario)
            self._tell(play_recorded(self._position, Request.RESTART, given_or_random(seed)))
            self._start = self._position.copy()
            return
        for self._position, action, _ in replay_steps(read_json(saved)):
            self._actions += [action.rpartition(": ")[2]] if action else []
            self._start = self._start if action else self._position.copy()
        self._position.scratchpad.agent_generator = branch_seed(given_or_random(seed), 1)

    def run(self, agent: str | None = None) -> None:
        """`agent` is the opponent, in place of the level."""
        scenario, shown = self._position.scenario, None
        bot = level_for(scenario, self._level) if agent is None else OwnBot(open_agent(agent, scenario), [scenario])
        print(HELP)
        while True:
            position = self._position
            if not position.over and position.side != self._side:
                self._play(bot.choose(position))
                continue
            if shown != (shown := position.fingerprint()):
                self._show()
            try:
                if not self._obey(input("> ").strip()):
                    return
            except (IllegalAction, InputError) as error:
                print(error)
            except (EOFError, KeyboardInterrupt):
                print()
                return

    def _show(self) -> None:
        print(f"\n{draw_text(self._position, self._side)}\n")
        for _, names in groupby(enumerate(self._legal, 1), lambda each: each[1].split()[0]):
            listed = "  ".join(f"[{number}]\u00a0{name}".replace(" ", "\u00a0") for number, name in names)
            print(textwrap.fill(listed, 110, subsequent_indent="    ", break_on_hyphens=False).replace("\u00a0", " "))
        if self._position.over:
            print("You can undo, save FILE or quit.")

    @property
    def _legal(self) -> list[str]:
        return [name for _, name in sorted(zip(self._position.actions.tolist(), self._position.names(), strict=True))]

    def _obey(self, typed: str) -> bool:
        """False to stop."""
        position, (word, _, rest) = self._position, typed.partition(" ")
        if typed.lower() in ("quit", "exit", "q"):
            return False
        if typed.lower() in ("", "help", "?"):
            offered = {name.split()[0] for name in self._legal}
            verbs = [verb for verb in position.scenario.game.verbs if verb.label in offered]
            print(HELP, *(f"  {verb.label}: {verb.about.meaning}" for verb in verbs if typed), sep="\n")
        elif typed.lower() == "hint" and not position.over:
            print(f"Try: {position.names()[level_for(position.scenario, EXPERT).choose(position.copy())]}")
        elif typed.lower() == "undo":
            if not self._earlier:
                raise InputError("there is nothing to undo")
            self._position, played = self._earlier.pop()
            del self._actions[played:]
        elif word.lower() == "save":
            path = Path(rest.strip("\"' ") or "fight.json")
            with claimed(path.parent, [path.name]):
                write_atomically(path, json.dumps(dump_replay(self._start, self._actions)) + "\n")
            print(f"Saved. To go on later: quintain play --text --side {SIDES[self._side]} --load {path}")
        else:
            numbered = dict(zip(map(str, range(1, len(self._legal) + 1)), self._legal, strict=True))
            choice = find_choice(position, numbered.get(typed, typed))
            self._earlier.append((position.copy(), len(self._actions)))
            self._play(choice)
        return True

    def _play(self, choice: int) -> None:
        self._actions.append(self._position.names()[choice])
        self._tell(play_recorded(self._position, Request.STEP, choice))

    def _tell(self, events: list[Event]) -> None:
        for event in events:
            if event.hidden_from != SIDES[self._side]:
                print(f"  {event}")

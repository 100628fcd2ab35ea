"""Damages scenarios, tactics and saved fights at random. Each must be refused cleanly, or play to no error."""

import copy
import json
import re
from random import Random

import quintain
from quintain.agents.arena.bouts import play_bout
from quintain.agents.arena.players import RANDOM
from quintain.agents.tactics.text import read_tactic, tactic_in_words, write_tactic
from quintain.envs.checks.contract import soak_scenario
from quintain.envs.fights.fight import start_fight
from quintain.envs.files.disk import read_text
from quintain.envs.loading.games import load_game
from quintain.envs.loading.scenarios import load_scenario, scenario_from_dict
from random_encounters import random_encounter

NUMBERS = [-1, 0, 1, 2, 3, 7, 31, 64, 99, 32767, 65536, 10**30, 1.5, float("inf"), float("nan")]
ODD = [*NUMBERS, None, True, False, "", " ", "x", "Ω\x00", [], {}, [[]], [0, 0], [63, 63], {"a": 1}]
PIECES = [*" \n\"'[]{}=,.#:-0é\x00\\", "", "999999999999", "if ", " and ", ">=", "with 9 dice"]


def _places(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(value, dict | list):
            yield from _places(value)


def damaged_data(data, chance, others):
    """Half the changes are plausible: a nearby number, or what the same key holds elsewhere."""
    data = copy.deepcopy(data)
    for _ in range(chance.choice([1, 1, 2, 4])):
        holder, key = chance.choice(list(_places(data)))
        value, luck = holder[key], chance.random()
        if luck < 0.5:
            holder[key] = copy.deepcopy(chance.choice([each[k] for each, k in _places(others) if k == key] or [value]))
        elif luck < 0.75 and isinstance(value, int):
            holder[key] = not value if isinstance(value, bool) else value + chance.choice([-2, -1, 1, 2, 5])
        elif luck < 0.8 and len(holder) > 1:
            del holder[key]
        else:
            holder[key] = copy.deepcopy(chance.choice(ODD))
    return data


def damaged_text(text, chance):
    parts = re.findall(r"\w+|\W", text)
    for _ in range(chance.choice([1, 1, 2, 5])):
        parts[chance.randrange(len(parts))] = chance.choice([*PIECES, *chance.choices(parts, k=20)])
    return "".join(parts)


def _use(fight, chance):
    plain = quintain.load_agent("plain", fight.to_dict()["game"])
    for step in range(60):
        if step % 20 == 0:
            str(fight), fight.observe(), fight.observe(observation="features"), json.dumps(fight.to_dict())
        if fight.result:
            return
        fight.apply(plain.decide(fight) if chance.random() < 0.3 else chance.choice(fight.legal()))


def _scenarios(game, chance, folder):
    data, others = (random_encounter(game, chance.randrange(1, 50)) for _ in range(2))
    text = read_text(chance.choice(list(load_game(game).scenarios.values())))
    for _ in range(5):
        yield lambda: scenario_from_dict(damaged_data(data, chance, others)), lambda each: soak_scenario(each, 2, 0)
        (folder / "fuzzed.toml").write_text(damaged_text(text, chance), encoding="utf-8")
        yield lambda: load_scenario(folder / "fuzzed.toml"), lambda each: _use(start_fight(each, 0), chance)


def _tactics(game, chance, folder):
    scenario = load_scenario(game)

    def use(tactic):
        assert read_tactic(scenario, "\n".join(write_tactic(scenario, tactic)), "written") == tactic
        tactic_in_words(scenario, tactic), play_bout(scenario, tactic, RANDOM, (0, 1), range(2), 0)

    for _ in range(10):
        yield lambda: read_tactic(scenario, damaged_text(scenario.game.plain, chance), "fuzzed"), use


def _saved_fights(game, chance, folder):
    fight, history = start_fight(scenario_from_dict(random_encounter(game, chance.randrange(1, 10**6) * 50 + 1)), 0), []
    while not fight.result and len(history) < 150:
        history.append(fight.to_dict())
        verb = chance.choice(sorted({name.split()[0] for name in fight.legal()}))
        fight.apply(chance.choice([name for name in fight.legal() if name.split()[0] == verb]))

    def load():
        saved = dict(chance.choice(history or [fight.to_dict()]))
        kept = {key: saved.pop(key) for key in ("scenario", "format", "game", "game_version")}
        others = [
            {k: v for k, v in each.items() if k != "scenario"} for each in chance.choices(history or [saved], k=4)
        ]
        return quintain.Fight.from_dict(kept | damaged_data(saved, chance, others))

    for _ in range(20):
        yield load, lambda each: _use(each, chance)


KINDS = {"scenarios": _scenarios, "tactics": _tactics, "saved fights": _saved_fights}


def fuzz(game, kind, seeds, folder):
    """Returns how many were refused, and how many were accepted and played."""
    refused = played = 0
    for seed in seeds:
        try:
            for load, use in KINDS[kind](game, Random(seed), folder):
                try:
                    loaded = load()
                except quintain.InputError:
                    refused += 1
                else:
                    use(loaded)
                    played += 1
        except Exception as error:
            raise AssertionError(f"fuzz({game!r}, {kind!r}, [{seed}], folder)") from error
    return refused, played

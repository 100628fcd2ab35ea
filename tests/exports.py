"""Runs exported games, and holds their replies to the server's."""

import json
import platform
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from random import Random
from unittest.mock import patch

import pytest

from quintain.exporting.linking import NATIVE, native_target
from quintain.serving import service as serving
from quintain.serving.library import Library
from quintain.serving.refusals import Refused
from support import TESTS

DRIVERS = TESTS / "app" / "exporting"
LEVELS = ["easy", "normal", "hard", "trained", "plain", "random"]
EMULATORS = {"linux-arm64": ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"], "windows-x86-64": ["wine"]}
REMARKS = ("description", "claims", "format", "map_image")  # which an exported game hands back unread
NO_HURRY = 10**9  # milliseconds


class Server:
    """The reference. Its searches are not cut short by the clock."""

    def __init__(self, *scenarios):
        self.service = serving.Service(Library(scenarios), NO_HURRY)
        self.game = scenarios[0].game
        self.about = self.service.library.listing["games"][0]

    def __call__(self, name, **request):
        answer, takes, _ = self.service.calls[name]
        with patch.object(serving, "USUAL_THINK_MS", NO_HURRY):
            try:
                return json.loads(json.dumps(answer(takes.model_validate(request))))
            except Refused as refusal:
                return refusal.body


class Lines:
    """A program that answers each line of JSON with another."""

    def __init__(self, process):
        self._process = process

    def send(self, line):
        self._process.stdin.write(line + b"\n")
        self._process.stdin.flush()
        reply = self._process.stdout.readline()
        assert reply, f"it crashed on {line[:3000]}"
        return json.loads(reply)

    def __call__(self, name, **request):
        reply = self.send(json.dumps({"call": name, **request}).encode())
        return reply["result"] if "result" in reply else {"error": reply["error"]}


@contextmanager
def answering(*command):
    with subprocess.Popen(list(map(str, command)), stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        try:
            yield Lines(process)
        finally:
            process.kill()


def in_node(folder):
    return answering("node", DRIVERS / "lines.mjs", folder / "game.wasm")


def runnable_targets():
    on_a_pc = sys.platform == "linux" and platform.machine() == "x86_64"
    return [native_target(), *(name for name, command in EMULATORS.items() if on_a_pc and shutil.which(command[0]))]


def c_program(source, folder, target):
    """The command that runs it, once it is linked with the library in that export."""
    home = folder / target
    program, library = home / f"{source.stem}.exe", next(home.glob("*.lib"), None) or next(home.glob("lib*"))
    compiler = [sys.executable, "-m", "ziglang", "cc", "-Wall", "-Werror", "-target", NATIVE[target].zig]
    subprocess.run([*compiler, f"-I{folder}", source, library, f"-Wl,-rpath,{home}", "-o", program], check=True)
    return [*(() if target == native_target() else EMULATORS[target]), program]


def in_c(folder, target=None):
    return answering(*c_program(DRIVERS / "lines.c", folder, target or native_target()))


@contextmanager
def files_in(browser, folder):
    """A page that is given that folder's files, and nothing else."""
    page = browser.new_page()

    def serve(route):
        name = route.request.url.removeprefix("http://localhost/")
        route.fulfill(path=folder / name) if name else route.fulfill(body="<!doctype html>", content_type="text/html")

    page.route("**/*", serve)
    page.goto("http://localhost/")
    yield page
    page.close()


@contextmanager
def in_chromium(browser, folder):
    with files_in(browser, folder) as page:
        page.evaluate("async () => { window.game = await (await import('./index.js')).load() }")
        script = "([name, text]) => JSON.stringify(game.call(name, JSON.parse(text)))"
        yield lambda name, **request: json.loads(page.evaluate(script, [name, json.dumps(request)]))


@contextmanager
def all_of(*builds):
    with ExitStack() as stack:
        yield [stack.enter_context(each) for each in builds]


def differences(got, expected, place):
    """An exported game gives no `defaults`, and leaves a scenario's keys as the caller spelt them."""
    if isinstance(got, dict) and isinstance(expected, dict) and got.keys() == expected.keys():
        for key in expected.keys() - {"defaults", "scenario"}:
            yield from differences(got[key], expected[key], f"{place}.{key}")
    elif isinstance(got, list) and isinstance(expected, list) and len(got) == len(expected):
        for index, pair in enumerate(zip(got, expected, strict=True)):
            yield from differences(*pair, f"{place}[{index}]")
    elif got != expected and not (isinstance(expected, float) and got == pytest.approx(expected, abs=2e-6)):
        yield place, got, expected


def agreed(server, builds, name, **request):
    """The server's reply, if each build gives the same."""
    expected = server(name, **request)
    assert "error" not in expected, expected
    for build in builds:
        reply = build(name, **request)
        assert "error" not in reply, (reply, request)
        if reply != expected:
            assert not (found := list(differences(reply, expected, name))), (found[:3], request)
    return expected


def play_alike(server, builds, seed, levels, scenario=None, also=None):
    """Compares every decision and event, and the whole position each time that the actor changes."""
    chance = Random(seed)
    begin = {"game": server.game.name, "scenario": scenario, "seed": seed}
    standing, steps = agreed(server, builds, "start", **begin), 0
    if seed % 4 == 0:  # so that Python also goes on from what an exported game saved
        standing = builds[0]("start", **begin)
    while not standing["result"]:
        position = standing["position"]
        if also:
            also(standing, chance)
        people = [unit["id"] for unit in position["units"] if unit["id"] != standing["actor"]]
        asked = {"bots": dict(zip(("red", "blue"), levels, strict=True)), "exploits": seed % 3 == 0}
        standing = agreed(
            server, builds, "play-on", position=position, people=people, seed=chance.randrange(2**53), **asked
        )
        steps += len(standing["steps"])
    return steps


def ask_too(server, builds, share=0.1):
    """For `play_alike`: now and then it also compares a bot's decision, and an action's odds."""

    def ask(standing, chance):
        if chance.random() < share:
            level = chance.choice([*levels_for(server, chance.randrange(99)) * 4, "expert"])
            agreed(server, builds, "decide", position=standing["position"], level=level, seed=1)
        if chance.random() < share / 2:
            agreed(server, builds, "odds", position=standing["position"], action=chance.choice(standing["legal"]))

    return ask


def scenario_for(server, units, seed):
    """By turns, a line-up of the caller's own, and each of the game's scenarios."""
    names = list(server.about["scenarios"])
    return names[seed // 2 % len(names)] if seed % 2 else line_up(server, units, seed)


def units_of(build):
    return build("games")["games"][0]["units"]


def levels_for(server, seed):
    known = [level for level in LEVELS if level in server.about["levels"]]
    return Random(-seed).choices(known, k=2)


def line_up(server, units, seed):
    """One of the game's own random fights, with units drawn from those that were exported."""
    chance, game = Random(seed), server.game
    for _ in range(200):
        keys = dict((game.practice or game.generate)(chance))
        keys = {key: keys[key] for key in keys.keys() - {"house_rules", "rules", "encounters", "first", "order"}}
        if units:
            places = [{key: unit[key] for key in unit.keys() & {"side", "at"}} for unit in keys["units"][:8]]
            keys["units"] = [chance.choice(units) | place for place in places]
            for unit in keys["units"]:
                unit |= {key: chance.randint(1, 3) for key in game.fielding.numbers if may_set(unit, key, chance)}
        standing = server("start", game=game.name, scenario=keys, seed=seed)
        if "error" not in standing:
            return with_places(json.loads(json.dumps(keys)), standing, game)
    raise AssertionError("no random fight could be made")


def may_set(unit, key, chance):
    return chance.random() < 0.3 and "gear" not in unit and "starting_hp" not in unit and key != "max_wounds"


def with_places(keys, standing, game):
    """On a battle map, an exported game does not look for room."""
    for unit, placed in zip(keys["units"], standing["position"]["units"], strict=False):
        unit |= {"at": placed["at"]} if game.has_battle_map else {}
    return keys


ODD_VALUES = [None, True, -1, 0, 1, 2, 7, 63, 64, 200, 2**15, -(2**15) - 1, 2**63, 1e300, 0.5, "", "red", "é" * 200]
ODD_VALUES += [[], [0], [0, 0], [[0, 0]], [999, 999], {}, {"x": 1}, "red_0", "blue_0", "0,0 0,9", "\0"]


def mutated(value, chance):
    """With one part, at any depth, replaced or removed or repeated."""
    if isinstance(value, dict | list) and value and chance.random() < 0.93:
        copy = value.copy()
        key = chance.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
        if isinstance(copy, dict) and chance.random() < 0.5:  # most of a request lies under few of its keys
            key = max(copy, key=lambda each: len(str(copy[each])) * chance.random())
        if chance.random() < 0.04:
            del copy[key]
        elif isinstance(copy, list) and chance.random() < 0.05:
            copy.append(copy[key])
        else:
            copy[key] = mutated(copy[key], chance)
        return copy
    if isinstance(value, int) and chance.random() < 0.7:
        return not value if isinstance(value, bool) else value + chance.choice([-2, -1, 1, 2, 10])
    if isinstance(value, str) and "\n" in value and chance.random() < 0.7:
        place = chance.randrange(len(value))
        return value[:place] + chance.choice(value + "#") + value[place + 1 :]
    return chance.choice(ODD_VALUES)


def maul(server, builds, seed, requests):
    """Sends damaged requests. All builds must answer alike, and Python must open any position that they return."""
    chance, first, accepted = Random(seed), builds[0], 0
    begin = {"scenario": scenario_for(server, units_of(first), seed), "seed": seed}
    standing = opening = first("start", **begin)
    for number in range(requests):
        if number % 10 == 0:
            onward = first("apply", position=standing["position"], action=chance.choice(standing["legal"]))
            standing = opening if onward["result"] else onward
        position, action = standing["position"], chance.choice(standing["legal"])
        unit = chance.choice(position["units"])
        changes = {"units": {unit["id"]: dict(chance.sample(list(unit.items()), 3))}}
        changes["units"][unit["id"]] = {
            k: v for k, v in changes["units"][unit["id"]].items() if k not in ("id", "side")
        }
        written = {"units": position["scenario"]["units"], "actor": standing["actor"], "seed": 1}
        name, request = chance.choice([
            ("start", begin | {"stock": {"6": [1, 2], "20": [3] * 20}}),
            ("legal", {"position": position["scenario"] | written | {"house_rules": None}}),
            ("set", {"position": position, "changes": mutated(changes, chance)}),
            ("apply", {"position": position, "action": action, "dice": [1, 2]}),
            *[("play-on", {"position": position, "bots": {"red": "easy"}, "seed": 1})] * 3,
            ("decide", {"position": position, "level": "hard", "allowed": [action], "seed": 1}),
        ])  # fmt: skip
        request = request if name == "set" else mutated(request, chance)
        reply, *others = (build(name, **request) if isinstance(request, dict) else {} for build in builds)
        assert all(("error" in each) == ("error" in reply) for each in others) or "seed" not in str(request), request
        is_trusted = server.game.checks == "never"  # a user's `check` may let through what trips its rules
        assert not (is_trusted and "rules have failed" in str(reply.get("error"))), request
        if reply.get("position"):
            accepted += 1
            reply["position"]["scenario"] = {k: v for k, v in reply["position"]["scenario"].items() if k not in REMARKS}
            assert "error" not in (opened := server("legal", position=reply["position"])), (opened, request)
    assert first("start", **begin) == opening
    return accepted

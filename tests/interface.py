"""Lists the public interface, a line for each thing that a user's program can rely on. `make tables` adds new lines."""

import dataclasses
import inspect
from importlib import import_module

import typer

from quintain.cli import app
from quintain.envs.engine.fields import NamesMeta, Record
from quintain.envs.engine.jit.layout import members
from quintain.envs.loading.games import load_game
from quintain.envs.loading.registry import GAMES
from quintain.envs.loading.scenarios import load_scenario
from quintain.envs.loading.schema import scenario_schema
from quintain.envs.spec.house_rules import settings_of
from quintain.serving.access import Access
from quintain.serving.library import Library
from quintain.serving.service import Service
from quintain.serving.web import make_app
from quintain.training.settings import Settings
from support import TESTS

PINNED = TESTS / "interface.txt"
MODULES = ("quintain", "quintain.envs.authoring", "quintain.training")
ONLY_HANDED_OUT = ("Fight", "Draft", "Problems", "ScenarioView")  # so their constructors are not public
NOT_FOR_USERS = ("model_config", "renumber")
RETURNED = (
    "agents.agent.Agent",
    "envs.fights.narration.Event",
    "evaluation.solver.solution.Solution",
    "envs.adapters.aec.FightEnv",
    "envs.adapters.gym.FightGym",
    "envs.adapters.gym.FightVector",
)


def _callable(name, function):
    yield name
    for place, each in enumerate(
        each for each in inspect.signature(function).parameters.values() if each.name != "self"
    ):
        where = "" if each.kind == each.KEYWORD_ONLY else f" at {place}"
        default = " required" if each.default is each.empty else f" = {each.default!r}"
        yield f"{name}({each.name}{where}{default})"


def _thing(name, thing, made_by_users=True):
    if inspect.isfunction(thing):
        yield from _callable(name, thing)
        return
    yield name
    if isinstance(thing, NamesMeta):
        yield from (f"{name}.{each.name} = {int(each)}" for each in thing)
    elif inspect.isclass(thing) and issubclass(thing, Record):
        yield from (f"{name}.{each.name}" for each in members(thing) if each.field.meaning)
    elif inspect.isclass(thing):
        yield from (f"{name} is a {base.__name__}" for base in thing.__mro__[1:-1] if issubclass(thing, Exception))
        yield from (
            (f"{name}.{each.name}" for each in dataclasses.fields(thing)) if dataclasses.is_dataclass(thing) else ()
        )
        for key, member in vars(thing).items():
            if not (key.startswith("_") or key in NOT_FOR_USERS) or (key == "__init__" and made_by_users):
                member = getattr(member, "__func__", member)
                yield from _callable(f"{name}.{key}", member) if inspect.isfunction(member) else [f"{name}.{key}"]


def _commands(command, path):
    yield path
    for place, each in enumerate(command.params):
        names = [f"argument {place + 1}"] if each.param_type_name == "argument" else [*each.opts, *each.secondary_opts]
        yield from (f"{path} {name}{' required' if each.required else f' = {each.default!r}'}" for name in names)
    for name, inner in getattr(command, "commands", {}).items():
        yield from _commands(inner, f"{path} {name}")


def _keys(prefix, tables):
    for table, shape in tables.items():
        yield from (
            f"{prefix} {table}.{key}{' required' * (key in shape.get('required', ()))}"
            for key in shape.get("properties", ())
        )


def _game(name):
    game, schema = load_game(name), scenario_schema(load_game(name))
    scenario, title = load_scenario(name), f"{name} version {game.version}"
    yield f"{title}: {scenario.setup.feature_count} features, {scenario.setup.portable_actions} portable actions"
    kinds = {
        "scenario": game.scenarios,
        "rules": game.presets,
        "action": game.verbs.labels(),
        "event": game.events.labels(),
        "build": scenario.builds,
    }
    kinds |= {
        "setting": list(settings_of(game)),
        "fact": [each.name for each in members(game.rules.fact_record)],
    }
    yield from (f"{name} {kind} {each}" for kind, names in kinds.items() for each in names)
    yield from _keys(f"{name} key", {"": schema, **schema["$defs"]})


def public_interface():
    lines = []
    for module in map(import_module, MODULES):
        for name in module.__all__:
            lines += _thing(f"{module.__name__}.{name}", getattr(module, name), name not in ONLY_HANDED_OUT)
    for path in RETURNED:
        module, _, name = path.rpartition(".")
        lines += _thing(f"returned {name}", getattr(import_module(f"quintain.{module}"), name), False)
    lines += _commands(typer.main.get_command(app), "command quintain")
    described = make_app(Service(Library()), Access()).openapi()
    lines += [f"route {method} {path}" for path, methods in described["paths"].items() for method in methods]
    of_games = tuple(game.title().replace("-", "") for game in GAMES)  # these follow from the games' own fields
    schemas = described["components"]["schemas"]
    lines += _keys("message", {name: each for name, each in schemas.items() if not name.startswith(of_games)})
    lines += [f"training setting {name}" for name in Settings.model_fields]
    return {*lines, *(line for game in GAMES for line in _game(game))}


if __name__ == "__main__":
    pinned = PINNED.read_text(encoding="utf-8").splitlines() if PINNED.is_file() else []
    PINNED.write_text("\n".join([*sorted({*pinned, *public_interface()}), ""]), encoding="utf-8")

"""Writes a game as an npm package, or as a library for C."""

import json
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from quintain.agents.agent import TRAINED, AgentLike, contender, name_of
from quintain.agents.policies.policy import Policy
from quintain.envs.engine.jit.layout import COMPILED
from quintain.envs.files.disk import read_text, write_atomically
from quintain.envs.files.errors import InputError
from quintain.envs.files.extras import require
from quintain.envs.scenarios.scenario import Scenario
from quintain.exporting.library import ExportedGame
from quintain.exporting.linking import NATIVE, WEB, native_target
from quintain.exporting.typescript import declarations

HERE = Path(__file__).parent


class GameJob:
    kind: str
    texts: tuple[str, ...]
    files: dict[str, str]  # by what each is
    caveat: str
    for_site = False

    def __init__(self, scenarios: Sequence[Scenario], agent: AgentLike) -> None:
        require("export", ["ziglang"], f"Exporting as {self.kind}")
        if not COMPILED:
            raise InputError("a game is exported as compiled code, so NUMBA_DISABLE_JIT must not be set")
        policy = None if agent == TRAINED else contender(agent, scenarios[0])
        if not isinstance(policy, Policy | None):
            raise InputError(f"an exported game needs a policy that Quintain trained, and {name_of(agent)} is none")
        for each in scenarios:
            each.address  # noqa: B018 (this checks a user's game, and names the line of any mistake)
        self._scenarios, self._policy, self._game = scenarios, policy, scenarios[0].game
        self._library = self._game.name.replace("-", "_")

    def write(self, folder: Path) -> dict[str, str]:
        """Nothing is written until all has been built."""
        exported = ExportedGame(self._scenarios, self._policy, for_site=self.for_site)
        for name, content in self._contents(exported).items():
            (folder / name).parent.mkdir(exist_ok=True)
            write_atomically(folder / name, content)
        return {what: str(folder / name) for what, name in self.files.items()}

    def _contents(self, exported: ExportedGame) -> dict[str, bytes]:
        raise NotImplementedError

    def _texts(self, exported: ExportedGame, **more: object) -> dict[str, bytes]:
        loader = FileSystemLoader([HERE / self.kind, HERE])
        templates = Environment(loader=loader, undefined=StrictUndefined, keep_trailing_newline=True)
        facts = exported.entry | more | {"library": self._library, "quintain": version("quintain")}
        facts |= {"takes_units": exported.takes_units, "own_scenario": _sample(exported)}
        facts |= {"numbers": self._game.fielding.numbers if self._game.fielding else ()}
        return {name: templates.get_template(name).render(facts).encode() for name in self.texts}


class WebJob(GameJob):
    kind, texts = "web", ("README.md", "example.mjs")
    scripts = ("index.js", "fight.js", "index.d.ts")  # their comments would confuse a template

    def __init__(self, scenarios: Sequence[Scenario], agent: AgentLike) -> None:
        super().__init__(scenarios, agent)
        self.files = {"package": "package.json", "game": "game.wasm", "readme": "README.md", "example": "example.mjs"}
        self.written = [*self.texts, *self.scripts, "package.json", "game.wasm", "types.d.ts"]
        self.caveat = "To see a fight, run the example with node."

    def _contents(self, exported: ExportedGame) -> dict[str, bytes]:
        package = {
            "name": f"quintain-{self._game.name}",
            "version": version("quintain"),
            "description": f"The rules of {self._game.title}, and bots that play it.",
            "private": True,
            "type": "module",
            "exports": {".": {"types": "./index.d.ts", "default": "./index.js"}, "./game.wasm": "./game.wasm"},
            "types": "./index.d.ts",
            "files": self.written,
        }
        made = {"package.json": json.dumps(package, indent=2) + "\n", "types.d.ts": declarations(self._game)}
        made |= {name: read_text(HERE / "web" / name).replace("{{ name }}", self._game.name) for name in self.scripts}
        texts = {name: text.encode() for name, text in made.items()}
        return exported.linked("game", WEB) | self._texts(exported) | texts


class NativeJob(GameJob):
    kind, texts = "native", ("README.md", "quintain.h", "example.c", "Example.cs", "Example.csproj")

    def __init__(self, scenarios: Sequence[Scenario], agent: AgentLike, targets: Sequence[str]) -> None:
        self._targets = list(dict.fromkeys(map(native_target, targets or [""])))
        super().__init__(scenarios, agent)
        libraries = {name: f"{name}/{NATIVE[name].file.format(self._library)}" for name in self._targets}
        self.files = {"header": "quintain.h", **libraries, "readme": "README.md", "example": "example.c"}
        self.written = [*self.texts, *self._targets]
        self.caveat = "The readme says how to build the example."

    def _contents(self, exported: ExportedGame) -> dict[str, bytes]:
        contents = self._texts(exported, targets=self._targets, target=self._targets[0])
        for name in self._targets:
            contents |= {f"{name}/{file}": each for file, each in exported.linked(self._library, NATIVE[name]).items()}
        return contents


def _sample(exported: ExportedGame) -> str:
    """The keys of the default scenario that a caller could have written."""
    game, keys = exported.game, exported.scenarios[0].to_dict()
    own = game.fielding.setup_keys if game.fielding else ()
    kept = ["map", "walls", "doors", "open_doors", *(each.name for each in own)]
    keys |= {"map": exported.scenarios[0].rows} if game.has_grid else {}
    lines = [f'  "{key}": {json.dumps(keys[key])}' for key in kept if key in keys]
    units = ",\n".join(f"    {json.dumps(unit)}" for unit in keys["units"])
    return "{\n" + ",\n".join([*lines, f'  "units": [\n{units}\n  ]']) + "\n}"

"""Chooses the job that writes each format."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any, Protocol

from quintain.agents.agent import AgentLike
from quintain.envs.files.disk import FilePath
from quintain.envs.files.errors import InputError
from quintain.envs.files.extras import require
from quintain.envs.files.names import pick
from quintain.envs.loading.scenarios import load_scenario
from quintain.envs.scenarios.scenario import Scenario

FORMATS = ONNX, WEB, NATIVE, SITE = "onnx", "web", "native", "site"


class Job(Protocol):
    @property
    def caveat(self) -> str: ...

    @property
    def written(self) -> Collection[str]:
        """All that it makes in its folder."""

    def write(self, folder: Path) -> dict[str, str]:
        """Returns the paths of the chief files, by what each is."""


def export_job(
    kind: str,
    scenario: Scenario,
    agent: AgentLike,
    *,
    added: Sequence[FilePath],
    targets: Sequence[str],
    rules: FilePath | None,
    house_rules: Mapping[str, Any] | None,
    seed: int,
) -> Job:
    """`rules` and `house_rules` are those that `scenario` was loaded with. They apply to every other scenario too."""
    kind = pick(kind, FORMATS, "format")
    if isinstance(added, str | Path) or isinstance(targets, str):
        raise InputError("give the scenarios to add, and the targets, each as a list")
    if targets and kind != NATIVE:
        raise InputError(f"a target is only for the native format, and this is {kind}")
    if kind == ONNX:
        if added:
            raise InputError("scenarios can be added only to the web, native and site formats")
        from quintain.training.export_job import ExportJob

        return ExportJob(agent, scenario, seed)
    from quintain.exporting.packages import NativeJob, WebJob

    found = {scenario.name: scenario.alone("be exported")}
    for each in (load_scenario(scenario.game, Path(path), rules, house_rules) for path in added):
        if found.setdefault(each.name, each).to_dict() != each.to_dict():
            raise InputError(f"two scenarios are called {each.name}. Rename one of the files")
    others = [
        load_scenario(scenario.game, name, rules, house_rules) for name in scenario.game.scenarios if name not in found
    ]
    scenarios = [*found.values(), *others]
    if kind == SITE:
        require("export", ["brython", "lucide"], "Exporting as site")
        from quintain.exporting.site.page import SiteJob

        return SiteJob(scenarios, agent)
    return WebJob(scenarios, agent) if kind == WEB else NativeJob(scenarios, agent, targets)

"""An audit as it is asked for, from Python or from the command line."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from quintain.agents.arena.workers import Workers
from quintain.envs.files.disk import FilePath
from quintain.envs.files.errors import InputError
from quintain.envs.loading.games import GameLike, is_game_file, load_game
from quintain.envs.loading.registry import GAMES
from quintain.envs.loading.scenarios import load_scenario, names_a_file
from quintain.envs.scenarios.scenario import Scenario
from quintain.evaluation.audit.lab.claim_questions import questions_about
from quintain.evaluation.audit.lab.journal import Journal
from quintain.evaluation.audit.lab.lab import OnProgress, ignore_progress
from quintain.evaluation.audit.lab.plan import Plan, plan_audit
from quintain.evaluation.audit.lab.resuming import journal_for
from quintain.evaluation.audit_job import OnFinding, for_every_scenario, run_audit
from quintain.evaluation.focus.arenas import identify
from quintain.evaluation.focus.job import focus_journal, run_focus


@dataclass(frozen=True)
class AuditRequest:
    game: GameLike
    scenario: FilePath | None
    rules: FilePath | None
    house_rules: Mapping[str, Any] | None
    all_scenarios: bool
    claims: bool
    focus: str | None

    def plans(self, effort: str, train: bool | None, seed: int, workers: Workers, **extras: Any) -> list[Plan]:
        """Checks every argument. `extras` are those of `plan_audit`."""
        loaded = load_scenario(self.game, self.scenario, self.rules, self.house_rules)
        if self.focus is not None:
            identify(loaded, self.focus)
            if self.all_scenarios or self.claims or train or extras["builds"] or extras["agent"] is not None:
                raise InputError("a focused audit stands alone: leave out all, claims, builds, agent and train")
            if extras["counters"]:
                raise InputError("a focused audit takes no counters, since it plays other scenarios than yours")
        asked = questions_about(loaded, (lambda name: self._sibling(loaded.game, name)) if self.claims else None)
        plan = plan_audit(loaded, effort, train, seed, workers, questions=asked, **extras)
        return for_every_scenario(plan, self._shipped()) if self.all_scenarios else [plan]

    def journal(self, plans: list[Plan], folder: Path) -> Journal:
        return journal_for(plans, folder) if self.focus is None else focus_journal(plans[0], self.focus, folder)

    def run(
        self, plans: list[Plan], folder: Path | None, on_finding: OnFinding, on_progress: OnProgress = ignore_progress
    ) -> dict[str, Any]:
        if self.focus is None:
            return run_audit(plans, folder, on_progress, on_finding)
        return run_focus(plans[0], self.focus, folder, on_progress)

    def _sibling(self, game: GameLike, name: str) -> Scenario:
        return load_scenario(game, name, self.rules, self.house_rules)

    def _shipped(self) -> list[Scenario]:
        """With the default first."""
        if self.scenario is not None or (names_a_file(self.game, GAMES) and not is_game_file(self.game)):
            raise InputError("to audit every scenario, name only the game")
        played = load_game(self.game)
        return [self._sibling(self.game, name) for name in dict.fromkeys([played.default_scenario, *played.scenarios])]

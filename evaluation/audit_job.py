"""An audit from start to finish: of one scenario or of several, with its progress kept in its folder."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import Any
from uuid import uuid4

from quintain.agents.arena.deciders import Decider
from quintain.agents.models.model import Model
from quintain.agents.policies.policy import Policy
from quintain.envs.engine.jit.fingerprint import fingerprint
from quintain.envs.scenarios.scenario import Scenario
from quintain.evaluation.audit.lab.claim_questions import questions_about
from quintain.evaluation.audit.lab.journal import Journal
from quintain.evaluation.audit.lab.lab import OnProgress, ignore_progress, open_lab
from quintain.evaluation.audit.lab.plan import Plan, UsersAgent
from quintain.evaluation.audit.search.population import discover
from quintain.evaluation.audit.stages.evidence import gather_evidence
from quintain.evaluation.report.content import merged, report_content
from quintain.evaluation.report.writing import write_report


def run_audit(
    plans: Sequence[Plan], folder: Path | None = None, on_progress: OnProgress = ignore_progress
) -> dict[str, Any]:
    """Goes on from what an interrupted audit left in `folder`, and writes the report there."""
    journal = journal_for(plans, folder)
    try:
        labs = (open_lab(plan, _named(on_progress, plan, len(plans)), journal) for plan in plans)
        reports = [report_content(gather_evidence(discover(lab))) for lab in labs]
        report = merged(reports) if len(reports) > 1 else reports[0]
        if folder:
            write_report(report, folder)
    except KeyboardInterrupt:
        journal.save()
        raise
    journal.discard()
    return report


def for_every_scenario(plan: Plan, scenarios: Sequence[Scenario]) -> list[Plan]:
    """Builds are compared once: between equal sides, if any scenario has them."""
    game = plan.scenario.game
    equal = [each for each in scenarios if each.mirrored]
    arena = next((each for each in equal if each.name == game.default_scenario), (equal or scenarios)[0])
    builds = plan.builds or (list(game.builds) if len(game.builds) > 1 else ())

    def plan_for(each: Scenario) -> Plan:
        agent, compared = plan.agent, builds if each is arena else ()
        if agent and isinstance(agent.player, Model):
            agent = UsersAgent.playing(each, agent.name, agent.source)
        return replace(plan, scenario=each, builds=compared, agent=agent, questions=questions_about(each))

    return list(map(plan_for, scenarios))


def journal_for(plans: Sequence[Plan], folder: Path | None) -> Journal:
    def identity(plan: Plan) -> list[object]:
        played = _digest(plan.agent and plan.agent.player)
        rules = [fingerprint(vars(plan.scenario.game.rules).values()), plan.scenario.game.plain]
        effort = [asdict(plan.effort), plan.thresholds.model_dump(), plan.trains, plan.seed, list(plan.builds)]
        return [plan.scenario.to_dict(), rules, effort, played, [each.claim.model_dump() for each in plan.questions]]

    return Journal(folder, {"version": version("quintain"), "plans": list(map(identity, plans))})


def _digest(player: object) -> str:
    if isinstance(player, Model):
        return f"{player.network.digest} {player.observing.kind} {player.greedy}"
    if isinstance(player, Decider):  # nothing shows whether it still plays as it did
        return uuid4().hex
    return sha256(player.packed.tobytes()).hexdigest() if isinstance(player, Policy) else repr(player)


def _named(on_progress: OnProgress, plan: Plan, count: int) -> OnProgress:
    return on_progress if count == 1 else lambda stage, done: on_progress(f"{plan.scenario.name}: {stage}", done)

"""An audit from start to finish: of one scenario or of several, with its progress kept in its folder."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from quintain.agents.models.model import Model
from quintain.envs.scenarios.scenario import Scenario
from quintain.evaluation.audit.findings.finding import Finding, worst_first
from quintain.evaluation.audit.findings.kinds import COUNTERABLE
from quintain.evaluation.audit.findings.layer import Layer
from quintain.evaluation.audit.lab.claim_questions import questions_about
from quintain.evaluation.audit.lab.lab import Lab, OnProgress, ignore_progress, open_lab
from quintain.evaluation.audit.lab.plan import Plan, UsersAgent
from quintain.evaluation.audit.lab.resuming import journal_for, kept_until_done
from quintain.evaluation.audit.search.population import discover
from quintain.evaluation.audit.stages.evidence import Evidence, gather_evidence
from quintain.evaluation.audit.stages.first_look import first_suspect
from quintain.evaluation.report.content import merged, report_content
from quintain.evaluation.report.finding_entry import provisional_entry
from quintain.evaluation.report.writing import write_report

OnFinding = Callable[[dict[str, Any]], None]


def run_audit(
    plans: Sequence[Plan],
    folder: Path | None = None,
    on_progress: OnProgress = ignore_progress,
    on_finding: OnFinding = lambda finding: None,
) -> dict[str, Any]:
    """Goes on from what an interrupted audit left in `folder`, and writes the report there."""
    with kept_until_done(journal_for(plans, folder)) as journal:
        labs = (open_lab(plan, _named(on_progress, plan, len(plans)), journal) for plan in plans)
        reports = [report_content(_examined(lab, on_finding)) for lab in labs]
        report = merged(reports) if len(reports) > 1 else reports[0]
        if folder:
            write_report(report, folder)
    return report


def _examined(lab: Lab, on_finding: OnFinding) -> Evidence:
    """The first finding is told as soon as there is one."""
    told: list[Finding] = []

    def tell(finding: Finding | None) -> None:
        if finding and not told:
            told.append(finding)
            on_finding(provisional_entry(finding))

    def tell_worst(layer: Layer) -> None:
        tell(next((each for each in worst_first(layer.findings) if each.verdict != COUNTERABLE), None))

    population = discover(lab, on_first_look=lambda found: tell(first_suspect(found)))
    return gather_evidence(population, on_layer=tell_worst)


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
        counters = [UsersAgent.playing(each, one.name, one.source) for one in plan.counters]
        return replace(
            plan, scenario=each, builds=compared, agent=agent, counters=counters, questions=questions_about(each)
        )

    return list(map(plan_for, scenarios))


def _named(on_progress: OnProgress, plan: Plan, count: int) -> OnProgress:
    return on_progress if count == 1 else lambda stage, done: on_progress(f"{plan.scenario.name}: {stage}", done)

"""A patch from start to finish: the audit before it, the search, and what is written."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from quintain.envs.files.disk import write_atomically
from quintain.envs.files.forms import name_list
from quintain.envs.files.names import pick_each, whole_number
from quintain.envs.files.toml import toml_text
from quintain.envs.spec.headers import header
from quintain.envs.spec.house_rules import RULES_FORMAT, table_keys
from quintain.evaluation.audit.findings.kinds import CONFIRMED, KINDS, USELESS
from quintain.evaluation.audit.lab.journal import Journal
from quintain.evaluation.audit.lab.lab import Lab, OnProgress, open_lab
from quintain.evaluation.audit.lab.plan import Plan
from quintain.evaluation.audit.lab.resuming import journal_for, kept_until_done
from quintain.evaluation.audit.search.population import discover
from quintain.evaluation.audit.stages.evidence import gather_evidence
from quintain.evaluation.fixing.changes import applied, differences
from quintain.evaluation.fixing.comparing import comparison
from quintain.evaluation.fixing.goal import Goal
from quintain.evaluation.fixing.patching import TRIALS, Attempt, Patcher
from quintain.evaluation.fixing.writing import COMPARISON_FILES, write_comparison
from quintain.evaluation.pages.patch_document import RULES_FILE
from quintain.evaluation.pages.publishing import publish
from quintain.evaluation.report.content import report_content
from quintain.evaluation.report.entries import figure_entry
from quintain.evaluation.report.finding_entry import finding_title

PATCH_FORMAT = 1
MOST_TRIALS = 10_000
JSON_FILE = "patch.json"
PATCH_FILES = (RULES_FILE, JSON_FILE, "patch.html", *COMPARISON_FILES)


class PatchJob:
    name, files = "patch", PATCH_FILES

    def __init__(self, plan: Plan, names: str | Sequence[str], trials: int | None) -> None:
        game, names = plan.scenario.game, name_list(names)  # type: ignore[assignment]
        known = [*KINDS, *game.verbs.labels(), *game.options(plan.scenario.form), *plan.scenario.builds]
        self.plan, self.names = plan, pick_each(names, known, "kind of finding, action, item or build")
        self.trials = TRIALS[plan.effort.name] if trials is None else whole_number(trials, 1, MOST_TRIALS, "trials")

    def journal(self, folder: Path | None) -> Journal:
        return journal_for([self.plan], folder, self.name, self.names, self.trials)

    def run(self, folder: Path | None, on_progress: OnProgress) -> dict[str, Any]:
        with kept_until_done(self.journal(folder)) as journal:
            result = _search(open_lab(self.plan, on_progress, journal), self, folder)
            if folder:
                if result["patch"]:
                    write_atomically(folder / RULES_FILE, rules_text(result))
                publish(result, folder)
                write_atomically(folder / JSON_FILE, json.dumps(result) + "\n")
        return result


def _search(lab: Lab, job: PatchJob, folder: Path | None) -> dict[str, Any]:
    plan, scenario = job.plan, job.plan.scenario
    before = gather_evidence(discover(lab.named("as given")), settling_play=True)
    goal = Goal.of(before.every_finding, job.names, plan.thresholds.margin)
    patcher = Patcher(plan, goal, before.population, job.trials, lab.on_progress)
    found, report = patcher.search() if goal.targets else None, report_content(before)
    result = {
        **header(PATCH_FORMAT, scenario.game),
        **{key: report[key] for key in ("scenario", "title", "seed", "credit", "setup", "source")},
        "effort": plan.effort.name,
        "remove": list(goal.names),
        "targets": [finding_title(before, each) for each in before.every_finding if each in goal.targets],
        "patch": None,
        "tried": [_attempt(each) for each in patcher.attempts],
    }
    if found and found.audit:
        patched, after = applied(scenario, found.patch), report_content(found.audit)
        result["comparison"] = comparison([scenario, patched], [report, after])
        if folder:
            write_comparison(result["comparison"], [report, after], folder)
        result["patch"] = {
            "changes": differences(scenario, patched),
            "house_rules": patched.house_rules,
            "homebrew": {key: table for key in table_keys(patched.game) if (table := patched.to_dict().get(key))},
            "worths": {name: figure_entry(worth) for name, worth in found.worths.items()},
            "keeps_options": bool(found.worths) and patcher.keeps_options(found),
            "audit_seed": after["seed"],
            "remaining": [
                {"title": finding_title(found.audit, finding), "kind": finding.kind, "new": goal.is_new(finding)}
                for finding in found.audit.every_finding
                if finding.verdict == CONFIRMED and (finding.kind not in USELESS or finding.subject in found.worths)
            ],
        }
    return result


def _attempt(attempt: Attempt) -> dict[str, Any]:
    faults = [" of ".join(filter(None, [each.kind, each.subject])) for each in attempt.faults]
    return {
        "changes": [{"setting": each.setting, "value": each.value} for each in attempt.patch],
        "audited": attempt.audit is not None,
        "faults": list(dict.fromkeys(faults)),
        "worths": {name: worth.value for name, worth in attempt.worths.items()},
    }


def rules_text(result: Mapping[str, Any]) -> str:
    """It has the rules that the search began from too, so that it stands alone."""
    changes = {each["setting"]: each for each in result["patch"]["changes"]}
    lines = [*(f"{key} = {json.dumps(result[key])}" for key in ("game", "game_version")), "", "[house_rules]"]
    for name, value in result["patch"]["house_rules"].items():
        if change := changes.get(name):
            lines.append(f"# {' '.join(change['meaning'].split())} It was {json.dumps(change['before'])}.")
        lines.append(f"{name} = {json.dumps(value, ensure_ascii=False)}")
    if entries := [name for name in changes if "." in name]:
        lines += ["", *(f"# {name} was {json.dumps(changes[name]['before'])}." for name in entries)]
    if homebrew := result["patch"].get("homebrew"):
        lines += ["", toml_text(homebrew).rstrip()]
    return "\n".join([f"format = {RULES_FORMAT}", *lines, ""])

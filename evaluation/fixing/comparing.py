"""Two rule sets side by side, each audited with bots that have adapted to it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from quintain.agents.arena.bouts import play_bout, side_number, sides_for
from quintain.agents.arena.players import PLAIN
from quintain.agents.tactics.text import read_usable
from quintain.envs.scenarios.scenario import Scenario
from quintain.envs.spec.headers import header
from quintain.evaluation.audit.findings.kinds import CONFIRMED, INCONCLUSIVE
from quintain.evaluation.audit.lab.claim_questions import questions_about
from quintain.evaluation.audit.lab.journal import Journal
from quintain.evaluation.audit.lab.lab import OnProgress, open_lab
from quintain.evaluation.audit.lab.plan import Plan, plan_audit
from quintain.evaluation.audit.lab.resuming import journal_for, kept_until_done
from quintain.evaluation.audit.search.population import discover
from quintain.evaluation.audit.stages.evidence import gather_evidence
from quintain.evaluation.audit.stages.play_measures import PLAY
from quintain.evaluation.fixing.changes import differences
from quintain.evaluation.fixing.writing import COMPARISON_FILES, write_comparison
from quintain.evaluation.pages.commands import source_of
from quintain.evaluation.pages.comparison_document import STAGES
from quintain.evaluation.pages.words import Entry
from quintain.evaluation.report.content import report_content
from quintain.evaluation.report.entries import figure_entry, record
from quintain.evaluation.stats.intervals import Figure

COMPARISON_FORMAT = 1
RETRIALS = 2000  # fights


@dataclass(frozen=True)
class Comparison:
    plans: Sequence[Plan]
    name, files = "compare", COMPARISON_FILES

    @classmethod
    def of(cls, scenarios: Sequence[Scenario], *arguments: Any, **extras: Any) -> "Comparison":
        """The rest are `plan_audit`'s."""
        return cls([plan_audit(each, *arguments, questions=questions_about(each), **extras) for each in scenarios])

    def journal(self, folder: Path | None) -> Journal:
        return journal_for(self.plans, folder, self.name)

    def run(self, folder: Path | None, on_progress: OnProgress) -> dict[str, Any]:
        """Each tries the other's players too, so that a finding does not go merely because one search missed it."""
        with kept_until_done(self.journal(folder)) as journal:
            labs = [
                open_lab(plan, on_progress, journal).named(name) for plan, name in zip(self.plans, STAGES, strict=True)
            ]
            populations = list(map(discover, labs))
            inheritances = [population.inheritances() for population in populations]
            for population, others in zip(populations, reversed(inheritances), strict=True):
                population.inherit(others)
                population.explore(1)
            reports = [report_content(gather_evidence(each, settling_play=True)) for each in populations]
            content = comparison([plan.scenario for plan in self.plans], reports)
            if folder:
                write_comparison(content, reports, folder)
        return content


def comparison(scenarios: Sequence[Scenario], reports: Sequence[Entry]) -> dict[str, Any]:
    before, after = reports
    findings = [each | _retried(scenarios, each, before["seed"]) for each in _fates(before, after)]
    play = [_move(name, before, after) for name in PLAY]
    claims = [
        {"says": old["says"], "before": old["verdict"], "after": new["verdict"]}
        for old, new in zip(before["claims"], after["claims"], strict=True)
    ]
    moved = [each["fate"] != "stayed" for each in findings] + [each["moved"] for each in play]
    return {
        **header(COMPARISON_FORMAT, scenarios[0].game),
        **{key: before[key] for key in ("scenario", "seed", "title", "credit", "setup", "source")},
        "new_rules": {"setup": after["setup"], "source": source_of(scenarios[1])},
        "effort": before["budget"]["effort"],
        "rules": differences(*scenarios),
        "changed": any([*moved, *(each["before"] != each["after"] for each in claims)]),
        "findings": findings,
        "play": play,
        "claims": claims,
        "best_tactics": [
            {
                "stage": stage,
                **{
                    key: each[key]
                    for key in ("side", "tactic", "score", "worst_score", "against_plain", "against_counter")
                },
            }
            for stage, report in zip(STAGES, reports, strict=True)
            for each in report["layers"][0]["best_tactics"]
        ],
    }


def _fates(before: Entry, after: Entry) -> Iterator[dict[str, Any]]:
    """Of each finding that either audit confirmed. It is unsettled if the other could not decide."""
    old, new = _by_identity(before), _by_identity(after)
    for key in dict.fromkeys([*old, *new]):
        pair = old.get(key), new.get(key)
        verdicts = [each and each["verdict"] for each in pair]
        if CONFIRMED in verdicts:
            fate = "went" if verdicts[1] != CONFIRMED else "stayed" if verdicts[0] == CONFIRMED else "new"
            yield {
                "fate": "unsettled" if INCONCLUSIVE in verdicts else fate,
                **dict(zip(("kind", "subject", "side"), key, strict=True)),
                **dict(zip(STAGES, pair, strict=True)),
            }


def _retried(scenarios: Sequence[Scenario], finding: Entry, seed: int) -> dict[str, Any]:
    """The tactic of a finding that went, against plain play under each rule set, less any line that is void."""
    if finding["fate"] != "went" or not finding["before"]["tactic"]:
        return {}
    sides, lines = sides_for(side_number(finding["side"])), finding["before"]["tactic"]
    bouts = (play_bout(each, read_usable(each, lines), PLAIN, sides, range(RETRIALS), seed) for each in scenarios)
    return {"retried": dict(zip(STAGES, map(record, bouts), strict=True))}


def _by_identity(report: Entry) -> dict[tuple[str, str, str], Entry]:
    found: dict[tuple[str, str, str], Entry] = {}
    for number, head in enumerate(report["findings"], 1):
        for each in [head, *head["also"]]:
            brief = {"number": number, **{key: each[key] for key in ("title", "verdict", "tactic", "score")}}
            found.setdefault((each["kind"], each["subject"], each["side"]), brief)
    return found


def _move(name: str, before: Entry, after: Entry) -> dict[str, Any]:
    old, new = (report["play"][name] for report in (before, after))
    change = Figure(new["value"], *new["interval"]) - Figure(old["value"], *old["interval"])
    figures = {"before": old, "after": new, "change": figure_entry(change)}
    return {"name": name, "title": PLAY[name], **figures, "moved": not change.low <= 0 <= change.high}

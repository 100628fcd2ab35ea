"""Which findings are told, and in what order."""

from collections.abc import Sequence

from quintain.evaluation.audit.findings.finding import Finding
from quintain.evaluation.audit.findings.kinds import DEAD, KINDS, SHALLOW, VERDICTS


def worst_first(findings: Sequence[Finding]) -> list[Finding]:
    """By verdict and kind, but a second finding about one option comes after the first about each of the others."""
    ranked = sorted(findings, key=lambda each: (VERDICTS.index(each.verdict), KINDS.index(each.kind), each.layer))

    def tier(place: int) -> tuple[int, int]:
        finding = ranked[place]
        repeats = bool(finding.subject) and any(other.subject == finding.subject for other in ranked[:place])
        mild = 4 if finding.kind == DEAD else 3 if finding.always_on else 2 if finding.kind == SHALLOW else 0
        # What is merely left after a ban says less than the exploit that was banned, even if that is in doubt.
        leftover = finding.kind in (SHALLOW, DEAD) and finding.layer > 1
        return max(VERDICTS.index(finding.verdict), leftover), max(mild, repeats)

    return [ranked[place] for place in sorted(range(len(ranked)), key=tier)]


def distinct(findings: Sequence[Finding]) -> list[Finding]:
    """A later layer can find again what an earlier one did."""
    kept: dict[object, Finding] = {}
    for finding in findings:
        first = kept.setdefault(key := (finding.kind, finding.subject, finding.sides), finding)
        if first.layer == finding.layer and first is not finding:
            kept[*key, id(finding)] = finding
    return list(kept.values())

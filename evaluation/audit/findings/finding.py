"""A finding, the measurements that it carries, and which findings are told in what order."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from quintain.agents.arena.bouts import Sides
from quintain.agents.arena.players import PLAIN
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.findings.kinds import (
    DOMINANT,
    EXPLOITS,
    KINDS,
    OPTION,
    SHALLOW,
    USELESS,
    VERDICTS,
    Checks,
    verdict_of,
)
from quintain.evaluation.audit.findings.trials import Trial
from quintain.evaluation.audit.lab.lab import Entrant, Lab, Pair
from quintain.evaluation.stats.intervals import Figure
from quintain.evaluation.stats.levelling import Course


@dataclass(frozen=True)
class Ban:
    """What a side scores with an option and without it, when both sides have adapted."""

    option: str
    kept: Figure
    lost: Figure
    course: Course  # of the score without it
    settled: bool  # more search has stopped lowering the one, and raising the other
    unpractised: bool = False  # a policy plays it that has never been without the option

    @property
    def cost(self) -> Figure:
        cost, doubt = self.kept - self.lost, tuning.UNPRACTISED_DOUBT * self.unpractised
        return Figure(cost.value, cost.low - doubt, min(cost.high + doubt, max(cost.high, self.kept.high)))


@dataclass(frozen=True)
class Probe:
    """Measures a finding again, with the same players under other rules."""

    effect: Callable[[Lab, int, int], float]  # given the number of fights, and a seed
    bar: float | None = None  # the least effect at which it still holds. By default, half of what it was


@dataclass(frozen=True)
class Reading:
    """Another value for a setting, which changes the fights."""

    setting: str
    value: Any
    meaning: str
    ours: bool
    survives: bool


@dataclass(eq=False)
class Finding:
    kind: str
    lab: Lab  # whose scenario has the bans or the handicap that it was found under
    sides: Sides
    checks: Checks
    trial: Trial | None = None
    player: Entrant = PLAIN  # who shows it in a replay
    opponent: Entrant = PLAIN
    figure: Figure | None = None  # what its kind measures
    subject: str = ""  # the option or build that it turns on
    always_on: bool = False  # the subject works without being chosen in play
    probe: Probe | None = None
    layer: int = 1
    tier: str = ""  # of the builds that were compared, such as "level 5"
    ban: Ban | None = None
    pairs: tuple[Pair, Pair] | None = None  # the best play with its subject, and once both have adapted to its ban
    blame: dict[str, float] = field(default_factory=dict)  # the options that it needs, and what losing each costs
    bettered_by: str = ""
    also: list["Finding"] = field(default_factory=list)  # other sides of the same exploit
    rests_on: list[str] = field(default_factory=list)
    readings: list[Reading] | None = None  # None if they were not tried

    @property
    def verdict(self) -> str:
        return verdict_of(self.checks)


def worst_first(findings: Sequence[Finding]) -> list[Finding]:
    """By verdict and kind, but a second finding about one option comes after the first about each of the others."""

    def gravity(finding: Finding) -> tuple[int, ...]:
        """An exploit comes before any that lies under it."""
        kind = KINDS.index(DOMINANT if finding.kind == OPTION else finding.kind)
        return VERDICTS.index(finding.verdict), kind, finding.layer, KINDS.index(finding.kind)

    ranked = sorted(findings, key=gravity)

    def tier(place: int) -> tuple[int, int]:
        finding = ranked[place]
        repeats = bool(finding.subject) and any(other.subject == finding.subject for other in ranked[:place])
        if finding.kind in USELESS:  # pages list these apart
            return len(VERDICTS), 0
        mild = 3 if finding.always_on else 2 if finding.kind == SHALLOW else 0
        # What is merely left after a ban says less than the exploit that was banned, even if that is in doubt.
        leftover = finding.kind == SHALLOW and finding.layer > 1
        return max(VERDICTS.index(finding.verdict), leftover), max(mild, repeats)

    return [ranked[place] for place in sorted(range(len(ranked)), key=tier)]


def in_steady_order(findings: Sequence[Finding], merit: Callable[[Finding], float], tie: float) -> list[Finding]:
    """The greatest merit first. Like findings within `tie` of each other go by name, and so not by luck."""
    left, ordered = sorted(findings, key=merit, reverse=True), []
    while left:
        best = left[0]
        like = [each for each in left if (each.kind, each.verdict) == (best.kind, best.verdict)]
        near = [each for each in like if merit(best) - merit(each) <= tie]
        ordered.append(first := min(near, key=lambda each: (each.sides, each.subject)))
        left.remove(first)
    return ordered


def distinct(findings: Sequence[Finding]) -> list[Finding]:
    """A later layer can find again what an earlier one did."""
    kept: dict[object, Finding] = {}
    for finding in findings:
        first = kept.setdefault(key := (finding.kind, finding.subject, finding.sides), finding)
        if first.layer == finding.layer and first is not finding:
            kept[*key, id(finding)] = finding
    return list(kept.values())


def one_for_each_exploit(findings: Sequence[Finding]) -> list[Finding]:
    """Those that blame the same option go under the first of them."""
    heads: list[Finding] = []
    for finding in findings:
        if head := next((each for each in heads if _alike(each, finding)), None):
            head.also += [finding] * (
                (finding.kind, finding.subject) not in [(e.kind, e.subject) for e in [head, *head.also]]
            )
        else:
            heads.append(finding)
    return heads


def _alike(head: Finding, other: Finding) -> bool:
    if head.kind in USELESS and other.kind in USELESS:
        return (head.subject, head.sides) == (other.subject, other.sides)
    shared = head.subject in other.blame or other.subject in head.blame
    return shared and head.kind in EXPLOITS and other.kind in EXPLOITS and head.sides == other.sides

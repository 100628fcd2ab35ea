"""The kinds of finding, worst first, and the verdicts that one can get."""

KINDS = (
    "dominant-tactic",
    "dominant-option",
    "loop",
    "stalemate",
    "burst",
    "dominant-build",
    "seat-advantage",
    "shallow",
    "dominated-option",
    "dead-option",
)
DOMINANT, OPTION, LOOP, STALEMATE, BURST, BUILD, SEAT, SHALLOW, DOMINATED, DEAD = KINDS
EXPLOITS, USELESS = (DOMINANT, OPTION, LOOP, STALEMATE), (DOMINATED, DEAD)
CONFIRMED, INCONCLUSIVE, COUNTERABLE = VERDICTS = ("confirmed", "inconclusive", "counterable")
Checks = dict[str, bool | None]  # None where the intervals allow either answer


def verdict_of(checks: Checks) -> str:
    answers = set(checks.values())
    return COUNTERABLE if False in answers else INCONCLUSIVE if None in answers else CONFIRMED

"""A sentence gets each of its figures from here, and so the table under it always has the same ones."""

from collections.abc import Sequence

from quintain.evaluation.pages.document import Fold, Table
from quintain.evaluation.pages.words import Entry, between, listed, percent, points

OUTCOMES = {"wins": "wins", "draws": "draws", "losses": "loses"}
POINT = "A point is one more win in 100 fights, or two more draws in place of losses."


class Figures:
    def __init__(self) -> None:
        self._rows: dict[tuple[str, str], str] = {}

    def _noted(self, label: str, text: str, margin: str = "") -> str:
        self._rows[label, text] = margin or self._rows.get((label, text), "")
        return text

    def share(self, label: str, share: float, interval: Sequence[float] | None = None) -> str:
        return self._noted(label, percent(share), between(interval) if interval else "")

    def points(self, label: str, gap: float, interval: Sequence[float] | None = None) -> str:
        return self._noted(label, points(gap), between(interval, " points") if interval else "")

    def margin(self, label: str, interval: Sequence[float], unit: str = "%") -> str:
        return self._noted(f"{label}, allowing for luck", between(interval, unit))

    def count(self, label: str, count: int) -> str:
        return self._noted(label, f"{count:,}")

    def amount(self, label: str, amount: float, interval: Sequence[float] | None = None) -> str:
        return self._noted(label, f"{amount:.1f}", f"{interval[0]:.1f} to {interval[1]:.1f}" if interval else "")

    def record(self, label: str, record: Entry, fights: int | None = None) -> str:
        """As in "wins 70% and loses 30% of 400 fights". Draws are never passed off as half of a win."""
        fights = record.get("fights") if fights is None else fights
        total = f"{self.count(f'{label}: fights', fights)} fights" if fights else "fights"
        told = {verb: (record[key], self.share(f"{label}: {key}", record[key])) for key, verb in OUTCOMES.items()}
        if whole := next((verb for verb, (share, _) in told.items() if share == 1), None):
            return f"{whole} all {total}"
        parts = [
            f"{verb} {text if share else 'none'}" for verb, (share, text) in told.items() if share or verb == "wins"
        ]
        return f"{listed(parts)} of {total}"

    def fold(self) -> Fold:
        rows = [[label, text, margin] for (label, text), margin in self._rows.items()]
        note = f"A range allows for the luck of the dice. {POINT * any('point' in row[1] for row in rows)}".strip()
        return Fold(
            "The figures", [Table("Every figure in the sentences above", ["Figure", "Value", "Range"], rows, note)]
        )


def split(score: float, draws: float) -> dict[str, float]:
    """The wins, draws and losses behind a score that counts a draw as half."""
    wins = min(max(round(score - draws / 2, 6), 0.0), 1 - draws)
    return {"wins": wins, "draws": draws, "losses": max(0.0, round(1 - wins - draws, 6))}


def in_short(record: Entry, wins_range: Sequence[float] = ()) -> str:
    """For a cell of a table."""
    wins = f"wins {percent(record['wins'])}" + (f" ({between(wins_range)})" if wins_range else "")
    return ", ".join([wins, *(f"{OUTCOMES[key]} {percent(record[key])}" for key in ("draws", "losses") if record[key])])

"""Numbers and lists, as a sentence has them."""

from collections.abc import Mapping, Sequence
from typing import Any

Entry = Mapping[str, Any]


def percent(share: float) -> str:
    """Never rounds to all or nothing what was not."""
    text = f"{share:.0%}"
    return "over 99%" if text == "100%" and share < 1 else "under 1%" if text == "0%" and share > 0 else text


def points(share: float) -> str:
    number = round(100 * share, 0 if abs(share) >= 0.1 else 1) + 0.0
    return f"{number:g} point{'s' * (abs(number) != 1)}"


def between(interval: Sequence[float], unit: str = "%") -> str:
    """Of shares. A narrow one gets a decimal, so that its ends differ."""
    digits = int(interval[1] - interval[0] < 0.03)
    low, high = (round(100 * end, digits) + 0.0 for end in interval)
    return f"{low:.{digits}f} to {high:.{digits}f}{unit}"


def listed(names: Sequence[str], last: str = "and", most: int = 99) -> str:
    names = [*names[: most - 1], f"{len(names) - most + 1} others"] if len(names) > most else names
    return f" {last} ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def spelt(value: object) -> str:
    """A setting's value."""
    if isinstance(value, list):
        return ", ".join(map(str, value)) or "none"
    return "unset" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def lowered(text: str) -> str:
    return text[:1].lower() + text[1:]

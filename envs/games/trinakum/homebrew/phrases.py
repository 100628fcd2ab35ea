"""Amounts such as "roll + wisdom" and conditions such as "distance <= 1": read as typed, and said in English."""

import re
from functools import lru_cache
from typing import NamedTuple

from quintain.envs.authoring import InputError, pick, shown, whole_number
from quintain.envs.games.trinakum.homebrew.records import MOST_TERMS
from quintain.envs.games.trinakum.homebrew.words import Fact, spelt

LOWEST, HIGHEST = -32768, 32767  # that a record's field holds
LARGEST, MOST_TIMES, MOST_THROWN = 99, 20, 6
LONGEST = 120
FACTS = {spelt(fact): fact for fact in Fact}
JOINED = re.compile("|".join(name.replace(" ", "[ _-]") for name in sorted(FACTS, key=len, reverse=True)))
PART = re.compile(r"(?:(\d+) ?(?:\*|x )? ?)?([^\d*/].*?)(?: ?(?:\*| x) ?(\d+))?(?: ?/ ?(\d+))?")
SPELLINGS = {
    **dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-"),
    "\u00d7": "*",
    "\u2265": ">=",
    "\u2264": "<=",
    "\u2260": "!=",
    "<>": "!=",
    "=>": ">=",
    "=<": "<=",
    "==": "=",
    " is not ": " != ",
    "is at least": ">=",
    "is at most": "<=",
    "at least": ">=",
    "at most": "<=",
    " is more than ": " > ",
    " is less than ": " < ",
    " more than ": " > ",
    " less than ": " < ",
    " plus ": " + ",
    " minus ": " - ",
    "twice ": "2 * ",
    "your ": "",
    "target's ": "target ",
}
COMPARISONS = {
    ">=": ("at least", 0, HIGHEST),
    "<=": ("at most", LOWEST, 0),
    ">": ("more than", 1, HIGHEST),
    "<": ("less than", LOWEST, -1),
    "=": ("exactly", 0, 0),
    "!=": ("other than", 0, 0),
}
TWO_NUMBERS = r"(^|[+<>=]) ?(\d+) ?- ?(\d+)(?= ?(?:[-+<>=!,]|and\b|$))"


class Part(NamedTuple):
    fact: Fact
    times: int = 1
    over: int = 1

    @property
    def words(self) -> str:
        size, about = abs(self.times), self.fact.about
        words = f"{size}d6" if self.fact == Fact.D6 else about.words if size == 1 else f"{size} times {about.words}"
        words = f"{size} if {about.words}" if about.is_flag else words
        return words if self.over == 1 else f"{words} over {self.over}, rounded down"


class Sum(NamedTuple):
    constant: int = 0
    parts: tuple[Part, ...] = ()

    @property
    def words(self) -> str:
        signed = [(part.times < 0, part.words) for part in self.parts]
        signed += [(self.constant < 0, str(abs(self.constant)))] * (self.constant != 0 or not signed)
        text = " ".join(f"{'minus' if negative else 'plus'} {words}" for negative, words in signed)
        return text.removeprefix("plus ") if self.parts else str(self.constant)


class Condition(NamedTuple):
    """It holds when the sum is within the bounds, or else when it is `outside` them."""

    sum: Sum
    least: int
    most: int
    words: str
    outside: bool = False


def _tidied(text: str) -> str:
    if len(text) > LONGEST:
        raise InputError(f"it is longer than {LONGEST} characters")
    text = " ".join(text.casefold().split())
    for typed, ours in SPELLINGS.items():
        text = text.replace(typed, ours)
    return JOINED.sub(lambda name: re.sub("[_-]", " ", name[0]), text)  # so that no hyphen is taken for a minus


def _range_in(text: str) -> re.Match[str] | None:
    return next((found for found in re.finditer(TWO_NUMBERS, _tidied(text)) if int(found[2]) <= int(found[3])), None)


def refuse_range(text: str) -> None:
    """Read as a sum, "1-2" would be -1, which is seldom what was meant."""
    if found := _range_in(text):
        low, high = int(found[2]), int(found[3])
        raise InputError(
            f'"{low}-{high}" could be a range from {low} to {high}, or {low} minus {high}, which is {low - high}. '
            f'Amounts have no ranges: write one number, a roll such as "1d6", or {low - high}'
        )


def ranges_subtracted(text: str) -> str:
    """With each "1-2" written as -1, as it was read when it was stored."""
    while len(text) <= LONGEST and (found := _range_in(text)):
        before, after = found.string[: found.end(1)].removesuffix("+"), found.string[found.end() :]
        text = f"{before}-{int(found[3]) - int(found[2])}{after}"
    return text


@lru_cache(maxsize=512)
def read_amount(given: int | str) -> Sum:
    pieces = re.split(r" ?([+-]) ?", text if (text := _tidied(str(given))).startswith(("+", "-")) else f"+{text}")
    constant, parts = 0, []
    for sign, piece in zip(pieces[1::2], pieces[2::2], strict=True):
        way = -1 if sign == "-" else 1
        if re.fullmatch(r"\d+(\.\d*)?|zero|one|two|three|four|five|six|seven|eight|nine|ten", piece):
            constant += way * whole_number(piece, 0, LARGEST, "a number here")
        else:
            part = _read_part(piece, given)
            parts.append(part._replace(times=way * part.times))
    if len(parts) > MOST_TERMS:
        raise InputError(f"it can name at most {MOST_TERMS} facts")
    return Sum(whole_number(constant, -LARGEST, LARGEST, "a number here"), tuple(parts))


def _read_part(text: str, whole: int | str) -> Part:
    if thrown := re.fullmatch(r"(\d*) ?d(\d+)", text):
        if thrown[2] != "6":
            raise InputError(f"Trinakum's dice have six sides, so write d6 and not {shown(text)}")
        return Part(Fact.D6, whole_number(thrown[1] or 1, 1, MOST_THROWN, "the number of dice"))
    if not (found := PART.fullmatch(re.sub(r"^half (?:of )?(.*)", r"\1 / 2", text))):
        raise InputError(f'write a number or a sum, such as 2, "wisdom" or "roll + level / 2", not {shown(whole)}')
    fact, over = FACTS[pick(found[2], FACTS, "fact")], whole_number(found[4] or 1, 1, MOST_TIMES, "a divisor")
    most = MOST_THROWN if fact == Fact.D6 else MOST_TIMES
    return Part(fact, whole_number(found[1] or found[3] or 1, 1, most, "a multiplier"), over)


@lru_cache(maxsize=512)
def read_condition(given: str) -> Condition:
    text = _tidied(given).removeprefix("if ")
    if compared := re.fullmatch(r"([^<>=]+?) ?(>=|<=|!=|=|>|<) ?([^<>=]+)", text):
        left, (words, least, most), right = read_amount(compared[1]), COMPARISONS[compared[2]], read_amount(compared[3])
        parts = (*left.parts, *(part._replace(times=-part.times) for part in right.parts))
        if not 0 < len(parts) <= MOST_TERMS:
            raise InputError(f"a comparison names from 1 to {MOST_TERMS} facts")
        difference = Sum(left.constant - right.constant, parts)
        return Condition(difference, least, most, f"{left.words} is {words} {right.words}", compared[2] == "!=")
    negated, names = re.match(r"(not|no) ", text), re.sub(r"^(not|no) ", "", text).split(" or ")
    facts = [FACTS[pick(name, FACTS, "fact")] for name in names[: MOST_TERMS + 1]]
    if (number := next((fact for fact in facts if not fact.about.is_flag), None)) is not None:
        raise InputError(f'{spelt(number)!r} is a number, so compare it, as in "{spelt(number)} >= 2"')
    if len(facts) > MOST_TERMS:
        raise InputError(f"a condition can name at most {MOST_TERMS} facts")
    either, words = Sum(0, tuple(map(Part, facts))), " or ".join(fact.about.words for fact in facts)
    return Condition(either, 0, 0, f"it is not so that {words}") if negated else Condition(either, 1, HIGHEST, words)

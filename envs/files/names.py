"""Names and numbers as people type them."""

import difflib
import numbers
import re
import unicodedata
from collections.abc import Collection, Iterable

from quintain.envs.files.errors import InputError

MAX_SEED = 2**53 - 1  # the largest whole number that JSON carries everywhere
MAX_LISTED = 20
MAX_NAMES = 200
MOST_KEY_PARTS = 50  # the work of reading a dotted key grows with the square of this
DASHES = "\u2010\u2011\u2012\u2013\u2014\u2212\ufe63\uff0d"  # typesetting puts these for a minus
NUMBER_WORDS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"),
    *("thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty"),
)
TRUTHS = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}


def plain_name(text: str) -> str:
    """Letter case, and spaces or underscores for hyphens, make no difference."""
    return re.sub(r"[\s_\-\u2010-\u2015]+", "-", unicodedata.normalize("NFKC", text).casefold().strip())


def plain_minus(text: str) -> str:
    return text.translate(dict.fromkeys(map(ord, DASHES), "-"))


def printable(text: str) -> str:
    """Keeps a user's text from moving a terminal's cursor or starting a line of its own."""
    return "".join(" " if unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") else letter for letter in text)


def shown(value: object, most: int = 60, *, quote: bool = True) -> str:
    """The value for an error's message, cut short if it is long."""
    if isinstance(value, int) and value.bit_length() > 200:
        return "a huge number"
    text = repr(value) if quote else printable(str(value))
    return text if len(text) <= most else f"{text[:most]}..."


def nearest(name: object, known: Iterable[str]) -> str | None:
    by_plain_name = {plain_name(option): option for option in known}
    found = difflib.get_close_matches(plain_name(shown(name, 80, quote=False)), by_plain_name, n=1)
    return by_plain_name[found[0]] if found else None


def unknown(name: object, known: Iterable[str], what: str) -> str:
    options = list(dict.fromkeys(known))
    if meant := nearest(name, options):
        return f"unknown {what} {shown(name)}. Did you mean {meant!r}?"
    listed = ", ".join(options[:MAX_LISTED]) + (", ..." if len(options) > MAX_LISTED else "")
    return f"unknown {what} {shown(name)}. Choose from: {listed}"


def misplaced(name: object, what: str, owner: str = "") -> str:
    """TOML gives a key to the last heading above it, however many blank lines lie between."""
    if owner:
        return f"unknown {what} {shown(name)} here: it belongs to {owner}. Move it up, to just under that heading"
    advice = "Move it up to the top, above the first [heading]"
    return f"unknown {what} {shown(name)} here: it belongs to the file as a whole. {advice}"


def pick(name: object, known: Iterable[str], what: str) -> str:
    """The known name that `name` spells."""
    options = list(known)
    if isinstance(name, str):
        if name in options:
            return name
        wanted = plain_name(name)
        for option in options:
            if plain_name(option) == wanted:
                return option
    raise InputError(unknown(name, options, what))


def pick_each(names: Collection[object], known: Iterable[str], what: str) -> list[str]:
    """Names every one that is unknown, and not only the first."""
    if len(names) > MAX_NAMES:
        raise InputError(f"at most {MAX_NAMES} names are allowed")
    options = {plain_name(option): option for option in known}
    strangers = [name for name in names if not isinstance(name, str) or plain_name(name) not in options]
    if strangers:
        raise InputError(" Also, ".join(unknown(name, options.values(), what) for name in strangers[:MAX_LISTED]))
    return [options[plain_name(str(name))] for name in names]


def whole_number(value: object, low: int, high: int, what: str = "the value") -> int:
    """Reads a number in that range as people type it, or raises InputError."""
    number = plain_minus(value).strip().lower() if isinstance(value, str) else value
    if isinstance(number, str) and number in NUMBER_WORDS:
        number = NUMBER_WORDS.index(number)
    elif isinstance(number, str) and re.fullmatch(r"[-+]?\d{1,19}(\.0*)?", number):
        number = int(number.split(".")[0])
    elif isinstance(number, float) and number.is_integer():
        number = int(number)
    if isinstance(number, bool) or not isinstance(number, numbers.Integral) or not low <= int(number) <= high:
        raise InputError(f"{what} must be a whole number from {low} to {high}, not {shown(value)}")
    return int(number)


def checked_seed(seed: object) -> int:
    return whole_number(seed, 0, MAX_SEED, "the seed")


def truth(value: object) -> bool:
    """Reads true or false as people type them, or raises InputError."""
    spelling = shown(value, quote=False).strip().lower().removesuffix(".0")
    if spelling not in TRUTHS:
        raise InputError(f"the value must be true or false, not {shown(value)}")
    return TRUTHS[spelling]

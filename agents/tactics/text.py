"""Tactics as text that a designer can read and write."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache

from quintain.agents.tactics import tactic as tactics
from quintain.agents.tactics.facts import facts_of
from quintain.agents.tactics.roles import names_for, roles_of
from quintain.agents.tactics.tactic import Condition, Line, Pick, Place, Tactic, Test
from quintain.agents.tactics.targets import passing_line, targets_of
from quintain.envs.engine.core import DEEDS_RECALLED, MAX_DICE, Aim
from quintain.envs.engine.fields import SHORT_HIGH
from quintain.envs.files.errors import InputError
from quintain.envs.files.names import pick, plain_name, shown, unknown, whole_number
from quintain.envs.files.problems import Problems
from quintain.envs.scenarios.scenario import Scenario

TACTIC_FORMAT = 2  # format 1 has no `for` or `then`, and fewer targets and facts
MAX_LINES = 200
MAX_LINE_LENGTH = 300
DICE_WORDS = {"most": tactics.MOST_DICE, "all": tactics.MOST_DICE, "fewest": tactics.FEWEST_DICE, "a": 1}
COMPARISONS = {  # each with what it adds to the number
    **dict.fromkeys([">=", "=>", "\u2265", "at least", "no less than", "no fewer than"], (Test.AT_LEAST, 0)),
    **dict.fromkeys(["<=", "=<", "\u2264", "at most", "no more than"], (Test.AT_MOST, 0)),
    **dict.fromkeys([">", "more than", "greater than"], (Test.AT_LEAST, 1)),
    **dict.fromkeys(["<", "less than", "fewer than"], (Test.AT_MOST, -1)),
    **dict.fromkeys(["!=", "<>", "\u2260", "is not", "other than"], (Test.OTHER_THAN, 0)),
    **dict.fromkeys(["=", "==", "exactly", "equals", "is"], (Test.EXACTLY, 0)),
}
SIGNS = "|".join(rf"\b{sign}\b" if sign[0].isalpha() else sign for sign in sorted(COMPARISONS, key=len, reverse=True))


def write_tactic(scenario: Scenario, tactic: Tactic) -> list[str]:
    return [_write_line(scenario, line) for line in tactic.tidied]


def tactic_file(game: str, version: int, lines: Sequence[str]) -> str:
    return "\n".join([f"# Quintain tactic, format {TACTIC_FORMAT}, for {game} version {version}", *lines, ""])


def tactic_in_words(scenario: Scenario, tactic: Tactic) -> list[str]:
    """A sentence for each line."""
    sentences = []
    for line in tactic.tidied:
        action = _write_action(scenario, line, article="the ")
        if line.verb == tactics.BEST_ATTACK:
            action = "make the attack with the best expected damage"
        elif line.verb == passing_line(scenario).verb:
            action = "end the turn"
        who = [f"as {' or '.join(names_for(scenario, line.units))}"] * bool(line.units)
        sentence = ", ".join(
            [*["after that"] * line.follows, *who, *_conditions_in_words(scenario, line.conditions), action]
        )
        sentences.append(f"{sentence[0].upper()}{sentence[1:]}.")
    return sentences


def _write_line(scenario: Scenario, line: Line) -> str:
    conditions = " and ".join(_write_condition(scenario, condition) for condition in line.conditions)
    who = f"for {', '.join(names_for(scenario, line.units))}: " * bool(line.units)
    return "then " * line.follows + who + f"if {conditions}: " * bool(conditions) + _write_action(scenario, line)


def _write_action(scenario: Scenario, line: Line, article: str = "") -> str:
    if line.verb == tactics.BEST_ATTACK:
        return "best attack"
    verb, bare = scenario.game.verbs.at(line.verb), Line(line.verb, line.pick, line.heading, line.thing)
    target = next(words for words, way in targets_of(scenario, line.verb).items() if way == bare)
    if verb.about.aim == Aim.NONE and line.pick == Pick.ANY:
        target = ""
    if article:
        target = re.sub(r"\b(nearest|weakest|strongest|same|goal)\b", rf"{article}\1", target)
        target = re.sub(r"^self$", "yourself", re.sub(r"\b(foe with|ally with)", rf"{article}\1", target))
        target = _angle_in_words(scenario, line) or target.replace("random ", "a random ")
    amounts = {0: "", 1: "with 1 die", tactics.MOST_DICE: "with most dice", tactics.FEWEST_DICE: "with fewest dice"}
    dice = "with all the dice you can" if article and line.dice == tactics.MOST_DICE else amounts.get(line.dice)
    dice = "" if verb.about.stands_in and line.dice == tactics.MOST_DICE else dice  # most such things have one cost
    words = [verb.label, verb.about.link, target, f"with {line.dice} dice" if dice is None else dice]
    return " ".join(filter(None, words))


def _angle_in_words(scenario: Scenario, line: Line) -> str:
    """Empty unless the line turns on what is behind a foe."""
    if (line.pick, line.thing) == (Pick.PLACE, Place.FLANK):
        return "to put a foe between you and an ally"
    if line.pick not in (Pick.FOE_AGAINST, Pick.OPPOSITE):
        return ""
    tile = [*scenario.game.tiles.values()][line.thing].name
    return f"to put a foe between you and {tile}" if line.heading else f"a foe that has {tile} right behind it"


def _write_condition(scenario: Scenario, condition: Condition) -> str:
    name, _, is_flag = facts_of(scenario.game)[condition.fact]
    if is_flag:
        return name if condition.value else f"not {name}"
    return f"{name} {Test.at(condition.test).about} {condition.value}"


def _conditions_in_words(scenario: Scenario, conditions: Sequence[Condition]) -> list[str]:
    needed: list[str] = []
    barred: list[str] = []
    for fact, test, value in conditions:
        known = facts_of(scenario.game)[fact]
        if not known.is_flag:
            needed.append(f"{known.meaning} is {Test.at(test).label.replace('-', ' ')} {value}")
        else:
            (needed if value else barred).append(known.meaning)
    return [f"if {' and '.join(needed)}"] * bool(needed) + [f"unless {' or '.join(barred)}"] * bool(barred)


def read_tactic(scenario: Scenario, text: str, source: str) -> Tactic:
    problems, lines = Problems(source), []
    if (heading := re.match(r"\s*# Quintain tactic, format (\d{1,6})", text)) and int(heading[1]) > TACTIC_FORMAT:
        raise InputError(f"{source} has format {heading[1]}, and this Quintain reads up to {TACTIC_FORMAT}")
    written = [(number, line.partition("#")[0].strip()) for number, line in enumerate(text.splitlines(), 1)]
    written = [(number, line) for number, line in written if line]
    if not 0 < len(written) <= MAX_LINES:
        raise InputError(f"{source}: a tactic has from 1 to {MAX_LINES} lines, and this has {len(written)}")
    for number, line in written:
        with problems.at(f"line {number}"):
            lines.append(_read_line(scenario, line))
            if lines[-1].follows and number == written[0][0]:
                raise InputError("a line that begins with 'then' follows another, so it cannot be the first")
            if len(lines) > DEEDS_RECALLED and all(each.follows for each in lines[-DEEDS_RECALLED:]):
                raise InputError(f"a sequence has at most {DEEDS_RECALLED} lines")
    problems.raise_any()
    return Tactic(lines)


def read_usable(scenario: Scenario, lines: Iterable[str]) -> Tactic:
    """Of lines written for another scenario, those that name nothing which this one lacks."""
    return Tactic(line for text in lines for line in _read_if_usable(scenario, text)).tidied


@lru_cache(maxsize=256)
def _read_if_usable(scenario: Scenario, line: str) -> Tactic:
    with suppress(InputError):
        return Tactic([_read_line(scenario, line)])
    return Tactic()


def _read_line(scenario: Scenario, text: str) -> Line:
    if len(text) > MAX_LINE_LENGTH:
        raise InputError(f"it is longer than {MAX_LINE_LENGTH} characters")
    text = " ".join(re.sub(r"^(\d+[.)]|[-*\u2022])\s+", "", text).casefold().rstrip(".").split())
    text = text.replace("towards", "toward")
    text, follows = _after_then(scenario, text)
    units = tactics.EVERYBODY
    if named := re.match(r"for ([^:]+): ?", text):
        units, (text, later) = _read_units(scenario, named[1]), _after_then(scenario, text[named.end() :])
        follows |= later
    conditions: Sequence[str] = ()
    if text.startswith("if "):
        if ":" not in text:
            raise InputError("a colon must follow the conditions, as in: if dice >= 2: best attack")
        clause, text = text[3:].split(":", 1)
        conditions = clause.split(" and ")
    if len(conditions) > tactics.MAX_CONDITIONS:
        raise InputError(f"a line has at most {tactics.MAX_CONDITIONS} conditions")
    line = _read_action(scenario, plain_name(text))._replace(units=units, follows=follows)
    return line._replace(conditions=tuple(_read_condition(scenario, condition.strip()) for condition in conditions))


def _after_then(scenario: Scenario, text: str) -> tuple[str, bool]:
    """A game's own action may begin with the word."""
    found = re.match(r"then[,:]? ", text)
    if not found or any(f"{plain_name(text)}-".startswith(f"{label}-") for label in scenario.game.verbs.labels()):
        return text, False
    return text[found.end() :], True


def _read_units(scenario: Scenario, text: str) -> int:
    roles, units = roles_of(scenario.alone("have lines for some of its units")), 0
    for name in [text] if plain_name(text) in roles else re.split(r",? and |,? or |, ?", text):
        name = name if plain_name(name) in roles else name.removeprefix("the ")
        units |= roles[pick(name, roles, "unit or role")]
    return units


def _read_action(scenario: Scenario, text: str) -> Line:
    if text == "best-attack":
        return tactics.BEST_ATTACK_LINE
    verbs = [verb for verb in scenario.game.verbs if f"{text}-".startswith(f"{verb.label}-")]
    if not verbs:
        typed = text if text.startswith("best-") else text.split("-")[0]
        raise InputError(unknown(typed, [*scenario.game.verbs.labels(), "best attack"], "action"))
    verb = max(verbs, key=lambda verb: len(verb.label))
    rest, dice = text[len(verb.label) :], tactics.MOST_DICE if verb.about.dice else 0
    ways, fillers = targets_of(scenario, verb), [*verb.about.link.split(), "the"]
    spelt = {_without_words(plain_name(words), fillers): words for words in reversed([*ways])}
    whole = ways.get(spelt.get(_without_words(rest, fillers), ""))
    by_trait = whole and whole.pick in (Pick.FOE_BY_TRAIT, Pick.ALLY_BY_TRAIT)  # as in "foe with most dice"
    if not by_trait and (spent := re.search(r"(?:-with)?(?:-the)?-(\w+)-(?:die|dice)$", rest)):
        if not verb.about.dice:
            raise InputError(f"{verb.label} takes no choice of dice")
        rest, dice = rest[: spent.start()], DICE_WORDS.get(spent[1]) or whole_number(spent[1], 1, MAX_DICE, "dice")
    rest = re.sub("^a-random-", "random-", _without_words(rest, fillers))
    way = ways[spelt.get(rest) or pick(rest.replace("-", " "), ways, "target")] if rest else next(iter(ways.values()))
    return way._replace(verb=int(verb), dice=dice)


def _without_words(text: str, words: Iterable[str]) -> str:
    dropped = {*words, ""}
    return "-".join(word for word in text.split("-") if word not in dropped)


def _read_condition(scenario: Scenario, text: str) -> Condition:
    facts = facts_of(scenario.game)
    names = {fact.name: number for number, fact in facts.items()}
    negated = re.match(r"(no|not) ", text)
    bare = text[negated.end() :] if negated else text
    is_name = plain_name(bare) in map(plain_name, names)  # which may have such words as "is" in it
    if not is_name and (compared := re.fullmatch(rf"(.+?) ?(?:\bis )?({SIGNS}) ?([^ <>=]+)", text)):
        fact = names[name := pick(compared[1], names, "fact")]
        if facts[fact].is_flag:
            raise InputError(f"write {name!r} or {'not ' + name!r}: it is not a number")
        test, shift = COMPARISONS[compared[2]]
        return Condition(fact, int(test), whole_number(compared[3], -SHORT_HIGH, SHORT_HIGH) + shift)
    fact = names[name := pick(bare, names, "fact")]
    if not facts[fact].is_flag:
        raise InputError(f"{shown(name)} is a number, so compare it, as in: {name} >= 2")
    return Condition(fact, int(Test.EXACTLY), int(not negated))

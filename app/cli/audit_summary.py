"""An audit's report, for a terminal."""

import textwrap
from collections.abc import Iterator

from quintain.evaluation.audit.findings.kinds import CONFIRMED, DEAD, DOMINANT, DOMINATED, SHALLOW, USELESS
from quintain.evaluation.focus.sentences import who
from quintain.evaluation.report.sentences import Entry, listed, percent, points

WIDTH = 100
TOLD_IN_FULL = 3


def summary(report: Entry) -> Iterator[str]:
    several = "scenarios" in report
    yield f"\n{report['title']}\n"
    told = [(number, each) for number, each in enumerate(report["findings"], 1) if each["kind"] not in USELESS]
    for place, (number, finding) in enumerate(told):
        where = f"{finding['scenario']}: " * several
        yield f"{number}. {where}{finding['title']} ({finding['kind']}, {finding['verdict']})"
        if place < TOLD_IN_FULL:
            yield from _lines(finding) if finding["tactic"] or finding["kind"] in (DOMINANT, SHALLOW) else ()
            yield _paragraph(" ".join(finding["explanation"]), 3) + "\n"
    yield "" if told else "This search found nothing broken. A longer one might.\n"
    for audit in report.get("scenarios", [report]):
        findings = [each for each in report["findings"] if each["scenario"] == audit["scenario"]]
        details = list(_details(audit, findings))
        yield from [f"In {audit['scenario']}:"] * (several and bool(details)) + details
    budget, method = report["budget"], report.get("scenarios", [report])[0]["reference"]["text"]
    yield _paragraph(f"Tried {budget['tactics']:,} tactics in {budget['fights']:,} fights. {method}")


def provisional(finding: Entry) -> str:
    score = "" if finding["score"] is None else f" It scores {percent(finding['score'])} against plain."
    lines = [f"Provisional, in {finding['scenario']}: {finding['title']}.{score}"]
    return "\n".join([*lines, *(f"      {line}" for line in finding["tactic"])])


def _details(audit: Entry, findings: list[Entry]) -> Iterator[str]:
    if audit["handicap"]:
        handicap = f"The sides are very unequal, so they were compared at a handicap: {audit['handicap']}."
        yield _paragraph(handicap) + "\n"
    elif audit["lopsided"] or any(side["lopsided"] for side in audit["sides"]):
        yield "The sides are very unequal, so tactics are hard to tell apart.\n"
    confirmed = [each for each in findings if each["verdict"] == CONFIRMED]
    if dead := [each["subject"] + _whose(each) for each in confirmed if each["kind"] == DEAD]:
        yield _paragraph(f"Not worth using: {listed(dead)}.") + "\n"
    yield from (f"{each['title']}.\n" for each in confirmed if each["kind"] == DOMINATED)
    for layer in audit["layers"]:
        shown = [(each["side"], each["tactic"]) for each in findings[:TOLD_IN_FULL] if each["layer"] == layer["number"]]
        for best in (each for each in layer["best_tactics"] if (each["side"], each["tactic"]) not in shown):
            start = f"With {listed(layer['banned'])} banned, the" if layer["banned"] else "The"
            usual, worst = percent(best["score"]), percent(best["worst_score"])
            scores = f"{usual} against plain and at most {worst} against its best counter"
            yield _paragraph(f"{start} best short tactic{_whose(best)} scores {scores}:")
            yield from [*_lines(best), ""]
    for table in audit["builds"]:
        tier = "".join(f" at {key} {value}" for key, value in table["tier"].items())
        picks = [f"{each['name']} {percent(each['weight'])}" for each in table["builds"] if each["weight"] > 0.005]
        yield _paragraph(f"The equilibrium of builds{tier}: {listed(picks)}.") + "\n"
    for claim in audit["claims"]:
        yield f"{claim['verdict'].capitalize()}: {claim['says']}" + " (rests on our numbers)" * bool(claim["ours"])
        yield from (_paragraph(case["text"], 3) for case in claim["cases"])
    yield from [""] * bool(audit["claims"])
    for agent in audit["agent"]:
        yield f"{agent['name']}{_whose(agent)}:"
        yield from (f"      {sentence}" for sentence in agent["words"])
        yield _paragraph(" ".join(agent["explanation"]) + " That counter:", 3)
        yield from [*_lines(agent["counter"]), ""]


def _whose(entry: Entry) -> str:
    return "" if entry["side"] == "both" else f" for {entry['side']}"


def _paragraph(text: str, indent: int = 0) -> str:
    return textwrap.fill(text, WIDTH, initial_indent=" " * indent, subsequent_indent=" " * indent)


def _lines(entry: Entry) -> list[str]:
    return [f"      {line}" for line in entry["tactic"] or [f"({entry.get('name', 'plain')})"]]


def focus_summary(report: Entry) -> Iterator[str]:
    yield f"\n{report['focus']}: {report['verdict'].upper()}\n"
    yield from (textwrap.fill(sentence, 100) for sentence in report["explanation"])
    yield ""
    for each in report["weighed"]:
        worth = points(each["worth"]["value"]) if each["came_up"] else "never came up"
        yield f"  {who(each)}, against {each['foe']}: {worth}"
    yield ""

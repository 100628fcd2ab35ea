"""A comparison, a sweep and a patch, for a terminal."""

from collections.abc import Iterator
from pathlib import Path

from quintain.evaluation.audit.findings.kinds import CONFIRMED
from quintain.evaluation.fixing.patch_job import JSON_FILE, RULES_FILE
from quintain.evaluation.fixing.writing import COMPARISON_PAGE, FATES, amount, spelt
from quintain.evaluation.report.sentences import Entry, points

COLUMNS = {"score": "red", "draws": "draws", "first_mover": "first", "rounds": "rounds"}
COLUMNS |= {"plain_score": "if plain", "plain_draws": "draws"}
FAILURES_TOLD = 8


def comparison_summary(content: Entry) -> Iterator[str]:
    yield f"\n{content['title']}\n"
    yield from (f"{each['setting']}: {spelt(each['before'])} -> {spelt(each['after'])}" for each in content["rules"])
    yield "" if content["changed"] else "No change was found.\n"
    for each in sorted(content["findings"], key=lambda each: FATES.index(each["fate"])):
        told = next(one for one in (each["after"], each["before"]) if one and one["verdict"] == CONFIRMED)
        yield f"{each['fate'].capitalize():10} {told['title']} ({each['kind']})"
    for claim in (each for each in content["claims"] if each["before"] != each["after"]):
        yield f"{'Claim':10} {claim['says']} ({claim['before']} -> {claim['after']})"
    yield f"\n{'Between the best players':26}{'before':>8}{'after':>8}{'change':>9}  95% interval"
    for each in content["play"]:
        before, after = (amount(each["name"], each[stage]["value"]) for stage in ("before", "after"))
        moves = each["change"]["value"], *each["change"]["interval"]
        change, low, high = (amount(each["name"], move, "+") for move in moves)
        yield f"{each['title']:26}{before:>8}{after:>8}{change:>9}  {low} to {high}"
    yield ""


def sweep_summary(content: Entry) -> Iterator[str]:
    rows = [[*content["axes"], *COLUMNS.values(), "red's interval"]]
    for point in content["points"]:
        rows.append([*map(spelt, point["at"].values()), *(amount(name, point[name]["value"]) for name in COLUMNS)])
        rows[-1].append(" to ".join(amount("score", end) for end in point["score"]["interval"]))
    widths = [max(map(len, column)) + 2 for column in zip(*rows, strict=True)]
    yield f"\n{content['title']}\n"
    yield from ("".join(cell.rjust(width) for cell, width in zip(row, widths, strict=True)) for row in rows)
    yield "\nScores are red's and the first mover's when both sides adapt, and red's if both play plainly.\n"
    for players, best in (content["fairest"] or {}).items():
        place = ", ".join(f"{name} = {spelt(value)}" for name, value in best["at"].items())
        start = "a fair fight is" if best["fair"] else "none is fair, and the nearest is"
        start = "the fight that looks fairest is" if best["fair"] and not best["sure"] else start
        figures = f"red scores {amount('score', best['value'])}, with {amount('draws', best['draws'])} drawn"
        yield f"With {players} players {start} {place}: {figures}."


def patch_summary(result: Entry, folder: Path) -> Iterator[str]:
    yield f"\n{result['title']}\n"
    if not result["targets"]:
        yield f"The audit confirmed nothing {'of that name ' * bool(result['remove'])}to remove."
        return
    yield from ["To remove:", *(f"  {title}" for title in result["targets"]), ""]
    if failed := [each for each in result["tried"] if each["faults"]]:
        yield f"Of {len(result['tried'])} attempts, {len(failed)} failed. Among them:"
    for each in failed[:FAILURES_TOLD]:
        changes = ", ".join(f"{one['setting']} = {spelt(one['value'])}" for one in each["changes"])
        yield f"  {changes} leaves {', '.join(each['faults'])}"
    if not (found := result["patch"]):
        yield "\nNo patch was found. More --trials might find one, or the game may need a new setting."
        yield f"What was tried: {folder / JSON_FILE}"
        return
    yield "\nThe patch:"
    for each in found["changes"]:
        yield f"  {each['setting']} = {spelt(each['after'])}, not {spelt(each['before'])}. {each['meaning']}"
    for name, worth in found["worths"].items():
        yield f"Using {name} is now worth {points(worth['value'])} over the basic actions."
    if found["worths"] and not found["keeps_options"]:
        yield "No patch was found that leaves it worth using here."
    yield f"\nA fresh audit, with seed {found['audit_seed']}, confirms none of those and nothing worse."
    yield from (f"  {'New' if each['new'] else 'Still there'}: {each['title']}" for each in found["remaining"])
    yield f"\nComparison: {folder / COMPARISON_PAGE}\nTo play with it: --rules {folder / RULES_FILE}"

"""Exact chances, found by trying every roll through the engine, against values worked out apart from it."""

import json
from collections import defaultdict
from fractions import Fraction
from pathlib import Path

import pytest

from outcomes import branches
from scenes import Realm, blue, distribution, mean, pinned, red, unit_of

TABLES = json.loads(Path(__file__).with_name("probabilities.json").read_text())
# A third unit takes a turn after the pair, so that every round stops at a decision.
BYSTANDER = blue(8, 8, dexterity=0, intuition=0)


def rows(table):
    return [{key: Fraction(value) for key, value in row.items()} for row in TABLES[table]]


def pair(lead, dexterity=1, **extra):
    strong = red(strength=max(int(lead), 0) + 2, dexterity=9)
    return Realm(strong, blue(strength=max(-int(lead), 0) + 2, dexterity=dexterity, intuition=2), BYSTANDER, **extra)


def lead_of(branch):
    check = next(event for event in branch.events if event.kind == "check")
    return (check.amount > check.against) - (check.amount < check.against)


@pytest.mark.parametrize("row", rows("grapple"))
def test_the_opposed_check(row):
    chances = distribution(pair(row["Strength lead"]).fight, "grapple blue_0", lead_of)
    assert (chances[1], chances[0], chances[-1]) == (row["win"], row["tie"], row["lose"])
    assert chances[1] / (1 - chances[0]) == row["win, ties ignored"]


def next_rounds(fight):
    """From the bystander's turn to its next. Red pins and chokes, and blue breaks the pin or escapes."""
    for branch in branches(fight, "end" if fight.actor == "blue_1" else "grapple blue_0"):
        legal = branch.fight.legal()
        wanted = ("choke", "pin") if branch.fight.actor == "red_0" else ("break-pin", "escape e")
        action = next((name for name in (*wanted, "decline") if name in legal), "end")
        for after in [branch._replace(chance=1)] if branch.fight.actor == "blue_1" else branches(branch.fight, action):
            yield branch.chance * after.chance, after.fight


def standing(fight):
    victim = unit_of(fight, "blue_0")
    if victim["health"] == "unconscious":
        return "out"
    return "free" if victim["hold"]["foe"] is None else (victim["hold"]["pinned"], victim["hold"]["choked"])


def chain(start):
    """The chances of going from each standing to each other in a round."""
    moves, waiting = {}, {"start": start}
    while waiting:
        name, fight = waiting.popitem()
        moves[name] = defaultdict(Fraction)
        for chance, after in next_rounds(fight):
            moves[name][reached := standing(after)] += chance
            if reached not in ("out", "free", *moves):
                waiting[reached] = after
    return moves


def within(moves, state, rounds):
    if state not in moves or rounds == 0:
        return Fraction(state == "out")
    return sum(chance * within(moves, after, rounds - 1) for after, chance in moves[state].items())


def ever(moves, start, allowed=lambda state: True):
    """Eliminates each other standing in turn."""
    moves = {state: defaultdict(Fraction, row) for state, row in moves.items() if state == start or allowed(state)}
    for state in [*(state for state in moves if state != start), start]:
        row = moves.pop(state)
        stay = row.pop(state, 0)
        row = {after: chance / (1 - stay) for after, chance in row.items()}
        for other in moves.values():
            via = other.pop(state, 0)
            for after, chance in row.items():
                other[after] += via * chance
    return row.get("out", 0)


@pytest.mark.parametrize("row", rows("chokehold"))
def test_the_chokehold(row):
    resets, pauses = (
        chain(pair(row["Strength lead"], rules={"tie_pauses_choke": flag}).fight) for flag in (False, True)
    )
    assert within(resets, (True, 0), 3) == row["three straight wins"]
    for moves, tie in ((resets, "resets"), (pauses, "pauses")):
        assert ever(moves, (True, 0), lambda state: state[0] is True) == row[f"before the pin breaks (tie {tie})"]
    assert within(resets, "start", 5) == row["touch to unconscious in five rounds"]
    assert ever(resets, "start") == row["touch to unconscious, ever"]


@pytest.mark.parametrize("action", ["shove", "trip"])
@pytest.mark.parametrize("row", rows("prone"))
def test_the_chance_of_falling_prone(row, action):
    lead = int(row["Strength lead"])
    for edge in range(-2, 3):
        wins = [b for b in branches(pair(lead, lead + 2 + edge).fight, "grapple blue_0") if lead_of(b) > 0]
        falls = sum(
            b.chance * distribution(b.fight, action, lambda c: unit_of(c.fight, "blue_0")["prone"])[True] for b in wins
        )
        assert falls / sum(b.chance for b in wins) == row[f"Dex minus shover Str = {edge}"]


@pytest.mark.parametrize("row", rows("boost"))
def test_the_initiative_boost(row):
    units = red(dexterity=0, intuition=0), blue(dexterity=int(row["points behind"]), intuition=0)
    fight = Realm(*units, rules={"banned": [], "banned_blue": ["boost"]}).fight
    order = distribution(fight, "boost", lambda b: "together" if b.fight.to_dict()["simultaneous"] else b.fight.actor)
    assert (order["red_0"], order["together"]) == (row["go first"], row["simultaneous"])


def test_the_injury_roll():
    table = {f"total-{total}": {"rolls": total, "hands": 1} for total in range(3, 19)}
    fight, chances = Realm(injuries=table).fight, defaultdict(Fraction)
    for branch in branches(fight, "attack blue_0", (6, 4)):
        (injury,) = unit_of(branch.fight, "blue_0")["injuries"]
        chances[injury.removeprefix("total-")] += 216 * branch.chance
    assert chances == rows("injury")[0]


def test_a_chokehold_lasts_12_to_240_rounds():
    fight = pinned().do("choke", 5, 2).do("choke", 5, 2).fight
    rounds = distribution(fight, "choke", lambda branch: unit_of(branch.fight, "blue_0")["wakes_in"])
    assert (min(rounds), max(rounds), mean(rounds)) == (12, 240, 126)

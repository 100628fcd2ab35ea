"""Why a side does worse without an option: how its fights change, and what the option's entry says."""

from collections.abc import Callable, Iterator
from itertools import islice

from quintain.evaluation.pages.figures import Figures
from quintain.evaluation.pages.words import Entry, spelt

TELLING_RATIO = 1.25
MOST_CHANGES = 2  # more would bury the cause in numbers
LEAST_SPACES, LEAST_ROUNDS, LEAST_SHARE, LEAST_FIGHTS = 1.0, 0.5, 0.01, 0.1  # smaller changes are not worth a sentence


def why_an_option_matters(finding: Entry, figures: Figures) -> Iterator[str]:
    if not (effects := finding.get("option_effects")):
        return
    name, who = finding["subject"], "a side" if finding["side"] == "both" else finding["side"]
    yield from islice(_changes(name, who, effects, figures), MOST_CHANGES)
    if effects["entry"]:
        yield table_entry(name, effects["entry"])
    yield from _in_its_place(name, who, effects, figures)


def _changes(name: str, who: str, effects: Entry, figures: Figures) -> Iterator[str]:
    """Only those that are clear, and that favour the side which has it."""

    def compared(key: str, label: str, does: str, say: Callable[[str, float], str]) -> str:
        kept, lost = say(f"{label}, with {name}", effects[key][0]), say(f"{label}, without {name}", effects[key][1])
        return f"With {name}, {who} {does.format(kept)}. Without it, that is {lost}."

    if is_a_race := _exceeds(effects["out_of_time"][::-1], LEAST_FIGHTS):
        does = "runs out of time in {} of its fights"
        lead = f"It wins sooner, which matters since time is up after round {effects['last_round']}. "
        yield lead + compared("out_of_time", "Fights in which time runs out", does, figures.share)
    if _exceeds(effects["distance"], LEAST_SPACES):
        does = "hurts its foes from {} spaces away on average"
        yield "It gives reach. " + compared("distance", "Spaces from which it hurts a foe", does, figures.amount)
    if _exceeds(effects["dealt"], LEAST_SHARE):
        does = "takes {} of its foes' whole strength each round"
        yield "It does more harm. " + compared("dealt", "Harm dealt in a round", does, figures.share)
    if _exceeds(effects["drew_blood"], LEAST_FIGHTS):
        yield compared("drew_blood", "Fights in which it hurts a foe", "hurts a foe in {} of its fights", figures.share)
    elif _exceeds(effects["first_blood"][::-1], LEAST_ROUNDS):
        does = "first hurts a foe in round {} on average"
        yield compared("first_blood", "The round in which it first hurts a foe", does, figures.amount)
    if not is_a_race and _exceeds(effects["taken"][::-1], LEAST_SHARE):
        does = "loses {} of its own strength each round"
        yield "It keeps the side safer. " + compared("taken", "Harm taken in a round", does, figures.share)


def table_entry(name: str, entry: Entry) -> str:
    values = "; ".join(f"{key} = {spelt(value)}" for key, value in entry.items())
    return f"The game's table gives {name} these values: “{values}”."


def _in_its_place(name: str, who: str, effects: Entry, figures: Figures) -> Iterator[str]:
    """Only where the option is itself a way of doing harm."""
    if not (stand_in := effects.get("stand_in")) or name not in effects["means"][0]:
        return
    (kept, lost), other = effects["means"], stand_in["name"]
    if not _exceeds([lost[other], kept.get(other, 0.0)], LEAST_FIGHTS):
        return
    own = figures.share(f"Of the harm that it does, the share from {name}", kept[name])
    after = figures.share(f"The share from {other}, without {name}", lost[other])
    yield f"Of the harm that {who} does, {own} comes from {name}. Without it, {who} falls back on {other} for {after}."
    if stand_in["entry"] and effects["entry"]:
        yield table_entry(other, stand_in["entry"])


def _exceeds(pair: list[float | None], least: float) -> bool:
    more, less = pair
    return more is not None and less is not None and more > max(TELLING_RATIO * less, less + least)

"""How hard an encounter is by its XP, with the budgets of the System Reference Document 5.2."""

from collections.abc import Sequence

from quintain.envs.authoring import ScenarioView
from quintain.envs.games.fifth_edition.encounter import challenge_of

LABELS = ("low", "moderate", "high")
BUDGETS = {1: (50, 75, 100), 2: (100, 150, 200), 3: (150, 225, 400), 4: (250, 375, 500), 5: (500, 750, 1100)}  # each
WHOLE_RATINGS = (
    *(200, 450, 700, 1100, 1800, 2300, 2900, 3900, 5000, 5900, 7200, 8400, 10_000, 11_500, 13_000),
    *(15_000, 18_000, 20_000, 22_000, 25_000, 33_000, 41_000, 50_000, 62_000, 75_000, 90_000, 105_000),
    *(120_000, 135_000, 155_000),
)
XP = {"0": 10, "1/8": 25, "1/4": 50, "1/2": 100} | {str(rating): xp for rating, xp in enumerate(WHOLE_RATINGS, 1)}


def budgets_for(levels: Sequence[int]) -> list[int]:
    return [sum(BUDGETS[level][place] for level in levels) for place in range(len(LABELS))]


def label_for(xp: int, budgets: Sequence[int]) -> str:
    """The lowest difficulty whose budget pays for it."""
    return next((label for label, budget in zip(LABELS, budgets, strict=True) if xp <= budget), "beyond high")


def rating(scenario: ScenarioView, side: int) -> tuple[str, str] | None:
    """Only for characters against monsters that each have a challenge rating."""
    units = list(zip(scenario.form.units, scenario.members, strict=True))
    party, foes = ([unit for unit, member in units if (member.side == side) == own] for own in (True, False))
    ratings = [challenge_of(scenario.form, foe) for foe in foes]
    if any(unit.monster for unit in party) or not all(each in XP for each in ratings):
        return None
    xp, budgets = sum(XP[each] for each in ratings), budgets_for([unit.level for unit in party])
    limits = ", ".join(f"{budget:,} for {label}" for label, budget in zip(LABELS, budgets, strict=True))
    return label_for(xp, budgets), f"The foes are worth {xp:,} XP, and this party's XP budget is {limits}."

"""Forecasts random encounters of fifth edition, and draws them against their XP budgets. Run by `make xp-budget`."""

from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, NullLocator, PercentFormatter

from quintain.envs.games.fifth_edition.budget import LABELS, XP, budgets_for, label_for
from quintain.envs.games.fifth_edition.forms import CLASSES, HIGHEST_LEVEL
from quintain.envs.games.fifth_edition.stock import stock
from quintain.envs.loading.scenarios import scenario_from_dict
from quintain.evaluation.forecast.forecasting import answer
from quintain.evaluation.forecast.plan import Plan
from quintain.evaluation.forecast.watching import watch

ENCOUNTERS, FIGHTS, SEED = 200, 1000, 1
PARTY_SIZE, MOST_FOES = 4, 16
LEAST_SHARE, MOST_SHARE = 0.25, 2.0  # of the budget for a high difficulty
CROWDS = {"1 or 2 foes": (1, 2, "#2563a8", "o"), "3 to 6": (3, 6, "#d99a00", "s"), "7 or more": (7, 99, "#b93a2e", "^")}
CREATURES = {
    name: XP[keys.get("challenge", "0")]
    for name, keys in stock("creatures").items()
    if keys.get("attacks") and not keys.get("left_out") and (keys.get("speed", 30) or keys.get("fly"))
}


def encounter(chance: Random) -> dict[str, Any]:
    """Four characters of different classes, and one or two kinds of creature that are played in full."""
    while True:
        level, kinds = chance.randint(1, HIGHEST_LEVEL), chance.choices(list(CREATURES), k=chance.choice([1, 1, 2]))
        budgets = budgets_for([level] * PARTY_SIZE)
        wanted = budgets[-1] * LEAST_SHARE * (MOST_SHARE / LEAST_SHARE) ** chance.random()
        foes = [kind for kind in kinds for _ in range(round(wanted / len(kinds) / CREATURES[kind]))]
        xp = sum(CREATURES[name] for name in foes)
        if 0 < len(foes) <= MOST_FOES and LEAST_SHARE <= xp / budgets[-1] <= MOST_SHARE:
            party = [{"side": "red", "class": name, "level": level} for name in chance.sample(CLASSES, PARTY_SIZE)]
            units = [*party, *({"side": "blue", "monster": name} for name in foes)]
            about = {"level": level, "foes": foes, "share": xp / budgets[-1], "label": label_for(xp, budgets)}
            return about | {"scenario": scenario_from_dict({"game": "fifth-edition", "units": units})}


def forecast(drawn: dict[str, Any]) -> dict[str, Any]:
    plan, scenario = Plan.checked("red", "plain", "plain", FIGHTS, SEED, None), drawn["scenario"]
    result = answer(plan, watch(scenario, plan.seats(scenario), range(FIGHTS), SEED, plan.workers))
    return drawn | {"difficulty": result["difficulty"], **result["outcome"], **result["risks"]}


def print_tables(rows: list[dict[str, Any]]) -> None:
    ours = ("easy", "moderate", "hard", "even", "desperate", "hopeless", "undecided")
    print("| XP budget | Encounters |", " | ".join(ours), "| Least wins | Mean wins | Mean chance of a death |")
    for label in (*LABELS, "beyond high"):
        own = [row for row in rows if row["label"] == label]
        counts = [sum(row["difficulty"] == each for row in own) for each in ours]
        wins, deaths = ([row[key] for row in own if row["difficulty"] != "undecided"] for key in ("wins", "dies"))
        print(
            f"| {label} | {len(own)} |",
            *(f"{each} |" for each in counts),
            f"{min(wins):.0%} | {np.mean(wins):.0%} | {np.mean(deaths):.0%} |",
        )
    real = [row for row in rows if row["difficulty"] != "undecided"]
    near = [row for row in real if row["share"] >= 0.75]
    groups = {
        name: [row for row in near if low <= len(row["foes"]) <= high] for name, (low, high, *_) in CROWDS.items()
    }
    groups |= {
        f"level {level}": [row for row in near if row["level"] == level] for level in range(1, HIGHEST_LEVEL + 1)
    }
    for name, own in groups.items():
        share, wins = (np.mean([row[key] for row in own]) for key in ("share", "wins"))
        print(f"From 0.75 of the high budget, {name}: {len(own)} encounters at {share:.2f} of it, wins {wins:.0%}")
    within, beyond = ([row for row in real if (row["share"] <= 1) == is_within] for is_within in (True, False))
    extremes = [
        *sorted(within, key=lambda row: row["wins"])[:6],
        *sorted(beyond, key=lambda row: -row["wins"] - row["share"] / 50)[:4],
    ]
    for row in [*extremes, *(row for row in rows if row not in real)]:
        foes = ", ".join(f"{row['foes'].count(name)} {name}" for name in dict.fromkeys(row["foes"]))
        print(f"{row['share']:.2f} at level {row['level']}, {foes}: {row['difficulty']}, wins {row['wins']:.0%}")


def draw(rows: list[dict[str, Any]], path: Path) -> None:
    figure = Figure((8, 4.6), layout="constrained")
    axes = figure.subplots()
    for name, (low, high, colour, marker) in CROWDS.items():
        own = [row for row in rows if low <= len(row["foes"]) <= high and row["difficulty"] != "undecided"]
        shares, wins = ([row[key] for row in own] for key in ("share", "wins"))
        axes.scatter(shares, wins, s=24, color=colour, marker=marker, alpha=0.7, label=name)
    axes.axvline(1, color="grey", linestyle=":")
    axes.set(xscale="log", xticks=[0.25, 0.5, 1, 2], ylim=(-0.03, 1.03), ylabel="The party's chance of winning")
    axes.set(
        xlabel="The foes' XP, as a multiple of the budget for a high difficulty",
        title="The same XP buys very different fights",
    )
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
    axes.xaxis.set_minor_locator(NullLocator())
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(alpha=0.3)
    axes.legend(loc="lower left")
    figure.savefig(path, dpi=110)


if __name__ == "__main__":
    drawing = Random(SEED)
    forecasts = [forecast(encounter(drawing)) for _ in range(ENCOUNTERS)]
    print_tables(forecasts)
    draw(forecasts, Path(__file__).with_name("xp-budget.png"))

"""The forecast of one fight."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from quintain.agents.tactics.tactic import Tactic
from quintain.agents.tactics.text import tactic_in_words, write_tactic
from quintain.envs.engine.core import SIDES
from quintain.envs.files.errors import BrokenGame, InputError
from quintain.envs.files.names import shown
from quintain.envs.files.tracebacks import blaming
from quintain.envs.scenarios.scenario import Scenario
from quintain.evaluation.forecast import kernel
from quintain.evaluation.forecast.doubts import doubts_about
from quintain.evaluation.forecast.examples import example_fights
from quintain.evaluation.forecast.figures import Entry, difficulty, play_entry, share_of, unit_entries
from quintain.evaluation.forecast.plan import FEWEST_GAMES, Plan, decisions_in
from quintain.evaluation.forecast.resources import gauges_of
from quintain.evaluation.forecast.skill import skilled_player
from quintain.evaluation.forecast.watching import Seats, Watched, watch
from quintain.evaluation.pages.commands import source_of

OnAnswer = Callable[[Entry], None]
LAPSE = 1 / 3
SHARPENING = 5  # each answer rests on this many times the fights of the one before
OTHER_PLAY_DIVISOR = 4  # of the fights, for a careless party and a skilled one
FEWEST_STARTS = 20  # by each side, to tell what going first is worth


def answer(plan: Plan, watched: Watched) -> Entry:
    """How it goes for an ordinary party."""
    scenario, play, doubts = watched.scenario, play_entry(watched), doubts_about(watched)
    return {
        **plan.heading(scenario, "forecast"),
        "scenario": scenario.name,
        "warnings": [*(doubt.text for doubt in doubts), *_wrong_side(scenario, plan.side)],
        "difficulty": difficulty(play, not any(doubt.spoils for doubt in doubts)),
        "rating": rating_of(scenario, plan.side),
        **play,
        "units": unit_entries(watched),
    }


def _wrong_side(scenario: Scenario, side: int) -> list[str]:
    is_reversed = not rating_of(scenario, side) and rating_of(scenario, 1 - side)
    return [
        f"These figures are for {SIDES[side]}, but the party seems "
        f"to be {SIDES[1 - side]}. Add --side {SIDES[1 - side]}."
    ] * bool(is_reversed)


def rating_of(scenario: Scenario, side: int) -> Entry | None:
    rate = scenario.game.forecasting.rating
    with blaming(scenario.game.name):
        rated = rate(scenario, side) if rate else None
    if rated is not None and not (isinstance(rated, tuple | list) and len(rated) == 2):
        raise BrokenGame(
            f"the rating of {scenario.game.name} must give a label and a sentence, or None, not {shown(rated)}"
        )
    return {"label": rated[0], "reason": rated[1]} if rated else None


def ordinary_fights(plan: Plan, scenario: Scenario, on_answer: OnAnswer) -> Watched:
    """`on_answer` gets each answer as it sharpens."""
    seats, gauges = plan.seats(scenario), gauges_of(scenario)
    watched = watch(scenario, seats, plan.first_look, plan.seed, plan.workers, gauges)
    games = plan.games_for(watched)
    on_answer(answer(plan, watched))
    while len(watched) < games:
        more = range(len(watched), min(games, SHARPENING * len(watched)))
        watched += watch(scenario, seats, more, plan.seed, plan.workers, gauges)
        on_answer(answer(plan, watched))
    return watched


def forecast(plan: Plan, watched: Watched) -> Entry:
    """Adds to the ordinary party's fights those of other parties, and two examples."""
    scenario, seats, games = watched.scenario, plan.seats(watched.scenario), len(watched)
    fewer = range(min(games, max(FEWEST_GAMES, games // OTHER_PLAY_DIVISOR)))
    skill = {
        "careless": _with_doubts(_played_by(plan, replace(seats, lapse=LAPSE), scenario, fewer)),
        "ordinary": _with_doubts(watched),
        "skilled": _skilled(plan, seats, watched, fewer),
    }
    return {
        **answer(plan, watched),
        "setup": scenario.to_dict(),
        "source": source_of(scenario),
        "skill": skill,
        "going_first": _going_first(plan, watched, fewer),
        "examples": example_fights(watched, seats, plan.seed),
    }


def _played_by(plan: Plan, seats: Seats, scenario: Scenario, fights: range) -> Watched:
    return watch(scenario, seats, fights, plan.seed, plan.workers, gauges_of(scenario))


def _with_doubts(watched: Watched) -> Entry:
    grave = [doubt.text for doubt in doubts_about(watched) if doubt.spoils]
    return {**play_entry(watched), "units": unit_entries(watched), "warnings": grave}


def _skilled(plan: Plan, seats: Seats, ordinary: Watched, fights: range) -> Entry:
    """It is chosen on other dice than it is measured on. One that then wins less is no skilled party."""
    scenario = ordinary.scenario
    player = skilled_player(scenario, seats, decisions_in(ordinary), plan.dice(0), plan.workers)
    watched = ordinary if player is None else _played_by(plan, replace(seats, party=player), scenario, fights)
    if (watched.outcomes == 1).mean() < (ordinary.outcomes == 1).mean():
        player, watched = None, ordinary
    tactic = player if isinstance(player, Tactic) else Tactic()
    how = {"tactic": write_tactic(scenario, tactic), "words": tactic_in_words(scenario, tactic)}
    return {
        **_with_doubts(watched),
        "player": "ordinary" if player is None else "tactic" if tactic else "policy",
        **how,
    }


def _going_first(plan: Plan, watched: Watched, fights: range) -> Entry:
    """The party's wins by which side had the first turn. If that is always one side, the other is listed first."""
    firsts = watched.fights[:, kernel.FIRST_SIDE]
    share, outcomes = float((firsts == plan.side).mean()), [watched.outcomes[firsts == side] for side in (0, 1)]
    rare = min((0, 1), key=lambda side: len(outcomes[side]))
    if not len(outcomes[rare]) and watched.scenario.same_aims:
        units = sorted(watched.scenario.to_dict()["units"], key=lambda unit: unit["side"] != SIDES[rare])
        with suppress(InputError):
            swapped = watched.scenario.changed(units=units)
            other = watch(swapped, plan.seats(swapped), fights, plan.seed, plan.workers)
            outcomes[rare] = other.outcomes[other.fights[:, kernel.FIRST_SIDE] == rare]
    if len(outcomes[rare]) < FEWEST_STARTS:
        return {"share": share, "wins_first": None, "wins_second": None, "worth": None, "interval": None}
    first, second = (share_of(outcomes[side] == 1) for side in (plan.side, 1 - plan.side))
    gap = first - second
    wins = {"wins_first": first.value, "wins_second": second.value}
    return {"share": share, **wins, "worth": gap.value, "interval": [gap.low, gap.high]}

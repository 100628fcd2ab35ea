"""Signs that the fights were not real play, which the reader must be told before any figure."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from quintain.envs.engine.batch_kernel import Flags
from quintain.envs.engine.core import SIDES
from quintain.evaluation.forecast import kernel
from quintain.evaluation.forecast.watching import Watched, own_units
from quintain.evaluation.pages.words import listed, percent

WORTH_TELLING, SPOILING = 0.05, 0.25  # shares of the fights
QUIET_ROUNDS = 4  # that make a deadlock, or a unit idle
MOST_NAMED, MANY_TURNS = 4, 200


class Doubt(NamedTuple):
    text: str
    spoils: bool = False  # the figures then say nothing about how hard the fight is


def doubts_about(watched: Watched) -> list[Doubt]:
    """The gravest first."""
    scenario = watched.scenario
    found = [*_draws(watched), *(_idlers(watched) if scenario.game.has_grid and scenario.same_aims else ())]
    found += _harmless(watched)
    if (share := float((watched.fights[:, kernel.CUT_OFFS] > 0).mean())) >= WORTH_TELLING:
        found.append(
            Doubt(f"In {percent(share)} of fights a turn went on for ever, and was cut off.", share > SPOILING)
        )
    return sorted([*found, *map(Doubt, scenario.warnings)], key=lambda doubt: not doubt.spoils)


def _draws(watched: Watched) -> Iterator[Doubt]:
    limit, rounds, gained = watched.scenario.setup.rounds, *watched.fights[:, [kernel.ROUNDS, kernel.LAST_GAIN]].T
    timed_out = (watched.outcomes == 0) & (rounds == limit)
    if timed_out.mean() < WORTH_TELLING:
        return
    stuck = timed_out & (rounds - gained >= QUIET_ROUNDS)
    causes = {
        "neither side got anywhere at all": stuck & (gained == 0),
        "the sides were deadlocked, and neither gained anything in the last rounds": stuck & (gained > 0),
        "the fight was still going on. Raise the scenario's rounds": timed_out & ~stuck,
    }
    cause = max(causes, key=lambda each: causes[each].sum())
    blocked = " A door or a narrow way may be in the way." * bool(watched.scenario.plan.doors and "Raise" not in cause)
    some = (
        "them" if (causes[cause] == timed_out).all() else "most of them" if _is_most(causes[cause], timed_out) else ""
    )
    text = f"Time ran out in {percent(timed_out.mean())} of fights, after round {limit}, and they count as draws."
    yield Doubt(f"{text} In {some or 'many of them'} {cause}.{blocked}", timed_out.mean() > SPOILING)


def _harmless(watched: Watched) -> Iterator[Doubt]:
    """Only where that was so over many turns, which is immunity and not luck."""
    is_battle = watched.scenario.same_aims and watched.units[:, :, kernel.TAKEN].any()
    for side, name in enumerate(SIDES if is_battle else ()):
        own, foes = (watched.units[:, own_units(watched, each)] for each in (side, 1 - side))
        has_won = (watched.outcomes == (1 if side == watched.side else -1)).any()
        if (
            own[:, :, kernel.DEEDS].any()
            and own[:, :, kernel.LAST_UP].sum() > MANY_TURNS
            and not (has_won or foes[:, :, kernel.TAKEN].any())
        ):
            yield Doubt(f"Nothing that {name} did ever harmed a foe. It may have no attack that can.")


def _is_most(part: Flags, whole: Flags) -> bool:
    return bool(2 * part.sum() > whole.sum())


def _idlers(watched: Watched) -> Iterator[Doubt]:
    scenario, units = watched.scenario, watched.units
    acted = (units[:, :, kernel.DEEDS] > 0) | (units[:, :, kernel.DEALT] > 0)
    idle = ~acted & (units[:, :, kernel.LAST_UP] > QUIET_ROUNDS)
    for side, name in enumerate(SIDES):
        own = own_units(scenario, side)
        whole = float((idle[:, own].any(axis=1) & ~acted[:, own].any(axis=1)).mean())
        who = f"the party ({name})" if side == watched.side else f"the foes ({name})"
        is_absent = ~acted[:, own].any(axis=1) & (units[:, own, kernel.LAST_UP] > 1).any(axis=1)
        if not acted[:, own].any() and is_absent.mean() > SPOILING:
            whole = max(whole, float((units[:, own, kernel.LAST_UP] > 2).any(axis=1).mean()))
            yield Doubt(
                f"In no fight did {who} make any attack: they never closed, or could not reach.", whole > SPOILING
            )
        elif whole >= WORTH_TELLING:
            text = f"In {percent(whole)} of fights {who} never closed: no attack in over {QUIET_ROUNDS} rounds."
            yield Doubt(text, whole > SPOILING)
        idlers = [unit for unit in own if idle[:, unit].mean() > SPOILING]
        if idlers and whole <= SPOILING:
            names = [scenario.members[unit].name for unit in idlers]
            names[MOST_NAMED:] = [f"{len(names) - MOST_NAMED} more"] * (len(names) > MOST_NAMED)
            least = float(np.min(idle[:, idlers].mean(axis=0)))
            often = percent(least) if len(idlers) == 1 or least == 1 else f"at least {percent(least)}"
            yield Doubt(
                f"In {often} of fights {listed(names)} never joined in: no attack in over {QUIET_ROUNDS} rounds."
            )

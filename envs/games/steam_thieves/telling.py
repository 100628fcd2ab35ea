"""How a job reads on the page."""

from collections.abc import Iterator, Mapping, Sequence

from quintain.envs.authoring import Outcome
from quintain.envs.games.steam_thieves.assessment import dice_in_hand
from quintain.envs.games.steam_thieves.state import Setup, State
from quintain.envs.games.steam_thieves.vocabulary import OPERATOR, Attribute, Effect, Phase, Position, Skill


def captions(state: State, setup: Setup, lists: Mapping[str, Sequence[str]]) -> Iterator[str]:
    attempt = state.attempt
    yield f"Danger: {state.danger} of {setup.danger}. Obstacles passed: {state.obstacle} of {setup.obstacle_count}."
    if state.obstacle < setup.obstacle_count:
        name, clock = lists["obstacles"][state.obstacle], setup.obstacles[state.obstacle].clock
        yield f"Now facing {name}: {state.ticks} of {clock}."
    if attempt.phase != Phase.CHOOSING and state.outcome == Outcome.ONGOING:
        pair = f"{Position.at(attempt.position).label}, {Effect.at(attempt.effect).label}"
        yield f"Action: {Skill.at(attempt.skill).label} ({pair}). {Phase.at(attempt.phase).about}"
    if attempt.phase == Phase.PREPARING and state.outcome == Outcome.ONGOING:
        yield f"Dice in hand: {dice_in_hand(state) or 'none, so the lower of two counts'}."


def status(state: State, setup: Setup, unit: int) -> str:
    thief = state.units[unit]
    if thief.side == OPERATOR or thief.out:
        return "out of the job" if thief.out else "picks the consequences"
    rows = {1: thief.lesser_harm, 2: thief.moderate_harm}
    harm = [f"level {level} harm" for level, row in rows.items() for slot in (0, 1) if row[slot] != Attribute.NONE]
    notes = ["level 3 harm"] * thief.severe_harm + [f"{thief.armour} armour"] * bool(thief.armour)
    notes += ["set up"] * (thief.set_up_effect or thief.set_up_position)
    return ", ".join([f"{thief.stress} of {setup.house_rules.stress_track} stress", *harm, *notes])

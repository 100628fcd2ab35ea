"""An action's odds, in a few lines for the player who is about to choose it."""

import re
from collections import defaultdict

from quintain.envs.engine.entry import Request
from quintain.envs.engine.menu import passing_choice
from quintain.envs.fights.fight import find_choice
from quintain.envs.fights.odds import Odds, odds_of
from quintain.envs.fights.position import Position
from quintain.evaluation.pages.words import percent

MOST_LINES, MOST_DECLINED = 6, 3


def preview(position: Position, action: str) -> list[str]:
    """If a foe may react before any die is rolled, the odds are those if it does not."""
    choice, side, lead = find_choice(position, action), position.side, []
    outcomes = odds_of(position, choice)
    for _ in range(MOST_DECLINED if position.scenario.setup.verbs[position.scratchpad.menu[choice].verb].attack else 0):
        following = position.as_imagined_by(side, 0)
        following.send(Request.STEP, choice)
        if len(outcomes) > 1 or following.over or following.side == side or not _is_a_reaction(following):
            break
        position, choice = following, passing_choice(following.scratchpad, following.scenario.setup)
        outcomes, lead = odds_of(position, choice), ["If nobody reacts:"]
    foes = {member.id: member.name for member in position.scenario.members if member.side != side}
    lines = _harm_to(foes, outcomes, position.scenario.game.forecasting.harm) if position.scenario.game.has_grid else []
    return [*lead, *(lines or _likeliest(outcomes))]


def _is_a_reaction(position: Position) -> bool:
    ending = next(verb for verb in position.scenario.game.verbs if verb.about.passes)
    return all(choice.verb != ending for choice in position.scratchpad.menu[: position.scratchpad.choices])


def _harm_to(foes: dict[str, str], outcomes: Odds, unit: str) -> list[str]:
    lines = []
    for foe, name in foes.items():
        if hurt := sum(each["chance"] for each in outcomes if each["harm"].get(foe, 0) > 0):
            down = sum(each["chance"] for each in outcomes if foe in each["down"])
            mean = sum(each["chance"] * max(0, each["harm"].get(foe, 0)) for each in outcomes) / hurt
            harm = f", for about {mean:.0f} {unit}" if unit and mean >= 1 else ""
            lines.append(
                f"{percent(min(hurt, 1))} to hurt {name}{harm}." + f" {percent(min(down, 1))} to down it." * bool(down)
            )
    return lines[:MOST_LINES]


def _likeliest(outcomes: Odds) -> list[str]:
    chances: dict[str, float] = defaultdict(float)
    for each in outcomes:
        chances[each["text"]] += each["chance"]
    ranked = sorted(chances.items(), key=lambda each: -each[1])
    if len(ranked) == 1:
        return [text for text in chances if text]
    told = [(re.split(r"(?<=[.!]) ", text), chance) for text, chance in ranked]
    common = [sentence for sentence in told[0][0] if all(sentence in sentences for sentences, _ in told)]
    lines = [" ".join(common)] * bool(common)
    for sentences, chance in told[:MOST_LINES]:
        own = " ".join(sentence for sentence in sentences if sentence not in common)
        lines.append(f"{percent(chance)}: {own or 'Nothing else happens.'}")
    rest = sum(chance for _, chance in ranked[MOST_LINES:])
    return lines + [f"{percent(rest)}: something else."] * bool(rest)

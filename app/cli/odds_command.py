"""quintain odds: what an action can lead to."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from quintain.cli import options
from quintain.cli.output import print_result

if TYPE_CHECKING:
    from quintain.envs.fights.fight import Fight
    from quintain.envs.fights.odds import Odds

MOST_LISTED, MOST_FOLLOWED, DEEPEST, TRIALS = 20, 8, 2, 20
ACTIONS_HELP = 'An action, such as "attack longsword". Any before the last are played first. With none, it lists them.'


def odds(
    game: Annotated[str, typer.Argument(metavar="GAME", help="A game, a scenario file, or a saved fight (.json).")],
    actions: Annotated[list[str] | None, typer.Argument(metavar="[ACTION]...", help=ACTIONS_HELP)] = None,
    scenario: options.ScenarioOption = None,
    rules: options.RulesOption = None,
    settings: options.SetOption = None,
    game_file: Annotated[
        str | None,
        typer.Option("--game", metavar="FILE", help="The Python file, if a saved fight is of your own game."),
    ] = None,
    seed: Annotated[int, typer.Option("--seed", help="For the dice before the action, such as initiative.")] = 0,
    as_json: options.JsonOption = False,
) -> None:
    """List what an action can lead to, with exact chances."""
    from quintain.envs.fights.fight import Fight, position_of, start_fight
    from quintain.envs.fights.replays import replay_steps
    from quintain.envs.files.disk import read_json
    from quintain.envs.files.errors import InputError
    from quintain.envs.loading.games import load_game
    from quintain.envs.rendering.text import draw_text

    if game_file:
        load_game(game_file)
    if not game.lower().endswith(".json"):
        fight = start_fight(options.scenario_from(game, scenario, rules, settings), seed)
    elif scenario or rules or settings:
        raise InputError("a saved fight has its own scenario and rules")
    else:
        *_, (position, _, _) = replay_steps(read_json(Path(game)))
        fight = Fight(position)
    *before, action = actions or [""]
    for each in before:
        fight.apply(each)
    if not actions:
        board = draw_text(position_of(fight), position_of(fight).side)
        print_result(fight.legal(), [board, "Name one of these:", *(f"  {each}" for each in fight.legal())], as_json)
    else:
        outcomes = fight.odds(action)
        print_result(outcomes, () if as_json else _summary(fight, action, outcomes, 0), as_json)


def _summary(fight: Fight, action: str, outcomes: Odds, depth: int) -> Iterator[str]:
    """An action that only leads to a choice of target or of reaction is followed into each answer."""
    from quintain.envs.fights.fight import position_of

    scenario = position_of(fight).scenario
    names = {member.id: member.name for member in scenario.members}
    yield f"{'If ' * bool(depth)}{names[str(fight.actor)]} plays {action}:"
    yield from (f"  {line}" for line in _table(outcomes, names, scenario.game.forecasting.harm))
    if len(outcomes) == 1 and not outcomes[0]["sampled"] and depth < DEEPEST and (after := _interlude(fight, action)):
        for answer in after.legal()[:MOST_FOLLOWED]:
            yield from (f"  {line}" for line in _summary(after, answer, after.odds(answer), depth + 1))
        yield from ["  There are more answers. Name one after this action."] * (len(after.legal()) > MOST_FOLLOWED)
    elif after := next(filter(None, (_interlude(fight, action, seed) for seed in range(TRIALS))), None):
        choice = f"{names[str(after.actor)]} may then have to choose: {', '.join(after.legal()[:MOST_FOLLOWED])}"
        yield f"  This is only the first part, and the averages are for it alone. {choice}."


def _interlude(fight: Fight, action: str, seed: int = 0) -> Fight | None:
    """The fight after the action, if somebody is then asked something short of a whole turn's choices."""
    from quintain.envs.fights.fight import position_of

    position = position_of(fight)
    after = type(fight)(position.as_imagined_by(position.side, seed))
    after.apply(action)
    end = next(verb.label for verb in position.scenario.game.verbs if verb.about.passes)
    return after if after.actor and end not in after.legal() else None


def _table(outcomes: Odds, names: dict[str, str], harm: str) -> Iterator[str]:
    told = [[event["text"] for event in outcome["events"]] for outcome in outcomes]
    common = [texts[0] for texts in takewhile(lambda texts: len(set(texts)) == 1, zip(*told, strict=False))]
    yield from [" ".join(common)] * bool(common)
    lines, lost, falls = Counter[str](), Counter[str](), Counter[str]()
    for outcome, texts in zip(outcomes, told, strict=True):
        lines[" ".join([*texts[len(common) :], *_unspoken(outcome, outcomes, told.count(texts))])] += outcome["chance"]
        lost.update({unit: amount * outcome["chance"] for unit, amount in outcome["harm"].items()})
        falls.update(dict.fromkeys(outcome["down"], outcome["chance"]))
    listed: Sequence[tuple[str, float]] = lines.most_common() if len(lines) > 1 else ()
    yield from (f"{chance:7.2%}  {text or 'Nothing more happens.'}" for text, chance in listed[:MOST_LISTED])
    if rest := listed[MOST_LISTED:]:
        yield f"{sum(chance for _, chance in rest):7.2%}  {len(rest)} other outcomes, which --json lists."
    for unit, amount in lost.items() if harm else ():
        down = f", and goes down in {falls[unit]:.2%}" * bool(falls[unit])
        yield f"On average {names[unit]} {'loses' if amount > 0 else 'gains'} {abs(amount):.4g} {harm}{down}."
    if outcomes[0]["sampled"]:
        yield "These chances are sampled, and good to about 2 points: there are too many rolls, or a secret matters."


def _unspoken(outcome: dict[str, object], outcomes: Odds, alike: int) -> Iterator[str]:
    """Where the events do not tell outcomes apart, the position's own numbers that do."""
    shared = outcome["shared"] if alike > 1 and isinstance(outcome["shared"], dict) else {}
    for key, value in shared.items():
        if isinstance(value, int | str) and any(other["shared"].get(key) != value for other in outcomes):
            yield f"{key.replace('_', ' ').capitalize()}: {value}."

"""How a side fights with an option and without it, which helps to say why it matters."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np

from quintain.agents.arena.players import action_of, likeliest, line_up
from quintain.envs.engine.battle_map import gap_between
from quintain.envs.engine.dice import branch_seed
from quintain.envs.engine.entry import Request
from quintain.envs.engine.menu import find_action
from quintain.envs.fights.fight import play_recorded
from quintain.envs.fights.position import Position
from quintain.envs.scenarios.scenario import Scenario
from quintain.evaluation.audit.lab.lab import Pair

FIGHTS = 200
LEAST_HARM = 1e-4
MOST_UNNAMED = 0.1
EntryFinder = Callable[[str], dict[str, Any]]  # empty for a name that no table has


@dataclass
class _Tally:
    """A blow is a decision after which a foe has less left."""

    rounds: int = 0
    timeouts: int = 0  # fights that it had not won by the end of the last round, though it still stood
    first_rounds: list[int] = field(default_factory=list)  # of each fight that had a blow
    distances: list[int] = field(default_factory=list)  # of each blow, from the side's latest attacker
    dealt: float = 0.0  # in shares of all that the foes began with
    taken: float = 0.0
    by_means: dict[str, float] = field(default_factory=dict)  # what it dealt, by weapon or spell, or else under ""


def option_effects(scenario: Scenario, option: str, side: int, pairs: tuple[Pair, Pair], seed: int) -> dict[str, Any]:
    """Each pair of figures, and of players, is with the option and then without it. Harm is by the round."""
    scenarios = (scenario, scenario.banning(option, side))
    entry_of = _entry_finder(scenario.variant(seed))
    tallies = [_watch(each, pair, side, seed, entry_of) for each, pair in zip(scenarios, pairs, strict=True)]
    means = [_shares(each.by_means) for each in tallies]
    stand_in = max(means[1], key=lambda name: means[1][name] - means[0].get(name, 0), default=None)
    return {
        "fights": FIGHTS,
        "last_round": scenario.variant(seed).setup.rounds,
        "out_of_time": [each.timeouts / FIGHTS for each in tallies],
        "drew_blood": [len(each.first_rounds) / FIGHTS for each in tallies],
        "first_blood": [_mean(each.first_rounds) for each in tallies],
        "distance": [_mean(each.distances) for each in tallies],
        "dealt": [round(each.dealt / each.rounds, 3) for each in tallies],
        "taken": [round(each.taken / each.rounds, 3) for each in tallies],
        "entry": entry_of(option),
        "means": means,
        "stand_in": stand_in and {"name": stand_in, "entry": entry_of(stand_in)},
    }


def table_entries(scenario: Scenario, names: Iterable[str]) -> dict[str, dict[str, Any]]:
    """What the game's tables say of those that are in them."""
    entry_of = _entry_finder(scenario)
    return {name: entry_of(name) for name in names if entry_of(name)}


def _entry_finder(scenario: Scenario) -> EntryFinder:
    tables = _tables_of(scenario)
    return cache(lambda name: next(_entries_named(name, tables), {}))


def _shares(amounts: Mapping[str, float]) -> dict[str, float]:
    """Empty unless the game's events name the means of nearly all the harm."""
    whole = sum(amounts.values())
    if amounts.get("", 0) > MOST_UNNAMED * whole:
        return {}
    return {name: round(amount / whole, 3) for name, amount in amounts.items() if name}


def _mean(values: list[int]) -> float | None:
    return round(float(np.mean(values)), 2) if values else None


def _watch(scenario: Scenario, pair: Pair, side: int, seed: int, entry_of: EntryFinder) -> _Tally:
    tally, lineup = _Tally(), line_up(scenario, [likeliest(each) for each in pair])
    for fight in range(FIGHTS):
        position = Position(scenario.variant(dice := branch_seed(seed, fight)))
        position.send(Request.RESTART, dice)
        state, setup, attacker, first = position.state, position.scenario.setup, None, 0
        is_foe = np.array([member.side != side for member in position.scenario.members])
        left = full = _vigour(position)
        means = ""  # the weapon or spell that was last named in an attack of this turn
        while not position.over:
            choice = find_action(position.scratchpad, action_of(position, lineup, int(position.side != side)))
            verb, actor, round_played = position.scratchpad.menu[choice].verb, state.actor, state.round
            events = play_recorded(position, Request.STEP, choice)
            if not is_foe[actor] and setup.verbs[verb].attack:
                named = (each.thing for each in events if each.unit == position.scenario.ids[actor] and each.thing)
                attacker, means = actor, next(filter(entry_of, named), means if attacker == actor else "")
            lost, left = np.maximum(left - (now := _vigour(position)), 0), now
            tally.dealt += lost[is_foe].sum() / max(full[is_foe].sum(), LEAST_HARM)
            tally.taken += lost[~is_foe].sum() / max(full[~is_foe].sum(), LEAST_HARM)
            if (lost * is_foe).max() > LEAST_HARM:
                first = first or round_played
                tally.by_means[means] = tally.by_means.get(means, 0.0) + float(lost[is_foe].sum())
                if attacker is not None and scenario.game.has_grid:
                    tally.distances.append(_spaces_between(position, attacker, int((lost * is_foe).argmax())))
            means = "" if any(each.kind == "turn" for each in events) else means
        is_standing = left[~is_foe].max() > scenario.game.out_vigour
        tally.timeouts += bool(state.round == setup.rounds and state.outcome != side and is_standing)
        tally.rounds += state.round
        tally.first_rounds += [first] * bool(first)
    return tally


def _vigour(position: Position) -> Any:
    return np.array([position.ask(Request.VIGOUR, unit) for unit in range(len(position.scenario.ids))])


def _spaces_between(position: Position, one: int, other: int) -> int:
    """1 if they are side by side, however large they are."""
    units = (position.state.units[index] for index in (one, other))
    blocks = [(unit.at.x, unit.at.y, unit.span if position.scenario.game.has_battle_map else 1) for unit in units]
    return gap_between(*blocks[0], *blocks[1])


def _tables_of(scenario: Scenario) -> dict[str, Any]:
    return {
        key: {name: each.model_dump(mode="json", exclude_unset=True) for name, each in table.items()}
        for key, table in scenario.game.tables(scenario.form).items()
    }


def _entries_named(name: str, table: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    """Its plain values, at any depth: a monster's attack lies within its own entry."""
    for key, entry in table.items():
        if isinstance(entry, Mapping) and key == name:
            yield {inner: value for inner, value in entry.items() if not isinstance(value, Mapping)}
        elif isinstance(entry, Mapping):
            yield from _entries_named(name, entry)

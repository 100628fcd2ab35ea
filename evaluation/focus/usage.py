"""How often the bots use the subject, and when."""

from collections import Counter
from typing import Any

import numpy as np

from quintain.agents.arena.players import Mixture, action_of, line_up
from quintain.envs.engine.dice import branch_seed
from quintain.envs.engine.entry import Request
from quintain.envs.engine.jit.layout import members
from quintain.envs.fights.fight import find_choice, play_recorded
from quintain.envs.fights.position import Position
from quintain.evaluation.focus.arenas import Arena

FIGHTS = 100
TELLING, MOST_TOLD = 0.2, 3  # how much likelier a fact must be when it is used than at other times


def usage(arena: Arena, player: Mixture, rival: Mixture, name: str, seed: int, fights: int = FIGHTS) -> dict[str, Any]:
    """A use is a decision that names the subject, or after which an event does."""
    scenario, side = arena.having, arena.side
    position, facts = Position(scenario), members(scenario.game.rules.fact_record)
    lineup = line_up(scenario, [*player.players, *rival.players])
    own, foe = player.draw(seed, fights), len(player.players) + rival.draw(seed + 1, fights)
    ours = {member.id for member in scenario.members if member.side == side}
    uses: list[tuple[int, int]] = []  # fight and round
    known: dict[bool, list[list[int]]] = {True: [], False: []}
    for fight in range(fights):
        events = play_recorded(position, Request.RESTART, branch_seed(seed, fight))
        uses += [(fight, 1)] * any(name in (each.thing, each.kind) and each.unit in ours for each in events)
        while not position.over:
            deciding, now = scenario.ids[position.state.actor] in ours, position.state.round
            action = action_of(position, lineup, (own if deciding else foe)[fight])
            position.send(Request.FACTS)
            choice, values = find_choice(position, action), position.scratchpad.facts[: len(facts)]
            chosen = deciding and name in position.names()[choice].split()
            events = play_recorded(position, Request.STEP, choice)
            told = any(name in (each.thing, each.kind) and each.unit in ours for each in events)
            used = told or (chosen and not scenario.game.verbs.at(scenario.actions[action].verb).about.stands_in)
            uses += [(fight, now)] * used
            known[used] += [values] * deciding
    rounds = Counter(number for _, number in uses)
    return {
        "per_fight": len(uses) / fights,
        "share_of_fights": len({fight for fight, _ in uses}) / fights,
        "by_round": [rounds[number] / fights for number in range(1, max(rounds, default=0) + 1)],
        "when": _telling_facts(facts, known[True], known[False]),
    }


def _telling_facts(facts: Any, used: list[list[int]], unused: list[list[int]]) -> list[str]:
    if not used or not unused:
        return []
    then, otherwise = np.array(used), np.array(unused)
    gaps = (then != 0).mean(axis=0) - (otherwise != 0).mean(axis=0)
    flags = [place for place in np.argsort(-abs(gaps), kind="stable") if facts[place].item is bool]
    return [
        f"{facts[place].field.meaning}: {then[:, place].mean():.0%} of uses, "
        f"and {otherwise[:, place].mean():.0%} of other decisions"
        for place in flags[:MOST_TOLD]
        if abs(gaps[place]) >= TELLING
    ]

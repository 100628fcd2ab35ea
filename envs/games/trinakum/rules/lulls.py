"""A house rule against stalling: once a side has gone some rounds without attacking, its units must advance."""

from quintain.envs.authoring import NO_PATH, measure_paths, note, rule
from quintain.envs.games.trinakum.rules.dying import suffer
from quintain.envs.games.trinakum.rules.reach import block_obstacles
from quintain.envs.games.trinakum.state import Setup, State, Unit
from quintain.envs.games.trinakum.vocabulary import Event, Health


@rule
def steps_to_foe(state: State, setup: Setup, unit: Unit) -> int:
    """To the nearest that is up, or 0 if there is no way to any."""
    fewest = NO_PATH
    for index in range(setup.unit_count):
        foe = state.units[index]
        if foe.side != unit.side and foe.health == Health.UP:
            block_obstacles(state, setup)
            fewest = min(fewest, measure_paths(state, setup, unit, foe.at))
    return 0 if fewest == NO_PATH else fewest


@rule
def steps_to_better(state: State, setup: Setup, unit: Unit) -> int:
    """How far from a foe a unit starts its turn in a lull, or 0 if there is no lull."""
    lull = 0 < setup.house_rules.lull_rounds < state.round - unit.attack_round
    return steps_to_foe(state, setup, unit) if lull and unit.health == Health.UP else 0


@rule
def wound_for_holding_back(state: State, setup: Setup, unit: Unit) -> bool:
    """As its turn ends. Says whether it took the Wound."""
    turn = state.turn
    if setup.house_rules.lull_rounds and turn.attacked:
        for index in range(setup.unit_count):
            if state.units[index].side == unit.side:
                state.units[index].attack_round = state.round
    elif unit.health == Health.UP and 0 < turn.steps_to_better <= steps_to_foe(state, setup, unit):
        note(state, Event.HELD_BACK, unit.id)
        suffer(state, setup, unit, unit, 1)
        return True
    return False

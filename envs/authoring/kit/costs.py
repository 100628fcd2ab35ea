"""An economy of actions: one that `costs` an allowance is legal only while some is left, and uses one up."""

from collections.abc import Callable
from typing import Any

import numpy as np

from quintain.envs.authoring.kit import battle_map
from quintain.envs.authoring.kit.battle_map import on_battle_maps
from quintain.envs.authoring.kit.records import BaseSetup, BaseUnit, GridUnit, Rule
from quintain.envs.authoring.kit.scalars import scalars
from quintain.envs.engine import grid
from quintain.envs.engine.fields import Names
from quintain.envs.engine.jit.compiling import rule
from quintain.envs.engine.jit.primitives import address_of, shorts_at
from quintain.envs.engine.menu import move_choice

FREE = -1


def charging(verbs: type[Names], unit: type[BaseUnit]) -> tuple[Callable[[Rule], Rule], Callable[[Rule], Rule]]:
    """What wraps a rule that offers actions, and what wraps the rule that plays them."""
    place_of = {each.name: each.place for each in scalars(unit)}
    places = np.array([place_of.get(verb.about.costs, FREE) for verb in verbs], np.int64)
    price = _price_on_a_map if issubclass(unit, GridUnit) else _flat_price

    def affordable(legal: Rule) -> Rule:
        @rule
        def legal_if_affordable(state: Any, setup: BaseSetup) -> None:
            scratchpad, left = state.scratchpad, shorts_at(address_of(state.units[state.actor])).values
            kept = scratchpad.choices
            legal(state, setup)
            for index in range(kept, scratchpad.choices):
                choice = move_choice(scratchpad, index, kept)
                place = places[choice.verb]
                kept += place == FREE or left[place] >= price(state, setup, choice.verb, choice.target)
            scratchpad.choices = kept

        return legal_if_affordable

    def paid_for(apply: Rule) -> Rule:
        @rule
        def pay_and_apply(state: Any, setup: BaseSetup, verb: int, target: int, dice: int) -> None:
            if places[verb] != FREE:
                cost = price(state, setup, verb, target)
                shorts_at(address_of(state.units[state.actor])).values[places[verb]] -= cost
            apply(state, setup, verb, target, dice)

        return pay_and_apply

    return affordable, paid_for


@rule
def _flat_price(state: Any, setup: BaseSetup, verb: int, target: int) -> int:
    return 1


@on_battle_maps(battle_map.step_price)
@rule
def _price_on_a_map(state: Any, setup: BaseSetup, verb: int, target: int) -> int:
    """A step onto a slow tile costs two. Only a `basic` action that takes a direction is taken to be a step."""
    if not setup.verbs[verb].steps:
        return 1
    x, y = grid.beside(state.units[state.actor], target)
    return 2 if grid.on_board(setup.board, x, y) and (setup.board.slow[y] >> x) & 1 else 1

"""Takes a player from one scenario to another of the same game."""

from typing import TypeVar, cast

from quintain.agents.arena.players import Mixture, Player
from quintain.agents.tactics.tactic import Tactic
from quintain.agents.tactics.text import read_usable, write_tactic
from quintain.envs.scenarios.scenario import Scenario

Carried = TypeVar("Carried", bound=Player | Mixture)


def carried_over(player: Carried, source: Scenario, target: Scenario) -> Carried:
    """A tactic goes as text, if the units or the things are numbered differently there."""
    if isinstance(player, Mixture):
        players = tuple(carried_over(each, source, target) for each in player.players)
        return cast(Carried, Mixture(players, player.weights))
    if isinstance(player, Tactic) and (source.lists != target.lists or source.readings != target.readings):
        return cast(Carried, read_usable(target, write_tactic(source, player)))
    return player

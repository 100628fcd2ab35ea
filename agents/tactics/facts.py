"""What a tactic's conditions can test: the game's own facts, and those that hold in any game."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from quintain.agents.tactics.tactic import COMMON_FACTS, CommonFact
from quintain.envs.engine.jit.layout import members
from quintain.envs.spec.game import Game

FLAGS = (CommonFact.BESIDE_ALLY, CommonFact.IN_COVER, CommonFact.IN_DOORWAY)


class Fact(NamedTuple):
    name: str
    meaning: str
    is_flag: bool


@lru_cache(maxsize=16)
def facts_of(game: Game) -> Mapping[int, Fact]:
    """By number. Where a name is taken, the game's own fact keeps it."""
    own = {
        number: Fact(each.name.replace("_", " "), each.field.meaning, each.item is bool)
        for number, each in enumerate(members(game.rules.fact_record))
    }
    taken = {fact.name for fact in own.values()}
    return own | {
        COMMON_FACTS + each: Fact(name, each.about, each in FLAGS)
        for each in CommonFact
        if (name := each.label.replace("-", " ")) not in taken and (game.has_grid or each == CommonFact.ROUND)
    }

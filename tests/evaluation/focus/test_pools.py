"""The best tactics are tried with the subject put in, and with a pass in its place."""

import pytest

from audits import SMALL, close_duel, tiny_plan
from quintain.agents.arena.bouts import RED
from quintain.agents.arena.players import PLAIN, Mixture
from quintain.agents.tactics.text import read_tactic, write_tactic
from quintain.evaluation.audit.lab.lab import Lab
from quintain.evaluation.focus.pools import recast
from quintain.evaluation.focus.worth import ways_to_use

FEATURES = {
    "mend": {"when": "action", "only_if": "wounds taken >= 1", "per_turn": 1, "heal": 1},
    "dawdle": {"when": "action", "cost_dice": 3, "menace": 1, "cost_life": 1},
}


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("mend", ["best attack", "end"], [["use mend", "best attack", "end"], ["best attack", "use mend", "end"]]),
        ("mend", ["if round <= 2: use mend", "best attack"], [["if round <= 2: end", "best attack"]]),
        ("dawdle", ["best attack", "end"], [["best attack", "end"]]),
    ],
)
def test_a_tactic_is_recast(name, before, after):
    units = [{"side": "red", "at": [1, 0], "features": [name]}, {"side": "blue", "at": [2, 0]}]
    scenario = close_duel(units=units, features=FEATURES)
    best_play = Mixture.of(read_tactic(scenario, "\n".join(before), "")), Mixture.of(PLAIN)
    (found,) = recast(Lab(tiny_plan(scenario, SMALL), scenario), RED, best_play, name, ways_to_use(scenario, name))
    assert list(write_tactic(scenario, found)) in after

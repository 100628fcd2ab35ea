"""Search that is guided by a policy that sees entities."""

import numpy as np
import pytest

import quintain
from quintain.agents.arena.bouts import play_bout
from quintain.agents.arena.players import judgement_of
from quintain.agents.policies.policy import load_policy
from quintain.agents.search.searcher import Searcher
from quintain.envs.fights.fight import position_of
from quintain.envs.loading.scenarios import load_scenario
from support import TESTS

GAME, PATH = "steam-thieves", TESTS / "fixtures" / "policy-2.safetensors"


@pytest.fixture(scope="module")
def guide():
    return load_policy(PATH, load_scenario(GAME).game)


def opening():
    position = position_of(quintain.new_fight(GAME, seed=0))
    return position, np.zeros(position.scratchpad.choices, bool)


def test_with_no_evidence_it_plays_the_guides_favourite_of_what_is_not_barred(guide):
    position, barred = opening()
    first, second = np.argsort(-judgement_of(guide, position)[0])[:2]
    assert Searcher(1, guide=guide).advise(position, barred).choice == first
    barred[first] = True
    assert Searcher(1, guide=guide).advise(position, barred).choice == second
    advice = Searcher(300, guide=guide).advise(position, barred)
    assert (advice.choice == first, advice.preferences[first]) == (False, 0)


def test_it_improves_on_a_guide_that_prefers_nothing(guide):
    aimless, scenario = guide.sharpened(0), load_scenario(GAME)
    alone, searching = (
        play_bout(scenario, each, aimless, (0,), range(40), 0).score for each in (aimless, Searcher(100, guide=aimless))
    )
    assert searching > alone + 0.2


def test_it_never_sees_the_dice_to_come():
    saved = quintain.new_fight(GAME, seed=0).to_dict()
    fights = [quintain.Fight.from_dict(saved | {"generator": str(seed)}) for seed in range(3)]
    chosen = [
        [quintain.load_agent(f"search:200:{PATH}", GAME, seed=seed).decide(fight) for seed in range(12)]
        for fight in fights
    ]
    assert chosen == [chosen[0]] * 3
    assert len(set(chosen[0])) > 1

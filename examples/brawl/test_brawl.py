"""Scenes with supplied dice. Run them with pytest."""

from pathlib import Path

import quintain

GAME = Path(__file__).with_name("brawl.py")


def adjacent():
    fight = quintain.new_fight(GAME, seed=0)
    for _ in range(3):
        fight.apply("move e")
    return fight


def blue_hp(fight):
    return fight.to_dict()["units"][1]["hp"]


def test_an_attack_that_meets_the_armour_class_deals_its_damage():
    fight = adjacent()
    fight.apply("attack blue_0", dice=[11, 5])
    assert blue_hp(fight) == 15


def test_one_less_misses():
    fight = adjacent()
    fight.apply("attack blue_0", dice=[10])
    assert blue_hp(fight) == 20


def test_a_tripped_fighter_loses_its_turn():
    fight = adjacent()
    fight.apply("trip blue_0", dice=[6, 2])
    assert (blue_hp(fight), fight.actor, fight.round) == (18, "red_0", 2)

"""Scenes with supplied dice. Run them with pytest."""

from pathlib import Path

import quintain

GAME = Path(__file__).with_name("delve.py")


def scene(folder, *units, row="......"):
    """The units stand on one row, and act in the order given."""
    tables = [f"{{{keys}, initiative = {30 - place}}}" for place, keys in enumerate(units)]
    (folder / "scene.toml").write_text(f'map = "{row}"\nunits = [{", ".join(tables)}]')
    return quintain.new_fight(GAME, scenario=folder / "scene.toml", seed=0)


def hp(fight):
    return [unit["hp"] for unit in fight.to_dict()["units"]]


KNIGHT, CLERIC = 'side = "red", build = "knight", at = [2, 0]', 'side = "red", build = "cleric", at = [0, 0]'
GOBLIN = 'side = "blue", build = "goblin", at = [3, 0]'


def test_crates_give_four_armour_class(tmp_path):
    fight = scene(tmp_path, 'side = "red", build = "archer", at = [0, 0]', GOBLIN, row=".=....")
    missed = fight.copy()
    missed.apply("attack blue_0", dice=[9])
    fight.apply("attack blue_0", dice=[10, 3])
    assert (hp(missed), hp(fight)) == ([14, 8], [14, 3])


def test_stepping_away_draws_a_swipe_before_the_step(tmp_path):
    fight = scene(tmp_path, GOBLIN, KNIGHT)
    fight.apply("move e")
    assert (fight.actor, fight.legal()) == ("red_0", ["decline", "swipe blue_0"])
    fight.apply("swipe blue_0", dice=[20, 1])
    assert (fight.actor, hp(fight), fight.to_dict()["units"][0]["at"]) == ("blue_0", [5, 20], [4, 0])


def test_a_bashed_foe_loses_one_turn(tmp_path):
    fight = scene(tmp_path, KNIGHT, GOBLIN)
    fight.apply("bash blue_0", dice=[14])
    fight.apply("end")
    assert (fight.actor, fight.round) == ("red_0", 2)
    fight.apply("end")
    assert "attack red_0" in fight.legal()


def test_a_prayer_revives_a_knight_who_is_down(tmp_path):
    fight = scene(tmp_path, GOBLIN, CLERIC, KNIGHT + ", hp = 1, max_hp = 20")
    fight.apply("attack red_1", dice=[20, 1])
    fight.apply("end")
    assert quintain.load_agent("plain", GAME).decide(fight) == "heal red_1"
    fight.apply("heal red_1", dice=[3, 4])
    fight.apply("end")
    assert (fight.actor, hp(fight)) == ("red_1", [8, 16, 7])


def test_a_knight_who_is_revived_under_a_goblin_takes_the_next_space(tmp_path):
    fight = scene(tmp_path, GOBLIN, CLERIC, KNIGHT + ", hp = 1, max_hp = 20")
    fight.apply("attack red_1", dice=[20, 1])
    fight.apply("move w")
    fight.apply("end")
    fight.apply("heal red_1", dice=[3, 4])
    assert [unit["at"] for unit in fight.to_dict()["units"]] == [[2, 0], [0, 0], [1, 0]]

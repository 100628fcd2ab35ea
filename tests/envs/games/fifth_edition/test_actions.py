"""The order of turns, what a turn holds, and the actions that anybody can take. A commoner has no modifiers."""

import pytest

from quintain.envs.fights import fight
from scenes import Encounter, hero, monster, red

WIN, TIE = (12, 8), (9, 9)
BARS = "\n".join([".....x........."] * 8)


def folk(x=3, y=3, **sheet):
    return red(x, y, **{"monster": "commoner", "hp": 50, **sheet})


def foe(x=4, y=3, **sheet):
    return monster("commoner", x, y, **{"hp": 50, **sheet})


def order(units, faces, **rules):
    scene = Encounter(*[unit | {"initiative": 0} for unit in units], rules=rules)
    fight.play_with_dice(scene.fight._position, fight.Request.RESTART, 0, faces)
    return [unit["order"] for unit in scene.saved["units"]]


def steps(scene, direction="s"):
    """How many it can take that way, and back, before its movement is spent."""
    count = 0
    while scene.can(move := f"move {'n' if count % 2 else direction}") and scene.actor == "red_0":
        scene.do(move)
        count += 1
    return count


@pytest.mark.parametrize(
    ("faces", "places"), [((10, 11), [0, 1]), ((10, 13), [1, 0]), ((10, 12, 3, 4), [1, 0]), ((10, 12, 4, 3), [0, 1])]
)
def test_initiative_is_a_dexterity_check_and_ties_are_rolled_off(faces, places):
    assert order([folk(dexterity=14), foe()], faces) == places


def test_the_poisoned_have_disadvantage_on_initiative():
    assert order([folk(conditions=["poisoned"]), foe()], (19, 2, 10)) == [1, 0]


def test_monsters_of_a_kind_share_a_roll_unless_the_house_rule_parts_them():
    units = [folk(), foe(), foe(5)]
    assert order(units, (10, 15)) == [2, 0, 1]
    assert order(units, (10, 15, 5), group_initiative=False) == [1, 0, 2]


def test_the_surprised_lose_their_first_turn_and_cannot_react_until_it_ends():
    scene = Encounter(folk(), foe(surprised=True)).do("move w")
    assert scene.actor == "red_0"
    scene.do("move e").do("end")
    assert (scene.actor, scene.saved["round"]) == ("red_0", 2)
    assert scene.do("move w").actor == "blue_0"


def test_a_turn_has_one_action():
    scene = Encounter(folk(), foe()).do("attack club", 2)
    assert {name.split()[0] for name in scene.fight.legal()} == {"end", "move", "drop"}


def test_movement_can_be_split_round_and_between_attacks():
    scene = Encounter(hero("fighter", 5), foe(5, surprised=True)).do("move e").do("attack longsword", 1)
    assert steps(scene.do("move n").do("attack longsword", 1)) == 4


def test_a_turn_has_one_bonus_action():
    assert not Encounter(hero("rogue", 2), foe()).do("bonus-dash").can("bonus-disengage")


def test_each_dash_adds_the_speed_again():
    assert steps(Encounter(folk(), foe(12))) == 6
    assert steps(Encounter(folk(), foe(12)).do("dash")) == 12
    assert steps(Encounter(hero("rogue", 2), foe(12)).do("dash").do("bonus-dash")) == 18


def test_disengaging_lasts_for_the_turn():
    scene = Encounter(folk(), foe()).do("disengage").do("move w")
    assert (scene.actor, scene.red["at"]) == ("red_0", [2, 3])
    assert scene.do("move e").until("red_0").do("move w").actor == "blue_0"


def test_a_dodge_hampers_attacks_until_the_dodgers_next_turn():
    scene = Encounter(folk(), foe()).do("dodge").do("end")
    assert scene.do("attack club", 19, 3).contest == (5, 10)
    assert scene.until("blue_0").dice_for("attack club") == 1


def test_a_dodge_helps_dexterity_saves():
    scene = Encounter(folk(), monster("red-dragon-wyrmling")).do("dodge").do("end")
    assert scene.do("use fire-breath", *[1] * 7, 2, 13).red["hp"] == 47


def test_a_dodge_is_no_use_against_the_unseen_or_with_no_speed():
    scene = Encounter(folk(), foe(conditions=["invisible"])).do("dodge").do("end")
    assert scene.do("attack club", 2, 5).contest == (7, 10)
    scene = Encounter(folk(), foe(), foe(2)).do("dodge").do("end").do("grapple red_0", *WIN).do("end")
    assert scene.dice_for("attack club") == 1


def test_help_gives_advantage_to_one_attack_of_an_ally():
    scene = Encounter(folk(), folk(5), folk(4, 4), foe()).do("help blue_0").do("end")
    assert scene.do("attack club", 2, 5).contest == (7, 10)
    assert scene.do("end").dice_for("attack club") == 1


def test_help_needs_the_foe_beside_the_helper_and_lapses_at_its_next_turn():
    assert not Encounter(folk(), foe(5)).legal("help")
    scene = Encounter(folk(), folk(5), foe()).do("help blue_0").until("red_0").do("end")
    assert scene.dice_for("attack club") == 1


@pytest.mark.parametrize(("face", "hidden"), [(11, True), (10, False)])
def test_hiding_needs_cover_and_must_beat_passive_perception(face, hidden):
    assert not Encounter(folk(), foe(8)).can("hide")
    assert Encounter(folk(4), foe(8), map=BARS).do("hide", face).red["hidden"] == hidden


def test_the_invisible_can_hide_in_the_open():
    assert Encounter(folk(conditions=["invisible"]), foe(8)).do("hide", 15).red["hidden"]


@pytest.mark.parametrize(
    ("peeking_steps", "hidden"), [(0, [False] * 3), (1, [True, False, False]), (2, [True] * 2 + [False])]
)
def test_the_hidden_are_seen_after_their_peeking_steps(peeking_steps, hidden):
    scene = Encounter(folk(hidden=True), foe(12), rules={"peeking_steps": peeking_steps})
    assert [scene.do("move e").red["hidden"] for _ in range(3)] == hidden


def test_one_who_ends_its_turn_in_plain_view_is_seen():
    assert not Encounter(folk(hidden=True), foe(12)).do("end").red["hidden"]


@pytest.mark.parametrize(("face", "feet", "hidden"), [(10, 25, False), (9, 25, True), (20, 20, True)])
def test_a_search_within_range_finds_those_whose_stealth_it_meets(face, feet, hidden):
    scene = Encounter(folk(), foe(8, hidden=True), walls="6,0 6,9", rules={"search_range": feet})
    assert scene.do("search", face).blue["hidden"] == hidden


@pytest.mark.parametrize(("faces", "conditions"), [(WIN, ["grappled"]), (TIE, [])])
def test_a_grapple_is_a_contest_which_a_tie_does_not_win(faces, conditions):
    assert Encounter(folk(), foe()).do("grapple blue_0", *faces).blue["conditions"] == conditions


@pytest.mark.parametrize("skill", ["athletics", "acrobatics"])
def test_the_target_resists_with_its_better_skill(skill):
    assert Encounter(folk(), foe(**{skill: 4})).do("grapple blue_0", *WIN).blue["conditions"] == []


@pytest.mark.parametrize("verb", ["grapple", "shove", "push"])
@pytest.mark.parametrize(("size", "allowed"), [("large", True), ("huge", False)])
def test_the_target_is_at_most_one_size_larger(verb, size, allowed):
    assert Encounter(folk(), foe(size=size)).can(f"{verb} blue_0") == allowed


def test_the_incapacitated_cannot_resist_a_grapple():
    assert "grappled" in Encounter(folk(), foe(conditions=["stunned"])).do("grapple blue_0").blue["conditions"]


def test_a_grapple_replaces_one_attack_of_the_attack_action_but_all_of_a_multiattack():
    assert Encounter(hero("fighter", 5), foe()).do("grapple blue_0", *WIN).can("attack longsword")
    assert not Encounter(red(monster="thug"), foe()).do("grapple blue_0", *WIN).legal("attack")
    assert not Encounter(red(monster="thug"), foe()).do("attack mace", 1).legal("grapple")


@pytest.mark.parametrize(("faces", "conditions"), [(WIN, []), (TIE, ["grappled"])])
def test_an_escape_is_an_action_and_a_contest(faces, conditions):
    scene = Encounter(folk(), foe()).do("grapple blue_0", *WIN).do("end").do("escape", *faces)
    assert (scene.blue["conditions"], scene.actor == "blue_0" and scene.can("attack club")) == (conditions, False)


def test_letting_go_is_free():
    scene = Encounter(folk(), foe()).do("grapple blue_0", *WIN).until("red_0").do("release")
    assert (scene.blue["conditions"], scene.can("attack club")) == ([], True)


def test_a_shove_knocks_prone_or_pushes_five_feet_and_provokes_nothing():
    assert Encounter(folk(), foe()).do("shove blue_0", *WIN).blue["conditions"] == ["prone"]
    scene = Encounter(folk(), foe()).do("push blue_0", *WIN)
    assert (scene.blue["at"], scene.happened("opportunity"), scene.actor) == ([5, 3], False, "red_0")


def test_a_wall_stops_a_push():
    assert Encounter(folk(), foe(), walls="5,0 5,7").do("push blue_0", *WIN).blue["at"] == [4, 3]


def test_standing_takes_half_the_speed_and_dropping_nothing():
    assert steps(Encounter(folk(), foe(12)).do("drop").do("stand")) == 3
    scene = Encounter(folk(conditions=["prone"]), foe(12)).do("move s").do("move s")
    assert not scene.can("stand")


def test_with_no_speed_there_is_no_standing():
    assert not Encounter(folk(), foe(conditions=["prone"])).do("grapple blue_0", *WIN).do("end").can("stand")


@pytest.mark.parametrize("bonus", [False, True])
def test_a_potion_heals_2d4_and_2_for_an_action_or_by_house_rule_a_bonus_action(bonus):
    scene = Encounter(folk(potions=1, starting_hp=10), foe(), rules={"bonus_potions": bonus})
    scene.do("use healing-potion", 3, 4)
    assert (scene.red["hp"], scene.can("attack club")) == (19, bonus)
    assert not scene.until("red_0").can("use healing-potion")


def test_healing_stops_at_the_maximum():
    assert Encounter(folk(potions=1, starting_hp=49), foe()).do("use healing-potion", 3, 4).red["hp"] == 50


@pytest.mark.parametrize(("costs", "moves"), [(False, True), (True, False)])
def test_by_house_rule_a_shot_ends_movement(costs, moves):
    rules = {"shooting_costs_movement": costs}
    assert Encounter(hero("rogue"), foe(8), rules=rules).do("attack shortbow", 1).can("move n") == moves
    assert Encounter(hero("rogue"), foe(), rules=rules).do("attack shortsword", 1).can("move n")

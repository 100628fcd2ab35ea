"""The dice pool, range, and the nine actions. A level 1 Kempe adds 4 to a STRIKE, and has Defenses 9 and 7 Wounds."""

import pytest

from quintain import InputError
from scenes import Scene, blue, dummy, red


def test_the_pool_is_three_dice_and_refills_as_the_turn_starts():
    scene = Scene()
    assert scene.red["dice"] == 3
    scene.do("strike blue_0 2", 1, 1).do("end")
    assert scene.red["dice"] == 1
    assert scene.do("end").red["dice"] == 3


def test_actions_are_limited_only_by_dice():
    scene = Scene().do("strike blue_0 1", 5).do("strike blue_0 1", 5).do("strike blue_0 1", 5)
    assert scene.blue["wounds"] == 3
    assert not scene.legal("strike")


@pytest.mark.parametrize(
    ("weapon", "role", "verb", "reach", "dice"),
    [
        ("dagger", "kempe", "strike", 1, [1]),
        ("hand-axe", "kempe", "strike", 1, [1, 2]),
        ("great-club", "kempe", "strike", 1, [3]),
        ("spear", "kempe", "strike", 2, [2]),
        ("shortbow", "kempe", "shoot", 3, [1]),
        ("longbow", "kempe", "shoot", 4, [2]),
        ("staff", "druwit", "cast", 3, [1, 2]),
    ],
)
def test_a_weapon_sets_its_dice_and_its_range(weapon, role, verb, reach, dice):
    for distance in range(1, 6):
        for row in (0, distance):
            fight = Scene(red(0, 0, role=role, gear=[weapon]), blue(distance, row)).fight
            attacks = [name for name in fight.legal() if name.split()[0] in ("strike", "shoot", "cast")]
            assert attacks == [f"{verb} blue_0 {count}" for count in dice if distance <= reach]


@pytest.mark.parametrize(
    ("direction", "at"),
    {
        "n": [3, 2],
        "ne": [4, 2],
        "e": [4, 3],
        "se": [4, 4],
        "s": [3, 4],
        "sw": [2, 4],
        "w": [2, 3],
        "nw": [2, 2],
    }.items(),
)
def test_move_is_one_free_step_once_a_turn(direction, at):
    scene = Scene(red(), blue(8, 8)).do(f"move {direction}")
    assert (scene.red["at"], scene.red["dice"]) == (at, 3)
    assert not scene.legal("move")
    assert scene.until("red_0").legal("move")


def test_walls_creatures_and_the_edge_block_steps():
    assert Scene(red(0, 0), blue(1, 0), map="...\n#..").legal("move") == ["move se"]


def test_walls_block_sight_from_both_ends():
    archers = red(0, 1, gear=["longbow"]), blue(4, 1, gear=["longbow"])
    scene = Scene(*archers, map=".....\n..#..\n.....")
    assert not scene.legal("shoot") + scene.legal("menace")
    assert not scene.do("end").legal("shoot")
    assert Scene(*archers, map="..#..\n.....\n..#..").legal("shoot")


def test_move_may_instead_ready_or_stow_one_item():
    scene = Scene(red(gear=["longbow", "dagger"]), blue())
    assert not scene.legal("strike") + scene.legal("ready")  # the bow takes both hands
    scene.do("stow longbow")
    assert not scene.legal("move") + scene.legal("ready")
    scene.until("red_0").do("ready dagger")
    assert (scene.red["held"], scene.red["stowed"], scene.legal("strike")) == (
        ["dagger"],
        ["longbow"],
        ["strike blue_0 1"],
    )


@pytest.mark.parametrize(
    ("faces", "left"), [((1,), 2), ((4, 4), 1), ((4, 5), 2), ((6, 5), 2), ((6, 6), 3), ((6, 6, 6), 2)]
)
def test_sprint_steps_whatever_the_roll_and_returns_dice_at_9_and_12(faces, left):
    scene = Scene().do(f"sprint w {len(faces)}", *faces)
    assert (scene.red["at"], scene.red["dice"]) == ([2, 3], left)


def test_sprint_adds_speed_and_never_returns_more_dice_than_it_rolled():
    scene = Scene(dummy(attributes={"speed": 9}), red(), order=["blue_0", "red_0"]).do("sprint e 1", 6)
    assert scene.blue["dice"] == 3
    assert scene.event("refund").amount == 1


@pytest.mark.parametrize(("face", "wounds"), [(4, 0), (5, 1), (6, 1)])
def test_strike_adds_strength_and_level_and_hits_on_a_tie(face, wounds):
    scene = Scene().do("strike blue_0 1", face)
    assert (scene.contest, scene.blue["wounds"]) == ((face + 4, 9), wounds)


@pytest.mark.parametrize(
    ("role", "weapon", "action", "bonus"),
    [
        ("kempe", "hand-axe", "strike", 3 + 4),
        ("kempe", "longbow", "shoot", 0),
        ("wachere", "longbow", "shoot", 3 + 4),
        ("wachere", "hand-axe", "strike", 0),
        ("druwit", "staff", "cast", 3 + 4),
    ],
)
def test_each_role_adds_its_attribute_and_level_to_its_own_attack(role, weapon, action, bonus):
    scene = Scene(red(role=role, level=4, gear=[weapon]), blue()).do(f"{action} blue_0 2", 4, 5)
    assert (scene.contest, scene.blue["wounds"]) == ((9 + bonus, 9), 1)


def test_attacks_name_only_enemies():
    assert Scene(red(), red(2, 3), blue()).legal("strike") == ["strike blue_0 1", "strike blue_0 2"]


def test_kempe_and_wachere_cannot_use_caster_weapons():
    with pytest.raises(InputError, match="not proficient with caster weapons"):
        Scene(red(role="wachere", gear=["staff"]), blue())
    scene = (
        Scene(red(), blue(role="druwit")).do("end").do("drop staff").do("end").do("drop hand-axe").do("pick-up staff")
    )
    assert not scene.legal("cast")


def test_defenses_are_8_plus_level_plus_armour_and_a_held_shield():
    scene = Scene(red(), blue(level=3, gear=["shield", "armour"])).do("strike blue_0 1", 2)
    assert scene.contest[1] == 13
    assert scene.do("end").do("stow shield").do("end").do("strike blue_0 1", 2).contest[1] == 12


def test_evade_must_be_followed_by_move_or_sprint():
    scene = Scene().do("evade 1", 4)
    assert {name.split()[0] for name in scene.fight.legal()} == {"move", "sprint", "stow"}


def test_evade_is_illegal_without_a_follow_up():
    assert Scene().legal("evade") == ["evade 1", "evade 2", "evade 3"]
    assert Scene().do("move n").legal("evade") == ["evade 1", "evade 2"]
    assert Scene(red(0, 0), blue(1, 0), map="..").legal("evade")  # it can still stow its axe
    assert not Scene(red(0, 0, gear=[]), blue(1, 0), map="..").legal("evade")
    assert not Scene(rules={"banned": ["move", "sprint"]}).legal("evade")


def test_evade_lasts_through_steps_free_actions_and_turns_until_another_action():
    scene = Scene(red(archetype="scirmishere"), blue()).do("evade 1", 4).do("move n").do("sprint s 1", 1).do("prone")
    assert scene.do("end").until("blue_0").do("strike red_0 1", 2).contest[1] == 9 + 4 + 2
    assert scene.do("end").do("menace blue_0 1", 1).red["evade"] == 0


def test_a_new_evade_or_guard_replaces_the_last():
    assert Scene().do("evade 1", 6).do("move n").do("evade 1", 2).red["evade"] == 2
    assert Scene().do("guard red_0 1", 6).do("guard red_0 1", 2).red["guard"] == 5


def test_menace_adds_dice_and_sense_to_the_next_attack_only():
    scene = Scene(red(role="wachere", gear=["shortbow"]), blue(6, 3)).do("menace blue_0 1", 2)
    assert scene.do("shoot blue_0 1", 2).contest[0] == 2 + 4 + 5
    assert scene.do("shoot blue_0 1", 2).contest[0] == 2 + 4


def test_menaces_add_up_serve_anybody_and_are_spent_on_a_miss():
    scene = (
        Scene(red(), red(5, 3), dummy(defenses=40)).do("menace blue_0 1", 2).do("menace blue_0 2", 3, 4).until("red_1")
    )
    assert scene.do("strike blue_0 1", 2).contest == (2 + 4 + 9, 40)
    assert scene.red["menacing"] == {}


def test_menace_stops_at_99():
    assert Scene().edit("red_0", menacing={"blue_0": 97}).do("menace blue_0 1", 6).red["menacing"] == {"blue_0": 99}


def test_guard_adds_dice_and_strength_and_needs_a_melee_weapon():
    assert Scene().do("guard red_0 2", 1, 2).do("end").do("strike red_0 1", 2).contest[1] == 9 + 3 + 3
    assert not Scene(red(gear=["longbow"]), blue()).legal("guard")


def test_guard_ends_with_the_guards_next_action_or_wound():
    assert Scene().do("guard red_0 1", 1).do("prone").red["ward"] == "red_0"
    assert Scene().do("guard red_0 1", 1).do("move n").red["ward"] is None
    assert Scene().do("guard red_0 1", 1).do("end").do("strike red_0 2", 5, 5).red["ward"] is None
    assert Scene().do("guard red_0 1", 1).do("drop hand-axe").red["ward"] is None


def test_allies_guards_add_up_and_survive_the_wards_wound_but_not_its_leaving():
    scene = Scene(red(), red(2, 3), red(2, 2), blue(level=9), order=["red_1", "red_2", "blue_0", "red_0"])
    scene.do("guard red_0 1", 1).do("end").do("guard red_0 1", 2).do("end")
    assert scene.do("strike red_0 2", 5, 5).contest == (22, 9 + 4 + 5)
    assert scene["red_1"]["ward"] == scene["red_2"]["ward"] == "red_0"
    scene.do("end").do("move s")
    assert (scene["red_1"]["ward"], scene["red_2"]["ward"]) == ("red_0", None)


def test_hide_costs_a_die_and_stops_that_creature_aiming_anything():
    scene = Scene(red(), blue(), blue(2, 3), order=["red_0", "blue_0", "blue_1"]).do("hide blue_0")
    assert scene.red["dice"] == 2
    assert scene.legal("hide") == ["hide blue_1"]
    assert [name for name in scene.do("end").fight.legal() if "red_0" in name] == ["hide red_0"]
    assert scene.do("end").legal("strike")


def test_hide_needs_no_range_and_never_expires():
    scene = Scene(red(0, 0), blue(8, 8), blue(8, 7)).do("hide blue_0").do("hide blue_1").until("red_0").until("red_0")
    assert (set(scene.red["hiding_from"]), scene.red["dice"]) == ({"blue_0", "blue_1"}, 3)


@pytest.mark.parametrize(
    ("sheet", "action", "faces", "still_hidden"),
    [
        ({}, "move n", (), False),
        ({}, "stow hand-axe", (), False),
        ({}, "sprint n 1", (1,), False),
        ({}, "evade 1", (1,), False),
        ({}, "strike blue_0 1", (1,), False),
        ({"role": "wachere"}, "shoot blue_0 2", (1, 1), False),
        ({"role": "druwit"}, "cast blue_0 1", (1,), False),
        ({"role": "protectere"}, "use protect 1", (1,), False),
        ({}, "menace blue_0 1", (1,), True),
        ({}, "guard red_0 1", (1,), True),
        ({}, "drop hand-axe", (), True),
    ],
)
def test_six_actions_end_hide(sheet, action, faces, still_hidden):
    assert bool(Scene(red(**sheet), blue()).do("hide blue_0").do(action, *faces).red["hiding_from"]) == still_hidden


def test_dropping_and_picking_up_are_free_and_need_a_hand_and_a_space_nearby():
    scene = Scene(red(gear=["hand-axe", "dagger"]), blue(gear=["longbow"])).do("drop dagger").do("drop hand-axe")
    assert (scene.red["held"], scene.red["dice"]) == ([], 3)
    assert not scene.do("end").legal("pick-up")
    assert scene.do("drop longbow").do("pick-up dagger").blue["held"] == ["dagger"]
    assert scene.do("end").do("move w").legal("pick-up") == ["pick-up hand-axe"]


def test_a_free_action_cannot_merely_undo_another():
    scene = Scene().do("drop hand-axe").do("prone")
    assert not scene.legal("pick-up") + scene.legal("stand")
    scene.do("move n").do("pick-up hand-axe").do("stand")
    assert not scene.legal("drop") + scene.legal("prone")


def test_being_prone_has_no_effect():
    scene = Scene().do("prone")
    assert scene.do("strike blue_0 1", 5).contest == (9, 9)
    assert scene.do("move n").do("end").do("strike red_0 1", 5).contest == (9, 9)


def test_one_item_a_turn_is_picked_up_free():
    scene = Scene(red(gear=["hand-axe", "dagger"]), blue())
    scene.do("drop hand-axe").do("drop dagger").until("red_0").do("pick-up hand-axe")
    assert not scene.can("pick-up dagger")
    assert not scene.do("move w").can("pick-up dagger")
    assert scene.until("red_0").can("pick-up dagger")

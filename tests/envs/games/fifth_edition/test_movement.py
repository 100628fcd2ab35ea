"""Steps, other creatures' spaces, opportunity attacks, flight and doors."""

import pytest

from scenes import Encounter, monster, red

DOORWAY = {"walls": "4,0 4,3; 4,4 4,9", "doors": "4,3 4,4"}


def folk(x=3, y=3, **sheet):
    return red(x, y, **{"monster": "commoner", "hp": 50, **sheet})


def foe(x=4, y=3, **sheet):
    return monster("commoner", x, y, **{"hp": 50, **sheet})


def ground(row):
    return "\n".join([row.ljust(20, ".")] * 10)


def walk(scene, *actions):
    for action in actions:
        scene.do(action if action in ("rise", "descend") else f"move {action}")
    return scene


def furthest(scene, direction="e"):
    """The squares that red gets that way."""
    start = scene.red["at"]
    while scene.can(f"move {direction}") and scene.actor == "red_0":
        scene.do(f"move {direction}")
    return max(abs(now - then) for now, then in zip(scene.red["at"], start, strict=True))


def test_a_diagonal_step_is_five_feet():
    assert furthest(Encounter(folk(), foe(12, 0), map=ground("")), "se") == 6


@pytest.mark.parametrize(
    ("symbol", "sheet", "squares"),
    [
        (":", {}, 3),
        ("~", {}, 3),
        ("o", {}, 3),
        (".", {"conditions": ["prone"]}, 3),
        (":", {"conditions": ["prone"]}, 2),
        ("~", {"swim": 40}, 8),
        (".", {"swim": 40}, 6),
        (":", {"fly": 40}, 8),
    ],
)
def test_difficult_ground_and_crawling_each_add_five_feet_to_a_step(symbol, sheet, squares):
    assert furthest(Encounter(folk(**sheet), foe(12, 9), map=ground(symbol * 20))) == squares


def test_a_flier_crawls_at_its_walking_speed():
    assert furthest(Encounter(folk(speed=10, fly=80, conditions=["prone"]), foe(12, 9), map=ground(""))) == 1


def test_a_step_cannot_cut_the_corner_of_a_wall():
    assert not Encounter(folk(0, 0), foe(3, 2), map=".#..\n....\n....").can("move se")


def test_an_allys_space_is_difficult_and_no_place_to_stop():
    assert furthest(Encounter(folk(), folk(4), foe(12, 9))) == 5
    assert walk(Encounter(folk(), folk(4), foe(12, 9)), "e").do("end").red["at"] == [3, 3]


@pytest.mark.parametrize(("size", "passes"), [("tiny", True), ("small", False), ("large", False), ("huge", True)])
def test_a_foes_space_can_be_crossed_only_two_sizes_apart(size, passes):
    assert Encounter(folk(), foe(size=size)).can("move e") == passes


@pytest.mark.parametrize(("size", "span"), [("small", 1), ("large", 2), ("huge", 3), ("gargantuan", 4)])
def test_a_big_creature_reaches_and_is_reached_from_its_edge(size, span):
    assert Encounter(folk(size=size), foe(3 + span, 2 + span)).can("attack club")
    assert not Encounter(folk(size=size), foe(4 + span)).can("attack club")
    assert Encounter(folk(3 + span, 3), foe(3, size=size)).can("attack club")


def test_a_large_creature_does_not_squeeze_through_a_gap_of_one_square():
    assert not Encounter(folk(0, 0, size="large"), foe(5, 0), map="......\n..#...\n..#...").can("move e")


def test_leaving_reach_provokes_one_attack_before_the_step():
    scene = walk(Encounter(folk(), foe()), "w")
    assert (scene.actor, scene.red["at"]) == ("blue_0", [3, 3])
    scene.do("attack club", 15, 3)
    assert (scene.actor, scene.red["at"], scene.red["hp"]) == ("red_0", [2, 3], 47)


def test_moving_within_reach_provokes_nothing():
    assert walk(Encounter(folk(), foe()), "ne", "se", "sw").actor == "red_0"


def test_there_is_one_reaction_until_the_start_of_its_owners_turn():
    scene = walk(Encounter(folk(), foe()), "w").do("attack club", 2)
    assert walk(scene, "e", "w", "e").actor == "red_0"
    assert walk(scene.until("red_0"), "w").actor == "blue_0"


def test_declining_keeps_the_reaction():
    assert walk(walk(Encounter(folk(), foe()), "w").do("decline"), "e", "w").actor == "blue_0"


def test_an_opportunity_attack_is_one_melee_attack():
    scene = walk(Encounter(folk(), monster("scout")), "w")
    assert scene.legal("attack") == ["attack shortsword"]
    assert scene.do("attack shortsword", 2).actor == "red_0"


def test_a_long_reach_is_provoked_at_its_end():
    scene = walk(Encounter(folk(), monster("hill-giant")), "w")
    assert scene.actor == "red_0"
    assert walk(scene, "w").actor == "blue_0"


@pytest.mark.parametrize(("own", "theirs"), [(["invisible"], []), ([], ["blinded"]), ([], ["incapacitated"])])
def test_an_opportunity_attack_needs_sight_and_a_reaction(own, theirs):
    assert walk(Encounter(folk(conditions=own), foe(conditions=theirs)), "w").red["at"] == [2, 3]


def test_one_who_is_seized_as_it_leaves_stays():
    scene = walk(Encounter(folk(), monster("giant-crab")), "w").do("attack claw", 15, 1)
    assert (scene.red["at"], scene.legal("move")) == ([3, 3], [])


@pytest.mark.parametrize(("size", "squares"), [("medium", 3), ("small", 3), ("tiny", 6)])
def test_dragging_halves_speed_unless_the_other_is_two_sizes_smaller(size, squares):
    scene = Encounter(folk(8), foe(9, size=size, surprised=True)).do("grapple blue_0", 15, 5)
    assert furthest(scene, "w") == squares
    assert (scene.blue["at"], "grappled" in scene.blue["conditions"]) == ([9 - squares, 3], True)


def test_one_who_holds_at_a_distance_can_close_in():
    scene = Encounter(red(monster="roper"), foe(8)).do("attack tendril", 15)
    assert walk(scene, "e").blue["at"] == [8, 3]


@pytest.mark.parametrize(
    ("rules", "squares"), [({}, 3), ({"ceiling": 5}, 1), ({"ceiling": 0}, 0), ({"ceiling": 60}, 6)]
)
def test_a_flier_spends_movement_to_rise_as_far_as_the_ceiling(rules, squares):
    scene = Encounter(folk(fly=30), foe(12), rules=rules)
    while scene.can("rise"):
        scene.do("rise")
    assert scene.red["height"] == squares
    assert not Encounter(folk(), foe(12)).can("rise")


def test_rising_out_of_reach_provokes_and_then_keeps_clubs_off():
    scene = walk(Encounter(folk(fly=30), foe()), "rise")
    assert scene.actor == "red_0"
    scene = walk(scene, "rise").do("decline")
    assert not scene.can("attack club")
    assert not scene.do("end").can("attack club")


def test_a_flier_passes_over_a_foe():
    scene = walk(Encounter(folk(2, fly=60), foe()), "rise", "rise", "e", "e", "e")
    assert scene.red["at"] == [5, 3]


def shot_down(height, condition, *faces, **sheet):
    dart = {"dart": {"to_hit": 2, "range": 60, "conditions": [condition]}}
    scene = Encounter(folk(fly=30, **sheet), foe(8, attacks=dart), rules={"ceiling": 30})
    return walk(scene, *["rise"] * height).do("end").do("attack dart", 15, *faces).red


@pytest.mark.parametrize("condition", ["prone", "restrained", "paralyzed", "stunned", "unconscious"])
def test_a_flier_that_is_prone_or_cannot_move_falls_for_a_d6_in_each_ten_feet(condition):
    unit = shot_down(5, condition, 3, 4, conditions=[], ac=10)
    assert (unit["height"], unit["hp"], "prone" in unit["conditions"]) == (0, 43, True)


def test_a_fall_of_five_feet_does_no_harm():
    unit = shot_down(1, "restrained")
    assert (unit["height"], unit["hp"], unit["conditions"]) == (0, 50, ["restrained"])


def test_one_who_hovers_does_not_fall():
    assert shot_down(3, "restrained", traits=["hover"])["height"] == 3


def test_a_shut_door_stops_steps_and_attacks_and_opens_for_free():
    scene = Encounter(folk(), foe(), **DOORWAY)
    assert not scene.can("attack club")
    assert scene.do("open e").can("attack club")
    scene = Encounter(folk(), foe(9), **DOORWAY)
    assert not scene.can("move e")
    assert furthest(scene.do("open e")) == 5


@pytest.mark.parametrize(("traits", "acts"), [([], False), (["fast-hands"], True)])
def test_a_second_door_takes_the_action_or_with_fast_hands_the_bonus_action(traits, acts):
    scene = Encounter(folk(traits=traits), foe(9), **DOORWAY).do("open e").do("shut e")
    assert (scene.can("dash"), scene.can("open e"), scene.can("move e")) == (acts, acts, False)

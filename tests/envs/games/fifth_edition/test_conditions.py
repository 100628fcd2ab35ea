"""What each condition does, how conditions end, and concentration. A commoner's club is +2 for 1d4."""

import pytest

from scenes import Encounter, hero, monster, red

ADVANTAGE, STRAIGHT, DISADVANTAGE = 17, 12, 7  # the totals that `total` gives
SLING = {"sling": {"to_hit": 2, "hit": "1d4 bludgeoning", "range": 30}}
HELPLESS = ["paralyzed", "stunned", "unconscious"]


def folk(x=3, y=3, **sheet):
    return red(x, y, **{"monster": "commoner", "hp": 50, "ac": 30, "attacks": SLING, **sheet})


def foe(x=4, y=3, **sheet):
    return monster("commoner", x, y, **{"hp": 50, "ac": 30, "attacks": SLING, **sheet})


def total(scene, action="attack club"):
    return scene.do(action, *{1: (10,), 2: (15, 5)}[scene.dice_for(action)]).contest[0]


def hexer(x=3, **power):
    return folk(x, features={"hex": {"range": 60, **power}})


@pytest.mark.parametrize(
    ("condition", "own", "beside", "afar"),
    [
        ("blinded", DISADVANTAGE, ADVANTAGE, ADVANTAGE),
        ("frightened", DISADVANTAGE, STRAIGHT, STRAIGHT),
        ("invisible", ADVANTAGE, DISADVANTAGE, DISADVANTAGE),
        ("poisoned", DISADVANTAGE, STRAIGHT, STRAIGHT),
        ("prone", DISADVANTAGE, ADVANTAGE, DISADVANTAGE),
        ("restrained", DISADVANTAGE, ADVANTAGE, ADVANTAGE),
        ("exhausted", STRAIGHT, STRAIGHT, STRAIGHT),
        ("incapacitated", None, STRAIGHT, STRAIGHT),
        ("paralyzed", None, ADVANTAGE, ADVANTAGE),
        ("stunned", None, ADVANTAGE, ADVANTAGE),
        ("unconscious", None, ADVANTAGE, STRAIGHT),
    ],
)
def test_attacks_by_and_on_one_under_a_condition(condition, own, beside, afar):
    if own:
        assert total(Encounter(folk(conditions=[condition]), foe())) == own
    assert total(Encounter(folk(), foe(conditions=[condition]))) == beside
    assert total(Encounter(folk(), foe(6, conditions=[condition])).do("move w"), "attack sling") == afar


@pytest.mark.parametrize(("condition", "critical"), [("paralyzed", True), ("unconscious", True), ("stunned", False)])
def test_a_hit_from_beside_the_paralyzed_or_unconscious_is_critical(condition, critical):
    scene = Encounter(folk(), foe(ac=10, conditions=[condition])).do("attack club", 10, 10, *[3] * (1 + critical))
    assert scene.happened("critical") == critical


def test_a_hit_on_the_paralyzed_from_afar_is_not_critical():
    assert Encounter(folk(), foe(6, ac=10, conditions=["paralyzed"])).do("attack sling", 10, 10, 3).blue["hp"] == 47


@pytest.mark.parametrize("condition", HELPLESS)
def test_the_helpless_do_nothing(condition):
    assert Encounter(folk(), foe(conditions=[condition])).do("end").actor == "red_0"


def test_the_incapacitated_can_only_move():
    scene = Encounter(folk(conditions=["incapacitated"]), foe())
    assert {name.split()[0] for name in scene.fight.legal()} == {"end", "move", "drop"}


@pytest.mark.parametrize("condition", HELPLESS)
@pytest.mark.parametrize(("save", "faces", "hp"), [("strength", (), 45), ("dexterity", (), 45), ("wisdom", (20,), 50)])
def test_the_helpless_fail_strength_and_dexterity_saves(condition, save, faces, hp):
    scene = Encounter(hexer(save=save, dc=2, damage="5 fire"), foe(conditions=[condition]))
    assert scene.do("use hex", *faces).blue["hp"] == hp


def test_the_restrained_cannot_move_and_have_disadvantage_on_dexterity_saves():
    scene = Encounter(hexer(save="dexterity", dc=10, damage="5 fire"), foe(conditions=["restrained"]))
    assert scene.do("use hex", 19, 2).blue["hp"] == 45
    assert not scene.do("end").legal("move")


@pytest.mark.parametrize("condition", ["poisoned", "frightened", "exhausted"])
def test_disadvantage_on_ability_checks(condition):
    assert Encounter(folk(conditions=[condition]), foe()).do("shove blue_0", 19, 2, 10).event("failure").amount == 2


def test_the_frightened_cannot_come_nearer():
    scene = Encounter(hexer(conditions=["frightened"]), foe(6)).do("use hex").do("end")
    assert set(scene.legal("move")) == {"move n", "move ne", "move e", "move se", "move s"}


def test_fear_hampers_only_while_its_source_is_in_sight():
    scene = Encounter(hexer(conditions=["frightened"]), foe(6), folk(7), walls="5,4 5,10").do("use hex")
    for _ in range(5):
        scene.do("move s")
    assert total(scene.until("blue_0")) == STRAIGHT


def test_the_charmed_cannot_attack_the_charmer():
    scene = Encounter(hexer(conditions=["charmed"]), foe()).do("use hex").do("end")
    assert not scene.legal("attack") + scene.legal("grapple") + scene.legal("shove")


def test_a_grapple_stops_movement_and_nothing_else():
    scene = Encounter(folk(), foe()).do("grapple blue_0", 15, 5).do("end")
    assert (scene.legal("move"), total(scene)) == ([], STRAIGHT)


def test_a_grapple_ends_when_the_grappler_is_incapacitated():
    stun = {"hex": {"conditions": ["incapacitated"]}}
    scene = Encounter(folk(), foe(features=stun)).do("grapple blue_0", 15, 5).do("end")
    assert scene.do("use hex").blue["conditions"] == []


def test_a_grapple_ends_when_the_two_are_forced_apart():
    scene = Encounter(folk(), foe()).do("grapple blue_0", 15, 5).do("end")
    assert scene.do("push red_0", 15, 5).blue["conditions"] == []


@pytest.mark.parametrize(("face", "stone"), [(10, True), (11, False)])
def test_a_second_failure_turns_the_restrained_to_stone(face, stone):
    scene = Encounter(red(monster="cockatrice"), foe(ac=10), foe(12)).do("attack bite", 15, 1, 10)
    assert scene.blue["conditions"] == ["restrained"]
    scene.do("end").do("end", face)
    assert (scene.blue["conditions"], scene.blue["out"]) == (["petrified"] * stone, stone)


def test_one_who_stiffens_in_its_own_turn_saves_at_the_end_of_its_next():
    scene = Encounter(folk(ac=10), monster("cockatrice")).do("move w").do("attack bite", 15, 1, 2)
    assert scene.do("end").red["conditions"] == ["restrained"]


def test_immunity_keeps_a_condition_off():
    scene = Encounter(hexer(conditions=["poisoned"]), foe(unaffected_by=["poisoned"]))
    assert scene.do("use hex").blue["conditions"] == []


def test_a_save_is_repeated_at_the_end_of_each_of_the_targets_turns():
    scene = Encounter(hexer(conditions=["poisoned"], save="wisdom", dc=12, ends=["save"]), foe()).do("use hex", 11)
    assert scene.do("end").do("end", 11).blue["conditions"] == ["poisoned"]
    assert scene.do("end").do("end", 12).blue["conditions"] == []


@pytest.mark.parametrize(
    ("timer", "turns"), [("target-start", 1), ("target-end", 2), ("source-start", 2), ("source-end", 3)]
)
def test_a_condition_of_one_round_ends_at_the_next_such_moment(timer, turns):
    scene = Encounter(hexer(conditions=["poisoned"], rounds=1, timer=timer), foe()).do("use hex")
    assert [bool(scene.do("end").blue["conditions"]) for _ in range(turns)] == [True] * (turns - 1) + [False]


def test_a_condition_from_two_sources_lasts_as_long_as_either():
    units = hexer(conditions=["poisoned"], rounds=1), hexer(2, conditions=["poisoned"], rounds=2), foe()
    scene = Encounter(*units).do("use hex").do("end").do("use hex").until("red_1")
    assert scene.blue["conditions"] == ["poisoned"]
    assert scene.until("red_1").blue["conditions"] == []


def concentrating(damage=1, **power):
    """Red's hex keeps blue poisoned, and blue is about to strike back."""
    caster = hexer(conditions=["poisoned"], tags=["concentration"])
    blast = {"blast": {"range": 30, "damage": f"{damage} fire", **power}}
    return Encounter(caster, foe(features=blast)).do("use hex").do("end")


@pytest.mark.parametrize(("damage", "dc"), [(1, 10), (21, 10), (22, 11), (31, 15)])
def test_damage_needs_a_constitution_save_of_10_or_half_of_it(damage, dc):
    assert concentrating(damage).do("use blast", dc).blue["conditions"] == ["poisoned"]
    assert concentrating(damage).do("use blast", dc - 1).blue["conditions"] == []


def test_damage_to_temporary_hit_points_needs_the_save_too():
    assert concentrating().edit("red_0", temporary_hp=5).do("use blast", 9).blue["conditions"] == []


def test_being_incapacitated_ends_concentration():
    assert concentrating(conditions=["stunned"]).do("use blast", 20).blue["conditions"] == []


def test_dropping_ends_concentration_with_no_save():
    assert concentrating(50).do("use blast").blue["conditions"] == []


def test_a_second_concentration_spell_ends_the_first():
    scene = Encounter(hero("cleric", spells=["shield-of-faith", "blur"], slots=[2, 2]), foe(12))
    scene.do("cast shield-of-faith 1").until("red_0")
    assert scene.do("cast blur 2").red["conditions"] == ["blurred"]

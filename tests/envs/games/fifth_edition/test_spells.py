"""Spells that harm or hinder one foe at a time, and what casting any spell takes.

A mage has AC 12, +5 to hit, a modifier of +3 and DC 13. A foe has AC 10, no bonus to saves, and a club at +2 for 1d4.
"""

import pytest

from scenes import Encounter, hero, monster


def mage(*spells, x=3, y=3, level=1, **sheet):
    return hero("wizard", level, x, y, **{"spells": spells, "slots": [4, 3, 2], "hp": 50} | sheet)


def foe(x=4, y=3, **sheet):
    return monster("commoner", x, y, **{"hp": 100} | sheet)


def dice(scene, reason="damage"):
    return [f"{len(event.faces)}d{event.sides}" for event in scene.events if event.reason == reason]


FIELD = "\n".join(["." * 40] * 7)
# The level, what it takes, and the feet to the furthest creature at which it can be aimed.
ON_FOES = {
    "fire-bolt": (0, "action", 120),
    "ray-of-frost": (0, "action", 60),
    "shocking-grasp": (0, "action", 5),
    "chill-touch": (0, "action", 120),
    "poison-spray": (0, "action", 10),
    "sacred-flame": (0, "action", 60),
    "produce-flame": (0, "action", 30),
    "vicious-mockery": (0, "action", 60),
    "magic-missile": (1, "action", 120),
    "burning-hands": (1, "action", 15),
    "thunderwave": (1, "action", 15),
    "sleep": (1, "action", 90),
    "color-spray": (1, "action", 15),
    "grease": (1, "action", 60),
    "hideous-laughter": (1, "action", 30),
    "bane": (1, "action", 30),
    "guiding-bolt": (1, "action", 120),
    "inflict-wounds": (1, "action", 5),
    "faerie-fire": (1, "action", 60),
    "entangle": (1, "action", 90),
    "hunters-mark": (1, "bonus", 90),
    "scorching-ray": (2, "action", 120),
    "shatter": (2, "action", 60),
    "hold-person": (2, "action", 60),
    "web": (2, "action", 60),
    "blindness-deafness": (2, "action", 30),
    "spiritual-weapon": (2, "bonus", 60),
    "spike-growth": (2, "action", 150),
    "fireball": (3, "action", 150),
    "lightning-bolt": (3, "action", 100),
    "hypnotic-pattern": (3, "action", 120),
}


@pytest.mark.parametrize("spell", ON_FOES)
def test_level_casting_time_and_range(spell):
    level, time, feet = ON_FOES[spell]
    assert Encounter(mage(spell), foe(4 + feet // 5), map=FIELD).legal("cast") == []
    scene = Encounter(mage(spell), foe(3 + feet // 5), map=FIELD)
    assert scene.legal("cast")[0] == f"cast {spell} {level or ''}".strip()
    assert bool(scene.do("dodge").legal("cast")) == (time == "bonus")


def test_a_blind_caster_has_only_the_spells_that_need_no_sight():
    sighted = {"poison-spray", "sacred-flame", "vicious-mockery", "magic-missile", "hideous-laughter", "bane"}
    sighted |= {"hunters-mark", "hold-person", "blindness-deafness"}
    scene = Encounter(mage(*ON_FOES, conditions=["blinded"]), foe())
    assert {action.split()[1] for action in scene.legal("cast")} == ON_FOES.keys() - sighted


@pytest.mark.parametrize(("level", "count"), [(4, 1), (5, 2)])
@pytest.mark.parametrize(
    ("spell", "sides", "kind", "save"),
    [
        ("fire-bolt", 10, "fire", None),
        ("ray-of-frost", 8, "cold", None),
        ("chill-touch", 8, "necrotic", None),
        ("produce-flame", 8, "fire", None),
        ("shocking-grasp", 8, "lightning", None),
        ("poison-spray", 12, "poison", "constitution"),
        ("sacred-flame", 8, "radiant", "dexterity"),
        ("vicious-mockery", 4, "psychic", "wisdom"),
    ],
)
def test_a_cantrip_gains_a_die_at_level_5(spell, sides, kind, save, level, count):
    target = foe(4 if spell == "shocking-grasp" else 5, vulnerable=[kind], saves={save: -9} if save else {})
    faces = [*[3] * count, 20] if save else [15, *[3] * count]
    scene = Encounter(mage(spell, level=level), target).do(f"cast {spell}", *faces)
    assert (dice(scene), scene.blue["hp"], scene.red["slots"]) == ([f"{count}d{sides}"], 100 - 6 * count, [4, 3, 2])


@pytest.mark.parametrize("spell", ["poison-spray", "sacred-flame", "vicious-mockery"])
def test_a_save_against_a_cantrip_avoids_all_of_it(spell):
    scene = Encounter(mage(spell), foe()).do(f"cast {spell}", 4, 13)
    assert (scene.blue["hp"], scene.blue["conditions"]) == (100, [])


def test_ray_of_frost_takes_ten_feet_until_the_casters_turn():
    scene = Encounter(mage("ray-of-frost"), foe(5)).do("cast ray-of-frost", 15, 1).do("end")
    for _ in range(4):
        scene.do("move e")
    assert scene.legal("move") == []
    assert scene.do("end").blue["conditions"] == []


@pytest.mark.parametrize(("armor", "count"), [("chain-mail", 2), ("leather", 1)])
def test_shocking_grasp_has_advantage_against_metal(armor, count):
    scene = Encounter(mage("shocking-grasp"), hero("fighter", x=4, side="blue", armor=armor))
    assert scene.dice_for("cast shocking-grasp") == count


def test_shocking_grasp_stops_reactions_until_the_targets_turn():
    scene = Encounter(mage("shocking-grasp"), foe()).do("cast shocking-grasp", 15, 1).do("move w")
    assert (scene.actor, scene.do("end").blue["conditions"]) == ("red_0", [])


def test_chill_touch_stops_healing_until_the_casters_turn():
    scene = Encounter(mage("chill-touch"), foe(6, regeneration=5)).do("cast chill-touch", 15, 8).do("end")
    assert scene.blue["hp"] == 92
    assert scene.until("blue_0").blue["hp"] == 97


@pytest.mark.parametrize(("kind", "count"), [("undead", 2), ("humanoid", 1)])
def test_chill_touch_hampers_the_undead(kind, count):
    scene = Encounter(mage("chill-touch"), foe(kind=kind)).do("cast chill-touch", 15, 15, 1).do("end")
    assert scene.dice_for("attack club") == count


def test_chill_touch_hampers_the_undead_through_the_casters_next_turn():
    scene = Encounter(mage("chill-touch"), foe(kind="undead")).do("cast chill-touch", 15, 15, 1).until("red_0")
    assert scene.do("move w").dice_for("attack club") == 2


def test_sacred_flame_ignores_cover():
    scene = Encounter(mage("sacred-flame", x=0, y=0), foe(3, 0), map="..o.\n....").do("cast sacred-flame", 5, 12)
    assert scene.blue["hp"] == 95


def test_vicious_mockery_hampers_one_attack_in_the_next_turn():
    def mocked():
        return Encounter(mage("vicious-mockery"), foe(attacks_per_action=2)).do("cast vicious-mockery", 1, 12).do("end")

    assert mocked().do("attack club", 20, 2).dice_for("attack club") == 1
    assert mocked().do("end").blue["conditions"] == []


@pytest.mark.parametrize(("slot", "darts"), [(1, 3), (2, 4), (3, 5)])
def test_magic_missile_shares_out_darts_that_always_hit(slot, darts):
    scene = Encounter(mage("magic-missile"), foe(ac=30), foe(9, 5, vulnerable=["force"]))
    scene.do(f"cast magic-missile {slot}").do("target blue_1", 4)
    for _ in range(darts - 1):
        scene.do("target blue_0", 2)
    assert (dice(scene), scene.blue["hp"], scene["blue_1"]["hp"]) == (["1d4"], 100 - 3 * (darts - 1), 90)
    assert scene.can("end")


@pytest.mark.parametrize(
    ("spell", "slot", "count", "sides", "kind", "x"),
    [
        ("guiding-bolt", 1, 4, 6, "radiant", 6),
        ("guiding-bolt", 3, 6, 6, "radiant", 6),
        ("inflict-wounds", 1, 3, 10, "necrotic", 4),
        ("inflict-wounds", 2, 4, 10, "necrotic", 4),
    ],
)
def test_a_spell_attack_gains_a_die_for_each_higher_slot(spell, slot, count, sides, kind, x):
    scene = Encounter(mage(spell), foe(x, vulnerable=[kind])).do(f"cast {spell} {slot}", 5, *[2] * count)
    assert (scene.contest, dice(scene), scene.blue["hp"]) == ((10, 10), [f"{count}d{sides}"], 100 - 4 * count)
    assert scene.red["slots"][slot - 1] == [4, 3, 2][slot - 1] - 1


def test_guiding_bolt_lights_the_way_for_one_attack_before_the_next_turn_ends():
    def lit():
        scene = Encounter(mage("guiding-bolt", "fire-bolt"), foe(6))
        return scene.do("cast guiding-bolt 1", 15, 1, 1, 1, 1).until("red_0")

    assert lit().do("cast fire-bolt", 2, 2).blue["conditions"] == []
    assert lit().until("red_0").dice_for("cast fire-bolt") == 1


@pytest.mark.parametrize(("slot", "rays"), [(2, 3), (3, 4)])
def test_scorching_ray_rolls_for_each_ray(slot, rays):
    scene = Encounter(mage("scorching-ray"), foe(6, vulnerable=["fire"]), foe(6, 6))
    scene.do(f"cast scorching-ray {slot}").do("target blue_1", 4)
    for _ in range(rays - 1):
        scene.do("target blue_0", 5, 1, 2)
    assert (dice(scene), scene.blue["hp"], scene["blue_1"]["hp"]) == (["2d6"], 100 - 6 * (rays - 1), 100)
    assert scene.can("end")


def test_bane_takes_a_d4_from_attacks_and_saves():
    scene = Encounter(mage("bane", "sacred-flame"), foe(saves={"charisma": -1})).do("cast bane 1", 13).do("end")
    assert (scene.do("attack club", 12, 3).contest, dice(scene, "bane")) == ((11, 12), ["1d4"])
    assert scene.do("end").do("cast sacred-flame", 1, 14, 2).event("fail").amount == 12


@pytest.mark.parametrize(
    ("spell", "slot", "count"),
    [
        ("bane", 1, 3),
        ("bane", 2, 4),
        ("hold-person", 2, 1),
        ("hold-person", 3, 2),
        ("blindness-deafness", 2, 1),
        ("blindness-deafness", 3, 2),
    ],
)
def test_a_higher_slot_reaches_one_more_foe(spell, slot, count):
    scene = Encounter(mage(spell), *(foe(6, y) for y in range(5))).do(f"cast {spell} {slot}")
    for index in range(count):
        assert not scene.do(f"target blue_{index}", 1).can(f"target blue_{index}")
    assert scene.can("end")


@pytest.mark.parametrize(
    ("cast", "save", "condition", "concentrates"),
    [
        ("hideous-laughter 1", "wisdom", "incapacitated", True),
        ("hold-person 2", "wisdom", "paralyzed", True),
        ("blindness-deafness 2", "constitution", "blinded", False),
    ],
)
def test_the_save_is_repeated_as_each_turn_ends(cast, save, condition, concentrates):
    scene = Encounter(mage(cast.split()[0]), foe(8, saves={save: 2}), foe(14, 9, kind="beast")).do(f"cast {cast}", 10)
    assert (scene.red["concentration"] >= 0) == concentrates
    for face in (10, 11):
        assert condition in scene.blue["conditions"]
        scene.do("end", face) if condition == "paralyzed" else scene.do("end").do("end", face)
        scene.do("end")
    assert condition not in scene.blue["conditions"]


def test_hideous_laughter_keeps_its_target_down_until_a_blow_sobers_it():
    scene = Encounter(mage("hideous-laughter", "sacred-flame"), foe(6)).do("cast hideous-laughter 1", 1).do("end")
    assert not scene.can("stand") and not scene.can("dodge")
    assert scene.do("end", 1).do("cast sacred-flame", 1, 1, 2, 13).blue["conditions"] == ["prone"]


@pytest.mark.parametrize(
    ("spell", "sheet", "works"),
    [
        ("hideous-laughter", {"intelligence": 4}, False),
        ("hideous-laughter", {"intelligence": 5}, True),
        ("hold-person", {"kind": "giant"}, False),
    ],
)
def test_some_creatures_are_no_target(spell, sheet, works):
    assert bool(Encounter(mage(spell), foe(**sheet)).legal("cast")) == works


def test_hunters_mark_adds_a_d6_to_weapons_only():
    scene = Encounter(mage("hunters-mark", "shocking-grasp"), foe()).do("cast hunters-mark 1")
    assert dice(scene.do("cast shocking-grasp", 15, 1)) == ["1d8"]
    assert dice(scene.until("red_0").do("attack dagger", 15, 1, 1)) == ["1d4", "1d6"]


def quarry_slain():
    scene = Encounter(mage("hunters-mark"), foe(hp=1), foe(12)).do("cast hunters-mark 1").do("target blue_0")
    return scene.until("red_0").do("attack dagger", 15, 1, 1)


def test_hunters_mark_moves_for_a_bonus_action_and_no_slot():
    scene = quarry_slain().until("red_0").do("cast hunters-mark")
    assert (scene["blue_1"]["conditions"], scene.red["slots"][0]) == (["marked"], 3)
    assert not scene.saved["turn"]["bonus_action"]


def test_hunters_mark_moves_only_in_a_later_turn():
    assert not quarry_slain().can("cast hunters-mark")


@pytest.mark.parametrize(("gap", "reaches"), [(5, True), (6, False)])
def test_a_spiritual_weapon_moves_twenty_feet_and_strikes_again(gap, reaches):
    scene = Encounter(mage("spiritual-weapon"), foe(vulnerable=["force"]), foe(4 + gap))
    scene.do("cast spiritual-weapon 2").do("target blue_0", 5, 4)
    assert (dice(scene), scene.blue["hp"], scene.red["concentration"]) == (["1d8"], 86, -1)
    scene.edit("blue_0", at=[4, 10]).until("red_0")
    assert scene.can("cast spiritual-weapon") == reaches


def test_a_spiritual_weapon_lasts_a_minute_and_its_blows_are_no_casting():
    scene = Encounter(mage("spiritual-weapon", "bane"), foe()).do("cast spiritual-weapon 2", 1)
    assert not scene.can("cast bane 1")
    for _ in range(9):
        assert scene.until("red_0").do("cast spiritual-weapon", 1).can("cast bane 1")
    assert (scene.until("red_0").can("cast spiritual-weapon"), scene.red["slots"]) == (False, [4, 2, 2])

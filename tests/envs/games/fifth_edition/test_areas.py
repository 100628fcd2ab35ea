"""Spells that fill an area, at once or for a while.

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


def cast(scene, spell, *faces):
    """At the only foe, and centred on it if there is a choice."""
    if spell.split()[0] in ("burning-hands", "thunderwave", "lightning-bolt", "color-spray"):
        return scene.do(f"cast {spell}", *faces)
    return scene.do(f"cast {spell}").do("centre", *faces)


def friend(x, y, **sheet):
    return foe(x, y, side="red", **sheet)


@pytest.mark.parametrize(("face", "share"), [(10, 1), (11, 2)])
@pytest.mark.parametrize(
    ("spell", "count", "sides", "kind", "save", "x"),
    [
        ("burning-hands 1", 3, 6, "fire", "dexterity", 5),
        ("burning-hands 3", 5, 6, "fire", "dexterity", 5),
        ("thunderwave 1", 2, 8, "thunder", "constitution", 5),
        ("thunderwave 2", 3, 8, "thunder", "constitution", 5),
        ("shatter 2", 3, 8, "thunder", "constitution", 9),
        ("shatter 3", 4, 8, "thunder", "constitution", 9),
        ("fireball 3", 8, 6, "fire", "dexterity", 9),
        ("lightning-bolt 3", 8, 6, "lightning", "dexterity", 9),
    ],
)
def test_a_save_halves_a_blast(spell, count, sides, kind, save, x, face, share):
    scene = Encounter(mage(spell.split()[0]), foe(x, saves={save: 2}, vulnerable=[kind]))
    cast(scene, spell, *[3] * count, face)
    assert (dice(scene), scene.blue["hp"]) == ([f"{count}d{sides}"], 100 - 2 * (3 * count // share))
    assert scene.red["concentration"] == -1


@pytest.mark.parametrize(
    ("spell", "x", "inside", "outside"),
    [
        ("burning-hands 1", 4, [(5, 5), (6, 4), (6, 6)], [(7, 5), (4, 4), (6, 7), (2, 5)]),
        ("color-spray 1", 4, [(5, 5), (6, 4), (6, 6)], [(7, 5), (4, 4), (6, 7), (2, 5)]),
        ("thunderwave 1", 4, [(4, 4), (6, 4), (6, 6)], [(7, 5), (3, 4), (5, 7)]),
        ("lightning-bolt 3", 6, [(4, 5), (23, 5)], [(24, 5), (6, 4), (2, 5)]),
        ("shatter 2", 10, [(8, 5), (10, 7), (11, 6)], [(13, 5), (12, 7)]),
        ("fireball 3", 10, [(6, 5), (10, 9), (12, 8)], [(15, 5), (10, 0), (14, 9)]),
        ("sleep 1", 10, [(6, 5), (10, 9), (12, 8)], [(15, 5), (10, 0), (14, 9)]),
        ("grease 1", 10, [(9, 4), (10, 4)], [(11, 5), (8, 5), (10, 6)]),
        ("faerie-fire 1", 10, [(8, 3), (11, 6)], [(7, 5), (12, 5), (10, 7)]),
        ("entangle 1", 10, [(8, 3), (11, 6)], [(7, 5), (12, 5), (10, 7)]),
        ("hypnotic-pattern 3", 10, [(7, 2), (12, 7)], [(6, 5), (13, 5), (10, 8)]),
    ],
)
def test_an_area_has_its_size_and_catches_friends(spell, x, inside, outside):
    frail = {"hp": 1, "saves": dict.fromkeys(["strength", "dexterity", "constitution", "wisdom"], -10)}
    friends = [friend(*place, **frail) for place in inside + outside]
    scene = Encounter(mage(spell.split()[0], y=5), *friends, foe(x, 5, **frail), map="\n".join(["." * 26] * 11))
    scene.fight.apply(f"cast {spell}")
    if scene.can("centre"):
        scene.fight.apply("centre")
    caught = [each["out"] or bool(each["conditions"]) for each in scene.saved["units"][:-1]]
    assert caught == [False] + [True] * len(inside) + [False] * len(outside)


def test_a_fireball_burns_its_own_caster_unless_it_is_shifted_away():
    def aimed():
        return Encounter(mage("fireball"), foe(5)).do("cast fireball 3")

    assert aimed().do("centre", *[1] * 8, 1, 1).red["hp"] == 42
    scene = aimed().do("shift e", *[1] * 8, 1)
    assert (scene.red["hp"], scene.blue["hp"]) == (50, 92)


CORNER = "..........\n.......#..\n.......#..\n.......#.."


def test_a_fireball_spreads_round_a_corner():
    scene = Encounter(mage("fireball", x=0, y=1), foe(6, 1), friend(8, 2), map=CORNER).do("cast fireball 3")
    scene.fight.apply("centre")
    assert scene["red_1"]["hp"] < 100


def test_a_wall_stops_other_blasts():
    scene = Encounter(mage("shatter", x=0, y=2), foe(6, 2), friend(8, 2), map=CORNER)
    assert cast(scene, "shatter 2", 1, 1, 1, 1)["red_1"]["hp"] == 100


@pytest.mark.parametrize(("face", "at"), [(12, [6, 3]), (13, [4, 3])])
def test_thunderwave_pushes_those_who_fail(face, at):
    assert cast(Encounter(mage("thunderwave"), foe()), "thunderwave 1", 1, 1, face).blue["at"] == at


@pytest.mark.parametrize(("last", "asleep"), [(3, [True, True, False]), (2, [False, True, False])])
def test_sleep_takes_the_weakest_first_by_their_present_hit_points(last, asleep):
    scene = Encounter(mage("sleep"), foe(10, starting_hp=7), foe(11, hp=4), foe(12, hp=8))
    scene.do("cast sleep 1").do("target blue_0").do("centre", 2, 2, 2, 2, last)
    assert ["unconscious" in scene[f"blue_{index}"]["conditions"] for index in range(3)] == asleep


@pytest.mark.parametrize(
    ("spell", "sheet"),
    [
        ("sleep", {"kind": "undead"}),
        ("sleep", {"unaffected_by": ["charmed"]}),
        ("sleep", {"conditions": ["unconscious"]}),
        ("color-spray", {"conditions": ["blinded"]}),
        ("color-spray", {"conditions": ["unconscious"]}),
    ],
)
def test_a_pool_is_not_spent_on_those_whom_it_passes_over(spell, sheet):
    x, count = (10, 5) if spell == "sleep" else (5, 6)
    scene = Encounter(mage(spell), foe(x, hp=count), friend(x + 1, 3, hp=1, **sheet))
    assert cast(scene, f"{spell} 1", *[1] * count).blue["conditions"]


@pytest.mark.parametrize(
    ("spell", "count", "sides", "x"),
    [("sleep 1", 5, 8, 10), ("sleep 3", 9, 8, 10), ("color-spray 1", 6, 10, 5), ("color-spray 2", 8, 10, 5)],
)
def test_a_pool_gains_two_dice_for_each_higher_slot(spell, count, sides, x):
    scene = cast(Encounter(mage(spell.split()[0]), foe(x)), spell, *[1] * count)
    assert dice(scene, "pool") == [f"{count}d{sides}"]


def test_color_spray_blinds_for_a_round():
    scene = cast(Encounter(mage("color-spray"), foe(hp=6)), "color-spray 1", *[1] * 6).do("end")
    assert (scene.blue["conditions"], scene.do("end").blue["conditions"]) == (["blinded"], [])


@pytest.mark.parametrize(
    ("spell", "faces", "left"), [("sleep 1", [2] * 5, ["prone"]), ("hypnotic-pattern 3", [12], [])]
)
def test_damage_or_a_shaking_ends_a_sleep_or_a_trance(spell, faces, left):
    def lulled():
        scene = Encounter(mage(spell.split()[0], "poison-spray"), foe(10, hp=9), foe(14, 3, hp=99))
        scene.do(f"cast {spell}").do("target blue_0").do("centre", *faces)
        assert scene.do("end").actor == "blue_1"
        return scene

    assert lulled().edit("blue_1", at=[11, 3]).do("wake blue_0").blue["conditions"] == left
    assert lulled().do("end").edit("red_0", at=[8, 3]).do("cast poison-spray", 1, 1).blue["conditions"] == left


@pytest.mark.parametrize("sheet", [{"conditions": ["blinded"]}, {"unaffected_by": ["charmed"]}])
def test_hypnotic_pattern_needs_eyes_and_a_mind_to_charm(sheet):
    scene = Encounter(mage("hypnotic-pattern"), foe(10, saves={"wisdom": -10}), friend(11, 3, wisdom=1, **sheet))
    scene.do("cast hypnotic-pattern 3").fight.apply("centre")
    assert "charmed" in scene.blue["conditions"] and "incapacitated" not in scene["red_1"]["conditions"]
    assert scene.red["concentration"] >= 0


@pytest.mark.parametrize("conditions", [[], ["invisible"]])
def test_faerie_fire_gives_advantage_even_against_the_invisible(conditions):
    scene = Encounter(mage("faerie-fire", "fire-bolt"), foe(10, conditions=conditions, saves={"dexterity": -1}))
    cast(scene, "faerie-fire 1", 13).until("red_0")
    assert scene.do("cast fire-bolt", 2, 15, 1).contest == (20, 10)


def test_grease_trips_as_it_appears_as_a_turn_ends_and_on_entering():
    def greased(face):
        return cast(Encounter(mage("grease"), foe(10, saves={"dexterity": 2})), "grease 1", face).do("end")

    assert greased(10).blue["conditions"] == ["prone"]
    assert greased(11).do("end", 10).blue["conditions"] == ["prone"]
    scene = greased(11).do("move e").do("move w", 10)
    assert (scene.blue["conditions"], scene.saved["turn"]["moved"], scene.red["concentration"]) == (["prone"], 3, -1)


@pytest.mark.parametrize("spell", ["grease", "entangle"])
def test_a_spell_on_the_ground_leaves_a_flier_alone(spell):
    flier = friend(10, 2, fly=30, saves={"strength": -10, "dexterity": -10})
    scene = Encounter(mage(spell), foe(10), flier).edit("red_1", height=2).do(f"cast {spell} 1")
    scene.fight.apply("centre")
    assert (scene["red_1"]["conditions"], scene["red_1"]["height"]) == ([], 2)


@pytest.mark.parametrize(("check", "conditions"), [(10, ["restrained"]), (11, [])])
def test_entangle_holds_until_a_strength_check(check, conditions):
    scene = cast(Encounter(mage("entangle"), foe(10, strength=14, athletics=9)), "entangle 1", 10).do("end")
    assert scene.do("escape", check).blue["conditions"] == conditions


def test_entangle_is_only_difficult_ground_after_it_appears():
    scene = cast(Encounter(mage("entangle"), foe(10)), "entangle 1", 13).do("end").do("move e")
    assert scene.saved["turn"]["moved"] == 2


def webbed(face, **sheet):
    scene = Encounter(mage("web", "blur"), foe(10, **{"saves": {"dexterity": 2}} | sheet))
    return cast(scene, "web 2").do("end", face)


def test_a_web_catches_as_a_turn_starts_and_on_entering():
    assert webbed(10).do("escape", 12).blue["conditions"] == ["restrained"]
    assert webbed(10).do("escape", 13).blue["conditions"] == []
    scene = webbed(11).do("move e").do("move e").do("move w", 10)
    assert (scene.blue["conditions"], scene.saved["turn"]["moved"]) == (["restrained"], 5)


def test_a_web_goes_with_its_casters_concentration():
    scene = webbed(1).do("end").do("cast blur 2")
    assert (scene.blue["conditions"], scene.saved["zones"]) == ([], [])


def test_one_who_teleports_out_of_a_web_is_free():
    scene = webbed(1, spells=["misty-step"], slots=[0, 1]).do("cast misty-step 2").do("shift s")
    assert (scene.blue["at"], scene.blue["conditions"]) == ([10, 9], [])


def test_one_who_is_pushed_into_a_web_saves_only_in_its_own_turn():
    scene = cast(Encounter(mage("web"), friend(6, 3), foe(10)), "web 2").edit("blue_0", at=[7, 3])
    assert scene.do("end").do("push blue_0", 20, 1).blue["at"] == [8, 3]


def spiked(**sheet):
    return cast(Encounter(mage("spike-growth"), foe(9, **sheet)), "spike-growth 2").do("end")


def test_spike_growth_deals_2d4_for_each_step_within_twenty_feet():
    scene = spiked(vulnerable=["piercing"], speed=60)
    for _ in range(4):
        assert dice(scene.do("move e", 1, 2)) == ["2d4"]
    assert (scene.do("move e").blue["hp"], scene.saved["turn"]["moved"]) == (76, 9)
    assert scene.red["concentration"] >= 0


def test_a_teleport_crosses_no_spikes():
    scene = spiked(spells=["misty-step"], slots=[0, 1]).edit("blue_0", at=[9, 9])
    assert scene.do("cast misty-step 2").do("shift n").blue["hp"] == 100


def guarded(*others):
    return Encounter(mage("spirit-guardians"), *others).do("cast spirit-guardians 3")


@pytest.mark.parametrize(("face", "lost"), [(10, 18), (11, 8)])
def test_spirit_guardians_harm_a_foe_that_starts_within_fifteen_feet(face, lost):
    scene = guarded(friend(3, 4), foe(6, saves={"wisdom": 2}, vulnerable=["radiant"])).do("end")
    scene.do("end", 3, 3, 3, face)
    assert (dice(scene), scene.blue["hp"], scene["red_1"]["hp"]) == (["3d8"], 100 - lost, 100)
    assert scene.red["concentration"] >= 0


def test_spirit_guardians_harm_on_the_first_entry_of_a_turn_and_halve_speed():
    scene = guarded(foe(7)).do("end").do("move w", 1, 1, 1, 1).do("move e").do("move w")
    assert (scene.blue["hp"], scene.can("move w")) == (97, False)


def test_spirit_guardians_follow_their_caster_and_wait_for_the_foes_turn():
    assert guarded(foe(7)).do("move e").do("end", 1, 1, 1, 1).blue["hp"] == 97


@pytest.mark.parametrize(("spell", "total"), [("lightning-bolt 3", 12), ("fireball 3", 10)])
def test_cover_helps_against_a_blast_unless_it_curls_round(spell, total):
    scene = Encounter(mage(spell.split()[0], x=0, y=0), foe(7, 0), map=".......o.\n.........")
    assert cast(scene, spell, *[1] * 8, 10).event("fail").amount == total

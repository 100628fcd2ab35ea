"""Spells that heal, ward or strengthen the caster's side.

A mage has AC 12, +5 to hit, a modifier of +3 and DC 13. A foe has AC 10, no bonus to saves, and a club at +2 for 1d4.
"""

import pytest

from scenes import Encounter, hero, monster


def mage(*spells, x=3, y=3, level=1, **sheet):
    return hero("wizard", level, x, y, **{"spells": spells, "slots": [4, 3, 2], "hp": 50} | sheet)


def foe(x=4, y=3, **sheet):
    return monster("commoner", x, y, **{"hp": 100} | sheet)


def friend(x=3, y=4, **sheet):
    return foe(x, y, side="red", **sheet)


def dice(scene, reason="damage"):
    return [f"{len(event.faces)}d{event.sides}" for event in scene.events if event.reason == reason]


def steps(scene):
    """How far east the actor can go."""
    return 1 + steps(scene.do("move e")) if scene.can("move e") else 0


FIELD = "\n".join(["." * 20] * 8)
# The level, what it takes, its range in feet, and whether it needs concentration.
ON_FRIENDS = {
    "mage-armor": (1, "action", 5, False),
    "false-life": (1, "action", 0, False),
    "bless": (1, "action", 30, True),
    "cure-wounds": (1, "action", 5, False),
    "healing-word": (1, "bonus", 60, False),
    "shield-of-faith": (1, "bonus", 60, True),
    "protection-from-evil-and-good": (1, "action", 5, True),
    "sanctuary": (1, "bonus", 30, False),
    "divine-favor": (1, "bonus", 0, True),
    "longstrider": (1, "action", 5, False),
    "blur": (2, "action", 0, True),
    "mirror-image": (2, "action", 0, False),
    "invisibility": (2, "action", 5, True),
    "lesser-restoration": (2, "action", 5, False),
    "barkskin": (2, "action", 5, True),
    "haste": (3, "action", 30, True),
    "fly": (3, "action", 5, True),
    "mass-healing-word": (3, "bonus", 60, False),
}


@pytest.mark.parametrize("spell", ON_FRIENDS)
def test_level_casting_time_range_and_concentration(spell):
    level, time, feet, concentrates = ON_FRIENDS[spell]
    ill = {"starting_hp": 1, "conditions": ["poisoned"]}
    near, far = friend(3 + feet // 5, **ill), friend(4 + feet // 5, **ill)
    scene = Encounter(mage(spell, **ill), near, far, foe(0, 0), map=FIELD)
    assert scene.legal("cast")[0] == f"cast {spell} {level}"
    scene.fight.apply(f"cast {spell} {level}")
    if feet:
        assert scene.legal("choose") == ["choose red_0", "choose red_1"]
        scene.fight.apply("choose red_1")
    turn = scene.saved["turn"]
    assert (turn["actions"], turn["bonus_action"]) == ((1, False) if time == "bonus" else (0, True))
    assert (scene.red["concentration"] >= 0) == concentrates


@pytest.mark.parametrize(
    "cast", ["bless 1", "sanctuary 1", "divine-favor 1", "blur 2", "mirror-image 2", "haste 3", "beacon-of-hope 3"]
)
def test_a_minute_is_ten_rounds(cast):
    scene = Encounter(mage(cast.split()[0]), foe(9)).do(f"cast {cast}")
    (condition,) = scene.red["conditions"]
    for _ in range(9):
        assert scene.until("red_0").red["conditions"] == [condition]
    assert condition not in scene.until("red_0").red["conditions"]


@pytest.mark.parametrize(
    ("spell", "slot", "count", "sides"),
    [
        ("cure-wounds", 1, 1, 8),
        ("cure-wounds", 3, 3, 8),
        ("healing-word", 1, 1, 4),
        ("healing-word", 2, 2, 4),
        ("mass-healing-word", 3, 1, 4),
    ],
)
def test_healing_adds_the_modifier_and_does_nothing_for_the_unliving(spell, slot, count, sides):
    unliving = friend(2, kind="undead", starting_hp=1), friend(4, kind="construct", starting_hp=1)
    scene = Encounter(mage(spell), friend(starting_hp=1), *unliving, foe(9)).do(f"cast {spell} {slot}", *[2] * count)
    assert (dice(scene, "healing"), scene["red_1"]["hp"]) == ([f"{count}d{sides}"], 1 + 2 * count + 3)


@pytest.mark.parametrize(
    ("spell", "slot", "count"),
    [("mass-healing-word", 3, 6), ("bless", 1, 3), ("bless", 3, 5), ("longstrider", 2, 2), ("invisibility", 3, 2)],
)
def test_how_many_friends_a_spell_reaches(spell, slot, count):
    friends = [friend(x, y, starting_hp=1) for x, y in [(2, 2), (3, 2), (4, 2), (2, 4), (3, 4), (4, 4), (2, 3)]]
    scene = Encounter(mage(spell), *friends, foe(9)).do(f"cast {spell} {slot}")
    for index in range(1, count + 1):
        scene.fight.apply(f"choose red_{index}")
        assert not scene.can(f"choose red_{index}")
    assert scene.can("end")


def test_spare_the_dying_stabilizes_by_touch():
    def fallen(y):
        return Encounter(mage("spare-the-dying"), hero("fighter", y=y), foe(9)).edit("red_1", hp=0)

    assert fallen(4).do("cast spare-the-dying")["red_1"]["stable"]
    assert not fallen(5).can("cast spare-the-dying")


@pytest.mark.parametrize(("slot", "amount"), [(1, 6), (3, 16)])
def test_false_life(slot, amount):
    scene = Encounter(mage("false-life"), foe()).do(f"cast false-life {slot}", 2)
    assert (dice(scene, "healing"), scene.red["temporary_hp"]) == (["1d4"], amount)


@pytest.mark.parametrize(
    ("cast", "sheet", "ac"),
    [
        ("mage-armor 1", {}, 15),
        ("mage-armor 1", {"shield": True}, 17),
        ("shield-of-faith 1", {}, 14),
        ("barkskin 2", {}, 16),
        ("barkskin 2", {"ac": 18}, 18),
        ("haste 3", {}, 14),
    ],
)
def test_spells_that_raise_ac(cast, sheet, ac):
    scene = Encounter(mage(cast.split()[0], **sheet), foe()).do(f"cast {cast}").do("end")
    assert scene.do("attack club", 2).contest == (4, ac)


def test_mage_armor_is_not_for_the_armored():
    assert Encounter(mage("mage-armor", armor="leather"), foe()).legal("cast") == []


def test_shield_turns_a_hit_and_lasts_until_the_casters_turn():
    scene = Encounter(foe(attacks_per_action=2), mage("shield")).do("attack club", 14).do("cast shield 1")
    assert (scene.red["hp"], scene.red["slots"][0], scene.red["reaction"]) == (50, 3, False)
    assert scene.do("attack club", 14).contest == (16, 17)
    assert scene.do("end").red["conditions"] == []


def test_shield_is_offered_only_where_it_would_turn_the_hit():
    assert Encounter(foe(), mage("shield")).do("attack club", 15, 4).red["hp"] == 46


def test_shield_stops_every_dart():
    scene = Encounter(mage("magic-missile", x=6, side="blue"), mage("shield")).do("cast magic-missile 1")
    assert scene.do("cast shield 1", 4).do("target red_0", 4).do("target red_0", 4).red["hp"] == 50


@pytest.mark.parametrize(
    ("x", "sheet", "counters"), [(15, {}, True), (16, {}, False), (9, {"conditions": ["blinded"]}, False)]
)
def test_counterspell_needs_sight_and_sixty_feet(x, sheet, counters):
    scene = Encounter(mage("blur"), mage("counterspell", x=x, side="blue", **sheet), map=FIELD).do("cast blur 2")
    assert scene.can("cast counterspell 3") == counters


def test_a_countered_spell_costs_both_their_slots():
    scene = Encounter(mage("fireball"), mage("counterspell", x=9, side="blue"))
    scene.do("cast fireball 3").do("cast counterspell 3")
    assert (scene.blue["hp"], scene.red["slots"][2], scene.blue["slots"][2], scene.can("dash")) == (50, 1, 1, False)


def test_bless_adds_a_d4_to_attacks_and_saves():
    scene = Encounter(mage("bless"), foe()).do("cast bless 1").do("end")
    assert scene.do("attack club", 15, 1, 5, 3).event("save").amount == 10
    assert (scene.do("end").do("attack dagger", 2, 3).contest, dice(scene, "bless")) == ((9, 10), ["1d4"])


@pytest.mark.parametrize("kind", ["aberration", "celestial", "elemental", "fey", "fiend", "undead", "dragon"])
def test_protection_from_evil_and_good(kind):
    glare = {"range": 30, "conditions": ["frightened"], "cost": "bonus"}
    scene = Encounter(mage("protection-from-evil-and-good"), foe(kind=kind, features={"glare": glare}))
    scene.do("cast protection-from-evil-and-good 1").do("end").do("use glare")
    expected = (1, True) if kind == "dragon" else (2, False)
    assert (scene.dice_for("attack club"), "frightened" in scene.red["conditions"]) == expected


def sheltered(*others):
    scene = Encounter(mage("sanctuary", "fire-bolt", "mage-armor"), *others)
    return scene.do("cast sanctuary 1")


def test_sanctuary_turns_an_attack_to_another_target_or_wastes_it():
    assert not sheltered(foe(saves={"wisdom": 2})).do("end").do("attack club", 10).can("attack club")
    assert sheltered(foe(saves={"wisdom": 2})).do("end").do("attack club", 11, 15, 4).red["hp"] == 46
    scene = sheltered(foe(), friend()).do("choose red_0").do("end").do("attack club")
    assert scene.do("target red_0", 12, 15, 4)["red_1"]["hp"] == 96


def test_sanctuary_guards_against_a_grapple():
    scene = sheltered(foe()).do("end").do("grapple red_0", 12)
    assert scene.red["conditions"] == ["sheltered"]


def test_sanctuary_is_no_guard_against_an_area():
    scene = sheltered(foe(spells=["burning-hands"], slots=[1])).do("end")
    assert scene.do("cast burning-hands 1", 2, 2, 2, 1).red["hp"] == 44


def test_sanctuary_ends_with_an_attack_and_not_with_a_kindly_spell():
    assert "sheltered" in sheltered(foe(9)).until("red_0").do("cast mage-armor 1").red["conditions"]
    assert sheltered(foe(9)).do("cast fire-bolt", 1).red["conditions"] == []


def test_divine_favor_adds_a_radiant_d4_to_weapons():
    scene = Encounter(mage("divine-favor"), foe(vulnerable=["radiant"])).do("cast divine-favor 1")
    assert (scene.do("attack dagger", 15, 1, 3).blue["hp"], dice(scene)) == (91, ["1d4", "1d4"])


@pytest.mark.parametrize(("cast", "feet"), [("longstrider 1", 40), ("haste 3", 60), ("fly 3", 60)])
def test_spells_that_add_speed(cast, feet):
    assert steps(Encounter(mage(cast.split()[0]), foe(0, 0), map=FIELD).do(f"cast {cast}")) == feet // 5


def test_a_flier_falls_when_fly_ends():
    scene = Encounter(mage("fly", "blur"), foe(9)).do("cast fly 3").do("rise").do("rise").until("red_0")
    assert (scene.do("cast blur 2", 4, 20).red["height"], scene.red["hp"]) == (0, 46)


def hasted():
    caster = mage("haste", "fire-bolt", "blur", attacks_per_action=2)
    return Encounter(caster, foe(spells=["sacred-flame"])).do("cast haste 3")


def test_hastes_action_is_one_attack_and_no_spell():
    scene = hasted().until("red_0").do("attack dagger", 1).do("attack dagger", 1)
    assert scene.can("dash") and not scene.can("cast fire-bolt") and not scene.can("dodge")
    assert not scene.do("attack dagger", 1).can("attack dagger")


def test_haste_on_oneself_gives_its_action_at_once():
    assert hasted().can("attack dagger")


def test_haste_gives_advantage_on_dexterity_saves():
    assert hasted().do("end").do("cast sacred-flame", 8, 1, 20).red["hp"] == 50


def test_haste_costs_a_turn_when_it_ends():
    scene = hasted().do("end").do("attack club", 19, 1, 1).do("end")
    assert (scene.actor, scene.fight.round) == ("blue_0", 2)
    assert scene.do("end").can("attack dagger")


@pytest.mark.parametrize(("blindsight", "count"), [(0, 2), (10, 1)])
@pytest.mark.parametrize("spell", ["blur", "invisibility"])
def test_blindsight_sees_through_illusions(spell, blindsight, count):
    scene = Encounter(mage(spell), foe(blindsight=blindsight)).do(f"cast {spell} 2").do("end")
    assert scene.dice_for("attack club") == count


def test_mirror_images_draw_attacks_on_a_6_an_8_and_an_11():
    scene = Encounter(mage("mirror-image", ac=20), foe(attacks_per_action=8)).do("cast mirror-image 2").do("end")
    assert scene.do("attack club", 20, 9).red["images"] == 3
    for left, needed in [(3, 6), (2, 8), (1, 11)]:
        assert scene.do("attack club", needed - 1, 10).red["images"] == left
        assert scene.do("attack club", needed, 10).red["images"] == left - 1
    assert scene.red["conditions"] == []


@pytest.mark.parametrize(("sheet", "faces"), [({"blindsight": 10}, [15]), ({"conditions": ["blinded"]}, [15, 15])])
def test_mirror_images_fool_only_the_eyes(sheet, faces):
    scene = Encounter(mage("mirror-image"), foe(**sheet)).do("cast mirror-image 2").do("end")
    assert scene.do("attack club", *faces, 4).red["hp"] == 46


def unseen():
    return Encounter(mage("invisibility", "mage-armor", "shield"), foe()).do("cast invisibility 2")


@pytest.mark.parametrize(("action", "faces"), [("attack dagger", [2, 2]), ("cast mage-armor 1", [])])
def test_invisibility_ends_with_an_attack_or_a_spell(action, faces):
    assert "invisible" not in unseen().until("red_0").do(action, *faces).red["conditions"]


def test_invisibility_ends_with_a_spell_cast_as_a_reaction():
    assert "invisible" not in unseen().do("end").do("attack club", 12, 12).do("cast shield 1").red["conditions"]


@pytest.mark.parametrize("ills", [["blinded"], ["paralyzed"], ["poisoned"], ["blinded", "poisoned"]])
def test_lesser_restoration_ends_one_condition(ills):
    scene = Encounter(mage("lesser-restoration"), friend(conditions=ills), foe(9)).do("cast lesser-restoration 2")
    assert scene["red_1"]["conditions"] == ills[1:]


def test_misty_step_goes_thirty_feet_for_a_bonus_action_and_provokes_nothing():
    scene = Encounter(mage("misty-step", "fire-bolt", "sleep"), foe()).do("cast misty-step 2").do("shift e")
    assert (scene.red["at"], scene.actor, scene.legal("cast")) == ([9, 3], "red_0", ["cast fire-bolt"])


def test_beacon_of_hope_gives_the_most_healing_and_advantage_on_wisdom_and_death_saves():
    caster, mocker = mage("beacon-of-hope", "cure-wounds", starting_hp=1), foe(5, spells=["vicious-mockery"])
    scene = Encounter(caster, mocker, hero("fighter", x=9), friend(10)).edit("red_1", hp=0).do("cast beacon-of-hope 3")
    assert ["hopeful" in scene[each]["conditions"] for each in ("red_1", "red_2", "blue_0")] == [True, False, False]
    assert scene.do("end").do("cast vicious-mockery").do("target red_0", 4, 1, 20).happened("save")
    assert scene.do("end", 1, 10)["red_1"]["successes"] == 1
    assert scene.do("end").do("cast cure-wounds 2").red["hp"] == 1 + 16 + 3

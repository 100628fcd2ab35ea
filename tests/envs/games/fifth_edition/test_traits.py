"""Creatures' traits and special attacks. Their victim is a commoner with 100 hit points, AC 10 and no modifiers."""

import pytest

from scenes import Encounter, hero, monster, red

BARS = "\n".join([".....x........."] * 8)


def beast(name, x=3, y=3, **sheet):
    return red(x, y, monster=name, **sheet)


def victim(x=4, y=3, **sheet):
    return monster("commoner", x, y, **{"hp": 100, **sheet})


def hexer(**power):
    return beast("commoner", features={"hex": {"range": 60, **power}})


def run(scene, squares):
    for _ in range(squares):
        scene.do("move e")
    return scene


@pytest.mark.parametrize(("name", "verbs"), [("goblin", "disengage hide"), ("spy", "dash disengage hide"), ("orc", "")])
def test_nimble_escape_and_cunning_action(name, verbs):
    legal = Encounter(beast(name, 4), victim(8), map=BARS).fight.legal()
    assert [each.removeprefix("bonus-") for each in legal if each.startswith("bonus-")] == verbs.split()


@pytest.mark.parametrize(("x", "conditions", "dice"), [(5, [], 2), (6, [], 1), (5, ["incapacitated"], 1)])
def test_pack_tactics_need_an_able_ally_beside_the_foe(x, conditions, dice):
    assert Encounter(beast("wolf"), beast("wolf", x, conditions=conditions), victim()).dice_for("attack bite") == dice


@pytest.mark.parametrize(
    ("x", "attack", "hp", "dice"), [(4, "bite", 99, 2), (4, "bite", 100, 1), (6, "thrown-spear", 9, 1)]
)
def test_blood_frenzy_is_for_melee_against_the_wounded(x, attack, hp, dice):
    assert Encounter(beast("sahuagin"), victim(x, starting_hp=hp)).dice_for(f"attack {attack}") == dice


def test_an_ambusher_has_advantage_and_its_surprise_attack_in_the_first_round():
    scene = Encounter(beast("doppelganger"), victim(surprised=True)).do("attack slam", 2, 15, 1, 2, 2, 2)
    assert scene.blue["hp"] == 100 - 5 - 6
    assert scene.do("end").do("attack slam", 15, 1).blue["hp"] == 89 - 5


def test_a_grappler_has_advantage_on_those_whom_it_holds():
    scene = Encounter(beast("mimic"), victim())
    assert scene.dice_for("attack bite") == 1
    assert scene.do("grapple blue_0", 15, 5).until("red_0").dice_for("attack bite") == 2


@pytest.mark.parametrize(("name", "attack"), [("berserker", "greataxe"), ("minotaur", "gore")])
def test_the_reckless_have_advantage_and_grant_it(name, attack):
    scene = Encounter(beast(name, 3, size="medium"), victim()).do("use reckless-attack")
    assert scene.dice_for(f"attack {attack}") == 2
    assert scene.do("end").dice_for("attack club") == 2


def test_keen_senses_add_5_to_passive_perception_and_advantage_to_a_search():
    for face, hidden in (15, False), (16, True):
        scene = Encounter(beast("commoner", 4), victim(8, traits=["keen-senses"]), map=BARS).do("hide", face)
        assert scene.red["hidden"] == hidden
    assert not scene.do("end").do("search", 2, 16).red["hidden"]


def test_noisy_armor_hampers_stealth():
    assert not Encounter(beast("hobgoblin", 4), victim(8), map=BARS).do("hide", 19, 2).red["hidden"]


@pytest.mark.parametrize(
    ("sheet", "save", "tags", "dice"),
    [
        ({"traits": ["magic-resistance"]}, "strength", ["magical"], 2),
        ({"traits": ["magic-resistance"]}, "strength", [], 1),
        ({"traits": ["gnome-cunning"]}, "wisdom", ["magical"], 2),
        ({"traits": ["gnome-cunning"]}, "constitution", ["magical"], 1),
        ({"traits": ["danger-sense"]}, "dexterity", [], 2),
        ({"traits": ["danger-sense"], "conditions": ["blinded"]}, "dexterity", [], 1),
        ({"brave_against": ["frightened"]}, "wisdom", [], 2),
        ({"brave_against": ["charmed"]}, "wisdom", [], 1),
    ],
)
def test_advantage_on_saves(sheet, save, tags, dice):
    scene = Encounter(hexer(save=save, dc=10, conditions=["frightened"], tags=tags), victim(**sheet))
    assert scene.do("use hex", *(2, 15)[-dice:]).happened("save")


@pytest.mark.parametrize(("trait", "tag"), [("sleepless", "sleep"), ("web-walker", "web")])
def test_magic_sleep_and_webs_pass_some_by(trait, tag):
    for traits, conditions in ([trait], []), ([], ["restrained"]):
        scene = Encounter(hexer(conditions=["restrained"], tags=[tag]), victim(traits=traits))
        assert scene.do("use hex").blue["conditions"] == conditions


def test_armor_rules_out_mage_armor_and_metal_draws_a_shock():
    assert not Encounter(hero("wizard", 2, traits=["armored"]), victim()).can("cast mage-armor 1")
    assert Encounter(hero("wizard", 2), victim()).can("cast mage-armor 1")
    for name, dice in ("guard", 2), ("bandit", 1):
        assert Encounter(hero("wizard"), monster(name)).dice_for("cast shocking-grasp") == dice


@pytest.mark.parametrize(("faces", "hp"), [((15, 4, 6), 1), ((15, 4, 5), 0), ((20, 1, 1), 0)])
def test_undead_fortitude_is_a_save_of_5_plus_the_damage_but_not_against_a_critical(faces, hp):
    assert Encounter(beast("commoner"), monster("zombie", starting_hp=2)).do("attack club", *faces).blue["hp"] == hp


def test_undead_fortitude_is_no_use_against_radiance():
    assert Encounter(hexer(damage="3 radiant"), monster("zombie", starting_hp=2)).do("use hex").blue["out"]


@pytest.mark.parametrize(("damage", "hp"), [(7, 1), (8, 0)])
def test_a_boar_is_relentless_against_a_small_blow(damage, hp):
    assert Encounter(hexer(damage=f"{damage} fire"), monster("boar", starting_hp=5)).do("use hex").blue["hp"] == hp


def test_relentless_works_once():
    scene = Encounter(hexer(damage="7 fire"), monster("boar", starting_hp=5)).do("use hex").until("red_0")
    assert scene.do("use hex").blue["out"]


@pytest.mark.parametrize(("kind", "hp"), [("cold", 74), ("fire", 64), ("acid", 64)])
def test_fire_and_acid_stop_a_trolls_regeneration_for_one_turn(kind, hp):
    scene = Encounter(hexer(damage=f"20 {kind}"), monster("troll")).do("use hex").do("end")
    assert scene.blue["hp"] == hp
    assert scene.until("blue_0").blue["hp"] == hp + 10


@pytest.mark.parametrize(("kind", "hp"), [("cold", 10), ("fire", 0)])
def test_a_troll_dies_only_by_starting_its_turn_at_0_and_not_regenerating(kind, hp):
    scene = Encounter(hexer(damage=f"200 {kind}"), monster("troll")).do("use hex")
    assert (scene.blue["hp"], scene.blue["out"]) == (0, False)
    assert (scene.do("end").blue["hp"], scene.blue["out"]) == (hp, hp == 0)


def test_lightning_heals_a_flesh_golem():
    scene = Encounter(hexer(damage="9 lightning"), monster("flesh-golem", starting_hp=50))
    assert scene.do("use hex").blue["hp"] == 59


def test_a_rampage_is_half_the_speed_and_a_bite():
    scene = run(Encounter(beast("gnoll", 0), victim(7, hp=1), victim(10)), 6).do("attack spear", 15, 1)
    scene = run(scene, 3)
    assert (scene.legal("move"), scene.legal("attack")) == ([], ["attack bite"])
    assert scene.do("attack bite", 15, 1)["blue_1"]["hp"] == 97


def test_an_aggressive_orc_gains_its_speed_toward_a_foe():
    scene = run(Encounter(beast("orc", 0), victim(13)), 6).do("use aggressive")
    assert not scene.can("move w")
    assert run(scene, 6).can("attack greataxe")


@pytest.mark.parametrize(
    ("name", "conditions", "actor"), [("owl", [], "red_0"), ("hawk", [], "blue_0"), ("owl", ["prone"], "blue_0")]
)
def test_flyby_spares_only_one_that_flies(name, conditions, actor):
    assert Encounter(beast(name, speed=30, conditions=conditions), victim()).do("move w").actor == actor


@pytest.mark.parametrize(("hp", "dice"), [(13, 2), (12, 1)])
def test_a_swarm_bites_in_its_own_space_and_weakens_at_half(hp, dice):
    scene = Encounter(beast("swarm-of-rats", starting_hp=hp), victim())
    assert not scene.can("attack bites")
    assert scene.do("move e").do("attack bites", 15, *[3] * dice).blue["hp"] == 100 - 3 * dice
    assert scene.do("end").red["at"] == scene.blue["at"]


def test_a_swarm_cannot_be_healed():
    assert not Encounter(beast("swarm-of-rats", starting_hp=5, potions=1), victim()).can("use healing-potion")


def test_a_multiattack_is_one_of_its_routines_in_any_order():
    scene = Encounter(beast("manticore", 2), victim()).do("attack claw", 1)
    assert scene.legal("attack") == ["attack bite", "attack claw"]
    assert scene.do("attack bite", 1).legal("attack") == ["attack claw"]
    assert not scene.do("attack claw", 1).legal("attack")
    assert not Encounter(beast("ape"), victim(6)).do("attack rock", 1).legal("attack")


@pytest.mark.parametrize(("face", "back"), [(4, False), (5, True)])
def test_breaths_share_one_use_which_recharges_as_the_turn_starts(face, back):
    scene = Encounter(beast("silver-dragon-wyrmling"), victim()).do("use cold-breath", 1, 2, 3, 3, 13)
    assert scene.blue["hp"] == 96
    assert len(scene.do("end").do("end", face).legal("use")) == 2 * back


def test_a_breath_can_push():
    assert Encounter(beast("bronze-dragon-wyrmling"), victim()).do("use repulsion-breath", 11).blue["at"] == [10, 3]


@pytest.mark.parametrize(
    ("name", "attack", "faces", "sheet", "damage", "conditions"),
    [
        ("wolf", "bite", (1, 1, 10), {}, 4, ["prone"]),
        ("wolf", "bite", (1, 1, 11), {}, 4, []),
        ("ghoul", "claws", (1, 1, 9), {}, 4, ["paralyzed"]),
        ("ghoul", "claws", (1, 1), {"kind": "undead"}, 4, []),
        ("gladiator", "shield-bash", (1, 1), {"size": "large"}, 6, []),
        ("giant-poisonous-snake", "bite", (1, 10, 3, 3, 3), {}, 14, []),
        ("giant-poisonous-snake", "bite", (1, 11, 3, 3, 3), {}, 9, []),
        ("giant-centipede", "bite", (1, 11), {}, 3, []),
        ("homunculus", "bite", (6,), {}, 1, ["poisoned"]),
        ("homunculus", "bite", (5,), {}, 1, ["poisoned", "prone", "unconscious"]),
    ],
)
def test_what_rides_on_a_hit(name, attack, faces, sheet, damage, conditions):
    scene = Encounter(beast(name), victim(**sheet)).do(f"attack {attack}", 15, *faces)
    assert (100 - scene.blue["hp"], scene.blue["conditions"]) == (damage, conditions)


def test_a_critical_hit_does_not_double_poison_that_follows_a_save():
    assert Encounter(beast("giant-wasp"), victim()).do("attack sting", 20, 1, 1, 2, 3, 3, 3).blue["hp"] == 87


def test_a_shake_wakes_one_whom_a_sprite_has_drugged_and_leaves_it_poisoned():
    scene = Encounter(beast("sprite"), victim(6), victim(7, 4)).do("attack shortbow").do("target blue_0", 15, 5)
    assert scene.do("end").do("wake blue_0").blue["conditions"] == ["poisoned", "prone"]


def test_one_whom_venom_drops_is_stable_and_paralyzed():
    scene = Encounter(monster("giant-wasp"), hero("wizard", spells=[], starting_hp=4), hero("fighter", 1, 9))
    scene.do("attack sting", 15, 1, 2, 6, 6, 6)
    assert (scene.red["stable"], {"paralyzed", "poisoned"} <= {*scene.red["conditions"]}) == (True, True)


@pytest.mark.parametrize(("save", "most"), [(12, 94), (13, 100)])
def test_life_drain_lowers_the_maximum(save, most):
    assert Encounter(beast("wight"), victim()).do("attack life-drain", 15, 4, save).blue["max_hp"] == most


@pytest.mark.parametrize(("face", "conditions"), [(11, ["grappled", "restrained"]), (12, [])])
def test_a_bite_that_grapples_has_a_dc_to_escape(face, conditions):
    scene = Encounter(beast("crocodile", 2), victim()).do("attack bite", 15, 1).do("end")
    assert scene.do("escape", face).blue["conditions"] == conditions


def test_a_crocodile_bites_only_what_it_holds_and_lashes_only_others():
    scene = Encounter(beast("giant-crocodile", 1), victim(), victim(4, 4)).do("attack bite")
    scene.do("target blue_0", 15, 1, 1, 1).do("attack tail", 15, 1, 1, 20)
    assert scene["blue_1"]["hp"] == 93
    assert scene.until("red_0").do("attack bite", 1, 1).event("miss").target == "blue_0"


def test_a_web_is_burst_by_strength():
    scene = Encounter(beast("giant-spider"), victim(8, acrobatics=9)).do("attack web", 15).do("end")
    assert scene.do("escape", 11, 1).blue["conditions"] == ["restrained"]  # then the web fails to recharge
    assert scene.do("end").do("escape", 12).blue["conditions"] == []


@pytest.mark.parametrize(("squares", "faces", "hp", "conditions"), [(4, (5, 10), 93, ["prone"]), (3, (), 98, [])])
def test_a_charge_needs_its_run(squares, faces, hp, conditions):
    scene = run(Encounter(beast("boar"), victim(4 + squares)), squares).do("attack tusk", 15, 1, *faces)
    assert (scene.blue["hp"], scene.blue["conditions"]) == (hp, conditions)


def test_a_minotaurs_charge_throws_its_target_back():
    scene = run(Encounter(beast("minotaur"), victim(7)), 2).do("attack gore", 15, 1, 1, 1, 1, 13)
    assert (scene.blue["hp"], scene.blue["at"], scene.blue["conditions"]) == (92, [9, 3], ["prone"])


@pytest.mark.parametrize(("save", "attacks"), [(11, ["attack bite"]), (12, [])])
def test_a_pounce_that_fells_allows_a_bite(save, attacks):
    assert run(Encounter(beast("panther"), victim(8)), 4).do("attack claw", 15, 1, save).legal("attack") == attacks


@pytest.mark.parametrize("prone", [False, True])
def test_a_stomp_is_for_the_prone(prone):
    assert Encounter(beast("elephant", 1), victim(conditions=["prone"] * prone)).can("attack stomp") == prone


def test_a_mephit_bursts_on_friend_and_foe_beside_it():
    units = beast("commoner", hp=20), monster("steam-mephit", starting_hp=1), victim(5), victim(6)
    scene = Encounter(*units).do("attack club", 15, 1, 6, 9, 9)
    assert [unit["hp"] for unit in scene.saved["units"]] == [14, 0, 94, 100]


def test_a_heated_body_burns_one_who_hits_it_from_beside():
    assert Encounter(beast("commoner", hp=20), monster("azer")).do("attack club", 19, 1, 7).red["hp"] == 13
    scene = Encounter(hero("fighter", weapons=["glaive"]), monster("azer", 5))
    assert scene.do("attack glaive", 19, 1).red["hp"] == 12


@pytest.mark.parametrize("sheet", [{}, {"immune_mundane": ["piercing"]}])
def test_barbs_hurt_a_grappler_and_are_no_attack(sheet):
    scene = Encounter(beast("commoner", hp=20, **sheet), monster("barbed-devil")).do("grapple blue_0", 19, 1)
    assert scene.do("end", 7).red["hp"] == 13


def test_a_parry_adds_to_ac_against_one_melee_attack():
    scene = Encounter(beast("thug"), monster("noble")).do("attack mace", 12).do("use parry")
    assert scene.blue["hp"] == 9
    assert scene.do("attack mace", 12, 1).blue["hp"] == 6
    assert Encounter(beast("thug"), monster("noble", 8)).do("attack heavy-crossbow", 13, 1).blue["hp"] == 8


@pytest.mark.parametrize(("name", "attack", "damage"), [("hobgoblin", "longsword", 2), ("spy", "shortsword", 3)])
def test_martial_advantage_and_sneak_attack_come_once_a_turn_beside_an_ally(name, attack, damage):
    scene = Encounter(beast(name, attacks_per_action=2), beast("commoner", 5), victim())
    assert scene.do(f"attack {attack}", 15, 1, 5, 5).do(f"attack {attack}", 15, 1).blue["hp"] == 90 - 2 * damage


def test_an_innate_spell_takes_a_use_and_no_slot():
    scene = Encounter(beast("dust-mephit"), victim(12, hp=5), victim(12, 10)).do("cast sleep").do("target blue_0")
    assert "unconscious" in scene.do("centre", 1, 1, 1, 1, 1).blue["conditions"]
    assert not scene.until("red_0").legal("cast")


def test_an_imp_is_invisible_until_it_attacks():
    scene = Encounter(beast("imp"), victim()).do("use invisibility").until("red_0")
    assert scene.do("attack sting", 1, 2).red["conditions"] == []

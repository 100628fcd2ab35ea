"""Class features. A hero's best ability gives +3, or +4 from level 4. A foe has AC 10 and a club at +2 for 1d4."""

import pytest

from scenes import Encounter, hero, monster


def foe(x=4, y=3, **sheet):
    return monster("commoner", x, y, **{"hp": 100} | sheet)


def friend(x=3, y=4, **sheet):
    return foe(x, y, side="red", **sheet)


def dice(scene, reason="damage"):
    return [f"{len(event.faces)}d{event.sides}" for event in scene.events if event.reason == reason]


@pytest.mark.parametrize(
    ("calling", "action", "level"),
    [
        ("fighter", "use action-surge", 2),
        ("rogue", "bonus-dash", 2),
        ("rogue", "bonus-disengage", 2),
        ("cleric", "use turn-undead", 2),
        ("cleric", "use preserve-life", 2),
        ("barbarian", "use reckless-attack", 2),
        ("barbarian", "use frenzy", 3),
        ("paladin", "use sacred-weapon", 3),
        ("paladin", "use turn-the-unholy", 3),
    ],
)
def test_the_level_at_which_a_feature_comes(calling, action, level):
    scenes = [Encounter(hero(calling, each, starting_hp=1), foe(kind="undead")) for each in (level - 1, level)]
    assert [scene.can(action) for scene in scenes] == [False, True]


@pytest.mark.parametrize(("level", "count"), [(4, 1), (5, 2)])
@pytest.mark.parametrize("calling", ["fighter", "barbarian", "paladin", "ranger", "rogue", "cleric", "wizard"])
def test_extra_attack(calling, level, count):
    scene = Encounter(hero(calling, level, weapons=["mace"]), foe())
    for _ in range(1 if calling in ("rogue", "cleric", "wizard") else count):
        scene.do("attack mace", 1)
    assert not scene.can("attack mace")


def test_second_wind_heals_once_for_a_bonus_action():
    scene = Encounter(hero("fighter", 3, starting_hp=1), foe()).do("use second-wind", 6)
    assert (scene.red["hp"], dice(scene, "healing"), scene.can("attack longsword")) == (10, ["1d10"], True)
    assert not scene.until("red_0").can("use second-wind")


def test_action_surge_gives_a_whole_action_once():
    scene = Encounter(hero("fighter", 5), foe()).do("attack longsword", 1).do("use action-surge")
    for _ in range(3):
        scene.do("attack longsword", 1)
    assert not scene.can("attack longsword") and not scene.until("red_0").can("use action-surge")


@pytest.mark.parametrize(("level", "face", "count"), [(2, 19, 1), (3, 18, 1), (3, 19, 2)])
def test_improved_critical(level, face, count):
    assert dice(Encounter(hero("fighter", level), foe()).do("attack longsword", face, *[1] * count)) == [f"{count}d8"]


@pytest.mark.parametrize(("level", "count"), [(1, 1), (2, 1), (3, 2), (4, 2), (5, 3)])
def test_sneak_attack_grows_and_comes_once_a_turn(level, count):
    scene = Encounter(hero("rogue", level), friend(), foe())
    assert dice(scene.do("attack shortsword", 10, 1, *[1] * count)) == ["1d6", f"{count}d6"]
    assert dice(scene.do("attack off-hand-dagger", 10, 1)) == ["1d4"]


@pytest.mark.parametrize(
    ("weapon", "own", "theirs", "others", "sneaks"),
    [
        ("rapier", [], [], [], False),
        ("rapier", [], ["prone"], [], True),
        ("mace", [], ["prone"], [], False),
        ("rapier", ["poisoned"], [], [friend()], False),
        ("rapier", [], [], [friend(conditions=["stunned"])], False),
    ],
)
def test_what_sneak_attack_needs(weapon, own, theirs, others, sneaks):
    scene = Encounter(hero("rogue", weapons=[weapon], conditions=own), *others, foe(conditions=theirs))
    scene.do(f"attack {weapon}", *[15] * (1 + bool(own or theirs)), *[1] * (1 + sneaks))
    assert len(dice(scene)) == 1 + sneaks


def test_sneak_attack_rides_on_an_arrow_doubles_on_a_critical_and_comes_again_in_a_foes_turn():
    scene = Encounter(hero("rogue"), foe(6), friend(7, 3))
    assert dice(scene.do("attack shortbow", 20, 1, 1, 1, 1)) == ["2d6", "2d6"]
    scene.do("move e").do("move e").do("end").do("move ne")
    assert dice(scene.do("attack shortsword", 15, 1, 1)) == ["1d6", "1d6"]


def test_cunning_action_hides_with_expertise():
    scene = Encounter(hero("rogue", 2, x=0, y=0), foe(2, 0), map=".#.\n.#.\n...").do("bonus-hide", 10)
    assert (scene.red["stealth"], scene.can("dodge"), scene.can("bonus-dash")) == (17, True, False)


@pytest.mark.parametrize(("level", "actions"), [(2, 0), (3, 1)])
def test_fast_hands_work_a_second_door(level, actions):
    scene = Encounter(hero("rogue", level, x=0, y=0), foe(3, 0), map="....\n....", doors="1,0 1,1")
    scene.do("open e").do("shut e")
    assert scene.saved["turn"]["actions"] == actions


def test_uncanny_dodge_halves_one_hit_from_a_foe_in_sight():
    scene = Encounter(foe(attacks_per_action=2), hero("rogue", 5, hp=50)).do("attack club", 19)
    assert scene.do("use uncanny-dodge", 3).do("attack club", 19, 3).red["hp"] == 46
    assert Encounter(foe(), hero("rogue", 4, hp=50)).do("attack club", 19, 3).red["hp"] == 47
    unseen = Encounter(foe(conditions=["invisible"]), hero("rogue", 5, hp=50))
    assert unseen.do("attack club", 19, 19, 3).red["hp"] == 47


@pytest.mark.parametrize(("slot", "healed"), [(1, 1 + 3 + 3), (2, 2 + 3 + 4)])
def test_disciple_of_life(slot, healed):
    scene = Encounter(hero("cleric", 3, starting_hp=1), foe()).do(f"cast cure-wounds {slot}", *[1] * slot)
    assert scene.red["hp"] == 1 + healed


def test_disciple_of_life_adds_nothing_to_a_potion():
    assert Encounter(hero("cleric", starting_hp=1, potions=1), foe()).do("use healing-potion", 1, 1).red["hp"] == 5


@pytest.mark.parametrize(
    ("calling", "feature", "dc", "fiends"), [("cleric", "turn-undead", 13, []), ("paladin", "turn-the-unholy", 12, [1])]
)
def test_turning_reaches_thirty_feet_and_spends_channel_divinity(calling, feature, dc, fiends):
    foes = foe(9, kind="undead", saves={"wisdom": 1}), foe(5, 5, kind="fiend"), foe(10, kind="undead"), foe(5, 1)
    scene = Encounter(hero(calling, 3, starting_hp=1), *foes).do(f"use {feature}", dc - 2, *fiends)
    assert [index for index in range(4) if scene[f"blue_{index}"]["conditions"] == ["turned"]] == [0, *fiends]
    assert not scene.red["uses"].get("channel-divinity")


def turned(**sheet):
    return Encounter(hero("cleric", 2), foe(kind="undead", **sheet), map="\n".join(["." * 20] * 7))


def test_the_turned_can_only_run_and_damage_frees_them():
    scene = turned().do("use turn-undead", 1).do("move w")
    assert scene.do("end").fight.legal() == ["move ne", "move e", "move se"]
    while scene.actor == "blue_0":
        scene.do("move e" if scene.can("move e") else "end")
    assert scene.blue["at"] == [16, 3]
    assert scene.do("move e").do("move e").do("cast sacred-flame", 1, 1).blue["conditions"] == []


def test_the_turned_may_try_to_break_a_hold():
    scene = turned().do("grapple blue_0", 20, 1).until("red_0").do("use turn-undead", 1).do("end")
    assert scene.can("escape")


@pytest.mark.parametrize(("level", "challenge", "destroyed"), [(4, "1/2", False), (5, "1/2", True), (5, "1", False)])
def test_destroy_undead(level, challenge, destroyed):
    scene = Encounter(hero("cleric", level), foe(kind="undead", challenge=challenge), foe(9))
    assert scene.do("use turn-undead", 1).blue["out"] == destroyed


def test_preserve_life_shares_five_points_a_level_up_to_half():
    hurt = friend(hp=10, starting_hp=1), friend(9, starting_hp=2), friend(10, starting_hp=1)
    scene = Encounter(hero("cleric", 3), *hurt, friend(2, kind="undead", starting_hp=1), foe(kind="undead"))
    scene.do("use preserve-life")
    assert [scene[f"red_{index}"]["hp"] for index in range(1, 5)] == [5, 13, 1, 1]
    assert not scene.until("red_0").can("use turn-undead")


@pytest.mark.parametrize(("level", "slot", "spared"), [(1, 1, 0), (2, 1, 2), (3, 2, 3)])
def test_sculpt_spells(level, slot, spared):
    friends = friend(5, 2), friend(5, 4), friend(6, 2), friend(6, 4)
    scene = Encounter(hero("wizard", level), *friends, foe())
    scene.fight.apply(f"cast burning-hands {slot}")
    assert sum(scene[f"red_{index}"]["hp"] == 100 for index in range(1, 5)) == spared


def test_only_evocations_are_sculpted():
    scene = Encounter(hero("wizard", 2), friend(10, 4, hp=5), foe(10)).do("cast sleep 1").do("centre", *[1] * 5)
    assert "unconscious" in scene["red_1"]["conditions"]


def raging(level=1, target=None, **sheet):
    return Encounter(hero("barbarian", level, hp=50, **sheet), target or foe()).do("use rage")


def test_rage_adds_to_melee_damage_with_strength():
    assert raging().do("attack greataxe", 10, 1).blue["hp"] == 94
    assert raging(target=foe(6)).do("attack thrown-javelin", 10, 1).blue["hp"] == 96


@pytest.mark.parametrize(("kind", "lost"), [("bludgeoning", 4), ("piercing", 4), ("slashing", 4), ("fire", 9)])
def test_rage_resists_weapons(kind, lost):
    scene = raging(target=foe(attacks={"club": {"to_hit": 5, "hit": f"9 {kind}"}})).do("attack greataxe", 1).do("end")
    assert scene.do("attack club", 19).red["hp"] == 50 - lost


def test_rage_gives_advantage_on_strength_and_forbids_spells():
    scene = raging(target=foe(features={"gust": {"save": "strength", "dc": 15, "push": 5}}), spells=["fire-bolt"])
    assert not scene.can("cast fire-bolt")
    assert scene.do("shove blue_0", 1, 15, 15).happened("success")
    assert scene.do("end").do("use gust", 1, 15).happened("save")


def test_rage_does_nothing_in_heavy_armor():
    scene = Encounter(hero("barbarian", armor="chain-mail"), foe())
    if scene.can("use rage"):
        scene.do("use rage")
    assert scene.do("attack greataxe", 10, 1).blue["hp"] == 96


def test_rage_needs_an_attack_or_a_wound_each_round():
    assert raging().do("end").red["conditions"] == []
    scene = raging().do("attack greataxe", 1).do("end").do("attack club", 19, 4).do("end").do("end")
    assert scene.red["conditions"] == ["raging"]
    assert scene.do("end").do("end").red["conditions"] == []


def test_rage_lasts_a_minute():
    scene = raging()
    for _ in range(10):
        assert scene.red["conditions"] == ["raging"]
        scene.do("attack greataxe", 1).until("red_0")
    assert scene.red["conditions"] == []


@pytest.mark.parametrize(("level", "rages"), [(1, 2), (2, 2), (3, 3), (5, 3)])
def test_how_many_rages(level, rages):
    assert raging(level).red["uses"]["rage"] == rages - 1


@pytest.mark.parametrize(("calling", "feature"), [("barbarian", "rage"), ("paladin", "sacred-weapon")])
def test_falling_unconscious_ends_a_rage_or_a_sacred_weapon(calling, feature):
    scene = Encounter(hero(calling, 3, starting_hp=1), foe(), friend(9, 9)).do(f"use {feature}")
    if scene.can("attack greataxe"):
        scene.do("attack greataxe", 1)
    assert scene.do("end").do("attack club", 19, 4).red["conditions"] == ["prone"]


def test_frenzy_gives_a_bonus_attack_from_the_next_turn_and_then_exhausts():
    scene = Encounter(hero("barbarian", 3), foe()).do("use frenzy").do("attack greataxe", 1)
    assert not scene.can("attack greataxe")
    assert not scene.until("red_0").do("attack greataxe", 1).do("attack greataxe", 1).can("attack greataxe")
    assert scene.until("red_0").do("end").red["conditions"] == ["exhausted"]


def test_reckless_attack_gives_advantage_both_ways():
    scene = Encounter(hero("barbarian", 2), foe()).do("use reckless-attack")
    assert scene.do("attack greataxe", 2, 15, 1).contest[0] == 20
    assert scene.do("end").do("attack club", 2, 15, 1).contest[0] == 17
    assert scene.do("end").dice_for("attack greataxe") == 1
    assert not scene.do("attack greataxe", 1).can("use reckless-attack")


def test_reckless_attack_does_not_help_a_throw_or_an_opportunity_attack():
    assert Encounter(hero("barbarian", 2), foe(6)).do("use reckless-attack").dice_for("attack thrown-javelin") == 1
    scene = Encounter(hero("barbarian", 2), foe()).do("use reckless-attack").do("end").do("move e")
    assert scene.dice_for("attack greataxe") == 1


@pytest.mark.parametrize(("level", "conditions", "count"), [(1, [], 1), (2, [], 2), (2, ["blinded"], 1)])
def test_danger_sense(level, conditions, count):
    trip = {"save": "dexterity", "dc": 10, "conditions": ["prone"]}
    scene = Encounter(foe(features={"trip": trip}), hero("barbarian", level, conditions=conditions))
    assert scene.dice_for("use trip") == count


def test_lay_on_hands_draws_on_five_points_a_level():
    others = friend(starting_hp=96), friend(2, starting_hp=1), friend(4, kind="construct", starting_hp=1)
    scene = Encounter(hero("paladin", 2), *others, foe(9)).do("use lay-on-hands")
    assert scene.legal("choose") == ["choose red_1", "choose red_2"]
    scene.do("choose red_1").until("red_0").do("use lay-on-hands").until("red_0")
    assert (scene["red_1"]["hp"], scene["red_2"]["hp"], scene.can("use lay-on-hands")) == (100, 7, False)


@pytest.mark.parametrize(
    ("slot", "kind", "face", "count"),
    [(1, "beast", 10, 2), (2, "beast", 10, 3), (1, "undead", 10, 3), (2, "fiend", 10, 4), (1, "beast", 20, 4)],
)
def test_divine_smite(slot, kind, face, count):
    scene = Encounter(hero("paladin", 5), foe(kind=kind, immune=["slashing"])).do("attack longsword", face)
    scene.do(f"smite {slot}", *[1] * (1 + face // 20), *[2] * count)
    assert (dice(scene)[-1], scene.blue["hp"], sum(scene.red["slots"])) == (f"{count}d8", 100 - 2 * count, 5)


def test_a_thrown_weapon_carries_no_smite():
    assert Encounter(hero("paladin", 2), foe(6)).do("attack thrown-javelin", 10, 1).can("end")


@pytest.mark.parametrize(("charisma", "bonus"), [(16, 3), (8, 1)])
def test_sacred_weapon_adds_charisma_and_is_magical(charisma, bonus):
    scene = Encounter(hero("paladin", 3, charisma=charisma, slots=[]), foe(immune_mundane=["slashing"]))
    scene.do("use sacred-weapon").until("red_0").do("attack longsword", 10, 1)
    assert (scene.contest[0], scene.blue["hp"]) == (15 + bonus, 94)


def test_colossus_slayer_adds_a_d8_once_a_turn_against_the_wounded():
    scene = Encounter(hero("ranger", 5), foe(8))
    assert dice(scene.do("attack longbow", 10, 1)) == ["1d8"]
    assert dice(scene.do("attack longbow", 10, 1, 1)) == ["1d8", "1d8"]
    assert dice(scene.until("red_0").do("attack longbow", 10, 1, 1).do("attack longbow", 10, 1)) == ["1d8"]
    assert dice(Encounter(hero("ranger", 2), foe(8, starting_hp=50)).do("attack longbow", 10, 1)) == ["1d8"]

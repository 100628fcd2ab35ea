"""Spells, and characters and spells that are refused. A wizard has Intuition 3 and 4 points."""

import pytest

from quintain import InputError
from scenes import FREE_ATTACKS, Realm, blue, red

WIZARD = red(build="wizard")


@pytest.mark.parametrize(("resistance", "lost"), [(3, 5), (4, 2)])
def test_a_resisted_spell_still_has_its_partial_effect(resistance, lost):
    scene = Realm(WIZARD, blue(8, 3)).do("cast frost-dart 1", 2, 5, resistance)
    assert (scene.blue["life"], scene.blue["wounds"], scene.red["points"]) == (12 - lost, 1, 3)


def test_a_resisted_palsy_still_takes_a_point_of_dexterity():
    assert Realm(WIZARD, blue()).do("cast palsy 1", 1, 6).blue["drained"] == {"dexterity": 1}
    assert Realm(WIZARD, blue()).do("cast palsy 2", 6, 6, 6).blue["drained"] == {"dexterity": 2}


def test_points_limit_the_dice_and_range_the_spells():
    assert Realm(WIZARD, blue(8, 3)).edit("red_0", points=2).legal("cast") == [
        f"cast {spell} {dice}" for spell in ("frost-dart", "palsy") for dice in (1, 2)
    ]


def test_an_area_spell_catches_friends_too_and_can_injure_with_fire():
    scene = Realm(WIZARD, red(7, 3, intuition=0), blue(8, 3), blue(8, 5, intuition=2))
    scene.do("cast fireburst 3").do("aim blue_0", 1, 1, 1, 2, 2, 6, 1, 2, 2, 2)
    assert [scene[unit]["life"] for unit in ("red_1", "blue_0", "blue_1")] == [10, 8, 12]
    assert scene.blue["injuries"] == {"burnt-feet": True}


def test_a_touch_spell_needs_no_roll_to_hit_but_draws_a_free_attack():
    scene = Realm(WIZARD, blue(build="knight"), rules=FREE_ATTACKS).do("cast shock 1", 6)
    assert scene.fight.legal() == ["decline", "free-attack"]
    assert scene.do("decline", 3, 3, 1).blue["life"] == 6
    stopped = Realm(WIZARD, blue(), rules=FREE_ATTACKS).do("cast shock 1", 6).do("free-attack", 5, 1)
    assert (stopped.blue["life"], stopped.red["life"], stopped.red["points"]) == (12, 11, 3)


@pytest.mark.parametrize(("faces", "life"), [((4,), 12), ((3, 5, 1), 7)])
def test_a_higher_counter_stops_the_whole_spell_and_a_tie_does_not(faces, life):
    scene = Realm(WIZARD, blue(8, 3, build="wizard", dexterity=0)).do("cast frost-dart 1", 3)
    assert scene.fight.legal() == ["decline", "counter 1", "counter 2", "counter 3"]
    scene.do("counter 1", *faces)
    assert [scene.blue[key] for key in ("life", "points", "immediate")] == [life, 3, False]


def test_nobody_counters_without_points_or_an_immediate_action():
    scene = Realm(WIZARD, blue(build="wizard", dexterity=0)).edit("blue_0", immediate=False)
    assert scene.do("cast frost-dart 1", 3, 5, 1).blue["life"] == 7


def test_quicken_casts_with_the_immediate_action_on_turn_or_after_an_enemys():
    scene = Realm(WIZARD, blue()).do("quicken frost-dart 1", 1, 2, 1)
    assert (scene.can("cast frost-dart 1"), scene.legal("quicken")) == (True, [])
    later = Realm(WIZARD, blue()).do("end").do("end")
    assert (later.fight.round, later.actor) == (1, "red_0")
    assert later.do("quicken frost-dart 1", 1, 2, 1).blue["life"] == 10


def test_a_scenario_can_add_spells_weapons_armour_and_injuries():
    scene = Realm(
        red(weapons=["pike"], spells=["wither"], points=1),
        blue(5, 3, armour="scale"),
        weapons={"pike": {"damage": 8, "range": 10, "hands": 2}},
        armour={"scale": {"ac": 6}},
        spells={"wither": {"range": 10, "drains": {"strength": 2}}},
        injuries={"lost-nerve": {"rolls": [3, 18], "drains": {"intuition": 1}}},
    )
    scene.do("quicken wither 1", 6, 1).do("attack blue_0", 6, 4, 3, 3, 3)
    assert (scene.contest, scene.blue["drained"]) == ((8, 6), {"strength": 2, "intuition": 1})


@pytest.mark.parametrize("name", ["sword", "leather", "shock"])
def test_a_weapon_armour_or_spell_can_be_banned(name):
    unit = blue(build="warrior", spells=["shock"], points=1)
    plain, banned = (
        Realm(red(), unit, rules={"banned_blue": bans, "banned": ["boost", "draw", "quicken"]}).do("end")
        for bans in ([], [name])
    )
    assert (str(plain.fight), plain.fight.legal()) != (str(banned.fight), banned.fight.legal())


@pytest.mark.parametrize(
    ("character", "extra", "cause"),
    [
        ({"strength": 12}, {}, "strength.*from 0 to 9"),
        ({"speed": 32}, {}, "multiple of 5 feet"),
        ({"weapons": ["sord"]}, {}, "Did you mean 'sword'"),
        ({"spells": ["fireburst"], "points": 2}, {}, "could never cast fireburst"),
        ({"build": "wizzard"}, {}, "Did you mean 'wizard'"),
        ({}, {"spells": {"nil": {"range": 30}}}, "nil: it does nothing"),
        ({}, {"spells": {"far": {"damage": 1}}}, "needs a range"),
        ({}, {"spells": {"shock": {"range": 30}}}, "touch spell has no range"),
        ({}, {"spells": {"fireburst": {"radius": 0}}}, "needs a radius"),
        ({}, {"spells": {"palsy": {"partial_drains": {"dexterity": 3}}}}, "partial effect is greater"),
        ({}, {"injuries": {"concussion": {"rolls": [17, 18]}}}, "no entry for a roll of 16"),
    ],
)
def test_a_character_or_spell_that_breaks_the_rules_is_refused(character, extra, cause):
    with pytest.raises(InputError, match=cause):
        Realm(red(**character), blue(), **extra)

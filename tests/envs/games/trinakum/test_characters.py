"""Character building, monsters and gear."""

import pytest

from quintain import InputError
from quintain.envs.games.trinakum.vocabulary import Feature
from scenes import Scene, blue, red, scenario


def sheet(**character):
    return scenario(red(**character), blue()).setup.sheets[0]


def features(**character):
    return {feature.label for feature in Feature if sheet(**character).features[feature]}


@pytest.mark.parametrize(
    ("character", "speed_strength_sense_cunning_wisdom"),
    [
        ({}, [0, 3, 0, 0, 0]),
        ({"role": "wachere"}, [0, 0, 3, 0, 0]),
        ({"archetype": "brut"}, [1, 4, 1, 0, 0]),
        ({"archetype": "brut", "attributes": ["wisdom", "cunning"]}, [0, 4, 0, 1, 1]),
        ({"archetype": "Deulere", "attributes": ["WISDOM"]}, [1, 3, 0, 2, 1]),
        ({"role": "kempe", "archetype": "scirmishere"}, [2, 3, 1, 1, 0]),
        ({"role": "hood"}, [1, 0, 2, 0, 0]),
        ({"role": "haler"}, [0, 0, 0, 0, 3]),
    ],
)
def test_attributes(character, speed_strength_sense_cunning_wisdom):
    assert list(sheet(**character).attributes) == speed_strength_sense_cunning_wisdom


@pytest.mark.parametrize(
    ("archetype", "gains"),
    {
        "brut": [
            "powerful-strikes effortless-strength",
            "improved-defenses power-block",
            "armour-smasher",
            "crushing-miss",
            "sweeping-blow",
        ],
        "duelere": ["flourish", "parry", "counter dueling-combinations", "feint", "taunt trip disarm coup-de-grace"],
        "scirmishere": [
            "polearm-master charge",
            "quick-reflexes useful-reach",
            "running-blow",
            "effortless-speed",
            "double-jab",
        ],
    }.items(),
)
def test_features_come_at_the_odd_levels(archetype, gains):
    for level in range(1, 10):
        assert features(archetype=archetype, level=level) == {
            "kempe-level",
            *" ".join(gains[: (level + 1) // 2]).split(),
        }


def test_moves_that_are_left_out_take_defaults():
    assert features(archetype="duelere", level=3, moves=["trip"]) == {"kempe-level", "trip", "flourish"}


@pytest.mark.parametrize(
    ("name", "role"),
    [("Wicceblade", "kempe")]
    + [(name, "wachere") for name in ("Blitsceot", "Hailsceot", "Wylde Archere")]
    + [(name, "hood") for name in ("Spien", "Kutt Purs", "Kutt Throte", "Trikkster")],
)
def test_an_archetype_that_is_only_a_name_plays_as_its_role_and_says_so(name, role):
    assert bytes(sheet(archetype=name)) == bytes(sheet(role=role))
    assert any("only names" in note for note in scenario(red(archetype=name), blue()).notes)


def test_draft_roles_are_labelled():
    assert any("our draft" in note for note in scenario(red(role="hexer"), blue()).notes)


@pytest.mark.parametrize(
    ("character", "cause"),
    [
        ({"level": 10}, "from 1 to 9"),
        ({"role": "wachere", "archetype": "brut"}, "archetype of the kempe"),
        ({"archetype": "brut", "attributes": ["speed", "speed"]}, "must differ"),
        ({"archetype": "brut", "attributes": ["strength", "speed"]}, "STRENGTH is 4 already"),
        ({"archetype": "scirmishere", "attributes": ["speed"]}, "SPEED is 2 already"),
        ({"archetype": "brut", "attributes": ["speed", "sense", "wisdom"]}, "the two that go from 0 to 1"),
        ({"attributes": ["speed"]}, "only a Brut"),
        ({"archetype": "duelere", "level": 2, "moves": ["parry", "trip"]}, "knows 1 of the Moves, not 2"),
        ({"archetype": "duelere", "level": 3, "moves": ["parry", "parry"]}, "listed twice"),
        ({"archetype": "brut", "moves": ["parry"]}, "only a Duelere"),
        ({"role": "haler", "gear": ["great club"]}, "not proficient"),
        ({"gear": ["armour", "armour"]}, "only one armour"),
        ({"gear": ["dagger"] * 7}, "at most 6 items"),
        ({"defenses": 20}, "follow from its role"),
        ({"wounds": 7}, "would start Downed"),
        ({"role": "monster"}, "needs defenses and max_wounds"),
    ],
)
def test_a_character_that_the_rules_do_not_allow_is_refused(character, cause):
    with pytest.raises(InputError, match=f"unit 1.*{cause}"):
        sheet(**character)


def test_a_monster_is_plain_numbers_with_claws_that_it_cannot_drop():
    scene = Scene(red(role="monster", defenses=14, max_wounds=20, dice=5, attributes={"strength": 6}), blue())
    assert not scene.legal("drop")
    assert scene.do("strike blue_0 5", *[1] * 5).contest == (11, 9)
    assert "20 of 20 Wounds left, Defenses 14" in str(scene.fight)


def test_a_scenario_can_add_gear_and_change_ours():
    gear = {"Long Knife": {"dice": "1-3", "range": 2, "wounds": 2, "traits": ["melee"]}, "armour": {"defenses": 3}}
    scene = Scene(red(gear=["long knife"]), blue(5, 3, gear=["armor"]), gear=gear).do("strike blue_0 3", 3, 3, 3)
    assert (scene.contest, scene.blue["wounds"]) == ((13, 12), 2)


def test_with_two_weapons_an_attack_uses_the_better():
    gear = {"cleaver": {"dice": 1, "wounds": 2, "traits": ["melee"]}}
    assert Scene(red(gear=["dagger", "cleaver"]), blue(), gear=gear).do("strike blue_0 1", 6).blue["wounds"] == 2


@pytest.mark.parametrize(
    ("item", "cause"),
    [
        ({"dice": 2}, "needs one of the traits"),
        ({"traits": ["melee", "ranged"]}, "one of melee, ranged and caster"),
        ({"traits": ["melee"], "dice": [3, 1]}, "the least and the most"),
        ({"traits": ["heavvy"]}, "Did you mean 'heavy'"),
        ({"traits": ["melee"], "rnage": 2}, "Did you mean 'range'"),
    ],
)
def test_gear_that_makes_no_sense_is_refused(item, cause):
    with pytest.raises(InputError, match=cause):
        scenario(gear={"thing": item})


def test_every_unit_of_the_largest_fight_can_be_named():
    foes = [blue(x, y) for x in range(9) for y in range(4) if (x, y) != (4, 0)][:31]
    scene = Scene(red(4, 0, role="wachere"), *foes)
    assert len(scene.legal("shoot")) == 31
    assert scene.do("shoot blue_30 2", 5, 5)["blue_30"]["wounds"] == 1

"""Homebrew in play. A level 1 Kempe adds 4 to a STRIKE, and a dummy has Defenses 9."""

from random import Random

import pytest

import quintain
from quintain.envs.fights.fight import position_of, start_fight
from quintain.envs.games.trinakum.homebrew.words import Effect, Fact, key_of, spelt
from quintain.evaluation.matches.match import play_match
from random_homebrew import check_homebrew
from scenes import Scene, blue, dummy, red, scenario

CHARGE = {"only_if": "strike", "extra_wounds": "run"}
PARRY = {
    "when": "targeted",
    "only_if": "strike",
    "cost_dice": "any",
    "defenses": "roll + cunning",
    "duelere_move": True,
}


def having(*others, user=None, **feature):
    """red_0 has the feature, which is called trick."""
    units = [(user or red()) | {"features": ["trick"]}, *(others or [dummy()])]
    return Scene(*units, features={"trick": feature})


def twins(name, feature, *units):
    """The same fight with the built-in feature, and with that banned and this one in its place."""
    built_in = scenario(*units)
    has = [name in reading["features"] for reading in built_in.readings]
    rewritten = [unit | {"features": ["as-data"] * own} for unit, own in zip(units, has, strict=True)]
    assert any(has)
    return built_in, scenario(*rewritten, rules={"banned": [name]}, features={"as-data": feature})


def story(events):
    return [
        (each.kind, each.unit, each.target, each.amount, each.against, each.faces)
        for each in events
        if each.thing != "as-data"
    ]


@pytest.mark.parametrize("level", [1, 5, 9])
@pytest.mark.parametrize(("name", "feature", "role"), [("charge", CHARGE, "scirmishere"), ("parry", PARRY, "duelere")])
@pytest.mark.slow
def test_charge_and_parry_as_data_give_the_same_fights_seed_for_seed(name, feature, role, level):
    sheet = {"role": role, "level": level} | ({"moves": ["parry"]} if name == "parry" else {})
    units = red(2, 3, **sheet), red(2, 4, role="brut", level=level), blue(**sheet), blue(5, 4, role="hood")
    (built_in, as_data), came_up = twins(name, feature, *units), 0
    for seed in range(20):
        one, other, chance = start_fight(built_in, seed), start_fight(as_data, seed), Random(seed)
        while not one.result:
            legal = one.legal()
            assert sorted(each.replace("parry", "use as-data") for each in legal) == sorted(other.legal())
            eager = [each for each in legal if each.startswith(("strike", "parry", "combine", "end", "move e"))]
            action = chance.choice(eager if eager and chance.random() < 0.7 else legal)
            events = other.apply(action.replace("parry", "use as-data"))
            assert story(events) == story(one.apply(action))
            came_up += any(each.thing == "as-data" for each in events)
        assert (one.result, one.round) == (other.result, other.round)
    assert came_up >= 8
    assert play_match(built_in, "plain", "plain", 500, None, 1, 1) == play_match(
        as_data, "plain", "plain", 500, None, 1, 1
    )


def test_a_passive_feature_adds_to_rolls_wounds_and_defenses():
    scene = having(attack_bonus="level + 1", extra_wounds=2).do("strike blue_0 1", 3)
    assert (scene.contest, scene.blue["wounds"]) == ((9, 9), 3)
    assert "red_0's trick adds 2." in map(str, scene.events)
    hurt = having(user=red(wounds=4), only_if="wounds left < wounds taken", defenses=3)
    assert hurt.do("end").do("strike red_0 1", 2).contest[1] == 12
    assert having(only_if="wounds left < wounds taken", defenses=3).do("end").do("strike red_0 1", 2).contest[1] == 9


def test_a_hit_whose_wounds_come_to_nothing_deals_none():
    assert not having(extra_wounds=-5).do("strike blue_0 1", 6).happened("wound")


def test_an_action_is_chosen_with_its_dice_and_then_aimed():
    scene = having(dummy(), dummy(5, 3), dummy(8, 3), when="action", cost_dice="1-2", range=2, wound="dice spent")
    assert scene.legal("use") == ["use trick 1", "use trick 2"]
    assert scene.do("use trick 2").fight.legal() == ["aim blue_0", "aim blue_1"]
    assert (scene.do("aim blue_1")["blue_1"]["wounds"], scene.red["dice"], scene.legal("use")) == (
        2,
        1,
        ["use trick 1"],
    )


def test_a_spell_rolls_to_hit_ends_hiding_and_is_banned_with_cast():
    spell = {"spell": True, "cost_dice": 1, "to_hit": "roll + strength", "wound": "1d6"}
    scene = having(**spell).do("hide blue_0").do("use trick 1", 5)
    assert (scene.contest, scene.blue["wounds"], scene.red["hiding_from"]) == ((8, 9), 0, {})
    assert scene.do("use trick 1", 6, 4).blue["wounds"] == 4
    assert not Scene(red(features=["x"]), blue(), features={"x": spell}, rules={"banned": ["cast"]}).legal("use")


def test_an_area_takes_every_foe_in_range_and_heals_its_user_once():
    units = dummy(), dummy(5, 3), dummy(8, 3)
    scene = having(*units, user=red(wounds=3), when="action", per_fight=1, target="every-foe", range=2, wound=1, heal=1)
    scene.do("use trick")
    assert [unit["wounds"] for unit in scene.saved["units"]] == [2, 1, 1, 0]


def test_a_limit_per_turn_comes_back_and_one_per_fight_does_not():
    for limit, again in (("per_turn", True), ("per_fight", False)):
        scene = having(when="action", wound=1, **{limit: 2}).do("use trick").do("use trick")
        assert not scene.legal("use")
        assert bool(scene.until("red_0").legal("use")) == again


def test_a_cost_in_life_never_takes_the_last_of_it():
    scene = having(user=red(life=60), when="action", cost_life=30, wound=1).do("use trick")
    assert (scene.red["life"], scene.legal("use")) == (30, [])


def test_a_feature_with_a_cost_is_a_choice_before_the_roll():
    scene = having(when="before-roll", cost_dice=1, attack_bonus="roll").do("strike blue_0 1")
    assert scene.fight.legal() == ["decline", "use trick 1"]
    assert (scene.do("use trick 1", 3, 2).contest[0], scene.red["dice"]) == (9, 1)


def test_wounds_added_on_a_hit_are_doubled_by_a_critical():
    assert having(when="hit", extra_wounds=1).do("strike blue_0 2", 6, 6).blue["wounds"] == 4
    chosen = having(when="hit", extra_wounds=2, per_fight=1)
    assert chosen.do("strike blue_0 1", 6).do("decline").blue["wounds"] == 1
    assert chosen.do("strike blue_0 1", 6).do("use trick").blue["wounds"] == 4


def test_a_miss_can_give_a_die_back():
    scene = having(when="miss", regain_dice=1, per_turn=1)
    assert [scene.do("strike blue_0 1", 2).red["dice"] for _ in range(2)] == [3, 2]


def test_an_attack_ends_if_its_target_fells_the_attacker_first():
    scene = having(dummy(max_wounds=1), dummy(8, 8), when="targeted", wound=1).do("end").do("strike red_0 1")
    assert (scene.blue["health"], scene.red["wounds"], scene.actor) == ("downed", 0, "blue_1")


def test_a_free_attack_follows_the_attack_that_gave_it_and_costs_no_dice():
    scene = having(when="was-missed", free_attack=2, per_turn=1).do("end").do("strike red_0 1", 2)
    assert (scene.actor, scene.fight.legal()) == ("red_0", ["decline", "strike blue_0 1", "strike blue_0 2"])
    assert (scene.do("strike blue_0 2", 3, 3).blue["wounds"], scene.red["dice"], scene.actor) == (1, 3, "blue_0")


def test_thorns_answer_a_hit_and_no_miss():
    scene = having(when="was-hit", wound=2).do("end")
    assert scene.do("strike red_0 1", 2).blue["wounds"] == 0
    assert scene.do("strike red_0 2", 5, 5).blue["wounds"] == 2


def test_features_at_a_turns_start_and_after_moving():
    assert having(user=red(wounds=3), when="turn-start", heal=1).red["wounds"] == 2
    assert having(when="turn-start", extra_moves=1).do("move n").do("move n").legal("move") == []
    scene = having(dummy(5, 3), when="after-moving", push=2).do("move n")
    assert not scene.can("use trick")
    assert scene.do("sprint se 1", 1).do("use trick").blue["at"] == [7, 3]


HARMS = {
    Effect.HEX: lambda scene: scene.blue["spells"]["hex"],
    Effect.SMASH: lambda scene: scene.blue["smashed"],
    Effect.MENACE: lambda scene: scene.red["menacing"]["blue_0"],
    Effect.DRAIN_DICE: lambda scene: 3 - scene.blue["dice"],
    Effect.TRIP: lambda scene: 2 * scene.blue["prone"],
    Effect.PROTECT: lambda scene: scene.do("end").do("strike red_0 1", 2).contest[1] - 9,
    Effect.AVENGE: lambda scene: scene.do("end").do("strike red_0 2", 5, 5).blue["wounds"],
    Effect.POISON: lambda scene: scene.do("strike blue_0 1", 6).blue["wounds"] - 1,
}


@pytest.mark.parametrize("effect", HARMS, ids=key_of)
def test_an_effect_of_two(effect):
    scene = having(when="action", cost_dice=1, **{key_of(effect): effect.about.is_flag or 2})
    assert HARMS[effect](scene.do("use trick 1")) == 2


FACTS = {
    Fact.STRENGTH: 3,
    Fact.STRIKE: 1,
    Fact.SHOOT: 0,
    Fact.ATTACK_DICE: 1,
    Fact.HEAVY: 0,
    Fact.LEVEL: 2,
    Fact.ROUND: 1,
    Fact.DICE_LEFT: 1,
    Fact.WOUNDS_TAKEN: 3,
    Fact.WOUNDS_LEFT: 5,
    Fact.LIFE: 40,
    Fact.RUN: 2,
    Fact.STEPS: 2,
    Fact.FREE_HANDS: 1,
    Fact.FOES_ADJACENT: 1,
    Fact.ALLIES_ADJACENT: 0,
    Fact.OWN_TURN: 1,
    Fact.ATTACKED: 0,
    Fact.DISTANCE: 1,
    Fact.TARGET_WOUNDS_TAKEN: 4,
    Fact.TARGET_WOUNDS_LEFT: 46,
    Fact.TARGET_DICE: 3,
    Fact.TARGET_ARMED: 0,
}


@pytest.mark.parametrize("fact", FACTS, ids=spelt)
def test_a_fact_after_two_steps_and_a_strike_of_one_die(fact):
    user = red(1, 3, level=2, wounds=3, life=40)
    scene = having(dummy(wounds=4), user=user, when="before-roll", attack_bonus=spelt(fact))
    assert scene.do("move e").do("sprint e 1", 1).do("strike blue_0 1", 2).contest[0] == 2 + 5 + FACTS[fact]


def test_an_attack_from_hiding_counts_as_hidden_although_it_ends_the_hiding():
    scene = having(when="hit", only_if="hidden", extra_wounds=3).do("hide blue_0")
    assert [scene.do("strike blue_0 1", 6).blue["wounds"] for _ in range(2)] == [4, 5]


def test_a_weapons_property_serves_only_its_own_attacks_and_whoever_picks_it_up():
    gear = {"brand": {"dice": 2, "traits": ["melee"], "features": ["burning"]}}
    scene = Scene(red(gear=["dagger", "brand"]), blue(gear=[]), gear=gear, features={"burning": {"extra_wounds": 2}})
    assert scene.do("strike blue_0 1", 6).blue["wounds"] == 1
    assert scene.do("strike blue_0 2", 5, 5).blue["wounds"] == 4
    scene.do("drop brand").do("end").do("pick-up brand")
    assert scene.do("strike red_0 2", 5, 5).red["wounds"] == 3


def test_an_archetype_gives_attributes_weapons_and_features_by_level():
    archetypes = {
        "Sword Saint": {"attributes": {"wisdom": 2}, "weapons": "caster", "gear": "staff", "extra_max_wounds": 2}
    }
    archetypes["Sword Saint"]["features"] = {"parry": 1, "hex": 3}
    low, high = (scenario(red(role="sword saint", level=level), blue(), archetypes=archetypes) for level in (1, 3))
    assert low.readings[0]["attributes"] == {"strength": 3, "wisdom": 2}
    assert (low.readings[0]["gear"], low.readings[0]["max_wounds"]) == (["staff"], 9)
    assert set(high.readings[0]["features"]) - set(low.readings[0]["features"]) == {"hex"}
    assert "parry" in low.readings[0]["features"]
    assert "sword-saint" in low.builds


def test_homebrew_is_in_masks_observations_and_tactics_and_can_be_banned(tmp_path):
    bolt = {"when": "action", "cost_dice": 1, "range": 9, "smash": 1, "wound": 2}
    given = scenario(red(0, 0, features=["bolt"]), blue(8, 8), features={"bolt": bolt})
    banned = given.banning("bolt", 0)
    seen, unseen = (start_fight(each, 0).observe(observation="features") for each in (given, banned))
    (number,) = (seen["action_mask"] != unseen["action_mask"]).nonzero()[0]
    assert given.slot_name(given.actions[number]) == "use bolt 1"
    assert number < given.setup.portable_actions
    assert (seen["observation"] != unseen["observation"]).any()
    (tmp_path / "t.tactic").write_text("use bolt\nend")
    assert [play_match(each, tmp_path / "t.tactic", "plain", 50, 0, 0, 1)["wins"] for each in (given, banned)] == [
        50,
        0,
    ]


def test_homebrew_compiles_nothing():
    plain, brewed = quintain.new_fight("trinakum"), having(attack_bonus=1).fight
    assert position_of(plain).scenario.setup.entry == position_of(brewed).scenario.setup.entry != 0


@pytest.mark.slow
def test_random_homebrew_keeps_the_contract():
    steps, offered = check_homebrew(range(1, 25), 20)
    assert steps > 10_000
    assert {"use", "aim", "aid"} <= offered

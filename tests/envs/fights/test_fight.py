import copy
import json
import pickle
from collections import Counter
from random import Random

import numpy as np
import pytest
from scipy.stats import chisquare

import quintain
from quintain import DiceNeeded, Fight, IllegalAction, InputError
from quintain.envs.fights.fight import start_fight
from quintain.envs.loading.scenarios import load_scenario
from scenes import Scene, blue, red


@pytest.fixture
def fight():
    return Scene().fight


def test_apply_returns_what_happened(fight):
    events = fight.apply("Strike Blue_0 2", dice=[6, 6])
    assert [event.kind for event in events] == ["attack", "roll", "hit", "critical", "wound"]
    assert (events[1].faces, events[1].reason, events[-1].target, events[-1].amount) == ((6, 6), "strike", "blue_0", 2)


def test_too_few_faces_say_who_rolls_what_and_why(fight):
    before = fight.to_dict()
    with pytest.raises(DiceNeeded) as raised:
        fight.apply("strike blue_0 2", dice=[6])
    needed = pickle.loads(pickle.dumps(raised.value))
    assert (needed.unit, needed.count, needed.sides, needed.reason, needed.missing) == ("red_0", 2, 6, "strike", 1)
    assert fight.to_dict() == before


@pytest.mark.parametrize(
    ("action", "dice", "error", "cause"),
    [
        ("strike blue_0 3", None, IllegalAction, "not legal with that target or those dice.*strike blue_0 2"),
        ("shoot blue_0 2", None, IllegalAction, "allow no shoot now"),
        ("dance", None, IllegalAction, "no such action"),
        (1, None, IllegalAction, "decline.*MaskablePPO"),
        (-1, None, IllegalAction, "there is no action -1"),
        (2.0, None, IllegalAction, "whole number or a name"),
        ("strike blue_0 1", [7], InputError, "a d6 cannot show 7"),
        ("strike blue_0 1", [0], InputError, "face must be a whole number"),
        ("strike blue_0 1", [3, 3], InputError, "2 faces were supplied, but only 1"),
        ("strike blue_0 1", 3, InputError, "list of faces"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(fight, action, dice, error, cause):
    twin = fight.copy()
    with pytest.raises(error, match=cause):
        fight.apply(action, dice)
    assert fight.to_dict() == twin.to_dict()
    assert fight.apply("strike blue_0 2") == twin.apply("strike blue_0 2")


def test_no_action_is_legal_after_the_end():
    with pytest.raises(IllegalAction, match="the fight is over"):
        Scene(rounds=1).do("end").do("end").do("end")


def test_a_long_run_of_forced_decisions_loses_no_event():
    saved = Scene(rounds=400, rules={"fight_to_the_death": True, "recover_spends_die": True}).fight.to_dict()
    for unit, dice in zip(saved["units"], (1, 0), strict=True):
        unit.update(health="downed", wounds=7, held=[], dice=dice)
    saved["turn"]["may_recover"] = True
    events = Fight.from_dict(saved).apply("recover", [1])
    assert Counter(event.kind for event in events)["turn"] == 799


@pytest.mark.parametrize("duplicate", [Fight.copy, copy.copy, copy.deepcopy, lambda f: pickle.loads(pickle.dumps(f))])
def test_a_copy_in_mid_reaction_is_independent_and_rolls_alike(duplicate):
    fight = Scene(red(), blue(archetype="duelere", moves=["parry"])).do("strike blue_0 2").fight
    twin = duplicate(fight)
    events = fight.apply("parry 2")
    assert twin.actor == "blue_0"
    assert twin.apply("parry 2") == events


def test_dice_are_fair_and_neighbouring_seeds_are_unrelated():
    duel = load_scenario("trinakum")
    rolls = (start_fight(duel, seed).apply("sprint n 2") for seed in range(1800))
    pairs = Counter(event.faces for events in rolls for event in events if event.faces)
    assert len(pairs) == 36
    assert chisquare(list(pairs.values())).pvalue > 0.001


def test_a_saved_fight_survives_numbers_becoming_doubles(fight):
    saved = json.loads(json.dumps(fight.to_dict()), parse_int=float)
    assert Fight.from_dict(saved).apply("strike blue_0 2") == fight.apply("strike blue_0 2")


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"wounds": -1}, "unit 1, wounds.*from 0 to 999"),
        ({"wounds": 7}, "health does not fit"),
        ({"at": [4, 3]}, "share a space"),
        ({"at": [9, 0]}, "off the map"),
        ({"held": ["longbow", "spear"]}, "more than its hands can"),
        ({"held": ["sword"]}, "unknown gear 'sword'"),
        ({"dice": 4}, "more dice than its pool"),
        ({"wunds": 1}, "Did you mean 'wounds'"),
        ({"side": "blue"}, "the side red"),
    ],
)
def test_an_impossible_saved_position_is_refused(changes, cause):
    with pytest.raises(InputError, match=cause):
        Scene().edit("red_0", **changes)


@pytest.mark.parametrize("key", ["format", "game_version"])
def test_a_fight_from_a_later_release_is_refused(fight, key):
    with pytest.raises(InputError, match=key):
        Fight.from_dict(fight.to_dict() | {key: 99})


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


@pytest.mark.parametrize(("game", "scenario"), [("trinakum", "champions"), ("northern-realm", "party")])
@pytest.mark.slow
def test_a_damaged_saved_fight_is_refused_or_plays_on(game, scenario):
    chance, outcomes = Random(0), Counter()
    fight = quintain.new_fight(game, scenario=scenario, seed=0)
    plain = quintain.load_agent("plain", game)
    for _ in range(1500):
        fight = quintain.new_fight(game, scenario=scenario, seed=chance.randrange(99)) if fight.result else fight
        saved = fight.to_dict()
        holder, key = chance.choice(list(places(saved)))
        holder[key] = chance.choice(
            [None, -1, 0, 1, 3, 10**30, 1.5, True, "", "red_0", "hit", "combination", [], {}, [None]]
        )
        try:
            loaded = Fight.from_dict(saved)
        except InputError:
            outcomes["refused"] += 1
        else:
            outcomes["played"] += 1
            while loaded.result is None and chance.random() < 0.9:
                assert np.isfinite(loaded.observe()["observation"]).all()
                loaded.apply(chance.choice(loaded.legal()))
        fight.apply(plain.decide(fight))
    assert min(outcomes["refused"], outcomes["played"]) > 100

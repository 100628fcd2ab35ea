"""Every setting changes what happens in a scene."""

import pytest

import quintain
from quintain import DiceNeeded
from quintain.envs.engine.jit.layout import members
from quintain.envs.games.northern_realm.house_rules import HouseRules
from scenes import FREE_ATTACKS, LOSE, TIE, WIN, Realm, blue, held, pinned, red


def slow_grappler(rules):
    """Blue has had its turn when red grapples it and trips it."""
    scene = Realm(red(intuition=0), blue(), rules=rules).do("end").do("grapple blue_0", *WIN).do("trip", 6)
    return scene.actor


def parried(rules):
    return Realm(rules={"banned": ["boost", "draw"]} | rules).do("attack blue_0").do("parry", 1, 1).do("end").actor


def feinted(rules):
    return Realm(rules=rules).do("feint blue_0", 6).do("attack blue_0", 2, 5).blue["life"]


def boosted(rules):
    scene = Realm(rules={"banned": ["parry", "draw"], "banned_blue": ["boost"]} | rules).do("boost", 3)
    return scene.do("attack blue_0", *[4, 1][: 1 if rules else 2]).blue["life"]


def hit_twice(rules):
    """A 3 hits only if the first wound has lowered AC."""
    fight = Realm(rules=rules).do("attack blue_0", 5, 1).do("end").do("end").fight
    fight.apply("attack blue_0", [3, 1][: 1 if rules else 2])
    return fight.to_dict()["units"][1]["life"]


def touched(rules, *faces):
    fight = Realm(rules=FREE_ATTACKS | rules).do("grapple blue_0").fight
    return any(event.kind == "stopped" for event in play(fight, "free-attack", faces))


def play(fight, action, faces):
    """Supplies the faces, and then winning grapple checks for as long as dice are wanted."""
    try:
        return fight.apply(action, faces)
    except DiceNeeded as needed:
        return play(fight, action, (*faces, *[WIN[len(faces) % 2]] * needed.missing))


def won(rules, *faces):
    fight = Realm(rules=rules).do("grapple blue_0", *WIN).fight
    play(fight, "decline", faces)
    return fight.actor


def first(rules, faces):
    fight = Realm(rules=rules).fight
    play(fight, "grapple blue_0", faces)
    return fight.to_dict()["units"][0]["hold"]["foe"]


def choked(rules):
    fight = pinned(rules=rules).do("choke", *WIN).fight
    play(fight, "choke", ())
    return fight.result


def attack(rules, *faces, second=None, **changes):
    fight = Realm(red(), second or blue(), rules=rules).edit("blue_0", **changes).fight
    return next((event.amount for event in play(fight, "attack blue_0", faces) if event.kind == "damage"), 0)


def sides_of(scene, action):
    with pytest.raises(DiceNeeded) as raised:
        scene.do(action)
    return raised.value.count, raised.value.sides


def verbs(rules):
    return sorted(
        {name.split()[0] for name in Realm(rules={"banned": ["boost"]} | rules).fight.legal()}
        & {"grapple", "feint", "draw"}
    )


def countered(rules):
    fight = Realm(red(build="wizard"), blue(8, 3, build="wizard", dexterity=0), rules=rules).fight
    play(fight, "cast palsy 1", ())
    return fight.actor


# The setting, its value, a scene, and what that gives by default and with the setting.
CASES = [
    ("layer", 1, verbs, ["draw", "feint", "grapple"], []),
    (
        "layer",
        2,
        lambda r: any(e.kind == "injury" for e in play(Realm(rules=r).fight, "attack blue_0", (6, 4))),
        True,
        False,
    ),
    (
        "layer",
        2,
        lambda r: (
            Realm(red(strength=6, weapons=["quarterstaff"]), blue(build="knight"), rules=r)
            .do("attack blue_0", 5, 4)
            .blue["life"]
        ),
        10,
        8,
    ),
    ("attack_dice", 2, lambda r: sides_of(Realm(rules=r), "attack blue_0"), (1, 6), (2, 6)),
    ("attack_sides", 20, lambda r: sides_of(Realm(rules=r), "attack blue_0"), (1, 6), (1, 20)),
    ("critical_multiplier", 3, lambda r: attack(r, 6, 1), 2, 3),
    ("natural_always_hits", True, lambda r: attack(r, 6, second=blue(build="knight")), 0, 4),
    (
        "immediate_returns",
        "start-of-turn",
        lambda r: Realm(rules=r).do("end").do("feint red_0", 1).do("end").blue["immediate"],
        True,
        False,
    ),
    ("condition_penalty", 2, lambda r: attack(r, 2, prone=True), 0, 2),
    ("free_attack_stops", "always", lambda r: touched(r, 1), False, True),
    ("free_attack_stops", "never", lambda r: touched(r, 5, 1), True, False),
    (
        "parry_sides",
        3,
        lambda r: sides_of(Realm(rules={"banned": ["boost"]} | r).do("attack blue_0"), "parry"),
        (1, 6),
        (1, 3),
    ),
    ("feint_sides", 3, lambda r: sides_of(Realm(rules=r), "feint blue_0"), (1, 6), (1, 3)),
    ("parry_loses_turn", True, parried, "blue_0", "red_0"),
    ("feint_halves_damage", True, feinted, 7, 10),
    (
        "ties_roll_off",
        True,
        lambda r: Realm(red(intuition=1), blue(), rules=r).fight.to_dict()["simultaneous"],
        True,
        False,
    ),
    ("boost_penalty", 1, boosted, 11, 12),
    ("most_wound_penalty", 0, hit_twice, 10, 11),
    ("counter_range", 10, countered, "blue_0", "red_0"),
    ("first_check_winner_acts", True, lambda r: first(r, LOSE), None, "blue_0"),
    ("first_tie_holds", True, lambda r: first(r, TIE), None, "blue_0"),
    ("only_initiator_acts", True, lambda r: won(r, *LOSE), "blue_0", "red_0"),
    ("always_loses_turn", True, slow_grappler, "blue_0", "red_0"),
    ("pin_second_round_only", True, lambda r: held(rules=r).do("decline", *TIE, *WIN).can("pin"), True, False),
    ("choke_checks", 2, choked, None, "red"),
    ("tie_pauses_choke", True, lambda r: pinned(rules=r).do("choke", *TIE, *WIN).blue["hold"]["choked"], 0, 1),
    ("pinned_is_helpless", True, lambda r: pinned(rules=r).can("injure blue_0"), False, True),
]


@pytest.mark.parametrize(("name", "value", "scene", "as_written", "changed"), CASES, ids=[case[0] for case in CASES])
def test_a_setting_changes_the_outcome(name, value, scene, as_written, changed):
    assert (scene({}), scene({name: value})) == (as_written, changed)


def test_every_setting_has_a_case():
    assert {case[0] for case in CASES} == {setting.name for setting in members(HouseRules)}


def test_the_first_layer_keeps_the_boost():
    assert quintain.new_fight("northern-realm", rules="layer-1").legal() == ["decline", "boost"]

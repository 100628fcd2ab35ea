"""Every setting changes what happens in a scene."""

import pytest

from quintain import IllegalAction, InputError
from quintain.envs.engine.jit.layout import members
from quintain.envs.games.trinakum.house_rules import HouseRules
from scenes import Scene, blue, dummy, red

SCIRMISHERE = red(archetype="scirmishere", level=5)


def duel(rules, first=None, second=None):
    return Scene(first or red(), second or blue(), rules=rules)


def downed(rules):
    scene = Scene(red(), blue(), blue(8, 8), rules=rules)
    return scene.edit("blue_0", health="downed", wounds=7, dice=1, held=[]).do("end")


def picks_up_twice(rules):
    scene = duel(rules, red(gear=["hand-axe", "dagger"])).do("drop hand-axe").do("drop dagger").until("red_0")
    return scene.do("pick-up hand-axe").can("pick-up dagger")


def evade_on_getting_up(rules):
    scene = Scene(red(), blue(), blue(8, 8), rules=rules).edit("blue_0", wounds=6, evade=2)
    return scene.do("strike blue_0 2", 6, 5).until("blue_0").do("recover", 4).blue["evade"]


def caster(rules, role, level=1):
    return Scene(
        red(2, 3, role=role, level=level), red(wounds=5), blue(), order=["red_0", "red_1", "blue_0"], rules=rules
    )


def summoned(rules):
    return Scene(red(2, 3, role="sumounere"), blue(), rules=rules).do("summon e").do("decline").do("end")


def charged(rules):
    scene = duel(rules, red(archetype="scirmishere"), dummy()).do("move w").do("hide blue_0").do("sprint e 2", 6, 6)
    return scene.do("sprint n 1", 1).do("strike blue_0 1", 6).blue["wounds"]


def ran_twice(rules):
    scene = (
        duel(rules, SCIRMISHERE, dummy(defenses=6)).do("sprint n 1", 1).do("running-blow blue_0").do("sprint s 1", 1)
    )
    return (scene.do("running-blow blue_0") if scene.can("decline") else scene).blue["wounds"]


def third_blow(rules):
    scene = duel(rules, red(archetype="duelere", level=9), dummy(defenses=6))
    scene.do("strike blue_0 1", 2).do("decline").do("decline").do("strike blue_0 1", 2).do("decline").do("decline")
    before = scene.blue["wounds"]
    return scene.do("strike blue_0 1", 2).do("decline").blue["wounds"] - before


def wounds_by_level(rules, archetype, *levels):
    return [wounds_left(duel(rules, red(archetype=archetype, level=level)), "R0") for level in levels]


def foreseen(rules):
    return caster(rules, "prophete", 9).do("end").do("strike blue_0 2", 2, 3)


def wounds_left(scene, badge):
    return int(
        next(line for line in str(scene.fight).splitlines() if line.startswith(badge) and ":" in line)
        .split(": ")[1]
        .split()[0]
    )


# The setting, its value, a scene, and what that gives by default and with the setting.
CASES = [
    ("guard_self", False, lambda r: duel(r).can("guard red_0 1"), True, False),
    ("bonus_die", 1, lambda r: duel(r).do("evade 2", *[] if r else [3, 4]).red["evade"], 7, 2),
    ("bonuses_add_attribute", False, lambda r: duel(r).do("guard red_0 1", 4).red["guard"], 7, 4),
    ("most_charge", 1, charged, 3, 2),
    *(
        (f"{name}_wounds", 2, lambda r, name=name: wounds_left(duel(r, red(archetype=name)), "R0"), 7, 9)
        for name in ("brut", "duelere", "scirmishere")
    ),
    ("brut_wounds_at_9", 6, lambda r: wounds_by_level(r, "brut", 8, 9), [14, 15], [14, 21]),
    ("scirmishere_wounds_at_5", 2, lambda r: wounds_by_level(r, "scirmishere", 4, 5), [10, 11], [10, 13]),
    ("wounds_until_level", 5, lambda r: wounds_by_level(r, "duelere", 4, 5, 9), [10, 11, 15], [10, 11, 11]),
    ("coup_de_grace_moves", 2, third_blow, 3, 2),
    ("lull_rounds", 1, lambda r: duel(r).do("end").do("end").do("end").red["wounds"], 0, 1),
    ("move_dice", 1, lambda r: duel(r).do("move n").red["dice"], 3, 2),
    ("base_defenses", 5, lambda r: duel(r).do("strike blue_0 1", 2).blue["wounds"], 0, 1),
    ("defenses_per_level", 2, lambda r: duel(r).do("strike blue_0 1", 5).blue["wounds"], 1, 0),
    ("base_wounds", 0, lambda r: duel(r).do("strike blue_0 1", 6).fight.result, None, "red"),
    ("wounds_per_level", 3, lambda r: wounds_left(duel(r), "B0"), 7, 9),
    ("refill", "end-of-turn", lambda r: duel(r).do("hide blue_0").do("end").red["dice"], 2, 3),
    ("unarmed_attack", True, lambda r: duel(r, red(gear=[])).legal("strike"), [], ["strike blue_0 1"]),
    ("stowed_weapons_attack", True, lambda r: duel(r).do("stow hand-axe").can("strike blue_0 1"), False, True),
    ("standing_takes_move", True, lambda r: duel(r).edit("red_0", prone=True).do("stand").can("move n"), True, False),
    ("standing_takes_move", True, lambda r: duel(r).do("prone").can("sprint n 1"), True, False),
    (
        "excess_wounds_cost_life",
        True,
        lambda r: duel(r, None, blue(wounds=6)).do("strike blue_0 2", 6, 6).blue["life"],
        90,
        80,
    ),
    ("downed_refill", True, lambda r: downed(r).blue["dice"], 1, 3),
    ("recover_spends_die", True, lambda r: downed(r).do("recover", 6).blue["dice"], 1, 0),
    (
        "fight_to_the_death",
        True,
        lambda r: duel(r, None, blue(wounds=6)).do("strike blue_0 1", 6).fight.result,
        "red",
        None,
    ),
    ("hide_dice", 2, lambda r: duel(r).do("strike blue_0 2", 1, 1).can("hide blue_0"), True, False),
    ("hide_least_distance", 2, lambda r: duel(r).can("hide blue_0"), True, False),
    ("hide_after_attack", False, lambda r: duel(r).do("strike blue_0 1", 1).can("hide blue_0"), True, False),
    (
        "hide_rounds",
        1,
        lambda r: duel(r).do("hide blue_0").do("end").until("blue_0").can("strike red_0 1"),
        False,
        True,
    ),
    ("hide_is_targeting", True, lambda r: duel(r).do("hide blue_0").do("end").can("hide red_0"), True, False),
    ("hide_holds_die", True, lambda r: duel(r).do("hide blue_0").until("red_0").red["dice"], 3, 2),
    (
        "bonuses_expire",
        True,
        lambda r: duel(r).do("menace blue_0 1", 6).until("red_0").do("strike blue_0 1", 2).blue["wounds"],
        1,
        0,
    ),
    ("bonuses_expire", True, lambda r: duel(r).do("guard red_0 1", 6).until("red_0").red["guard"], 9, 0),
    ("bonuses_expire", True, lambda r: duel(r).do("evade 1", 6).do("move n").until("red_0").red["evade"], 6, 0),
    (
        "bonuses_stack",
        False,
        lambda r: duel(r).do("menace blue_0 1", 2).do("menace blue_0 1", 3).do("strike blue_0 1", 2).contest[0],
        11,
        9,
    ),
    (
        "flourish_is_a_move",
        False,
        lambda r: duel(r, red(archetype="duelere", level=5)).do("strike blue_0 1", 2).can("combine"),
        True,
        False,
    ),
    ("charge_counts", "last-action", charged, 3, 2),
    ("charge_counts", "whole-turn", charged, 3, 4),
    ("running_blow", "once-a-turn", ran_twice, 2, 1),
    ("running_blow", "roll-to-hit", ran_twice, 2, 0),
    ("caster_wisdom", 5, lambda r: caster(r, "druwit").do("cast blue_0 1", 3).blue["wounds"], 0, 1),
    ("spell_reach", 1, lambda r: caster(r, "hexer").can("use hex 1"), True, False),
    ("sturdy_wounds", 5, lambda r: wounds_left(caster(r, "druwit"), "R0"), 9, 12),
    ("hood_sense", 4, lambda r: caster(r, "hood").do("shoot blue_0 2", 2, 3).blue["wounds"], 0, 1),
    ("hood_speed", 3, lambda r: caster(r, "hood").do("sprint n 1", 6).red["dice"], 2, 3),
    ("hood_regains", 2, lambda r: duel(r, red(role="hood")).do("menace blue_0 3", 1, 1, 1).do("end").red["dice"], 1, 2),
    ("summon_dice", 3, lambda r: summoned(r).red["dice"], 1, 0),
    ("creature_dice", 2, lambda r: summoned(r).can("strike blue_0 2"), False, True),
    ("creature_wounds", 4, lambda r: wounds_left(summoned(r), "R1"), 1, 4),
    (
        "creature_defenses",
        12,
        lambda r: summoned(r).do("end").do("strike red_0_creature 1", 6).happened("hit"),
        True,
        False,
    ),
    ("creature_strength", 0, lambda r: summoned(r).do("strike blue_0 1", 6).blue["wounds"], 1, 0),
    ("heal_wounds", 3, lambda r: caster(r, "haler").do("heal red_1 1")["red_1"]["wounds"], 4, 2),
    ("heal_life", 20, lambda r: caster(r, "haler").do("heal red_1 1").red["life"], 95, 80),
    (
        "bless_bonus",
        3,
        lambda r: caster(r, "haler").do("bless red_0 1").do("raise wisdom").do("cast blue_0 1", 2).contest[0],
        7,
        9,
    ),
    ("brew_dice", 1, lambda r: caster(r, "haler").do("brew red_1").red["dice"], 1, 2),
    ("drink_dice", 0, lambda r: caster(r, "haler").do("brew red_1").do("end").do("drink")["red_1"]["dice"], 2, 3),
    ("potion_wounds", 4, lambda r: caster(r, "haler").do("brew red_1").do("end").do("drink")["red_1"]["wounds"], 3, 1),
    ("pick_up_freely", True, picks_up_twice, False, True),
    ("evade_outlasts_downed", True, evade_on_getting_up, 0, 2),
    ("most_potions", 1, lambda r: caster(r, "haler").do("brew red_1").until("red_0").can("brew red_1"), True, False),
    ("largest_pool", 4, lambda r: len(caster(r, "poete").legal("give")), 3, 1),
    ("share_level", 1, lambda r: caster(r, "poete").can("share 1"), False, True),
    ("shared_dice", 1, lambda r: len(caster(r, "poete", 5).legal("share")), 3, 1),
    ("freeze_dice", 2, lambda r: caster(r, "prophete").do("freeze", 1).red["dice"], 2, 1),
    ("reroll_dice", 2, lambda r: foreseen(r).do("reroll 2", 1).red["dice"], 2, 1),
    ("fate_level", 1, lambda r: caster(r, "prophete").do("end").do("strike blue_0 1", 2).can("doom"), False, True),
    ("fate_dice", 1, lambda r: foreseen(r).do("doom").red["dice"], 0, 2),
    ("doom_face", 3, lambda r: foreseen(r).do("doom").blue["wounds"], 0, 1),
    ("favour_face", 6, lambda r: foreseen(r).do("favour").blue["wounds"], 1, 2),
]


@pytest.mark.parametrize(("name", "value", "scene", "as_written", "changed"), CASES, ids=[case[0] for case in CASES])
def test_a_setting_changes_the_outcome(name, value, scene, as_written, changed):
    assert (scene({}), scene({name: value})) == (as_written, changed)


def test_every_setting_has_a_case():
    assert {case[0] for case in CASES} == {setting.name for setting in members(HouseRules)}


@pytest.mark.parametrize(
    ("key", "red_can", "blue_can"),
    [("banned", False, False), ("banned_red", False, True), ("banned_blue", True, False)],
)
def test_an_action_can_be_banned_for_one_side_or_both(key, red_can, blue_can):
    scene = duel({key: ["hide"]})
    assert (scene.can("hide blue_0"), scene.do("end").can("hide red_0")) == (red_can, blue_can)


def test_a_banned_action_is_refused_as_banned():
    with pytest.raises(IllegalAction, match="hide is banned"):
        duel({"banned": ["hide"]}).do("hide blue_0")


def test_a_passive_feature_can_be_banned():
    assert (
        duel({"banned_red": ["powerful strikes"]}, red(archetype="brut")).do("strike blue_0 3", 3, 3, 3).blue["wounds"]
        == 1
    )


def test_a_banned_item_is_taken_away_and_cannot_be_picked_up():
    scene = duel({"banned_red": ["hand-axe"]}, red(gear=["hand-axe", "dagger"]))
    assert scene.red["held"] == ["dagger"]
    assert not scene.do("end").do("drop hand-axe").do("end").legal("pick-up")


def test_ending_a_turn_cannot_be_banned():
    with pytest.raises(InputError, match="'end' cannot be banned"):
        duel({"banned": ["end"]})

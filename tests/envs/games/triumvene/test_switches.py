"""Every setting changes an outcome."""

import pytest

from quintain.envs.engine.jit.layout import members
from quintain.envs.games.triumvene.house_rules import HouseRules
from scenes import Job, blue, red

FAR = blue(12, 12)
TWO_PARTS = [{"objective": "reach", "goal": [5, 3], "turns": 3}, {"turns": 3}]


def next_encounter(rules):
    scene = Job(red(), FAR, rules=rules, encounters=TWO_PARTS)
    return scene.edit("red_0", luck=1, hurts=1, used=[0, 1, 0, 0, 0]).walk("e").red


def punched(rules):
    return Job(red(weapons=["fists"]), blue(), FAR, rules=rules).do("attack blue_0", 12).blue


def stealth_checks(rules):
    lookouts = [blue(9, y, lookout=True) for y in (3, 4)]
    fight = Job(red(hidden=True), *lookouts, rules=rules | {"threshold": 2}).fight
    return sum(event.kind == "check" for _ in range(3) for event in fight.apply("sneak e"))


def rolls(scene, action):
    return [event.reason for event in scene.fight.apply(action) if event.kind == "roll"]


SWITCHES = [
    ("threshold", 10, lambda rules: Job(rules=rules).do("attack blue_0", 6).blue["health"], "dead", "up"),
    (
        "both_players",
        True,
        lambda r: rolls(Job(rules=r | {"threshold": 2}), "attack blue_0"),
        ["attack"],
        ["attack", "defence"],
    ),
    ("movement", 1, lambda rules: Job(rules=rules).walk("n").can("move n"), True, False),
    ("luck", 0, lambda rules: Job(rules=rules).do("end").do("attack red_0", 1).fight.result, None, "blue"),
    ("opposition_luck", 1, lambda rules: Job(rules=rules).do("attack blue_0", 6).can("spend-luck"), False, True),
    ("luck_refills", True, lambda rules: next_encounter(rules)["luck"], 1, 3),
    ("ammunition_refills", True, lambda rules: next_encounter(rules)["used"][1], 1, 0),
    ("injuries_heal", True, lambda rules: next_encounter(rules)["hurts"], 1, 0),
    ("hurts_to_cripple", 1, lambda rules: punched(rules)["crippled"], False, True),
    ("hurts_to_incapacitate", 1, lambda rules: punched(rules)["health"], "up", "incapacitated"),
    (
        "effect_injury",
        "kills",
        lambda r: Job(rules=r).edit("blue_0", acid=1).do("end").do("end").blue["health"],
        "up",
        "dead",
    ),
    (
        "smoke",
        "disadvantage",
        lambda r: Job(rules=r, tiles={"s": [(3, 3)]}).do("attack blue_0", 1, 12).happened("miss"),
        False,
        True,
    ),
    ("combat_is_fitness", False, lambda r: Job(rules=r).edit("red_0", stunned=1).dice_for("attack blue_0"), 2, 1),
    (
        "hampered_foes_give_advantage",
        True,
        lambda r: Job(rules=r).edit("blue_0", stunned=1).dice_for("attack blue_0"),
        1,
        2,
    ),
    ("stealth_checks", "lookout", stealth_checks, 1, 2),
    ("stealth_checks", "tile", stealth_checks, 1, 3),
    (
        "stab_needs_check",
        True,
        lambda rules: rolls(Job(red(hidden=True), blue(), rules=rules), "stab blue_0"),
        [],
        ["attack"],
    ),
    (
        "stab_needs_facing",
        True,
        lambda rules: Job(red(hidden=True), blue(), rules=rules).can("stab blue_0"),
        True,
        False,
    ),
    (
        "hurler_picks",
        True,
        lambda r: Job(red(build="adept"), blue(), rules=r).do("manipulate heave").actor,
        "blue_0",
        "red_0",
    ),
]


@pytest.mark.parametrize(("name", "value", "play", "usual", "switched"), SWITCHES, ids=[each[0] for each in SWITCHES])
def test_a_switch_changes_an_outcome(name, value, play, usual, switched):
    assert (play({}), play({name: value})) == (usual, switched)


def test_every_setting_is_tested():
    assert {each[0] for each in SWITCHES} == {setting.name for setting in members(HouseRules)}


def test_with_facing_a_stab_comes_from_behind():
    assert Job(red(hidden=True), blue(facing="e"), rules={"stab_needs_facing": True}).can("stab blue_0")


def test_a_duel_that_runs_out_of_time_is_drawn():
    assert Job(rules={"both_players": True}, rounds=1).do("end").do("end").fight.result == "draw"


def test_actions_weapons_and_manipulations_can_be_banned():
    scene = Job(rules={"banned": ["sneak", "gust"], "banned_red": ["sword"]})
    assert not scene.legal("sneak")
    assert not scene.legal("manipulate")
    assert "R0 red_0: 3 Luck, grenade\nB0 blue_0: sword" in str(scene.fight)

"""Homebrew as people type it, and what they are told."""

import pytest

from quintain import InputError
from quintain.envs.games.trinakum.homebrew.phrases import read_amount, read_condition
from quintain.envs.loading.scenarios import load_scenario
from quintain.envs.scenarios.changes import varied
from quintain.evaluation.fixing.changes import applied, changes_to, differences
from scenes import blue, red, scenario
from support import run_quintain

RULES = """game = "trinakum"

[archetypes.wicceblade]
features = { "spell strike" = 1 }

[features.spell-strike]
when = "on hit"
if = "strike and distance <= 1"
cost_life = 10
extra_wounds = "wisdom + 1"
per_turn = 1
"""


def brewed(**features):
    return scenario(red(features=list(features)), blue(), features=features)


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("Roll+WISDOM", "roll + wisdom"),
        ("dice-spent-1", "dice spent - 1"),
        ("2 \u00d7 level", "2 * level"),
        ("level x 2", "2 * level"),
        ("twice your level", "2 * level"),
        ("half level", "level / 2"),
        ("d6 plus 1", "1d6 + 1"),
        ("+2", "2"),
    ],
)
def test_amounts_are_read_as_people_write_them(typed, clean):
    assert read_amount(typed) == read_amount(clean)


def test_a_comparison_may_have_facts_on_both_sides():
    assert read_condition("Wounds_Left is at most target's wounds left").words == (
        "the Wounds that you have left is at most the Wounds that the target has left"
    )


@pytest.mark.parametrize(
    ("feature", "message"),
    [
        ({}, "it does nothing"),
        ({"when": "hti", "wound": 1}, "Did you mean 'hit'"),
        ({"extra_wound": 1}, "Did you mean 'extra_wounds'"),
        ({"extra_wounds": "wisdon"}, "Did you mean 'wisdom'"),
        ({"extra_wounds": "1d8"}, "six sides"),
        ({"extra_wounds": "2 +"}, "write a number or a sum"),
        ({"extra_wounds": 1.5}, "whole number"),
        ({"extra_wounds": "d6"}, "no dice can be rolled"),
        ({"extra_wounds": 1, "only_if": "level"}, "is a number, so compare it"),
        ({"extra_wounds": 1, "per_turn": 1}, "always on"),
        ({"extra_wounds": 1, "only_if": "critical"}, 'Try when = "hit"'),
        ({"defenses": 1, "only_if": "shoot"}, 'Try when = "targeted"'),
        ({"wound": 1}, 'does not go with when = "passive"'),
        ({"when": "hit", "wound": "roll"}, "Add cost_dice"),
        ({"when": "hit", "wound": 1, "range": 2}, "An attack has its own"),
        ({"when": "action", "cost_dice": 1, "wound": 1, "target": "ally"}, "the target must be"),
        ({"when": "action", "wound": 1}, "could be taken for ever"),
        ({"when": "action", "cost_dice": 1, "regain_dice": 1}, "could be taken for ever"),
        ({"when": "miss", "free_attack": 1}, "could set itself off for ever"),
        ({"when": "after-moving", "extra_moves": 1}, "could set itself off for ever"),
    ],
)
def test_a_mistake_is_explained(feature, message):
    with pytest.raises(InputError, match="features, trick") as error:
        brewed(trick=feature)
    assert message in str(error.value)


def test_features_that_set_each_other_off_for_ever_are_caught_unless_they_run_out():
    jab, riposte = {"when": "hit", "free_attack": 1}, {"when": "was-missed", "free_attack": 1}
    with pytest.raises(InputError, match=r"(jab sets off riposte|riposte sets off jab), which sets off \w+ again"):
        brewed(jab=jab, riposte=riposte)
    assert brewed(jab=jab | {"per_turn": 1}, riposte=riposte | {"cost_dice": 1})
    with pytest.raises(InputError, match="for ever"):
        brewed(riposte=riposte | {"cost_dice": 1}, refund={"when": "miss", "regain_dice": 1})


def test_a_name_of_the_games_own_is_refused():
    with pytest.raises(InputError, match="uses that name already"):
        brewed(charge={"extra_wounds": 1})


def test_check_reads_each_feature_back_in_english(tmp_path):
    (tmp_path / "mine.toml").write_text(RULES)
    told = " ".join(run_quintain("check", tmp_path / "mine.toml").stdout.split())
    assert (
        "spell-strike: When your attack hits, if the attack is a STRIKE and the distance to the target is at most 1, "
        "you may pay 10 LIFE and add your WISDOM plus 1 to the Wounds of a hit. At most once a turn."
    ) in told
    assert "wicceblade: An archetype of the Kempe, which gains spell strike at level 1." in told


def test_a_mistake_is_given_its_line_in_whichever_file_has_it(tmp_path):
    (path := tmp_path / "mine.toml").write_text(RULES.replace("wisdom", "wisdon").replace("per_turn", "per_trun"))
    for arguments in [(path,), ("trinakum", "skirmish", path)]:
        with pytest.raises(InputError) as error:
            load_scenario(*arguments)
        assert f"'wisdom'? (line 10 of {path})" in str(error.value)
        assert f"'per_turn'? (line 11 of {path})" in str(error.value)


def test_homebrew_from_house_rules_is_saved_with_the_fight_and_can_be_set(tmp_path):
    (path := tmp_path / "mine.toml").write_text(RULES)
    loaded = load_scenario("trinakum", "skirmish", path, {"features.spell_strike.per_turn": "2"})
    assert loaded.to_dict()["features"]["spell-strike"]["per_turn"] == 2
    assert loaded.to_dict()["features"]["spell-strike"]["cost_life"] == 10


def test_sweeps_and_patches_reach_the_numbers_in_features_and_gear():
    given = brewed(**{"big-hit": {"when": "hit", "extra_wounds": "strength + 2", "per_turn": 2}})
    assert "add 5 to the Wounds" in varied(given, {"features.big_hit.extra_wounds": 5}).meanings["big-hit"]
    changes = {(each.setting, str(each.value)): each for each in changes_to(given)}
    assert {("features.big-hit.per_turn", "1"), ("gear.hand-axe.wounds", "2")} <= changes.keys()
    assert not any(setting.startswith(("gear.spear", "features.hex")) for setting, _ in changes)
    patched = applied(given, [changes["features.big-hit.extra_wounds", "strength + 1"]])
    assert [(each["setting"], each["after"]) for each in differences(given, patched)] == [
        ("features.big-hit.extra_wounds", "strength + 1")
    ]

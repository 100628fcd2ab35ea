import pytest

import quintain
from quintain import InputError

CLEAN = '''game = "trinakum"
map = """
.....
..#..
"""

[house_rules]
banned = ["hide"]
base_wounds = 4

[[units]]
side = "red"
name = "Éadaoin"
at = [0, 1]
archetype = "duelere"
level = 3
gear = ["great-club"]

[[units]]
side = "blue"
'''


@pytest.fixture
def load(tmp_path):
    def load(content, **options):
        path = tmp_path / "my fight.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return quintain.new_fight(path, seed=0, **options)

    return load


@pytest.mark.parametrize(
    "variant",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "  \n"),
        CLEAN.replace(".....\n..#..", "\n    . . . . .\n\t..#..\n"),
        CLEAN.replace('"red"', "\u201cRed\u201d"),
        CLEAN.replace("great-club", "Great Club").replace("duelere", "Deulere").replace('"hide"', '"HIDE"'),
        CLEAN.replace("house_rules", "House-Rules").replace("base_wounds", '"Base wounds"').replace("level", "Level"),
        CLEAN.replace("level = 3", 'level = "3"').replace("= 4", "= 4.0").replace('["hide"]', '"hide"'),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_fight(load, variant):
    clean, typed = load(CLEAN), load(variant)
    assert (str(typed), typed.legal(), typed.to_dict()["units"]) == (
        str(clean),
        clean.legal(),
        clean.to_dict()["units"],
    )


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("level", "levle", "unit 1: unknown key 'levle'. Did you mean 'level'"),
        ("great-club", "grate club", "unit 1: unknown gear.*Did you mean 'great-club'"),
        ("base_wounds", "base_wound", "Did you mean 'base_wounds'"),
        ("= 4", "= 4000", "base_wounds.*from 0 to 99, not 4000"),
        ('"hide"', '"hyde"', "Did you mean 'hide'"),
        ("[0, 1]", "[2, 1]", "column 2, row 1 is a wall"),
        ("[0, 1]", "[5, 1]", "off the 5 by 2 map"),
        ("..#..", "..x..", "unknown tile 'x' at column 2, row 1"),
        ("..#..", "..#.", "row 1 has 4 spaces"),
        ("..#..", "." * 65, "limit is 64 by 64"),
        ('"blue"', '"red"', "blue has no unit"),
        ('"blue"', '"green"', "unknown side 'green'"),
        ('side = "blue"', 'side = "blue"\nat = [0, 1]', "unit 2, at.*taken"),
        ('side = "blue"', 'side = "blue"' + '\n[[units]]\nside = "blue"' * 31, "at most 32"),
        ('game = "trinakum"', "", "the game is missing"),
        ("trinakum", "trinacum", "Did you mean 'trinakum'"),
        ("level = 3", "level = ", "not valid TOML.*line 16"),
        ("level = 3", "level = 3\nLevel = 4", "given twice"),
        ("level = 3", "#" + "x" * 1_000_000, "limit of 1 MB"),
    ],
    ids=lambda value: value[:25],
)
def test_a_broken_scenario_names_the_file_and_the_cause(load, old, new, cause):
    with pytest.raises(InputError, match=f"my fight.toml.*{cause}"):
        load(CLEAN.replace(old, new))


def test_several_problems_are_listed_at_once(load):
    with pytest.raises(InputError, match="has 3 problems"):
        load(CLEAN.replace("great-club", "sword").replace("[0, 1]", "[2, 1]").replace('"hide"', '"run"'))


def test_house_rules_go_scenario_then_rules_file_then_arguments(load, tmp_path):
    (tmp_path / "rules.toml").write_text("[house_rules]\nbase_wounds = 2\nhide_dice = 2\n")
    fight = load(CLEAN, rules=tmp_path / "rules.toml", house_rules={"hide dice": 3})
    assert fight.to_dict()["scenario"]["house_rules"] == {"banned": ["hide"], "base_wounds": 2, "hide_dice": 3}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"game": "chess"}, "unknown game 'chess'. Choose from: trinakum, "),
        ({"game": "nowhere.toml"}, "cannot read nowhere.toml"),
        ({"scenario": "dual"}, "Did you mean 'duel'"),
        ({"rules": "as-writen"}, "Did you mean 'as-written'"),
        ({"house_rules": {"refill": "never"}}, "start-of-turn, end-of-turn"),
        ({"house_rules": ["hide"]}, "must be a dict"),
        ({"seed": -1}, "the seed must be a whole number"),
    ],
)
def test_an_unknown_name_or_bad_argument_is_named(arguments, cause):
    with pytest.raises(InputError, match=cause):
        quintain.new_fight(**{"game": "trinakum"} | arguments)


def test_a_name_cannot_move_the_terminals_cursor(load):
    assert "\x1b" not in str(load(CLEAN.replace("Éadaoin", r"a\u001b[2Jb")))

import tomllib

import jsonschema
import pytest

import quintain
from quintain import InputError
from quintain.envs.files.toml import toml_text
from quintain.envs.loading.games import load_game
from quintain.envs.loading.registry import GAMES
from quintain.envs.loading.schema import commented_scenario, scenario_schema
from support import run_quintain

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
        CLEAN.replace("house_rules", "House Rules").replace("base_wounds", "base wounds").replace('"red"', "Red"),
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
        ("level = 3", "gear = [" + "1," * 400_000 + "]", "limit of 20,000 keys and values"),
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


def test_misspelt_keys_and_bad_values_do_not_hide_other_problems(load):
    slips = {
        "level": "levle",
        "great-club": 'grate club", "sheild',
        "..#..": "..x..",
        "= 4": "= 400",
        '"blue"': '"bleu"',
    }
    text = CLEAN
    for old, new in slips.items():
        text = text.replace(old, new)
    with pytest.raises(InputError, match="has 5 problems") as error:
        load(text)
    assert [
        word for word in ("'level'", "'great-club'", "'shield'", "'x'", "400", "'blue'") if word not in str(error.value)
    ] == []


def test_names_in_any_script_work_as_keys_units_and_bans(load):
    text = """game = "triumvene"
[weapons.Меч]
hit = "kills"
Stabs = True
[weapons.長い 槍]
range = 2
[[units]]
side = "red"
name = "نورة"
weapons = ["МЕЧ", "長い 槍"]
[[units]]
side = "blue"
"""
    assert "R0 نورة: 3 Luck, меч" in str(load(text))
    assert "wield 長い-槍" in load(text).legal()
    assert "3 Luck, 長い-槍" in str(load(text, house_rules={"banned": "меч"}))


def test_a_house_rules_file_and_a_tactic_go_through_the_same_reader(tmp_path):
    def score(rules, tactic, encoding):
        (tmp_path / "rules.toml").write_text(rules, encoding, newline="\r\n")
        (tmp_path / "mine.tactic").write_text(tactic, encoding, newline="\r\n")
        return quintain.match("trinakum", tmp_path / "mine.tactic", "plain", games=50, rules=tmp_path / "rules.toml")

    typed = score('\n  Base Wounds = "2"  \n', "\n  STRIKE Nearest_Foe  with 1 die \n\n", "utf-16")
    assert typed == score("base_wounds = 2", "strike nearest foe with 1 die", "utf-8") != score("", "end", "utf-8")


def test_check_shows_a_scenario_as_it_was_understood(tmp_path):
    (tmp_path / "mine.toml").write_text(CLEAN.replace("duelere", "Deulere"), encoding="utf-16")
    shown = run_quintain("check", tmp_path / "mine.toml").stdout
    assert [
        part for part in ("R0 .  #", "R0 Éadaoin", "duelere", "great-club", "base_wounds = 4") if part not in shown
    ] == []


@pytest.mark.parametrize("name", GAMES)
def test_the_schema_accepts_the_shipped_scenarios_and_refuses_a_slip(name):
    game = load_game(name)
    schema = scenario_schema(game)
    for path in game.scenarios.values():
        jsonschema.validate(data := tomllib.loads(path.read_text(encoding="utf-8")), schema)
    for slip in ({"rounds": 0}, {"house_rules": {"nonsense": 1}}, {"units": [{"side": "green"}]}):
        with pytest.raises(jsonschema.ValidationError):
            jsonschema.validate(data | slip, schema)


@pytest.mark.parametrize("name", GAMES)
def test_a_new_scenario_is_the_default_one_with_comments(load, name):
    assert str(load(commented_scenario(load_game(name)))) == str(quintain.new_fight(name, seed=0))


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


@pytest.mark.parametrize("text", ["..#\n#..", '\n"""\\\n\t\r\x00"', "a\n"])
def test_written_text_of_several_lines_starts_on_a_line_of_its_own_and_reads_back(text):
    written = toml_text({"map": text})
    assert written.startswith('map = """\n')
    assert tomllib.loads(written) == {"map": text}

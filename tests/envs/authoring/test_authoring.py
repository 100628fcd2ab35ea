"""A designer's own game: loading it, editing it, and being told what is wrong with it."""

import dataclasses
import json
import pickle
import re
import runpy
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

import quintain
from quintain import BrokenGame, InputError
from quintain.envs import authoring
from quintain.envs.checks.contract import check_scenario
from quintain.envs.engine.jit.diagnosis import explain_compiling
from quintain.envs.loading.scenarios import load_scenario
from support import ROOT, run_python, run_quintain

BRAWL = ROOT / "examples" / "brawl" / "brawl.py"
DAMAGE = """
import sys, quintain
fight = quintain.new_fight(sys.argv[1], seed=0)
for action in ["move e"] * 3:
    fight.apply(action)
fight.apply("attack blue_0", [20, 1])
print(20 - fight.to_dict()["units"][1]["hp"])
"""
WOUND = "foe.hp = max(0, foe.hp - roll(state, unit.id, 1, damage_die))"
HIDING = ("    unit.defending = False\n", "    unit.defending, unit.hidden = False, state.round % 3 == 2\n")


def variant(folder, *edits):
    shutil.copytree(BRAWL.with_name("scenarios"), folder / "scenarios", dirs_exist_ok=True)
    text = BRAWL.read_text()
    for old, new in edits:
        assert old in text
        text = text.replace(old, new, 1)
    (folder / "mine.py").write_text(text)
    return folder / "mine.py"


def line_of(path, text):
    return next(number for number, line in enumerate(path.read_text().splitlines(), 1) if text in line)


@pytest.mark.slow
def test_the_tutorials_game_keeps_the_contract_and_its_audit_finds_the_flaw():
    check_scenario(load_scenario(BRAWL), fights=3, seed=0)
    finding = quintain.audit(BRAWL, train=False)["findings"][0]
    assert (finding["kind"], finding["verdict"], "trip" in finding["uses"]) == ("dominant-tactic", "confirmed", True)


def test_the_tutorials_edits_turn_the_new_game_into_the_example(tmp_path):
    run_quintain("new", "game", "brawl", cwd=tmp_path)
    text = (tmp_path / "brawl" / "brawl.py").read_text()
    page = (ROOT / "docs" / "tutorial.md").read_text()
    for hunk in page.split("```diff\n")[1].split("```")[0].split("...\n"):
        old, new = ("".join(line[1:] for line in hunk.splitlines(True) if line[0] != sign) for sign in "+-")
        assert text.count(old) == 1
        text = text.replace(old, new)
    assert text == BRAWL.read_text()


def test_a_new_game_passes_its_own_tests_and_overwrites_nothing(tmp_path):
    run_quintain("new", "game", "Goblin Fight", cwd=tmp_path)
    assert "2 passed" in run_python("-m", "pytest", cwd=tmp_path / "goblin-fight", NUMBA_DISABLE_JIT="1").stdout
    assert run_quintain("new", "game", "goblin-fight", cwd=tmp_path, check=False).returncode == 2


@pytest.mark.slow
def test_check_passes_a_sound_game_in_all_three_stages_and_names_what_never_came_up():
    report = json.loads(run_quintain("check", BRAWL, "--set", "banned=trip", "--json").stdout)
    assert (report["passed"], len(report["stages"]), report["unplayed"]) == (True, 3, ["trip"])


def test_defaults_narrate_draw_and_observe():
    fight = quintain.new_fight(BRAWL, seed=0)
    told = [event.text for action in ["move e"] * 3 for event in fight.apply(action)]
    told += [event.text for event in fight.apply("attack blue_0", [20, 4])]
    assert told[2:] == [
        "red_0 plays move e.",
        "red_0 plays attack on blue_0.",
        "red_0 rolls 20.",
        "red_0 rolls 4.",
        "blue_0, hp: from 20 to 16.",
    ]
    assert "B0 blue_0: hp 16, armour 15, bonus 4" in str(fight)
    assert fight.observe()["observation"][5, 2, 5] == pytest.approx(16 / 60)
    assert fight.observe(observation="features")["observation"][:2] == pytest.approx([1, 16 / 60])


def test_one_file_is_enough(tmp_path):
    shutil.copy(BRAWL, tmp_path)
    assert quintain.match(tmp_path / "brawl.py", "plain", "random", games=100)["score"] > 0.8


@pytest.mark.slow
def test_a_game_still_loads_after_its_folder_is_renamed(tmp_path):
    (before := tmp_path / "before").mkdir()
    game = variant(before, (WOUND, WOUND[:-1] + " - 3)"))
    seen = run_python("-c", DAMAGE, game).stdout
    assert run_python("-c", DAMAGE, before.rename(tmp_path / "after") / game.name).stdout == seen


@pytest.mark.slow
def test_an_edit_to_a_rule_or_to_a_module_beside_it_takes_effect_every_time(tmp_path):
    game = variant(
        tmp_path,
        (WOUND, WOUND[:-1] + " - EXTRA)"),
        ("\n\nclass Verb", "from numbers_of_mine import EXTRA\n\n\nclass Verb"),
    )
    numbers, seen = tmp_path / "numbers_of_mine.py", []
    for extra in (1, 2, 1):
        numbers.write_text(f"EXTRA = {extra}\n")
        seen.append(int(run_python("-c", DAMAGE, game).stdout))
    assert seen == [2, 3, 2]
    edit = f"import pathlib; p = pathlib.Path({str(game)!r}); p.write_text(p.read_text().replace('- EXTRA', '* EXTRA'))"
    assert run_python("-c", DAMAGE + edit + DAMAGE, game).stdout.split() == ["2", "1"]


def test_a_game_loads_from_an_installed_packages_entry_point(tmp_path):
    variant(tmp_path)
    (info := tmp_path / "mine-1.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: mine\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[quintain.games]\nbrawl = mine:GAME\n")
    options = {"PYTHONPATH": str(tmp_path), "NUMBA_DISABLE_JIT": "1"}
    assert run_python("-c", DAMAGE, "Brawl", **options).stdout == "1\n"
    assert run_python("-c", DAMAGE, tmp_path / "scenarios" / "duel.toml", **options).stdout == "1\n"
    assert "brawl" in run_quintain("list", **options).stdout


@pytest.mark.parametrize("name", ["trap.py", "./trap.py", "trap", "trap:GAME"])
def test_a_scenario_or_a_saved_fight_never_loads_code(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "trap.py").write_text("open('sprung', 'w')")
    (tmp_path / "fight.toml").write_text(f'game = "{name}"\nunits = [{{side = "red"}}, {{side = "blue"}}]')
    saved = quintain.new_fight("trinakum").to_dict()
    with pytest.raises(InputError, match="game"):
        quintain.new_fight("fight.toml")
    with pytest.raises(InputError, match="game"):
        quintain.Fight.from_dict(saved | {"game": name, "scenario": saved["scenario"] | {"game": name}})
    assert not (tmp_path / "sprung").exists()


def test_a_fight_of_a_files_game_is_saved_by_name_and_pickled_with_its_path(tmp_path):
    fight = quintain.new_fight(BRAWL, seed=3)
    assert quintain.Fight.from_dict(fight.to_dict()).to_dict() == fight.to_dict()
    assert "brawl.py" not in json.dumps(fight.to_dict())
    (tmp_path / "fight").write_bytes(pickle.dumps(fight))
    assert (
        run_python("-c", "import pickle; print(pickle.load(open('fight', 'rb')))", cwd=tmp_path).stdout == f"{fight}\n"
    )


BREACHES = {
    "an empty mask": ([("    offer(state, Verb.END)\n", "")], ["the mask is empty", "in round", "to act"]),
    "no new round": (
        [
            ("    next_turn(state, setup)\n", "    state.actor, state.turn_steps = 1 - state.actor, 0\n"),
            (WOUND, "pass"),
        ],
        ["does not end", "round never advances"],
    ),
    "no last round": (
        [("    next_turn(state, setup)\n", "    state.round += 1\n")],
        ["does not end", "past the scenario's last round"],
    ),
    "no end to a turn": ([("    next_turn(state, setup)\n", "")], ["does not end", "one turn goes on for ever"]),
    "a loop": (
        [("    unit.defending = False\n", "    while unit.hp:\n        pass\n")],
        ["a rule never returns", "mine.py, line"],
    ),
    "an overflow": ([(WOUND, "foe.hp -= 25")], ["counter overflowed", "'s hp is -5, outside 0 to 60", "mine.py, line"]),
    "a bad index": (
        [("armour_class(state.units[target])", "armour_class(state.units[-1])")],
        ["mine.py, line", "IndexError"],
    ),
    "a leak in facts": (
        [HIDING, ("|= is_foe(unit, state.units[other]) and", "|= other != unit.id and")],
        ["a hidden unit leaks", "features"],
    ),
    "a leak in the mask": (
        [HIDING, ("if is_foe(unit, state.units[other]) and", "if other != unit.id and")],
        ["is hidden, which leaks it"],
    ),
}


@pytest.mark.slow
def test_check_explains_each_breach_in_the_authors_terms(tmp_path):
    def check(name):
        return run_quintain("check", variant(tmp_path / name, *BREACHES[name][0]), check=False)

    with ThreadPoolExecutor(2) as pool:
        for (name, (_, words)), done in zip(BREACHES.items(), pool.map(check, BREACHES), strict=True):
            assert (done.returncode, [each for each in words if each not in done.stdout]) == (1, []), (
                name,
                done.stdout,
            )
            assert "Traceback" not in done.stdout + done.stderr


def test_hiding_alone_leaks_nothing(tmp_path):
    code = "import sys; from quintain.envs.checks.contract import *; from quintain.envs.loading.scenarios import *\n"
    code += "check_scenario(load_scenario(sys.argv[1]), 3, 0); print('kept')"
    assert run_python("-c", code, variant(tmp_path, HIDING), NUMBA_DISABLE_JIT="1").stdout == "kept\n"


@pytest.mark.parametrize(
    ("old", "new", "hint"),
    [
        ("unit.armour + 4", "unit.armor + 4", "no field armor"),
        ("foe.out = foe.hp == 0", "foe.dead = foe.hp == 0", "no field dead"),
        ("unit.armour + 4", "sum([unit.armour, 4]) + 0", "cannot make lists"),
        ("verb == Verb.TRIP", "verb == Verb.TRAP", "no member TRAP"),
        ("armour_class(state.units[target])", "armour_klass(state.units[target])", "armour_klass is not defined"),
        ("armour_class(state.units[target])", "armour_class(state.units[target], 2)", "a call is wrong"),
        ("unit.armour + 4", "unit.armour + len(Verb)", "cannot count or loop over Names"),
        ("@rule\ndef armour_class", "def armour_class", "put @rule above armour_class"),
    ],
)
@pytest.mark.slow
def test_a_compiling_error_is_shown_as_the_authors_file_line_and_a_hint(tmp_path, old, new, hint):
    game = variant(tmp_path, (old, new))
    with pytest.raises(BrokenGame) as error:
        quintain.new_fight(game)
    assert f"{game}, line {line_of(game, 'armour_class(state' if 'def' in new else new)}:" in str(error.value)
    assert hint in str(error.value)
    assert len(str(error.value).splitlines()) == 4


def test_a_mistake_many_calls_deep_is_compiled_only_once(tmp_path):
    """Each level would multiply the tries, and this would never end."""
    calls = ["unit.armor", *(f"level_{number}(unit)" for number in range(12))]
    levels = "".join(f"@rule\ndef level_{number}(unit):\n    return {call}\n" for number, call in enumerate(calls))
    game = variant(
        tmp_path,
        ("unit.armour + 4", "level_12(unit) + 4"),
        ("@rule\ndef armour_class", f"{levels}@rule\ndef armour_class"),
    )
    with pytest.raises(BrokenGame, match=f"(?s)line {line_of(game, 'unit.armor')}:.*no field armor"):
        quintain.new_fight(game)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("def vigour(", "def vigour((", r"mine\.py, line \d+:\n.*\nSyntaxError"),
        ("@rule\ndef vigour", "def vigour", "vigour.* must be a function with @rule above it"),
        ("target: int, dice: int", "target: int", r"must be apply\(state, setup, verb, target, dice\)"),
        ("facts=(Facts, facts)", "facts=facts", "takes a class and a rule"),
        ("return state.units[unit].hp", "return unit.hp", r"mine\.py, line \d+:\n.*\nAttributeError"),
        ("GAME = ", "GAMES = ", "holds no game"),
        ('= flag("It has been tripped.")', "= False", "declare Fighter.prone with"),
        ("    prone: bool = ", "    prone = ", "Fighter.prone needs an annotation"),
        ('hp: int = number("Hit', 'hp: float = number("Hit', "must be an int"),
        ("default=20", "default=61", "default of Fighter.hp is outside"),
        ('    steps: int = number("Steps taken', '    round: int = number("Steps taken', "State.round is taken"),
        (", passes=True", "", "passes=True"),
        ("    units: Array[Fighter] = per_unit()\n", "", "last field must be"),
        ('"brawl"', '"trinakum"', "a name of its own"),
    ],
)
def test_a_mistake_in_the_declarations_is_named(tmp_path, old, new, cause):
    with pytest.raises(quintain.QuintainError, match=cause):
        quintain.new_fight(variant(tmp_path, (old, new)))


def test_a_compiling_error_with_no_place_names_the_rule(tmp_path):
    calls = TypeError("Function(<function apply at 0x1>) ... Function(<function hurt at 0x2>): unknown operation")
    path = tmp_path / "mine.py"
    path.write_text("@rule\ndef hurt(): pass\n@rule\ndef apply(): pass\n")
    rules = runpy.run_path(path, {"rule": lambda function: function})
    told = explain_compiling(calls, [rules["apply"], rules["hurt"]])
    assert "line 2:\n    def hurt()" in told and ":=" in told


def test_the_manual_explains_every_public_name():
    pages = "".join(
        (ROOT / "docs" / f"{page}.md").read_text() for page in ("authoring", "kit", "content", "battle-maps")
    )
    parts = (authoring.Battlefield, authoring.Bots, authoring.Content, authoring.Reader, authoring.Telling)
    wanted = [*authoring.__all__, *authoring.define_game.__kwdefaults__]
    wanted += [field.name for part in parts for field in dataclasses.fields(part)]
    assert [name for name in wanted if not re.search(rf"[`=]{name}\b", pages)] == []


def test_the_party_game_is_short_and_the_tutorial_quotes_it_truly():
    source = (ROOT / "examples" / "delve" / "delve.py").read_text()
    assert len(source.splitlines()) < 200
    assert re.findall(r"^(?:from|import) \S+", source, re.MULTILINE) == ["from quintain.envs.authoring"]
    quoted = "".join(re.findall(r"```py\n(.*?)```", (ROOT / "docs" / "tutorial.md").read_text(), re.DOTALL))
    assert len(quoted.splitlines()) > 30
    assert [line for line in quoted.splitlines() if line.strip() not in source] == []

"""A scenario's `build` and `count`."""

import pytest

import quintain
from quintain import InputError
from quintain.envs.loading.scenarios import load_scenario, scenario_from_dict
from quintain.envs.scenarios.changes import varied
from support import ROOT

BRAWL = ROOT / "examples" / "brawl" / "brawl.py"
ONE_BLUE = '[[units]]\nside = "blue"\n'


@pytest.fixture
def load(tmp_path):
    def load(red, rest=ONE_BLUE, top="", game="trinakum"):
        (tmp_path / "fight.toml").write_text(f'{top}\n[[units]]\nside = "red"\n{red}\n{rest}')
        return load_scenario(game, tmp_path / "fight.toml")

    return load


def test_a_build_is_its_keys_with_the_units_own_on_top(load):
    assert load('Build = "BRUT"\nlevel = 3').to_dict() == load('archetype = "brut"\nlevel = 3').to_dict()


def test_a_builds_table_is_changed_key_by_key(load):
    job = load('build = "engineer"\nratings = {tinker = 4}', top="obstacles = [{clock = 4}]", game="steam-thieves")
    assert [job.form.units[0].ratings[name] for name in ("tinker", "study")] == [4, 2]


@pytest.mark.parametrize("game", ["trinakum", "northern-realm", "triumvene", BRAWL])
def test_a_count_is_that_many_tables(load, game):
    spelt_out = load("", '[[units]]\nside = "red"\n' * 2 + ONE_BLUE, game=game)
    assert load('count = "3"', game=game).to_dict() == spelt_out.to_dict()


def test_copies_are_numbered_and_gather_on_their_own_side_of_a_wall(load):
    pack = load('count = 3\nname = "Wolf"\nid = "wolf"\nat = [2, 0]', top='map = "...#.."')
    assert [(each.id, each.name, each.at) for each in pack.form.units[:3]] == [
        ("wolf_1", "Wolf 1", (2, 0)),
        ("wolf_2", "Wolf 2", (1, 0)),
        ("wolf_3", "Wolf 3", (0, 0)),
    ]
    assert scenario_from_dict(pack.to_dict()).form.units == pack.form.units
    assert len(varied(pack, {"wolf.count": 2}).ids) == 3


def test_a_problem_is_told_once_and_by_the_files_own_numbers_and_lines(load):
    with pytest.raises(InputError, match="has 2 problems") as error:
        load("count = 6\nlevel = 40", ONE_BLUE + "levle = 2")
    assert [line.strip()[:6] + line[-9:] for line in str(error.value).splitlines()[1:]] == [
        "unit 1 (line 5)",
        "unit 2 (line 8)",
    ]


@pytest.mark.parametrize(
    ("keys", "game", "cause"),
    [
        ("count = 0", "trinakum", "unit 1, count: .* from 1 to 32, not 0"),
        ("count = 1000000000", "trinakum", "unit 1, count: .* from 1 to 32"),
        ("count = 32", "trinakum", "at most 32"),
        ("cuont = 2", "trinakum", "Did you mean 'count'"),
        ('build = "brute"', "trinakum", "unit 1, build: .*Did you mean 'brut'"),
        ('build = "tank"', BRAWL, "Brawl declares no builds"),
    ],
)
def test_a_mistake_is_named(load, keys, game, cause):
    with pytest.raises(InputError, match=cause):
        load(keys, game=game)


def test_a_games_own_field_called_count_keeps_its_meaning(load, tmp_path):
    field = '    count: int = number("Its own.", 0, 9)\n    prone: bool'
    (tmp_path / "mine.py").write_text(BRAWL.read_text().replace("    prone: bool", field))
    played = load("count = 5", game=tmp_path / "mine.py")
    assert (len(played.ids), played.readings[0]["count"]) == (2, 5)


def test_a_line_is_found_within_an_inline_table(tmp_path):
    (tmp_path / "fight.toml").write_text('game = "trinakum"\nunits = [\n{side = "red"},\n{side = "blue", level = 40}]')
    with pytest.raises(InputError, match=r"unit 2, level: .*\(line 4\)"):
        quintain.new_fight(tmp_path / "fight.toml")

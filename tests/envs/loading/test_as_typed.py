"""What people type means what they meant, or gets a message. What was stored keeps the meaning that it had."""

import json
import pickle

import pytest

import quintain
from quintain import Fight, InputError
from quintain.agents.tactics.text import read_tactic, tactic_in_words, write_tactic
from quintain.cli.options import pairs, training_settings
from quintain.envs.fights.hand_written import read_hand_written
from quintain.envs.files.toml import read_toml
from quintain.envs.loading.games import load_game
from quintain.envs.loading.registry import GAMES
from quintain.envs.loading.scenarios import load_scenario, stored_scenario
from quintain.envs.spec.scenario_form import scenario_text
from quintain.evaluation.audit.lab.plan import plan_audit
from quintain.evaluation.fixing.sweeping import read_axis
from scenes import Scene, dummy, red

MINUS = "\u2212"
DUEL = 'game = "trinakum"\n[[units]]\nside = "red"\n[[units]]\nside = "blue"\n'
GRID_GAMES = [name for name in GAMES if load_game(name).has_grid]


@pytest.fixture
def file(tmp_path):
    def write(text):
        (tmp_path / "mine.toml").write_text(text, encoding="utf-8")
        return tmp_path / "mine.toml"

    return write


def having(**feature):
    return Scene(red(features=["trick"]), dummy(), features={"trick": {"when": "action", "protect": 1} | feature}).fight


def can_use(fight):
    return any("trick" in action for action in fight.legal())


@pytest.mark.parametrize("key", ["per_fight", "per_turn"])
def test_a_limit_of_no_uses_allows_none_wherever_the_fight_goes(file, key):
    assert can_use(having(**{key: 1}))
    assert can_use(having(cost_dice=1, **{key: "unlimited"}))
    fight = having(cost_dice=1, **{key: 0})
    saved = json.loads(json.dumps(fight.to_dict()))
    assert [can_use(each) for each in (fight, Fight.from_dict(saved), pickle.loads(pickle.dumps(fight)))] == [False] * 3
    assert "never be used" in load_scenario(file(scenario_text(saved["scenario"]))).meanings["trick"]


def test_a_stored_feature_keeps_its_meaning():
    saved = having(cost_dice=1).to_dict()
    saved["scenario"]["features"]["trick"] |= {"per_fight": 0, "only_if": ["level > 1-2"], "protect": "level + 1-1"}
    assert can_use(fight := Fight.from_dict(saved))
    assert can_use(Fight.from_dict(fight.to_dict()))


def test_a_stored_set_of_scenarios_keeps_its_meaning():
    rules = {"features.trick": {"when": "hit", "extra_wounds": 1, "per_fight": 0}}
    typed = load_scenario("trinakum", "random-test", house_rules=rules)
    assert stored_scenario(typed.to_dict()).form.features["trick"].per_fight == 0
    rules["features.trick"]["extra_wounds"] = "1-2"
    old = stored_scenario({"game": "trinakum", "set": "random-test", "house_rules": rules}).form.features["trick"]
    assert (old.per_fight, old.extra_wounds) == (None, -1)


@pytest.mark.parametrize(
    "keys",
    [
        {"extra_wounds": "1-2"},
        {"attack_bonus": "1 \u2013 2"},
        {"cost_life": "level + 1-2"},
        {"only_if": "strike and distance = 1-2"},
    ],
)
def test_a_range_for_an_amount_names_both_readings(keys):
    with pytest.raises(InputError, match="a range from 1 to 2, or 1 minus 2, which is -1"):
        having(**keys)


@pytest.mark.parametrize("amount", ["1d6-1", "level / 2 - 3", "level * 2-3", "3-1", "two"])
def test_a_plain_subtraction_is_no_range(amount):
    assert can_use(having(per_turn=1, protect=amount))


@pytest.mark.parametrize(
    ("condition", "holds"), [("level != 1", False), ("level != 2", True), ("level \u2260 0", True)]
)
def test_a_feature_can_ask_for_other_than(condition, holds):
    assert can_use(having(per_turn=1, only_if=condition)) == holds


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("above = 60", r'above = 60 can never hold.*0\.6 or "60%".*line 6'),
        ("below = 60", "below = 60 always holds"),
        ("above = 1", "can never hold"),
        ('measure = "draws"\nbelow = 0', "can never hold"),
        ('minus.red = "plain"\nbelow = -5', 'can never hold.*from -1 to 1.*"-5%"'),
        ("cases = [{ above = 0.1 }, { above = 10 }]", "above = 10 can never hold"),
        ('measure = "rounds"\ncases = [{ above = "60%" }]', "not a percentage"),
        ('measure = "rounds"\nbelow = 0.5', "can never hold"),
    ],
)
def test_a_claim_that_no_fight_could_decide_is_refused(file, keys, cause):
    with pytest.raises(InputError, match=cause):
        load_scenario(file(f'{DUEL}[[claims]]\nsays = "Red wins"\n{keys}'))


def test_a_stored_fight_with_such_a_claim_opens():
    saved = quintain.new_fight("trinakum", seed=0).to_dict()
    saved["scenario"]["claims"] = [{"says": "Red wins", "above": 60.0}]
    assert Fight.from_dict(saved).to_dict() == saved


@pytest.mark.parametrize("typed", ['"57%"', '"57 %"', "57%", '"0.57"'])
def test_a_share_may_be_a_percentage(file, typed):
    duel = load_scenario(file(f'{DUEL}[[claims]]\nsays = "Red wins"\nabove = {typed}'))
    plan = plan_audit(duel, "quick", False, 0, 1, thresholds=pairs([f"burst={typed}"]))
    settings = training_settings(file(f"red_share = {typed}"), None, None)
    assert (duel.form.claims[0].above, plan.thresholds.burst, settings.red_share) == (0.57, 0.57, 0.57)


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        *[("1.5e-3", 0.0015), ("2E+3", 2000), ("1_000.5e1", 10005), ("0x1F", 31), ("-inf", float("-inf"))],
        *[("[1.5e-3, +2e1]", [0.0015, 20]), ("{ a = -1.5E2 }", {"a": -150}), ("1.5e-3  # slow", 0.0015)],
        *[(f"{MINUS}2", -2), (f"1e{MINUS}3", 0.001), (f'"a {MINUS}2"', f"a {MINUS}2"), ("3, 4", "3, 4")],
    ],
)
def test_mending_a_slip_spoils_no_number(file, typed, value):
    assert read_toml(file(f"rollout steps = 4\nrate = {typed}")) == {"rollout steps": 4, "rate": value}


@pytest.mark.parametrize("game", GRID_GAMES)
@pytest.mark.parametrize("at", ['"3,1"', '"(3, 1)"', '"3 1"', "3,1", "(3, 1)"])
def test_a_place_may_be_text_and_a_map_a_list(file, game, at):
    text = DUEL.replace('"trinakum"', f'"{game}"\nmap = ["....", [".", "#", ".", "."]]') + f"At = {at}\ncount = 2"
    if game == "fifth-edition":  # which has no default unit
        text = text.replace("[[units]]", '[[units]]\nmonster = "goblin"')
    loaded = load_scenario(file(text))
    assert (loaded.rows, loaded.form.units[1].at) == (("....", ".#.."), (3, 1))


def test_so_may_a_games_own_places_and_those_of_a_position(file):
    chain = load_scenario(file(DUEL.replace("trinakum", "triumvene") + 'patrol = ["1,2", [3, 4], "5,6"]'))
    assert chain.form.units[1].patrol == [(1, 2), (3, 4), (5, 6)]
    written = {"map": ["....", "...."], "units": [{"side": "red", "at": "3,1"}, {"side": "blue", "at": [0, 0]}]}
    at = read_hand_written(load_game("trinakum"), written, {})[0].state.units[0].at
    assert (at.x, at.y) == (3, 1)


@pytest.mark.parametrize("minus", [MINUS, "\u2013"])
def test_any_minus_sign_will_do(file, minus):
    rules = pairs([f"archetypes.brut.extra_max_wounds={minus}2"])
    loaded = load_scenario(
        file(f'{DUEL}[[claims]]\nsays = "x"\nminus.red = "plain"\nbelow = "{minus}5%"'), None, None, rules
    )
    assert (loaded.form.archetypes["brut"].extra_max_wounds, loaded.form.claims[0].below) == (-2, -0.05)
    assert list(read_axis(loaded, f"x={minus}2..0")[1]) == [-2, -1, 0]
    assert read_tactic(loaded, f"if dice > {minus}1: end", "") == read_tactic(loaded, "if dice >= 0: end", "")


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("strike with two dice", "strike nearest foe with 2 dice"),
        ("strike with One die", "strike nearest foe with 1 die"),
        ("strike with a die", "strike nearest foe with 1 die"),
        ("strike with the fewest dice", "strike nearest foe with fewest dice"),
        ("if dice!=2: end", "if dice != 2: end"),
        ("if dice \u2260 two: end", "if dice != 2: end"),
        ("if dice is not 2: end", "if dice != 2: end"),
        ("if dice is at least 2 and dice less than four: end", "if dice >= 2 and dice <= 3: end"),
        ("if dice == 2: end", "if dice = 2: end"),
    ],
)
def test_a_tactic_takes_numbers_and_comparisons_in_words(typed, clean):
    duel = load_scenario("trinakum")
    assert write_tactic(duel, read_tactic(duel, typed, "")) == [clean]


def test_other_than_holds_on_both_sides_of_its_number(tmp_path):
    def ends(condition):
        (tmp_path / "mine.tactic").write_text(f"if {condition}: end")
        fight = Scene(red(), dummy()).fight
        return quintain.load_agent(tmp_path / "mine.tactic", "trinakum").decide(fight) == "end"

    equal = [ends(f"dice = {number}") for number in range(9)]
    assert equal[1:-1].count(True) == 1
    assert [ends(f"dice != {number}") for number in range(9)] == [not each for each in equal]
    duel = load_scenario("trinakum")
    assert "is other than 2" in tactic_in_words(duel, read_tactic(duel, "if dice != 2: end", ""))[0]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("heading", ["", "[house_rules]\n", '[[claims]]\nsays = "x"\n'])
def test_a_key_below_a_heading_is_to_be_moved_up(file, game, heading):
    with pytest.raises(InputError, match=r"mine.toml: .*'rounds'.*Move it up.*line \d"):
        load_scenario(file(DUEL.replace("trinakum", game) + f"{heading}rounds = 5"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (DUEL.partition("\n")[2] + 'game = "trinakum"', "'game'.*Move it up"),
        (DUEL + "[gear.club]\nrounds = 5", "'rounds'.*Move it up"),
        (DUEL + "base_wounds = 5", r"'base_wounds'.*Move it under \[house_rules\]"),
        (DUEL + '[[claims]]\nsays = "x"\n[[claims.cases]]\nneeds = "any"', "belongs to claim 1. Move it up"),
    ],
)
def test_other_keys_in_the_wrong_place(file, text, cause):
    with pytest.raises(InputError, match=cause):
        load_scenario(file(text))


def test_a_positions_own_key_in_a_unit_is_to_be_moved_up():
    with pytest.raises(InputError, match=r"'round'.*Move it up"):
        read_hand_written(load_game("trinakum"), {"units": [{"side": "red", "round": 2}, {"side": "blue"}]}, {})


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("a." * 20_000 + "a = 1", "50 parts"),
        ("[" + "'a' . " * 20_000 + "a]", "50 parts"),
        ("x y = 1\n" + "\u00e9 b." * 20_000 + "a = 1", "50 parts"),
        ('x = """\\"""""\n' + "a." * 20_000 + "a = 1", "50 parts"),
        ("".join(f"k{number}{'.a' * 40} = 1\n" for number in range(5000)), "20,000 keys"),
        ("a = " + ("{" + "a." * 40 + "a = ") * 100 + "1" + "}" * 100, "50"),
        ('"gear' + ".a" * 20_000 + '" = 1', "50 parts"),
    ],
    ids=lambda value: value[:12],
)
def test_a_key_of_very_many_parts_is_refused(file, text, limit):
    with pytest.raises(InputError, match=f"limit of {limit}"):
        load_scenario("trinakum", rules=file(text))

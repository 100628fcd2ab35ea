"""Roles, sequences, described targets and places."""

import pytest

import quintain
from quintain import InputError
from quintain.agents.agent import open_agent
from quintain.agents.tactics.tactic import Tactic
from quintain.agents.tactics.targets import targets_of
from quintain.agents.tactics.text import read_tactic, read_usable, tactic_in_words, write_tactic
from quintain.envs.fights.fight import position_of, start_fight
from quintain.envs.loading.scenarios import load_scenario
from scenes import Scene, blue, dummy, red, scenario
from support import ROOT, run_quintain

DELVE = ROOT / "examples" / "delve" / "delve.py"
GATE = "..#..\n.....\n..#.."


@pytest.fixture
def decide(tmp_path):
    def decision(text, scene, seed=0):
        (path := tmp_path / "mine.tactic").write_text(text)
        return open_agent(path, position_of(scene.fight).scenario, seed).decide(scene.fight)

    return decision


@pytest.mark.parametrize(
    ("who", "applies"),
    [
        ("Anna", True),
        ("red_0", True),
        ("brut", True),
        ("the Brut", True),
        ("Bo, Anna", True),
        ("Bo", False),
        ("hood", False),
    ],
)
def test_a_line_is_only_for_the_units_that_it_names(decide, who, applies):
    scene = Scene(red(name="Anna", archetype="brut"), red(0, 0, name="Bo", role="hood"), blue())
    assert decide(f"For {who}: prone\nend", scene) == ("prone" if applies else "end")


def test_copies_share_their_name_and_a_build_names_those_who_have_it():
    units = [{"side": "red", "build": "knight"}, {"side": "blue", "build": "goblin", "name": "Imp", "count": 2}]
    played = load_scenario(DELVE).changed(units=units)
    assert [line.units for line in read_tactic(played, "for knight: end\nfor imp: end\nfor imp 2: end", "")] == [
        1,
        6,
        4,
    ]


def test_a_sequence_goes_on_past_other_actions_and_then_begins_again(decide):
    text = "guard self with 1 die\nthen guard self with 1 die\nthen hide"
    scene, played = Scene(red(), dummy()), []
    for _ in range(2):
        played.append(decide(text, scene))
        scene.fight.apply(played[-1])
    scene.fight.apply("drop hand-axe")
    played.append(decide(text, scene))
    scene.fight.apply(played[-1])
    scene.until("red_0").fight.apply("pick-up hand-axe")
    assert [*played, decide(text, scene)] == ["guard red_0 1", "guard red_0 1", "hide blue_0", "guard red_0 1"]


def test_a_step_that_follows_an_action_holds_for_that_round_only(decide):
    text, scene = "if round = 1: strike with 1 die\nthen move away from nearest foe\nend", Scene(red(), dummy())
    assert decide(text, scene) == "strike blue_0 1"
    assert decide(text, scene.do("strike blue_0 1", 1)) == "move sw"
    assert decide(text, scene.until("red_0")) == "end"


@pytest.mark.parametrize("target", ["blue_0", "blue_1"])
def test_allies_share_a_target(decide, target):
    scene = Scene(red(), red(4, 4), dummy(4, 3), dummy(3, 4)).do(f"strike {target} 1", 1).until("red_1")
    assert decide("strike same foe with 1 die", scene) == f"strike {target} 1"


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        ("prone foe", "blue_4"),
        ("foe with prone", "blue_4"),
        ("foe without prone", "blue_0"),
        ("the foe with most defenses", "blue_3"),
        ("foe with least defenses", "blue_2"),
        ("Ogre", "blue_1"),
        ("foe ogre", "blue_1"),
    ],
)
def test_a_target_is_described_however_many_foes_there_are(decide, target, expected):
    foes = [dummy(4, 3), dummy(2, 3, name="Ogre"), dummy(3, 2, defenses=5), dummy(3, 4, defenses=12), dummy(4, 4)]
    scene = Scene(red(), *foes).edit("blue_4", prone=True)
    assert decide(f"strike {target} with 1 die", scene) == f"strike {expected} 1"


def test_a_line_whose_target_nobody_fits_is_passed_over(decide):
    assert decide("strike prone foe\nend", Scene()) == "end"


def test_a_random_target_is_any_that_is_legal(decide):
    scene = Scene(red(), dummy(4, 3), dummy(2, 3), dummy(0, 0))
    assert {decide("strike a random foe", scene, seed).split()[1] for seed in range(30)} == {"blue_0", "blue_1"}


@pytest.mark.parametrize(
    ("fact", "at", "holds"),
    [
        ("in doorway", (2, 1), True),
        ("in doorway", (1, 1), False),
        ("beside ally", (1, 1), True),
        ("beside ally", (2, 1), False),
        ("foes beside = 1", (3, 1), True),
        ("foes beside = 1", (2, 1), False),
        ("foes in sight = 0", (1, 0), True),
        ("foes in sight = 0", (2, 1), False),
        ("steps from foe = 3", (1, 0), True),
    ],
)
def test_facts_about_place(decide, fact, at, holds):
    scene = Scene(red(*at), red(0, 2), blue(4, 0), map=GATE)
    assert decide(f"if {fact}: prone\nend", scene) == ("prone" if holds else "end")


@pytest.mark.parametrize(("place", "at", "action"), [("doorway", (1, 2), "move ne"), ("doorway", (2, 1), "end")])
def test_a_unit_walks_to_a_kind_of_place_and_stays(decide, place, at, action):
    assert decide(f"move toward {place}\nend", Scene(red(*at), blue(4, 0), map=GATE)) == action


@pytest.mark.parametrize(("place", "end"), [("cover", [2, 0]), ("rubble", [0, 1]), ("shelter", [0, 0])])
def test_cover_terrain_and_shelter_are_places(tmp_path, place, end):
    (file := tmp_path / "mine.tactic").write_text(f"move toward {place}\nend")
    units = [{"side": "red", "at": [1, 1], "initiative_bonus": 20}, {"side": "blue", "at": [6, 0]}]
    rows = {"cover": "...=...\n.......", "rubble": ".......\n^......", "shelter": ".#.....\n......."}[place]
    played = load_scenario(DELVE).changed(map=rows, units=units)
    fight, agent = start_fight(played, 0), open_agent(file, played)
    while (action := agent.decide(fight)) != "end":
        fight.apply(action)
    assert fight.to_dict()["units"][0]["at"] == end


@pytest.mark.parametrize(("at", "action"), [((1, 1), "strike blue_0 2"), ((1, 0), "end"), ((2, 2), "end")])
def test_a_foe_is_against_the_tile_on_its_far_side(decide, at, action):
    scene = Scene(red(*at), blue(2, 1), map="....\n...#\n....")
    assert decide("strike foe against wall\nend", scene) == action


def test_the_edge_of_the_map_is_no_tile(decide):
    assert decide("strike foe against wall\nend", Scene(red(2, 1), blue(3, 1), map="....\n....\n#...")) == "end"


@pytest.mark.parametrize(
    ("line", "others", "rows", "end"),
    [
        ("move opposite wall", [], "..#..\n.....\n.....", [2, 2]),
        ("move toward flank", [[1, 0]], ".....\n.....\n.....", [3, 2]),
        ("move toward flank", [[0, 0]], ".....\n.....\n.....", [1, 1]),
    ],
)
def test_a_unit_walks_round_a_foe_to_face_a_tile_or_an_ally(tmp_path, line, others, rows, end):
    (file := tmp_path / "mine.tactic").write_text(f"{line}\nend")
    units = [{"side": "red", "at": [1, 1], "initiative_bonus": 20}, {"side": "blue", "at": [2, 1]}]
    played = load_scenario(DELVE).changed(map=rows, units=units + [{"side": "red", "at": at} for at in others])
    fight, agent = start_fight(played, 0), open_agent(file, played)
    while (action := agent.decide(fight)) != "end" and fight.actor == "red_0":
        fight.apply(action)
    assert fight.to_dict()["units"][0]["at"] == end


def test_a_large_foe_is_flanked_from_beyond_its_whole_width(tmp_path):
    (file := tmp_path / "mine.tactic").write_text("move toward flank\nend")
    fighter, ogre = {"side": "red", "class": "fighter"}, {"side": "blue", "monster": "ogre", "at": [1, 1]}
    units = [fighter | {"at": [2, 0], "initiative": 30}, fighter | {"at": [0, 2]}, ogre]
    played = load_scenario("fifth-edition").changed(map=".....\n" * 4, units=units)
    fight, agent = start_fight(played, 0), open_agent(file, played)
    while (action := agent.decide(fight)) != "end":
        fight.apply(action)
    assert fight.to_dict()["units"][0]["at"] == [3, 1]


def test_what_is_behind_a_foe_is_put_into_words():
    played = load_scenario("trinakum")
    tactic = read_tactic(played, "strike foe against wall with 1 die\nmove opposite wall\nmove toward flank", "")
    assert tactic_in_words(played, tactic) == [
        "Strike a foe that has a wall right behind it with 1 die.",
        "Move to put a foe between you and a wall.",
        "Move to put a foe between you and an ally.",
    ]


def test_a_unit_follows_its_own_tactic_wherever_plain_would_decide(decide):
    scene = Scene(red(tactic=["prone", "end"]), red(4, 4), blue())
    assert quintain.load_agent("plain", "trinakum").decide(scene.fight) == "prone"
    assert decide("guard self with 1 die", scene) == "guard red_0 1"
    assert quintain.load_agent("plain", "trinakum").decide(scene.until("red_1").fight).startswith("strike")
    assert quintain.Fight.from_dict(scene.saved).to_dict()["scenario"]["units"][0]["tactic"] == "prone\nend"


def test_check_names_a_mistake_in_a_units_tactic(tmp_path):
    text = 'game = "trinakum"\nunits = [{ side = "red" }, { side = "blue", tactic = "stirke" }]'
    (file := tmp_path / "fight.toml").write_text(text)
    assert "the tactic of blue_0" in run_quintain("check", file, check=False).stderr


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("then end", "cannot be the first"),
        ("for kemp: end", "Did you mean 'kempe'"),
        ("strike foe with most helth", "Did you mean 'foe with most health'"),
        ("prone" + "\nthen prone" * 7, "at most 7 lines"),
    ],
)
def test_a_mistake_is_named(text, cause):
    with pytest.raises(InputError, match=cause):
        read_tactic(scenario(), text, "mine")


def test_a_set_of_scenarios_has_no_roles():
    with pytest.raises(InputError, match="set of scenarios"):
        read_tactic(load_scenario("trinakum", "random-test"), "for red_0: end", "mine")


@pytest.mark.parametrize(("game", "name"), [("trinakum", "skirmish"), ("triumvene", "heist"), (DELVE, None)])
def test_every_target_reads_back_the_same(game, name):
    played = load_scenario(game, name)
    for verb in list(played.game.verbs)[:8]:
        lines = Tactic(
            way._replace(dice=int(bool(verb.about.dice))) for way in [*targets_of(played, verb).values()][::3]
        )
        assert read_usable(played, write_tactic(played, lines)) == lines


def test_it_is_put_into_words():
    played = scenario(red(archetype="brut"), blue())
    tactic = read_tactic(played, "prone\nthen for brut: if in doorway: strike prone foe with 1 die", "")
    assert tactic_in_words(played, tactic)[1] == (
        "After that, as brut, if you stand in a doorway, strike the foe with prone with 1 die."
    )


def test_the_solver_refuses_a_tactic_with_a_memory(toy, tmp_path):
    (file := tmp_path / "mine.tactic").write_text("{0}\nthen {0}".format(load_scenario(toy).game.verbs.labels()[0]))
    with pytest.raises(InputError, match="cannot be judged exactly"):
        quintain.solve(toy, house_rules={"goal": 6}).exploitability(file)


@pytest.mark.parametrize(("change", "patched"), [({}, True), ({"banned": "charge"}, True), ({"hide_rounds": 2}, False)])
def test_rules_are_patched_only_with_the_presets_values(change, patched):
    assert load_scenario("trinakum", None, "patched", change).patched == patched
    assert load_scenario("trinakum", None, "patched-v1", change).patched == patched

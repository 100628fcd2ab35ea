from random import Random

import numpy as np
import pytest

import quintain
from quintain import InputError
from quintain.agents.arena.opponents import consult
from quintain.agents.tactics.tactic import Tactic
from quintain.agents.tactics.text import read_tactic, tactic_in_words, write_tactic
from quintain.envs.fights.fight import position_of
from quintain.envs.games.trinakum.roles.roster import ARCHETYPES, ROLES
from quintain.envs.loading.games import load_game
from quintain.envs.loading.registry import GAMES
from quintain.envs.loading.scenarios import load_scenario
from quintain.evaluation.audit.lab.lab import Lab
from quintain.evaluation.audit.lab.plan import plan_audit
from quintain.evaluation.audit.search.vocabulary import learn_grammar
from quintain.evaluation.matches.match import play_match
from quintain.evaluation.stats.intervals import Tally
from scenes import Scene, blue, dummy, red, scenario

HIT_AND_HIDE = (
    "strike nearest foe with 2 dice\nif no foe in reach: move toward nearest foe\nhide from nearest foe\nend\n"
)


@pytest.fixture
def tactic(tmp_path):
    def write(text):
        path = tmp_path / "mine.tactic"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return quintain.load_agent(path, "trinakum")

    return write


def plain_turn(scene):
    plain, actions, actor = quintain.load_agent("plain", "trinakum"), [], scene.actor
    while scene.actor == actor:
        actions.append(plain.decide(scene.fight))
        scene.fight.apply(actions[-1])
    return actions


def test_plain_makes_the_attack_with_the_best_expected_damage():
    assert plain_turn(Scene()) == ["strike blue_0 2", "strike blue_0 1", "end"]
    assert plain_turn(Scene(red(), dummy(defenses=15), dummy(2, 3)))[0] == "strike blue_1 2"
    assert plain_turn(Scene(red(), dummy(), dummy(2, 3, max_wounds=9)))[0] == "strike blue_1 2"
    assert plain_turn(Scene(red(), dummy(defenses=17))) == ["end"]


def test_plain_closes_only_to_its_weapons_range():
    assert plain_turn(Scene(red(0, 3, role="wachere"), dummy(6, 3))) == [
        "move e",
        "sprint e 1",
        "shoot blue_0 2",
        "end",
    ]


def test_plain_finds_its_way_round_walls_and_allies():
    assert plain_turn(Scene(red(0, 0), dummy(2, 0), map=".#.\n.#.\n..."))[:3] == [
        "move s",
        "sprint se 1",
        "sprint ne 1",
    ]
    assert plain_turn(Scene(red(0, 0), red(1, 0), dummy(2, 0), map="...\n..."))[:2] == ["move se", "strike blue_0 2"]


def test_plain_gets_up_and_takes_its_weapon_back():
    scene = Scene(red(wounds=6), red(0, 0), blue(), order=["blue_0", "red_0", "red_1"])
    scene.do("strike red_0 1", 6).do("end")
    assert quintain.load_agent("plain", "trinakum").decide(scene.fight) == "recover"
    assert plain_turn(scene.do("recover", 6))[:2] == ["pick-up hand-axe", "strike blue_0 2"]


# At level 9, a role that hits about once a round needs more than 30 rounds to deal 15 Wounds to a foe who keeps moving.
@pytest.mark.parametrize(("level", "rounds"), [(1, 30), (5, 30), (9, 60)])
@pytest.mark.parametrize("role", [*ROLES, *(name for name, (_, archetype) in ARCHETYPES.items() if archetype.grant)])
def test_plain_beats_random_in_every_mirror(role, level, rounds):
    mirror = scenario(red(1, 4, role=role, level=level), blue(7, 4, role=role, level=level), rounds=rounds)
    assert play_match(mirror, "plain", "random", 1000, None, 0, 1)["score"] >= 0.85


@pytest.mark.parametrize(("game", "name"), [(game, name) for game in GAMES for name in load_game(game).scenarios])
def test_plain_beats_random_in_every_shipped_scenario(game, name):
    # The corridors are four rounds long, and were chosen because the obvious play is wrong there.
    least = 0.6 if name == "corridor" else 0.85 if load_scenario(game, name).mirrored else 0.7
    assert quintain.match(game, "plain", "random", scenario=name)["score"] >= least


def test_plain_spends_a_hopeless_attack_to_be_rid_of_a_taunt():
    assert plain_turn(Scene().edit("blue_0", taunting={"red_0": 50})) == ["strike blue_0 1", "strike blue_0 2", "end"]


@pytest.mark.parametrize(
    ("text", "action"),
    [
        ("strike weakest foe with 1 die", "strike blue_1 1"),
        ("strike strongest foe", "strike blue_0 2"),
        ("guard self with fewest dice", "guard red_0 1"),
        ("guard nearest ally with 2 dice", "guard red_1 2"),
        ("move away from nearest foe", "move sw"),
        ("move around nearest foe", "move se"),
        ("drop hand-axe", "drop hand-axe"),
        ("if dice >= 3 and distance = 1: end", "end"),
        ("if dice > 3: end\nif not foe in reach: end\nshoot\nhide", "hide blue_0"),
        ("if wounds left < 7: end", "strike blue_1 2"),
    ],
)
def test_the_first_legal_line_is_played_and_otherwise_plain_decides(tactic, text, action):
    scene = Scene(red(), red(3, 2), blue(), blue(4, 2, wounds=3))
    assert tactic(text).decide(scene.fight) == action


def test_a_tactic_as_people_type_it_reads_the_same(tactic):
    typed = "# Mine\r\n1. Strike the nearest foe with 2 dice.\r\n\r\n"
    typed += "  IF not Foe_In_Reach : move towards nearest foe"
    typed += "\r\n- hide  # safe\r\nEnd"
    results = [
        quintain.match("trinakum", tactic(text), "plain", games=50) for text in (HIT_AND_HIDE, typed.encode("utf-16"))
    ]
    assert results[0] == results[1]
    assert results[0]["wins"] == 50


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("end\nstirke nearest foe", "line 2.*Did you mean 'strike'"),
        ("strike nerest foe", "Did you mean 'nearest foe'"),
        ("if foe in raech: end", "Did you mean 'foe in reach'"),
        ("if dice: end", "is a number"),
        ("if armed > 1: end", "not a number"),
        ("if armed end", "colon"),
        ("if armed and prone and hidden: end", "at most 2"),
        ("hide with 2 dice", "no choice of dice"),
        ("strike with 99 dice", "from 1 to 7"),
        ("# nothing", "from 1 to 200 lines"),
        ("# Quintain tactic, format 3\nend", "format 3"),
    ],
)
def test_a_broken_tactic_names_the_line_and_the_cause(tactic, text, cause):
    with pytest.raises(InputError, match=f"mine.tactic.*{cause}"):
        tactic(text)


@pytest.mark.parametrize("name", ["champions", "draft-roles"])
def test_every_line_that_a_search_can_write_reads_back_the_same(name):
    played = load_scenario("trinakum", name)
    lab, chance = Lab(plan_audit(played, "quick", False, 0, 1), played), Random(0)
    for view in lab.views:
        grammar = learn_grammar(lab, view)
        lines = Tactic(grammar.line(chance) for _ in range(200))
        assert read_tactic(played, "\n".join(write_tactic(played, lines)), "test") == lines
        assert all(sentence.endswith(".") for sentence in tactic_in_words(played, lines))


def test_an_unknown_agent_is_named():
    with pytest.raises(InputError, match="Did you mean 'plain'"):
        quintain.load_agent("plane", "trinakum")


def test_deciding_changes_nothing_and_a_seed_repeats():
    fight = quintain.new_fight("trinakum", seed=0)
    before = fight.to_dict()
    agents = [quintain.load_agent("random", "trinakum", seed=5) for _ in range(2)]
    first, second = ([agent.decide(fight) for _ in range(20)] for agent in agents)
    assert (first == second, len(set(first)) > 5, fight.to_dict() == before) == (True, True, True)


def test_a_match_is_the_same_on_any_number_of_workers_and_adds_up():
    result = quintain.match("trinakum", "plain", "random", games=1501, seed=3, workers=1)
    assert result == quintain.match("trinakum", "plain", "random", games=1501, seed=3, workers=3)
    assert [side["games"] for side in result["by_side"].values()] == [751, 750]
    assert result["score"] == (result["wins"] + result["draws"] / 2) / 1501
    assert list(quintain.match("trinakum", "plain", "random", games=10, side="blue")["by_side"]) == ["blue"]


def test_an_object_plays_the_same_fights_as_a_compiled_agent():
    class Wrapper:
        plain = quintain.load_agent("plain", "trinakum")

        def decide(self, fight):
            return self.plain.decide(fight)

    assert quintain.match("trinakum", Wrapper(), "plain", games=20) == quintain.match(
        "trinakum", "plain", "plain", games=20
    )


def test_an_object_is_shown_other_dice_than_those_to_come():
    class Peeker:
        def decide(self, fight):
            self.shown = fight.to_dict()
            return "end"

    fight, peeker = Scene().fight, Peeker()
    consult(peeker, position_of(fight))
    assert [key for key, value in fight.to_dict().items() if peeker.shown[key] != value] == ["generator"]


def test_intervals_cover_a_known_score():
    generator, chances = np.random.default_rng(0), (0.6, 0.3, 0.1)
    intervals = [Tally(*generator.multinomial(100, chances)).interval() for _ in range(4000)]
    assert 0.94 <= np.mean([low <= 0.75 <= high for low, high in intervals]) <= 0.98

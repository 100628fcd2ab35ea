"""A unit that is down can be stepped over, and makes room when it gets up."""

import pytest

import quintain
from quintain.envs.games.trinakum.planes import Plane
from scenes import Realm, Scene, blue, red

CORRIDOR = "......"
CRYPT = "###########\n#....#....#\n#.........#\n#....#....#\n#....#....#\n###########"


def downed_in_the_way(**rules):
    scene = Scene(red(1, 0), blue(2, 0), blue(5, 0), map=CORRIDOR, rules=rules)
    return scene.edit("blue_0", health="downed", wounds=7, life=90, held=[], prone=True)


def test_the_downed_can_be_stepped_over():
    assert not downed_in_the_way(fallen_block=True).can("move e")
    scene = downed_in_the_way().do("move e")
    assert scene.red["at"] == scene.blue["at"] == [2, 0]
    assert scene.can("strike blue_0 1")
    assert scene.do("sprint e 1", 1).red["at"] == [3, 0]


def test_whoever_stands_is_shown():
    fight = downed_in_the_way().do("move e").fight
    assert ".  .  R0 .  .  B1" in str(fight)
    seen = fight.observe(observation="planes")["observation"][:, 0, 2]
    assert (seen[Plane.VIEWER], seen[Plane.DOWNED], seen[Plane.HEALTH]) == (1, 0, 1)


def test_one_who_recovers_underfoot_crawls_to_the_nearest_free_space():
    scene = downed_in_the_way().do("move e").until("blue_0").do("recover", 4)
    assert (scene.red["at"], scene.blue["at"], scene.blue["health"]) == ([2, 0], [1, 0], "up")
    assert scene.happened("crawled")


def test_with_no_free_space_beside_it_it_crawls_further():
    scene = Scene(
        red(1, 0), blue(0, 0), blue(2, 0), red(3, 0), map=CORRIDOR, order=["red_0", "blue_1", "blue_0", "red_1"]
    )
    scene.edit("blue_0", health="downed", wounds=7, life=90, held=[], prone=True).do("move w")
    scene.until("blue_1").do("move w").until("blue_0").do("recover", 4)
    assert scene.blue["at"] == [2, 0]


@pytest.mark.parametrize(("rules", "steps"), [({}, True), ({"fallen_block": True}, False)])
def test_so_can_the_unconscious_of_northern_realm(rules, steps):
    scene = Realm(red(1, 0), blue(2, 0), blue(5, 0, intuition=0), map=CORRIDOR, rules=rules)
    assert scene.edit("blue_0", health="unconscious", wakes_in=1, prone=True).can("move e") == steps
    if steps:
        assert scene.do("move e").until("red_0").blue["at"] == [1, 0]


def test_a_doorway_is_not_plugged_for_good(tmp_path):
    path = tmp_path / "crypt.toml"
    ogres = 'side = "blue", count = 5, role = "monster", defenses = 11, max_wounds = 6, attributes = {strength = 6}'
    party = 'side = "red", count = 4, archetype = "brut", level = 3'
    path.write_text(f'game = "trinakum"\nmap = """{CRYPT}"""\nunits = [{{{party}}}, {{{ogres}, gear = ["hand-axe"]}}]')
    assert quintain.match(path, "plain", "plain", games=200)["draws"] < 10
    assert quintain.match(path, "plain", "plain", games=200, house_rules={"fallen_block": True})["draws"] > 190

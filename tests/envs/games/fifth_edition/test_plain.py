"""What the ordinary player chooses."""

import pytest

from quintain import load_agent
from scenes import Encounter, hero, monster, red


def choice(scene):
    return load_agent("plain", "fifth-edition").decide(scene.fight)


@pytest.mark.parametrize(("foe", "best"), [("troll", "use spark"), ("ogre", "use frost")])
def test_it_prefers_fire_against_a_foe_that_would_regenerate(foe, best):
    powers = {"spark": {"range": 60, "damage": "8 fire"}, "frost": {"range": 60, "damage": "10 cold"}}
    assert choice(Encounter(red(monster="commoner", features=powers), monster(foe, starting_hp=40))) == best


def test_it_raises_a_friend_who_is_down():
    scene = Encounter(hero("cleric"), hero("fighter", 1, 3, 4), monster("ogre", 4, 2)).edit("red_1", hp=0)
    assert choice(scene).startswith(("cast healing-word", "cast cure-wounds"))


def test_it_places_a_fireball_on_its_foes_and_off_its_friend():
    wizard, foes = hero("wizard", 5, 0, 3, spells=["fireball"]), [monster("ogre", 10, 1), monster("ogre", 10, 4)]
    scene = Encounter(wizard, hero("fighter", 5, 8, 3), *foes, rules={"banned": ["sculpt-spells"]})
    before = {name: scene[name]["hp"] for name in ("red_1", "blue_0", "blue_1")}
    while scene.actor == "red_0":
        scene.fight.apply(choice(scene))
    assert [scene[name]["hp"] < hp for name, hp in before.items()] == [False, True, True]

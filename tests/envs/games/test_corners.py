"""Two walls that meet at a corner leave no gap, in any game."""

from itertools import product

import pytest

import quintain
from quintain.envs.fights.fight import position_of
from quintain.envs.games.northern_realm.rules.status import is_distracted
from quintain.envs.games.triumvene.rules.terrain import can_see
from scenes import Job, Realm, Scene, blue, red
from support import ROOT

DIVIDED = "\n".join("".join("#" if x + y == 5 else "." for x in range(6)) for y in range(6))
OPEN = {"open_corners": True}


@pytest.mark.parametrize(("kind", "attack"), [(Scene, "strike"), (Realm, "attack")])
def test_no_step_or_strike_passes(kind, attack):
    for rules, passes in (({}, False), (OPEN, True)):
        assert kind(red(2, 2), blue(5, 5), map=DIVIDED, rules=rules).can("move se") == passes
        assert bool(kind(red(2, 2), blue(3, 3), map=DIVIDED, rules=rules).legal(attack)) == passes


def test_one_wall_can_be_rounded():
    scene = Scene(red(0, 0), blue(1, 1), blue(3, 1), map=".#..\n....")
    assert scene.can("strike blue_0 1")
    assert Scene(red(0, 0), blue(3, 1), map=".#..\n....").can("move se")


def test_no_shot_passes_at_any_angle():
    near, far = [(2, 2), (1, 2), (1, 3), (0, 3)], [(3, 3), (4, 3), (4, 2), (3, 4), (4, 4)]
    shots = {
        corners: sum(
            bool(
                Scene(red(*one, role="wachere", gear=["longbow"]), blue(*other), map=DIVIDED, rules=rules).legal(
                    "shoot"
                )
            )
            for one, other in product(near, far)
        )
        for corners, rules in (("closed", {}), ("open", OPEN))
    }
    assert shots["closed"] == 0 < shots["open"]


@pytest.mark.parametrize("symbols", ["##", "#+", "++"])
def test_triumvene_sees_nothing_through_walls_and_shut_doors(symbols):
    tiles = {symbol: [(x, 12 - x) for x in range(13) if symbols[x % 2] == symbol] for symbol in symbols}
    for rules, leaks in (({}, False), (OPEN, True)):
        position = position_of(Job(red(0, 0), blue(1, 0), tiles=tiles, rules=rules).fight)
        state, setup, seen = position.state, position.scenario.setup, set()
        one, other = state.units[0].at, state.units[1].at
        for one.x, one.y, other.x, other.y in product(range(3, 10), repeat=4):
            if one.x + one.y < 12 < other.x + other.y:
                seen.add(can_see(state, setup, one, other))
                assert can_see(state, setup, other, one) == can_see(state, setup, one, other)
        assert (True in seen) == leaks


def test_nothing_is_picked_up_through_a_corner():
    for rules, reaches in (({}, False), (OPEN, True)):
        scene = Scene(red(2, 2, gear=[]), blue(3, 3, gear=["hand-axe"]), map=DIVIDED, rules=rules, first="blue")
        assert scene.do("drop hand-axe").until("red_0").can("pick-up hand-axe") == reaches


def test_a_foe_behind_a_corner_does_not_distract():
    for rules, distracted in (({}, False), (OPEN, True)):
        position = position_of(Realm(red(1, 1), blue(2, 2), red(3, 3), map=DIVIDED, rules=rules).fight)
        assert is_distracted(position.state, position.scenario.setup, position.state.units[1]) == distracted


def test_a_users_game_is_divided_too(tmp_path):
    path = tmp_path / "divided.toml"
    units = '{side = "red", at = [2, 2]}, {side = "blue", at = [3, 3]}'
    path.write_text(f'map = """{DIVIDED}"""\nunits = [{units}]')
    game = ROOT / "examples" / "brawl" / "brawl.py"
    assert quintain.match(game, "random", "plain", scenario=path, games=50)["draws"] == 50
    assert quintain.match(game, "random", "plain", scenario=path, games=50, house_rules=OPEN)["draws"] < 50

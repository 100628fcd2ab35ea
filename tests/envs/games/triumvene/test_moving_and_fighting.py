"""Movement, terrain, checks, weapons and Luck. Red is a soldier (Attack 3, Defence 1) unless a scene says."""

import pytest

from scenes import Job, blue, red

FAR = blue(12, 12)


def shooter(weapon, x=3, y=3, **sheet):
    return red(x, y, weapons=[weapon], **sheet)


def test_v6_v15_v16_a_turn_has_six_orthogonal_steps():
    scene = Job(red(), FAR)
    assert scene.legal("move") == ["move n", "move e", "move s", "move w"]
    scene.walk(*"eeeeee")
    assert scene.red["at"] == [9, 3]
    assert not scene.legal("move")


def test_v17_v25_acting_ends_the_turn():
    scene = Job(red(2, 3), blue()).walk("e").do("attack blue_0", 1)
    assert scene.actor == "blue_0"
    scene = Job(red(), blue(6, 3), FAR).do("manipulate gust", 1)
    assert scene.actor == "blue_0"


@pytest.mark.parametrize("symbol", "#o=+")
def test_v18_walls_cover_and_closed_doors_block(symbol):
    assert not Job(red(), FAR, tiles={symbol: [(4, 3)]}).can("move e")


@pytest.mark.parametrize("symbol", "^~")
def test_v19_v21_challenging_and_water_cost_two(symbol):
    assert Job(red(), FAR, tiles={symbol: [(4, 3)]}).walk("e").saved["turn"]["points"] == 4


def test_a_step_must_be_affordable():
    assert not Job(red(), FAR, tiles={"^": [(9, 3)]}).walk(*"eeeee").can("move e")


def test_foes_block_and_allies_are_passed():
    scene = Job(red(), red(3, 4), blue())
    assert not scene.can("move e")
    assert scene.walk("s").red["at"] == [3, 5]
    assert scene.saved["turn"]["points"] == 4


def test_a_door_takes_the_action_to_open_or_close():
    scene = Job(red(), FAR, tiles={"+": [(4, 3)]}).do("open e")
    assert scene.actor == "blue_0"
    assert scene.do("end").can("move e")
    assert not scene.do("close e").do("end").can("move e")


@pytest.mark.parametrize(("symbol", "status"), [("h", "burning"), ("a", "burning"), ("c", "frozen")])
def test_v20_a_hazard_affects_only_who_ends_a_turn_there(symbol, status):
    scene = Job(red(), FAR, tiles={symbol: [(4, 3)]})
    assert scene.walk("e", "e").do("end").red[status] == 0
    assert scene.do("end").walk("w").do("end").red[status] == 2


def test_v21_water_stops_burning_and_nothing_else():
    scene = Job(red(), FAR, tiles={"~": [(4, 3)]}).edit("red_0", burning=2, frozen=2, acid=2).walk("e")
    assert (scene.red["burning"], scene.red["frozen"], scene.red["acid"]) == (0, 2, 2)


@pytest.mark.parametrize("smoke", [(3, 3), (5, 3), (7, 3)])
def test_v22_smoke_at_either_end_or_between_gives_advantage(smoke):
    scene = Job(shooter("crossbow"), blue(7, 3), FAR, tiles={"s": [smoke]})
    assert scene.do("attack blue_0", 1, 6).blue["health"] == "dead"


def test_v22_smoke_gives_the_defender_advantage_too():
    assert Job(tiles={"s": [(3, 3)]}).do("end").do("attack red_0", 1, 8).happened("defend")


@pytest.mark.parametrize("symbol", "o#")
def test_v23_sturdy_cover_bars_attacks_both_ways(symbol):
    scene = Job(shooter("rifle"), blue(7, 3, weapons=["rifle"]), tiles={symbol: [(5, 3)]})
    assert not scene.legal("attack")
    assert not scene.do("end").legal("attack")


@pytest.mark.parametrize("symbol", "=+")
def test_v24_only_a_piercing_weapon_shoots_through_weak_cover_and_at_disadvantage(symbol):
    tiles = {symbol: [(5, 3)]}
    assert not Job(shooter("crossbow"), blue(7, 3), tiles=tiles).legal("attack")
    assert Job(shooter("rifle"), blue(7, 3), tiles=tiles).do("attack blue_0", 12, 5).happened("miss")
    scene = Job(red(), blue(7, 3, weapons=["rifle"]), tiles=tiles)
    assert scene.do("end").do("attack red_0", 1, 8).happened("defend")


def test_v3_v5_v27_one_sword_hit_kills_on_nine():
    assert Job().do("attack blue_0", 5).blue["health"] == "up"
    assert Job().do("attack blue_0", 6).fight.result == "red"


def test_v5_v28_only_the_player_rolls_when_attacked():
    assert Job().do("end").do("attack red_0", 8).event("roll").unit == "red_0"
    assert Job().do("end").do("attack red_0", 8).happened("defend")
    assert Job().do("end").do("attack red_0", 7).happened("hit")


def test_melee_is_orthogonal_and_ranges_are_walked():
    assert not Job(red(), blue(4, 4)).legal("attack")
    assert Job(shooter("crossbow"), blue(6, 6)).legal("attack")
    assert not Job(shooter("crossbow"), blue(7, 6)).legal("attack")


def test_v29_a_shot_from_the_next_space_is_defended_with_advantage():
    assert Job(red(), blue(build="archer")).do("end").do("attack red_0", 1, 8).happened("defend")
    assert Job(red(), blue(5, 3, build="archer")).do("end").dice_for("attack red_0") == 1


def test_advantage_and_disadvantage_cancel_and_do_not_stack():
    assert Job(tiles={"s": [(3, 3)]}).edit("red_0", crippled=True, stunned=1).dice_for("attack blue_0") == 1
    assert Job(red(), blue(build="archer"), tiles={"s": [(3, 3)]}).do("end").dice_for("attack red_0") == 2


def test_v30_a_blast_catches_friend_and_foe_and_throws_them_from_its_centre():
    scene = Job(shooter("grenade"), red(6, 4), blue(6, 3), blue(6, 2), blue(8, 3))
    scene.do("attack blue_0", 6, 5, 1, 5, 5)
    assert [scene[unit]["at"] for unit in ("blue_0", "blue_1", "red_1")] == [[7, 3], [6, 1], [6, 5]]
    assert [scene[f"blue_{number}"]["crippled"] for number in range(3)] == [True, True, False]
    assert scene.actor == "red_1"


def test_v30_a_rifle_punches_through_to_one_more_in_line():
    scene = Job(shooter("rifle"), blue(5, 3), blue(9, 3), blue(7, 3), blue(7, 5)).do("attack blue_0", 6)
    assert [scene[f"blue_{number}"]["health"] for number in range(4)] == ["dead", "up", "dead", "up"]


@pytest.mark.parametrize(
    ("weapon", "health", "hurts"),
    [("blow-dart", "up", 1), ("dagger", "up", 2), ("maul", "incapacitated", 0), ("crossbow", "dead", 0)],
)
def test_v2_v31_a_weapons_data_says_what_a_hit_does(weapon, health, hurts):
    scene = Job(shooter(weapon), blue(), FAR).do("attack blue_0", 12)
    assert (scene.blue["health"], scene.blue["hurts"]) == (health, hurts)


def test_two_hurts_cripple_and_a_third_incapacitates():
    scene, seen = Job(shooter("fists"), blue(), FAR), []
    for _ in range(3):
        scene.do("attack blue_0", 12)
        seen.append((scene.blue["crippled"], scene.blue["health"]))
        scene.until("red_0")
    assert seen == [(False, "up"), (True, "up"), (True, "incapacitated")]


def test_v32_a_firearm_recharges_and_runs_out():
    scene, shots = Job(shooter("rifle"), blue(7, 3)), []
    for _ in range(8):
        shots.append(scene.can("attack blue_0"))
        (scene.do("attack blue_0", 1) if shots[-1] else scene.do("end")).do("end")
    assert shots == [True, False, True, False, True, False, False, False]
    assert scene.can("wield fists")


def test_changing_weapons_is_free_once_a_turn():
    scene = Job(red(), blue(7, 3)).do("wield grenade")
    assert scene.can("attack blue_0")
    assert not scene.legal("wield")


def test_v38_v39_the_defender_chooses_between_luck_and_the_injury():
    hit = lambda: Job().do("end").do("attack red_0", 1)  # noqa: E731
    assert (hit().actor, hit().fight.legal()) == ("red_0", ["spend-luck", "suffer"])
    assert (hit().do("spend-luck").red["luck"], hit().do("spend-luck").red["health"]) == (2, "up")
    assert (hit().do("suffer").red["luck"], hit().do("suffer").red["health"]) == (3, "dead")


def test_with_no_luck_the_injury_lands():
    assert Job().edit("red_0", luck=0).do("end").do("attack red_0", 1).fight.result == "blue"


def test_luck_stops_the_injury_and_not_the_effect():
    scene = Job(red(), blue(build="brute")).do("end").do("attack red_0", 1, 10).do("spend-luck")
    assert (scene.red["at"], scene.red["health"]) == ([1, 3], "up")

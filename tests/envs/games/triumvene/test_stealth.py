"""Stealth, lookouts, the unseen stab, and what the other side may learn."""

from dataclasses import replace

import numpy as np
import pytest

import quintain
from quintain.agents.arena.opponents import consult
from quintain.envs.checks.secrecy import received
from quintain.envs.fights.fight import position_of
from scenes import Job, blue, red

WALL = {"#": [(6, y) for y in range(12)]}
ALERT = [{"turns": 9, "alerted": True}]


def thief(x=3, y=3, **sheet):
    return red(x, y, hidden=True, **sheet)


def test_v33_stealth_doubles_every_cost_for_the_whole_move():
    scene = Job(thief(), blue(9, 9), tiles={"^": [(5, 3)]}).walk("e", verb="sneak")
    assert not scene.legal("move")
    assert scene.walk("e", verb="sneak").saved["turn"]["points"] == 0
    assert not Job(red(), blue(9, 9)).walk("e").legal("sneak")


def test_v34_v35_a_sneak_passes_unnoticed_with_no_roll_when_nobody_searches():
    scene = Job(thief(), blue(9, 3)).walk(*"eee", verb="sneak").do("end")
    assert (scene.red["hidden"], scene.saved["alerted"], scene.actor) == (True, False, "red_0")


def test_v34_open_movement_and_the_conspicuous_are_noticed():
    for scene in (Job(thief(), blue(9, 3)).walk("e"), Job(thief(conspicuous=True), blue(9, 3))):
        assert (scene.red["hidden"], scene.saved["alerted"]) == (False, True)


def test_open_movement_out_of_sight_is_not_noticed():
    assert Job(thief(), blue(9, 3), tiles=WALL).walk("e", "e").red["hidden"]


def test_v24_weak_cover_hides():
    assert Job(thief(), blue(9, 3, lookout=True), tiles={"=": [(4, 3)]}).do("end").red["hidden"]


def test_v36_a_lookout_forces_one_defence_check_a_turn():
    watched = lambda: Job(thief(), blue(9, 3, lookout=True))  # noqa: E731
    assert watched().do("sneak e", 8).do("sneak e").do("end").red["hidden"]
    assert not watched().do("end", 7).red["hidden"]
    failed = watched().do("sneak e", 7)
    assert (failed.red["hidden"], failed.saved["alerted"]) == (False, True)


def test_v35_after_an_alarm_everybody_searches():
    assert Job(thief(), blue(9, 3), encounters=ALERT).dice_for("sneak e") == 1


def test_v22_smoke_helps_a_sneak():
    assert Job(thief(), blue(9, 3, lookout=True), tiles={"s": [(6, 3)]}).do("sneak e", 1, 8).red["hidden"]


def test_hiding_again_needs_a_start_out_of_sight():
    assert not Job(red(), blue(9, 3)).do("sneak e").red["hidden"]
    assert Job(red(), blue(9, 3), tiles=WALL).do("sneak e").red["hidden"]


def test_v4_an_unseen_stab_kills_with_no_roll_and_only_a_witness_raises_the_alarm():
    quiet = Job(thief(build="scout"), blue(), blue(9, 3), tiles=WALL).do("stab blue_0")
    assert (quiet.blue["health"], quiet.red["hidden"], quiet.saved["alerted"]) == ("dead", False, False)
    assert Job(thief(), blue(), blue(9, 3)).do("stab blue_0").saved["alerted"]


def test_a_stab_needs_hiding_a_blade_and_a_foe_who_is_no_player():
    assert not Job().legal("stab")
    assert not Job(thief(weapons=["club"]), blue()).legal("stab")
    assert not Job(thief(), blue(), rules={"both_players": True}).legal("stab")


def test_attacking_reveals_and_alerts():
    scene = Job(thief(), blue()).do("attack blue_0", 1)
    assert (scene.red["hidden"], scene.saved["alerted"]) == (False, True)


def test_the_unalerted_keep_to_posts_and_patrols():
    scene, places = Job(thief(), blue(9, 3, patrol=[[9, 6], [9, 3]]), blue(11, 11), tiles=WALL), []
    for _ in range(3):
        places.append(scene.do("end").blue["at"])
    assert (places, scene["blue_1"]["at"]) == ([[9, 6], [9, 3], [9, 6]], [11, 11])


def test_stepping_into_a_hidden_unit_cancels_the_step_and_reveals_it():
    scene = Job(thief(), blue(), encounters=ALERT).do("end", 12)
    assert scene.can("move w")
    assert not scene.legal("attack")
    scene.do("move w")
    assert (scene.blue["at"], scene.red["hidden"], scene.saved["turn"]["points"]) == ([4, 3], False, 6)
    assert scene.can("attack red_0")


def test_a_blast_finds_the_hidden():
    scene = Job(thief(3, 4), red(), blue(6, 3, weapons=["grenade"]), encounters=ALERT).do("end", 12).do("end")
    assert not scene.do("attack red_1", 12, 12).red["hidden"]


def test_passing_a_hidden_ally_openly_or_being_thrown_into_it_reveals_it():
    assert not Job(red(), thief(4, 3), blue(9, 9)).do("move e")["red_1"]["hidden"]
    scene = Job(red(), thief(2, 3), blue(5, 3, manipulations=["gust"]), encounters=ALERT).do("end").do("end", 12)
    assert not scene.do("manipulate gust", 1, 12)["red_1"]["hidden"]


def test_a_step_through_an_ally_can_be_seen_on_the_way():
    slit = {"#": [(x, 4) for x in range(13) if x != 4] + [(3, 5), (5, 5)]}
    assert not Job(thief(), thief(4, 3), blue(4, 12), tiles=slit).do("move e").red["hidden"]


def test_an_arrival_that_must_step_round_a_hidden_unit_finds_it():
    timers = [{"turns": 9, "timers": [{"name": "bell", "turns": 1, "then": "nothing"}]}]
    late = [blue(9, 3, joins="bell"), blue(0, 12)]
    scene = Job(thief(9, 2), blue(9, 4, patrol=[[9, 3]]), *late, encounters=timers).do("end")
    assert not scene.red["hidden"]


def test_a_patrol_opens_the_doors_on_its_way():
    tiles = {"#": [*WALL["#"], *[(x, 6) for x in range(7, 13) if x != 9], (6, 12)], "+": [(9, 6)]}
    scene = Job(
        thief(),
        blue(9, 3, patrol=[[9, 9]]),
        tiles=tiles,
        encounters=[{"objective": "reach", "goal": [0, 0], "turns": 9}],
    )
    assert scene.do("end").do("end").blue["at"] == [9, 9]


def after_moves(*actions):
    """Blue is to decide, with red_0 hidden behind a wall, red_1 in the open, and the alarm raised."""
    job = [{"turns": 9, "alerted": True, "objective": "retrieve", "item": [2, 3], "goal": [0, 11]}]
    scene, told = Job(thief(), red(9, 9), blue(9, 3, build="archer"), tiles=WALL, encounters=job), []
    for action in [*actions, "end"]:
        told += [event for event in scene.do(action).events if event.hidden_from != "blue"]
    assert scene.actor == "blue_0"
    return scene.fight, told


MOVES = [("end",), ("sneak n", "sneak e", "end"), ("move s",) * 6 + ("end",), ("wield grenade", "move e", "end")]


@pytest.mark.parametrize("moves", MOVES[1:])
def test_moving_a_hidden_character_changes_nothing_that_the_other_side_receives(moves):
    (one, told), (other, told_too) = after_moves(*MOVES[0]), after_moves(*moves)
    assert one.to_dict() != other.to_dict()
    assert told == told_too
    assert received(position_of(one.copy()), 1) == received(position_of(other.copy()), 1)
    for name in ("plain", "random"):
        agents = [quintain.load_agent(name, "triumvene", seed=1) for _ in range(2)]
        assert agents[0].decide(one) == agents[1].decide(other)
    assert one.apply("end") == other.apply("end")


def test_a_users_agent_is_shown_the_same_fight_wherever_the_hidden_are():
    shown = []

    class Spy:
        def decide(self, fight):
            shown.append((fight.to_dict(), str(fight)))
            return "end"

    for moves in MOVES:
        consult(Spy(), position_of(after_moves(*moves)[0]))
    assert all(each == shown[0] for each in shown)


def test_an_environments_observations_masks_and_infos_hide_a_sneak():
    seen = []
    for action in ("sneak n", "sneak s"):
        env = quintain.make("triumvene", scenario="rescue", house_rules={"threshold": 2})  # no check fails
        env.reset(seed=1)
        env.step(action)
        seen.append([(env.observe(agent), env.infos[agent]) for agent in env.agents if agent.startswith("blue")])
    np.testing.assert_equal(*seen)


def test_events_are_the_actors_sides_unless_secrets_are_asked_for():
    fight = after_moves("end")[0]
    everything, own = fight.copy().apply("end", secrets=True), fight.apply("end")
    assert [event.text for event in everything if event not in own] == ["red_0's turn."]
    assert own == [replace(event, hidden_from=None) for event in own]

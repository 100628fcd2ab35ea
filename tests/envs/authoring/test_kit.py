"""The kit's parts, in small scenes of a game that takes them. examples/delve has scenes for the others."""

import heapq
from pathlib import Path
from random import Random

import pytest

import quintain
from quintain import InputError
from quintain.envs import authoring as kit
from quintain.envs.checks.contract import check_scenario
from quintain.envs.engine.entry import Request
from quintain.envs.fights.fight import Fight, position_of, start_fight
from quintain.envs.fights.hand_written import read_hand_written
from quintain.envs.loading.games import load_game
from quintain.envs.loading.scenarios import load_scenario, scenario_from_dict
from quintain.envs.scenarios.entries import carried
from support import ROOT

WILDS, DELVE = Path(__file__).with_name("wilds.py"), ROOT / "examples" / "delve" / "delve.py"


def red(x, y=0, **keys):
    return {"side": "red", "at": [x, y], **keys}


def blue(x, y=0, **keys):
    return {"side": "blue", "at": [x, y], **keys}


def scenario(*units, game=WILDS, map="........", **keys):
    game = load_game(game)
    way_out = {"exit": [len(map.split()[0]) - 1, 0]} if game.name == "wilds" else {}
    return scenario_from_dict({"game": game.name, "map": map, "units": units, **way_out, **keys}, game)


def scene(*units, **keys):
    return start_fight(scenario(*units, **keys), 0)


def each(fight, field):
    return [unit[field] for unit in fight.to_dict()["units"]]


def worths(fight):
    position = position_of(fight)
    return {name: position.ask(Request.WORTH, place) for place, name in enumerate(position.names())}


def test_a_game_that_takes_every_part_keeps_the_contract():
    units = red(0, druid=True), red(0, 1), blue(4, 1, druid=True), blue(5, 0, hidden=True)
    check_scenario(scenario(*units, map="..~.....\n.=.+....", rounds=4), fights=5, seed=0)
    check_scenario(load_scenario(DELVE), fights=1, seed=0)


def test_an_action_is_legal_while_its_allowance_lasts_and_that_returns_with_the_turn():
    fight = scene(red(0), blue(1))
    fight.apply("jab blue_0", dice=[2])
    assert (fight.actor, each(fight, "actions")) == ("blue_0", [0, 1])  # it could only pass
    fight.apply("end")
    assert (each(fight, "actions"), "jab blue_0" in fight.legal()) == ([1, 1], True)


def test_a_slow_tile_costs_two_steps_and_cannot_be_entered_with_one():
    fight = scene(red(0), blue(6), map=".~~.....")
    fight.apply("move e")
    assert (each(fight, "steps")[0], "move e" in fight.legal(), "move w" in fight.legal()) == (1, False, True)


def test_a_duration_loses_one_as_each_of_its_own_units_turns_ends():
    fight, seen = scene(red(0, dazed=2), blue(5, dazed=1)), []
    for _ in range(4):
        fight.apply("end")
        seen.append(each(fight, "dazed"))
    assert seen == [[1, 1], [1, 0], [0, 0], [0, 0]]


def test_until_your_next_turn_lasts_through_the_foes():
    fight = scene(red(0, initiative=2), blue(5, initiative=1), game=DELVE)
    fight.apply("dodge")
    fight.apply("end")
    assert (fight.actor, each(fight, "dodging")) == ("blue_0", [1, 0])
    fight.apply("end")
    assert each(fight, "dodging") == [0, 0]


def test_the_highest_initiative_goes_first_then_equals_in_order_and_the_down_not_at_all():
    units = red(0, initiative=5), red(1, initiative=9, hp=0, max_hp=5), blue(5, initiative=5), blue(7, initiative=12)
    fight, order = scene(*units, game=DELVE), []
    for _ in range(4):
        order.append((fight.round, fight.actor))
        fight.apply("end")
    assert order == [(1, "blue_1"), (1, "red_0"), (1, "blue_0"), (2, "blue_1")]


def test_initiative_is_a_d20_and_the_bonus():
    rolled = scenario(red(0, initiative_bonus=3), blue(5), game=DELVE)
    assert {each(start_fight(rolled, seed), "initiative")[0] for seed in range(200)} == set(range(4, 24))


def test_each_unit_with_an_answer_is_asked_in_turn_and_a_cancelled_action_is_still_paid_for():
    fight = scene(red(0), blue(3, druid=True), blue(4), blue(5, druid=True))
    fight.apply("cast bolt")
    assert (fight.actor, "red_0 is about to play cast." in str(fight)) == ("blue_0", True)
    fight.apply("decline")
    unanswered = Fight.from_dict(fight.to_dict())
    assert fight.actor == "blue_2"
    fight.apply("counter")
    unanswered.apply("decline")
    assert (each(fight, "hp")[:4], each(unanswered, "hp")[:4]) == ([10] * 4, [10, 7, 7, 7])
    assert (fight.actor, each(fight, "actions")[0], each(fight, "reactions")[3]) == ("red_0", 0, 0)


def test_a_unit_that_a_reaction_puts_down_does_not_take_its_step():
    units = red(2, hp=1, initiative=9), red(0, initiative=1), blue(3, initiative=5)
    fight = scene(*units, game=DELVE)
    fight.apply("move w")
    fight.apply("swipe red_0", dice=[20, 1])
    assert (fight.actor, each(fight, "at")[0], each(fight, "hp")[0]) == ("blue_0", [2, 0], 0)


def test_a_waiting_action_that_could_not_have_been_chosen_is_refused():
    fight = scene(red(0), blue(3, druid=True))
    fight.apply("cast bolt")
    saved = fight.to_dict()
    for wrong in ({"verb": 90}, {"target": 20}, {"unit": "blue_0"}):
        with pytest.raises(InputError, match="could not have been chosen"):
            Fight.from_dict(saved | {"pending": saved["pending"] | wrong})


def test_the_fight_ends_as_the_last_foe_goes_down_and_not_with_the_turn():
    fight = scene(red(1), blue(2, hp=2))
    fight.apply("jab blue_0", dice=[4])
    assert (fight.result, each(fight, "steps")[0]) == ("red", 3)


def test_healing_stops_at_the_maximum_which_a_scenario_cannot_exceed():
    fight = scene(red(0, hp=10, max_hp=12, prayers=1, initiative=9), blue(7, initiative=1), game=DELVE)
    fight.apply("heal red_0", dice=[4, 4])
    assert each(fight, "hp")[0] == 12
    with pytest.raises(InputError, match="unit 1: its hp are 13, and its max_hp only 12"):
        scenario(red(0, hp=13, max_hp=12), blue(7))


def test_a_companion_is_absent_until_summoned_and_then_takes_turns():
    fight = scene(red(0, druid=True), blue(5))
    assert (each(fight, "out"), str(fight).count("r1")) == ([False, False, True], 0)
    fight.apply("call e")
    assert (each(fight, "at")[2], each(fight, "hp")[2]) == ([1, 0], 4)
    fight.apply("end")
    assert fight.actor == "red_0_wolf"
    fight.apply("end")
    assert "call" not in {name.split()[0] for name in fight.legal()}


def test_a_scenario_and_a_house_rule_change_a_table_and_add_to_it():
    homebrew = scenario(red(0), blue(5), spells={"Fire Ball": {"damage": 7}})
    for spell, changes, left in (("fire-ball", {}, 3), ("bolt", {"spells.bolt.damage": 9}, 1), ("bolt", {}, 7)):
        fight = start_fight(homebrew.changed(changes), 0)
        fight.apply(f"cast {spell}")
        assert each(fight, "hp") == [10, left]


def test_a_banned_entry_cannot_be_picked_and_gives_way_to_the_first():
    usual = scenario(red(0, build="ogre"), blue(5, build="ogre"))
    fight = start_fight(usual.banning("bolt", 0), 0)
    assert (carried(usual, (0,)), each(fight, "favourite")) == (["bolt"], ["spark", "bolt"])
    assert [name for name in fight.legal() if name.startswith("cast")] == ["cast spark"]
    fight.apply("end")
    assert "cast bolt" in fight.legal()


def test_a_goal_and_the_items_are_drawn_and_bots_walk_to_the_goal():
    fight = scene(red(0, 1), blue(0, 0), map="........\n........", exit=[2, 1])
    fight.apply("drop")
    assert ("/ stone at [0, 1]" in str(fight), "* the exit at [2, 1]" in str(fight)) == (True, True)
    plain = quintain.load_agent("plain", WILDS)
    while not fight.result:
        fight.apply(plain.decide(fight))
    assert (fight.result, fight.round) == ("red", 1)


def test_a_hand_written_position_is_completed_by_the_games_own_inference():
    units = [red(0), red(1, hp=0), blue(5)]
    _, defaults = read_hand_written(load_game(WILDS), {"map": "........", "units": units}, {})
    assert (defaults["units[1].fallen"], defaults["units[0].fallen"]) == (True, False)


@pytest.mark.parametrize(
    ("row", "seen", "cover", "steps"),
    [
        (".....", True, 0, 4),
        ("..~..", True, 0, 5),
        ("..=..", True, 3, kit.NO_PATH),
        ("..+..", False, 32767, 4),
        ("..#..", False, 32767, kit.NO_PATH),
    ],
)
def test_what_each_kind_of_tile_does_to_sight_cover_and_paths(row, seen, cover, steps):
    position = position_of(scene(red(0), blue(4), map=row))
    state, setup, (one, other) = position.state, position.scenario.setup, position.state.units[:2]
    assert kit.can_see(setup, one, other) == kit.in_range(setup, one, other.at, 4) == seen
    assert (kit.cover(state, setup, one, other), kit.path_length(state, setup, one, other)) == (cover, steps)


@pytest.mark.parametrize(("keys", "cover", "beside"), [({}, 1, 1), ({"hidden": True}, 0, 0), ({"hp": 0}, 0, 0)])
def test_only_a_foe_who_is_known_and_standing_gives_cover_or_counts_as_beside(keys, cover, beside):
    position = position_of(scene(red(0), blue(4), blue(1, **keys)))
    state, setup, units = position.state, position.scenario.setup, position.state.units
    assert (kit.cover(state, setup, units[0], units[1]), kit.foes_beside(state, setup, units[0])) == (cover, beside)


def test_a_paths_length_is_that_of_dijkstras_search():
    for seed in range(40):
        chance = Random(seed)
        tiles = {(x, y): chance.choice("...~~#") for x in range(7) for y in range(6)}
        start, goal, blocker = chance.sample([place for place, tile in tiles.items() if tile != "#"], 3)
        rows = " \n".join("".join(tiles[x, y] for x in range(7)) for y in range(6))
        position = position_of(scene(red(*start), blue(*goal), blue(*blocker), map=rows, exit=list(start)))
        costs, frontier = {}, [(0, start)]
        while frontier:
            cost, (x, y) = heapq.heappop(frontier)
            if costs.setdefault((x, y), cost) == cost:
                for place in {(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)} - {blocker, *costs}:
                    if tiles.get(place, "#") != "#" and {tiles[x, place[1]], tiles[place[0], y]} != {"#"}:
                        heapq.heappush(frontier, (cost + 1 + (tiles[place] == "~"), place))
        found = kit.path_length(position.state, position.scenario.setup, *position.state.units[:2])
        assert found == costs.get(goal, kit.NO_PATH)


def test_the_default_worth_is_near_the_expected_damage_and_leaves_the_fight_as_it_was():
    fight = scene(red(0), blue(1, hp=60))
    before, found = (fight.to_dict(), fight.legal()), worths(fight)
    expected = {"jab blue_0": 2.5, "hack blue_0": 3.5, "flail blue_0": 1.0, "cast bolt": 3.0, "drop": 0.0}
    assert {name: found[name] for name in expected} == pytest.approx(expected, rel=0.08)
    assert (fight.to_dict(), fight.legal()) == before


@pytest.mark.parametrize(("hp", "choice"), [(60, "hack blue_0"), (1, "jab blue_1")])
def test_with_no_worth_written_plain_makes_the_best_attack_and_finishes_off_the_weak(hp, choice):
    fight = scene(red(1), blue(0, hp=59), blue(2, hp=hp))
    assert quintain.load_agent("plain", WILDS).decide(fight) == choice


def test_the_default_worth_does_not_depend_on_the_dice_to_come():
    played = scenario(red(0), blue(1))
    assert worths(start_fight(played, 1)) == worths(start_fight(played, 2))


@pytest.mark.parametrize(("answer", "dazed"), [("counter", 0), ("decline", 4)])
def test_a_cancelled_action_that_cost_nothing_ends_the_turn(answer, dazed):
    fight = scene(red(0, level=2), blue(3, druid=True))
    fight.apply("howl")
    fight.apply(answer)
    assert (fight.actor, each(fight, "dazed")[0], "move e" in fight.legal()) == ("blue_0", dazed, True)


@pytest.mark.parametrize(
    ("unit", "keys", "cause"),
    [
        ({}, {"exit": [20, 5]}, "exit: column 20, row 5 is off the 8 by 1 map"),
        ({}, {"game": DELVE, "weapons": {"swrod": {"damage": 12}}}, "weapons, swrod: .*Did you mean 'sword'"),
        ({"max_hp": 99}, {"game": DELVE}, "unit 1: max_hp must be a whole number from 0 to 60"),
    ],
)
def test_a_scenario_that_would_quietly_mean_something_else_is_refused(unit, keys, cause):
    with pytest.raises(InputError, match=cause):
        scenario(red(0, **unit), blue(5), **keys)


def test_an_item_off_the_map_is_refused():
    with pytest.raises(InputError, match="an item is nameless, off the map"):
        Fight.from_dict(scene(red(0), blue(5)).to_dict() | {"ground": [{"gear": "stone", "at": [40, 40]}]})


def test_a_set_of_names_is_shown_in_words():
    assert "knacks swim and climb" in str(scene(red(0, knacks=["swim", "climb"]), blue(3)))

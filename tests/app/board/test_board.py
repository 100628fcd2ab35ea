"""The board in headless Chromium."""

import json
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from audits import HOSTILE
from browsing import ENDED, PHONE, begin, finish, settled, tab_to, take_a_decision, visiting
from quintain.envs.loading.registry import GAMES
from support import TESTS, run_quintain, serving

FACE_TO_FACE = f"""game = "trinakum"
first = "red"
units = [
  {{ side = "red", at = [3, 3], archetype = "duelere", moves = ["parry"], name = {json.dumps(HOSTILE)} }},
  {{ side = "blue", at = [4, 3], name = "Ogre" }},
]
"""
SMALLEST = {"triumvene": "skirmish", "steam-thieves": "airship"}


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    (path := tmp_path_factory.mktemp("board") / "face.toml").write_text(FACE_TO_FACE)
    with serving("play", path, "--no-browser", "--seed", 2, "--level", "hard", cwd=path.parent) as found:
        yield found


@pytest.fixture
def page(browser, address):
    with visiting(browser, address) as found:
        yield settled(found)


def shown(page):
    return settled(page).inner_text("#log"), page.inner_text("#cards")


@pytest.mark.parametrize("game", GAMES)
def test_a_whole_fight_by_clicks(page, game):
    finish(begin(page, game=game, scenario=SMALLEST.get(game, "duel")))
    assert page.locator("#log .roll").count() > 2
    assert page.locator("#dice .die").count() > 0


def test_a_whole_fight_by_the_keyboard_alone(page):
    finish(page, tab_to)


def test_a_spell_slot_is_offered_by_its_level(page):
    begin(page, game="fifth-edition", scenario="party").click("[data-verb=cast]")
    expect(page.locator("[data-action='cast magic-missile 2']")).to_contain_text("level 2")


def test_a_click_on_a_foe_names_each_action_and_its_odds_and_plays_none(page):
    before = shown(page)
    page.click(".spot.foe")
    strike = page.get_by_role("button", name="Strike Ogre, 2 dice")
    expect(strike).to_contain_text(re.compile(r"\d+% to hurt Ogre"))
    assert shown(page) == before
    strike.click()
    assert settled(page).locator("#dice .die").count() >= 2
    expect(page.locator("#log")).to_contain_text(re.compile(r"\(\+\d (STRENGTH|level|Flourish)"))
    expect(page.locator("#dice .bonus.against").first).to_have_text(re.compile(r"\d+ Defenses"))


def test_odds_that_arrive_during_a_click_do_not_move_its_button_away(page):
    held, before = [], shown(page)
    page.route("**/odds", lambda route: held.append(route))
    page.click(".spot.foe")
    last = page.locator("#chooser [data-action]").last
    last.hover()
    page.mouse.down()
    place = last.bounding_box()
    assert held
    page.unroute("**/odds")
    page.wait_for_timeout(2000)
    assert last.bounding_box() == place
    page.mouse.up()
    assert shown(page) != before


def test_a_reaction_is_answered_and_a_name_stays_text(page):
    while not settled(page).locator("#decision.reaction").count():
        page.click("[data-action=end]")
    take_a_decision(page)
    expect(page.locator("#log")).to_contain_text("to Parry")
    expect(page.locator("#cards")).to_contain_text(HOSTILE)
    expect(page.locator("img")).to_have_count(0)


def test_the_keyboard_steps_asks_for_a_hint_and_undoes(page):
    before = shown(page)
    page.keyboard.press("ArrowUp")
    expect(page.locator("#log")).to_contain_text("moves to column 3, row 2")
    settled(page).keyboard.press("h")
    expect(page.locator("#advice")).to_contain_text("chance of winning")
    expect(page.locator(".hinted")).to_have_count(1)
    settled(page).keyboard.press("u")
    assert shown(page) == before


def test_a_walk_is_one_click_and_one_undo(page):
    before = shown(begin(page, game="triumvene", scenario="heist"))
    far = page.locator(".walk:not(.risky)", has_text="Move 5 steps").first
    column, row = far.get_attribute("data-at").split(",")
    far.click()
    assert f"column {column}, row {row}" in shown(page)[0]
    page.click("#undo")
    assert shown(page) == before


def test_pointing_at_a_space_tells_what_the_walk_costs(page):
    begin(page, game="fifth-edition", scenario="duel").locator(".walk:not(.risky)", has_text="2 steps").first.hover()
    expect(page.locator("#preview")).to_contain_text(re.compile("Then: .* has left: 20 feet"))


def test_another_way_to_step_lights_its_own_spaces(page):
    begin(page, game="triumvene", scenario="heist").click("[data-verb=sneak]")
    page.locator(".walk", has_text="Sneak").first.click()
    expect(settled(page).locator(".walk").first).to_contain_text("Sneak")


def test_moves_are_named_in_words(page):
    page.click("[data-verb=move]")
    expect(page.locator("[data-action='move w']")).to_contain_text("Move west")


def test_a_double_click_ends_one_turn(page):
    begin(page, game="trinakum", scenario="duel", blue="")
    turns = page.locator("#log .turn").count()
    page.dblclick("[data-action=end]", delay=200)
    assert settled(page).locator("#log .turn").count() == turns + 1


def test_a_job_shows_what_is_at_stake_before_each_choice(page):
    begin(page, game="steam-thieves", scenario="airship").click("[data-verb=attempt]")
    attempt = page.locator("#chooser [data-action]").first
    expect(attempt).to_contain_text(re.compile("(controlled|risky|desperate).*effect"))
    attempt.click()
    expect(settled(page).locator("#captions")).to_contain_text("Dice in hand")
    expect(page.locator("[data-action=roll]")).to_contain_text("%")


def test_the_clock_stops_under_a_dialog(page):
    page.clock.install()
    page.click("#new")
    page.select_option("#setup [name=game]", "northern-realm")
    page.check("[name=timed]")
    page.keyboard.press("Escape")
    begin(page).clock.run_for(1000)
    expect(page.locator("#prompt")).to_contain_text("seconds left")
    page.click("#new")
    before = page.inner_text("#prompt"), shown(page)
    page.clock.run_for(120_000)
    assert (page.inner_text("#prompt"), shown(page)) == before


def test_two_bots_are_watched_to_the_end(page):
    begin(page, game="northern-realm", scenario="duel", red="easy")
    expect(page.locator("#prompt")).to_have_text(ENDED)


def test_a_reload_keeps_the_fight_its_log_and_its_undo(page):
    first = shown(page)
    second = shown(take_a_decision(page))
    page.reload()
    assert shown(page) == second != first
    page.click("#undo")
    assert shown(page) == first


def test_a_fight_is_saved_loaded_and_replayed(page, tmp_path):
    history = [shown(take_a_decision(page)) for _ in range(4)]
    with page.expect_download() as download:
        page.click("#save")
    download.value.save_as(saved := tmp_path / "saved.json")
    begin(page, game="northern-realm").click("#new")
    with page.expect_file_chooser() as chooser:
        page.click("[value=load]")
    chooser.value.set_files(saved)
    expect(page.locator("#title")).to_contain_text("Trinakum")
    assert shown(page) == history[-1]
    page.set_input_files("#file", {"name": "wrong.json", "mimeType": "application/json", "buffer": b"{}"})
    expect(page.locator("#trouble")).to_have_text("wrong.json is not a saved fight.")
    page.click("#undo")
    assert shown(page) == history[-2]
    run_quintain("replay", saved, "--out", tmp_path / "fight.gif")
    assert Image.open(tmp_path / "fight.gif").n_frames > 4


@pytest.mark.parametrize("name", ["replay-1.json", "fight-triumvene-1.json"])
def test_a_released_file_is_loaded(page, name):
    before = shown(page)
    with page.expect_response("**/bench/history"):
        page.set_input_files("#file", TESTS / "fixtures" / name)
    assert shown(page) != before
    expect(page.locator("#trouble")).to_be_empty()


def test_hidden_foes_are_not_drawn(page):
    begin(page, game="triumvene", scenario="heist", red="normal", blue="")
    unseen = page.locator(".card.red", has_text="unseen").count()
    assert unseen > 0
    assert page.locator(".token.red:visible").count() == page.locator(".card.red").count() - unseen


def test_the_board_and_its_buttons_share_a_phone_s_screen(browser, address):
    with visiting(browser, address, PHONE) as page:
        expect(settled(page).locator("#board")).to_be_in_viewport(ratio=1)
        expect(page.locator("#decision")).to_be_in_viewport(ratio=1)

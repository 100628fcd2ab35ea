"""The editor in headless Chromium."""

import re
import shutil
import tomllib

import pytest
from playwright.sync_api import expect

from browsing import DESKTOP, PHONE, edited, finish, require_access, settled, tab_to, take_a_decision, visiting
from quintain.envs.loading.registry import GAMES
from quintain.envs.loading.scenarios import load_scenario
from support import TESTS, run_quintain, serving

pytestmark = pytest.mark.slow
SMALLEST = {"triumvene": "skirmish", "steam-thieves": "airship"}
AMBUSH = """# Tuesday's game
game = "fifth-edition"

[[units]]
side = "red"
class = "fighter"  # Ann's
level = 5

[[units]]
side = "blue"
monster = "goblin"
count = 1
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("editor")


@pytest.fixture(scope="module")
def address(folder):
    with serving("play", "--no-browser", "--seed", 2, cwd=folder) as found:
        yield found


@pytest.fixture
def page(browser, address, folder):
    (folder / "ambush.toml").write_text(AMBUSH)
    with visiting(browser, address) as found:
        found.click("[value=build]")
        yield opened(found, "file", file="ambush.toml")


def opened(page, button, **choices):
    edited(page).click("#draft-open")
    for name, value in choices.items():
        page.select_option(f"#opener [name={name}]", value)
    with page.expect_response("**/bench/edit"):
        page.click(f"#opener [value={button}]")
    return edited(page)


def save(page, name):
    edited(page).click("#draft-save")
    page.fill("#saver [name=file]", name)
    with page.expect_response("**/bench/save"):
        page.click("#saver [value=save]")
    return edited(page)


def text_in(page):
    return edited(page).input_value("#source")


def place_of(page, x, y):
    box, columns = page.locator("#map").bounding_box(), int(page.input_value("#columns"))
    side = min(box["width"] / columns, box["height"] / (rows := int(page.input_value("#rows"))))
    return {
        "x": box["width"] / 2 + (x + 0.5 - columns / 2) * side,
        "y": box["height"] / 2 + (y + 0.5 - rows / 2) * side,
    }


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_a_fight_is_built_saved_reopened_forecast_and_finished(browser, address, folder, game, viewport):
    scenario, name = SMALLEST.get(game, "duel"), f"{game}-{viewport['width']}.toml"
    with visiting(browser, address, viewport) as page:
        page.wait_for_selector("#setup[open]")
        require_access(page)
        page.click("[value=build]")
        opened(page, "copy", game=game, scenario=scenario).select_option("#recruit-side", "red")
        page.locator("#recruits button").first.click()
        if page.is_visible("#map"):
            page.click("#map", position=place_of(page, 0, 0))
            edited(page).get_by_role("button", name="Wall", exact=True).click()
            page.click("#map", position=place_of(page, 3, 0))
        built = text_in(page)
        opened(save(page, name), "copy", game=game)
        assert text_in(opened(page, "file", file=name)) == built == (folder / name).read_text()
        assert len(load_scenario(folder / name).members) == len(load_scenario(game, scenario).members) + 1
        expect(page.locator("#forecast[aria-busy=false]")).to_contain_text(re.compile(r"wins .*\d+%"))
        page.locator("#enlisted button").first.click()
        require_access(page)
        page.click("#draft-play")
        page.click("[value=begin]")
        require_access(settled(page))
        finish(page)
        require_access(page)


def test_all_of_that_is_done_by_the_keyboard_alone(browser, address, folder):
    def type_into(selector, text):
        tab_to(page, page.locator(selector), key="Shift")
        page.keyboard.type(text)

    def open_by(button, **typed):
        tab_to(page, edited(page).locator("#draft-open"))
        for name, text in typed.items():
            type_into(f"#opener [name={name}]", text)
        with page.expect_response("**/bench/edit"):
            tab_to(page, page.locator(f"#opener [value={button}]"))

    with visiting(browser, address) as page:
        tab_to(page, page.locator("[value=build]"))
        open_by("copy", game="Northern", scenario="duel")
        tab_to(page, edited(page).locator("#recruits button").first)
        tab_to(page, edited(page).locator("#map"))
        built = text_in(page)
        tab_to(page, page.locator("#draft-save"))
        page.wait_for_selector("#saver[open]")
        page.keyboard.press("Control+a")
        page.keyboard.type("keys.toml")
        with page.expect_response("**/bench/save"):
            page.keyboard.press("Enter")
        open_by("copy", game="Trinakum")
        open_by("file", file="keys")
        assert text_in(page) == built == (folder / "keys.toml").read_text()
        assert len(load_scenario(folder / "keys.toml").members) == 3
        expect(page.locator("#forecast[aria-busy=false]")).to_contain_text(re.compile(r"wins .*\d+%"))
        tab_to(page, page.locator("#draft-play"))
        tab_to(page, page.locator("[value=begin]"))
        finish(page, tab_to)


def test_a_mistake_shows_at_its_field_and_is_undone(page):
    page.locator("#enlisted button").first.click()
    level = page.locator("[data-field='units[0].level']")
    level.locator("input").fill("99")
    page.keyboard.press("Tab")
    expect(level.locator(".problem")).to_contain_text("99")
    expect(page.locator("#draft-play")).to_be_disabled()
    assert text_in(page) == AMBUSH.replace("level = 5", "level = 99")
    page.click("#draft-undo")
    assert text_in(page) == AMBUSH
    expect(page.locator(".problem")).to_have_count(0)


def test_a_unit_is_found_and_dragged_onto_the_map(page, folder):
    page.fill("#search", "ogre")
    page.get_by_role("button", name="Ogre", exact=True).drag_to(
        page.locator("#map"), target_position=place_of(page, 5, 1)
    )
    save(page, "ambush.toml")
    assert (folder / "ambush.toml").read_text().startswith(AMBUSH)
    assert tomllib.loads(text_in(page))["units"][-1] == {"side": "blue", "monster": "ogre", "at": [5, 1]}


def test_one_click_makes_an_even_fight(page):
    before = page.locator("#forecast[aria-busy=false] h3").inner_text()
    page.click("#even")
    expect(page.locator("#evened")).to_contain_text(re.compile(r"Raised the count .* wins [3-6]\d%"))
    assert "# Ann's" in text_in(page) and "count = 1\n" not in text_in(page)
    expect(page.locator("#forecast[aria-busy=false] h3")).not_to_have_text(before)


def test_an_audit_is_watched_and_cancelled(page):
    page.click("#audit")
    expect(page.locator("#progress")).to_contain_text("Discovering tactics")
    page.click("#cancel")
    expect(page.locator("#progress")).to_have_text("The audit was stopped.")


def test_a_stopped_server_loses_neither_a_draft_nor_a_fight(browser, tmp_path):
    with serving("play", "trinakum", "--no-browser", cwd=tmp_path) as address, visiting(browser, address) as page:
        log = take_a_decision(settled(page)).inner_text("#log")
        page.click("#to-editor")
        edited(page).fill("#columns", "12")
        page.keyboard.press("Tab")
        text = text_in(page)
        page.wait_for_function("() => !localStorage.length")
    with serving("play", "--no-browser", cwd=tmp_path) as address, visiting(browser, address) as page:
        page.click("#recent-fights button")
        assert settled(page).inner_text("#log") == log
        page.click("#to-editor")
        edited(page).click("#draft-open")
        with page.expect_response("**/bench/edit"):
            page.locator("#recent-drafts button").last.click()
        assert text_in(page) == text
        expect(page.locator("#columns")).to_have_value("12")


def test_a_report_opens_beside_the_editor_and_its_replay_is_played_on(page, folder):
    (home := folder / "runs" / "audit-earlier").mkdir(parents=True)
    (home / "scenario.toml").write_text(AMBUSH)
    (home / "progress.txt").touch()
    shutil.copy(TESTS / "fixtures" / "report-2.json", home / "report.json")
    run_quintain("report", home / "report.json", "--out", home / "report.html")
    page.route("**/bench/audit", lambda route: route.fulfill(json=home.name))  # a real one takes minutes
    page.click("#audit")
    expect(page.frame_locator("#report").locator(".answers").first).to_be_visible()
    page.locator("#findings button").first.click()
    expect(page.locator("#title")).to_contain_text("Trinakum")
    expect(settled(page).locator("[data-action^=hide], [data-verb=hide]")).to_be_visible()  # the trick comes next
    finish(page)

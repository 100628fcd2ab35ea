"""The board in headless Chromium, and in the terminal."""

import json
import re
import subprocess
import sys

import pytest
from PIL import Image
from playwright.sync_api import expect

from audits import HOSTILE
from quintain.envs.loading.registry import GAMES
from support import TESTS, run_quintain, serving

FAVOURITES = ("strike", "attack", "attempt", "roll", "parry", "resist")
FACE_TO_FACE = f"""game = "trinakum"
first = "red"
units = [
  {{ side = "red", at = [3, 3], archetype = "duelere", moves = ["parry"], name = {json.dumps(HOSTILE)} }},
  {{ side = "blue", at = [4, 3] }},
]
"""


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    (path := tmp_path_factory.mktemp("board") / "face.toml").write_text(FACE_TO_FACE)
    with serving("play", path, "--no-browser", "--seed", 2, "--level", "hard") as found:
        yield found


@pytest.fixture
def page(browser, address):
    """Fails on any error, or any request to another place."""
    page, trouble = browser.new_page(reduced_motion="reduce", viewport={"width": 1280, "height": 900}), []
    page.set_default_timeout(45_000)  # a kernel may have to be compiled
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("dialog", lambda dialog: trouble.append(dialog))
    page.on("request", lambda request: request.url.startswith((address, "data:", "blob:")) or trouble.append(request))
    page.goto(address)
    yield settled(page)
    page.close()
    assert trouble == []


def settled(page):
    page.wait_for_selector("#table[aria-busy=false] :is(#actions button, .spot)")
    return page


def begin(page, **choices):
    page.click("#new")
    for name, value in choices.items():
        page.select_option(f"[name={name}]", value)
    page.click("[value=begin]")
    expect(page.locator("#title")).to_contain_text(choices["game"].replace("-", " "), ignore_case=True, timeout=45_000)
    return settled(page)


def click_something(page):
    """Attacks if it can, and otherwise passes, so that the bot comes to it."""
    listing = "all => all.flatMap(each => each.dataset.action ?? JSON.parse(each.dataset.actions))"
    offered = page.locator("[data-action], .spot").evaluate_all(listing)
    name = next(
        name for verb in (*FAVOURITES, "end", "decline", "") for name in reversed(offered) if name.startswith(verb)
    )
    if (square := page.locator(f".spot[data-actions*='\"{name}\"']")).count():
        if len(json.loads(square.get_attribute("data-actions"))) == 1:
            return square.click()
        square.click()
    return page.locator(f"[data-action='{name}']:visible").click()


@pytest.mark.parametrize("game", GAMES)
def test_a_whole_fight_by_clicks(page, game):
    begin(page, game=game, scenario={"triumvene": "skirmish", "steam-thieves": "airship"}.get(game, "duel"))
    for _ in range(400):
        if page.locator("#decision.over").count():
            break
        click_something(page)
        settled(page)
    expect(page.locator("#prompt")).to_have_text(re.compile("Victory|Defeat|A draw"))
    expect(page.locator("#trouble")).to_be_empty()
    assert page.locator("#log .roll").count() > 2
    assert page.locator("#dice .die").count() > 0


def test_a_spell_slot_is_offered_by_its_level(page):
    begin(page, game="fifth-edition", scenario="party")
    while not (spell := page.locator("[data-action='cast magic-missile 2']")).count():
        page.locator("#actions .main").click()
        settled(page)
    expect(spell).to_have_text("level 2")


def test_dice_are_chosen_and_a_reaction_is_answered(page):
    page.locator(".spot.foe").click()
    page.get_by_role("button", name="Strike blue_0, dice: 2").click()
    expect(settled(page).locator("#dice .die")).to_have_count(2)
    while not page.locator("#decision.reaction").count():
        page.get_by_role("button", name="End", exact=True).click()
        settled(page)
    page.get_by_role("button", name="Parry, dice: 1").click()
    expect(settled(page).locator("#log")).to_contain_text("to Parry")
    expect(page.locator("#cards")).to_contain_text(HOSTILE)
    expect(page.locator("img")).to_have_count(0)


def test_the_keyboard_steps_asks_for_a_hint_and_undoes(page):
    before = page.inner_text("#log"), page.inner_text("#cards")
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Enter")
    expect(page.locator("#log")).to_contain_text("moves to column 3, row 2")
    settled(page).keyboard.press("h")
    expect(page.locator("#advice")).to_contain_text("chance of winning", timeout=60_000)
    expect(page.locator(".hinted")).to_have_count(1)
    settled(page).keyboard.press("u")
    assert (settled(page).inner_text("#log"), page.inner_text("#cards")) == before


def test_a_fight_is_saved_loaded_and_replayed(page, tmp_path):
    for _ in range(4):
        click_something(page)
        settled(page)
    with page.expect_download() as download:
        page.click("#save")
    download.value.save_as(saved := tmp_path / "saved.json")
    cards = page.inner_text("#cards")
    begin(page, game="northern-realm").set_input_files("#file", saved)
    expect(page.locator("#title")).to_contain_text("Trinakum")
    assert settled(page).inner_text("#cards") == cards
    (tmp_path / "wrong.json").write_text("{}")
    page.set_input_files("#file", tmp_path / "wrong.json")
    expect(page.locator("#trouble")).to_contain_text("a saved fight is")
    assert settled(page).inner_text("#cards") == cards
    run_quintain("replay", saved, "--out", tmp_path / "fight.gif")
    assert Image.open(tmp_path / "fight.gif").n_frames > 4


def test_hidden_foes_are_not_drawn(page):
    begin(page, game="triumvene", scenario="heist", side="blue")
    unseen = page.locator(".card.red", has_text="unseen").count()
    assert unseen > 0
    assert page.locator(".token.red:visible").count() == page.locator(".card.red").count() - unseen


def test_a_fight_in_the_terminal_is_saved_and_goes_on(tmp_path):
    def play(typed, *arguments):
        command = [sys.executable, "-m", "quintain", "play", "trinakum", "--text", "--seed", "1", *arguments]
        return subprocess.run(command, input=typed, cwd=tmp_path, capture_output=True, text=True, check=True).stdout

    told = play("dance\nhint\nmove n\nundo\nundo\nmove s\nsave my fight.json\nquit\n")
    assert all(each in told for each in ("no such action", "Try: ", "nothing to undo", "Saved."))
    assert json.loads((tmp_path / "my fight.json").read_text())["actions"][-1] == "move s"
    assert "Blue has won" in play("1\n" * 40, "--load", "my fight.json")


@pytest.mark.parametrize("name", ["replay-1.json", "report-1.json", "focus-1.json", "fight-triumvene-1.json"])
@pytest.mark.slow
def test_each_stored_fight_is_shown(name, browser, tmp_path):
    run_quintain("replay", TESTS / "fixtures" / name, "--out", tmp_path / "fight.html")
    with browser.new_page() as page:
        page.goto((tmp_path / "fight.html").as_uri())
        expect(page.locator(".replay")).to_contain_text(re.compile(r"Round \d+ of \d+"))

"""Drives the board, the editor and the reports in Chromium."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from support import ROOT

PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 900}
AXE = ROOT / "node_modules/axe-core/axe.min.js"
BREACHES = "axe.run().then(found => found.violations.map(each => [each.id, each.nodes[0].html.slice(0, 200)]))"
FAVOURITES = ("strike", "attack", "attempt", "roll", "parry", "resist", "end", "decline", "")
OFFERED = "all => all.map(each => each.dataset.action ?? each.dataset.verb)"
PATIENCE = 60_000  # milliseconds. A kernel may have to be compiled
ENDED = re.compile(r"Victory|Defeat|A draw|wins\.")

expect.set_options(timeout=PATIENCE)


@contextmanager
def visiting(browser, address, viewport=DESKTOP):
    """Fails on any error, or any request to another place."""
    with browser.new_context(reduced_motion="reduce", viewport=viewport) as context:
        page, trouble = context.new_page(), []
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: trouble.append(error.stack))
        page.on("dialog", lambda dialog: trouble.append(dialog))
        page.on("request", lambda asked: asked.url.startswith((address, "data:", "blob:")) or trouble.append(asked))
        page.goto(address)
        yield page
    assert trouble == []


def settled(page):
    page.wait_for_selector("#table[aria-busy=false] #actions button", state="attached")
    return page


def edited(page):
    page.wait_for_selector("#editor[aria-busy=false]")
    return page


def begin(page, **choices):
    page.click("#new")
    for name, value in choices.items():
        page.select_option(f"#setup [name={name}]", value)
    with page.expect_response("**/bench/history"):
        page.click("[value=begin]")
    return settled(page)


def tab_to(page, wanted, key="Enter"):
    """Presses Tab until that has the focus, and then that key."""
    wanted.wait_for()
    for _ in range(300):
        if wanted.evaluate("each => each === document.activeElement"):
            return page.keyboard.press(key)
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab does not reach {wanted}")


def take_a_decision(page, press=lambda page, button: button.click()):
    """Attacks if it can, and otherwise passes, so that the bot comes to it."""
    buttons = page.locator("#actions button")
    offered = buttons.evaluate_all(OFFERED)
    place = next(place for verb in FAVOURITES for place, name in enumerate(offered) if name.startswith(verb))
    has_ways = buttons.nth(place).get_attribute("data-verb")
    press(page, buttons.nth(place))
    if has_ways:
        press(page, page.locator("#chooser [data-action]").last)
    return settled(page)


def finish(page, *press):
    for _ in range(400):
        if settled(page).locator("#decision.over").count():
            break
        take_a_decision(page, *press)
    expect(page.locator("#prompt")).to_have_text(ENDED)
    expect(page.locator("#trouble")).to_be_empty()


def require_access(page):
    """It fits the screen's width, and passes axe-core."""
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    if not AXE.exists():
        pytest.skip("axe-core is not installed: run make test-slow")
    page.evaluate(AXE.read_text(encoding="utf-8"))
    assert page.evaluate(BREACHES) == []

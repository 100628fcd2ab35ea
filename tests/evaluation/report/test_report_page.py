"""The report in headless Chromium, opened from a file."""

import pytest
from playwright.sync_api import expect

from audits import HOSTILE, close_duel, tiny_audit

pytestmark = pytest.mark.slow
PHONE = {"width": 360, "height": 740}


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    units = [{"side": side, "name": HOSTILE} for side in ("red", "blue")]
    folder = tmp_path_factory.mktemp("page")
    tiny_audit(close_duel(name=HOSTILE, description=HOSTILE, units=units), folder=folder, builds=["kempe", "brut"])
    return (folder / "report.html").as_uri()


@pytest.fixture
def page(browser, report):
    """Fails on any error, dialog or request but the page's own."""
    page, trouble = browser.new_page(viewport=PHONE, offline=True), []
    for event in ("pageerror", "dialog", "console"):
        page.on(event, lambda what: trouble.append(what))
    page.on("request", lambda request: request.url == report or trouble.append(request))
    page.clock.install()
    page.goto(report)
    yield page
    page.close()
    assert trouble == []


def test_names_stay_text(page):
    expect(page.locator("h1")).to_contain_text(HOSTILE)
    expect(page.locator(".roster").first).to_contain_text(HOSTILE)
    expect(page.locator("img")).to_have_count(0)


def test_it_fits_a_phone_with_everything_unfolded(page):
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_the_replays_controls(page):
    replay = page.locator(".replay").first
    slider, last = replay.get_by_label("Step", exact=True), replay.locator("input").get_attribute("max")
    opening = replay.locator(".roster").inner_text(), replay.locator("svg").inner_html()
    for label, step in [("Next", "1"), ("Next", "2"), ("Previous", "1"), ("Last", last), ("Next", last)]:
        replay.get_by_label(f"{label} step").click()
        expect(slider).to_have_value(step)
    assert (replay.locator(".roster").inner_text(), replay.locator("svg").inner_html()) != opening
    replay.get_by_label("First step").click()
    assert replay.locator(".roster").inner_text() == opening[0]
    slider.fill("3")
    expect(replay.locator(".counted")).to_contain_text("3")
    replay.press("ArrowLeft")
    expect(slider).to_have_value("2")


def test_a_replay_plays_and_pauses(page):
    replay = page.locator(".replay").first
    replay.get_by_role("button", name="Play").click()
    page.clock.run_for(2000)
    replay.get_by_role("button", name="Pause").click()
    reached = replay.locator("input").input_value()
    page.clock.run_for(2000)
    assert int(reached) > 0 and replay.locator("input").input_value() == reached

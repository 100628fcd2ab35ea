"""Every kind of page, made by its own command and opened from a file in headless Chromium."""

import json
import os
import shlex
from contextlib import chdir
from pathlib import Path
from unittest.mock import patch
from urllib.parse import urldefrag
from urllib.request import url2pathname

import pytest
from playwright.sync_api import expect
from results import COMMANDS, SURE, make_results, run, small_budgets

from audits import HOSTILE
from browsing import DESKTOP, PHONE, require_access
from quintain.evaluation.audit.lab.lab import Lab
from support import TESTS

pytestmark = pytest.mark.slow
STORED = ["report-1", "focus-1", "comparison-1", "patch-1", "sweep-1"]
UNFOLD = "document.querySelectorAll('details').forEach(each => each.open = true)"
TOO_WIDE = """[...document.querySelectorAll('main *')]
    .filter(each => each.checkVisibility() && !each.closest('svg'))
    .filter(each => each.getBoundingClientRect().right > innerWidth + 1)
    .map(each => each.outerHTML.slice(0, 80))"""


class SearchBeganError(Exception):
    pass


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("a folder with spaces")


@pytest.fixture(scope="module")
def pages(folder):
    with chdir(folder):
        made = {kind: page for kind, (page, _) in make_results(folder).items()}
        for name in STORED:
            run("report", TESTS / "fixtures" / f"{name}.json", "--out", f"{name}.html")
        run("replay", TESTS / "fixtures" / "replay-1.json", "--out", "replay.html")
    return made | {name: folder / f"{name}.html" for name in [*STORED, "replay"]}


@pytest.fixture
def opened(browser, pages):
    """Fails on any error, dialog or request but for a page."""
    tabs, trouble = [], []

    def open_page(kind, viewport=PHONE, **options):
        tabs.append(page := browser.new_page(viewport=viewport, offline=True, **options))
        for event in ("pageerror", "dialog", "console"):
            page.on(event, lambda what: trouble.append(what))
        page.on("request", lambda request: request.is_navigation_request() or trouble.append(request))
        page.goto(pages[kind].as_uri())
        expect(page.locator(".replay:not(.ready)")).to_have_count(0)
        return page

    yield open_page
    for page in tabs:
        page.close()
    assert trouble == []


@pytest.mark.parametrize("kind", [*COMMANDS, *STORED, "replay"])
@pytest.mark.parametrize(("viewport", "theme"), [(PHONE, "dark"), (DESKTOP, "light")], ids=["phone", "desktop"])
def test_a_page_fits_and_passes_axe_with_everything_unfolded(opened, pages, kind, viewport, theme):
    page = opened(kind, viewport, color_scheme=theme)
    page.evaluate(UNFOLD)
    require_access(page)
    assert pages[kind].stat().st_size < 2_000_000
    expect(page.locator("img")).to_have_count(0)


@pytest.mark.parametrize("kind", COMMANDS)
def test_it_answers_four_questions_before_any_table_and_prints_in_black_on_white(opened, kind):
    page = opened(kind, {"width": 700, "height": 1000}, color_scheme="dark")
    section = page.locator("section:has(.answers)").first
    assert [text.endswith("?") for text in section.locator(".answers > h3").all_inner_texts()] == [True] * 4
    assert all(section.locator(".answer, .suggestions").all_inner_texts())
    assert page.locator(".answers, table").first.get_attribute("class") == "answers"
    page.evaluate(UNFOLD)
    page.emulate_media(media="print")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(255, 255, 255)"
    assert page.evaluate(TOO_WIDE) == []
    expect(page.locator("button:visible")).to_have_count(0)


def test_every_link_leads_somewhere(opened):
    followed = 0
    for kind in [*COMMANDS, *STORED]:
        page = opened(kind)
        for link in page.eval_on_selector_all("a", "links => links.map(each => each.href)"):
            address, anchor = urldefrag(link)
            assert Path(url2pathname(address.removeprefix("file://"))).is_file(), link
            page.goto(link)
            expect(page.locator(f"#{anchor}" if anchor else "h1")).to_have_count(1)
            followed += 1
    assert followed >= 4


@pytest.mark.parametrize("kind", [*COMMANDS, *STORED])
def test_every_suggested_command_runs_as_written(opened, folder, kind):
    """A search is stopped at its first fight, when all of its arguments and files have been read."""
    commands = opened(kind).locator(".command").all_text_contents()
    assert commands or kind in ("comparison-1", "patch-1")  # these do not hold their scenarios
    with chdir(folder), small_budgets():
        for command in dict.fromkeys(commands):
            program, verb, *arguments = shlex.split(command, posix=os.name != "nt")
            assert program == "quintain"
            if verb in ("audit", "patch", "compare", "sweep"):
                with patch.object(Lab, "play", side_effect=SearchBeganError), pytest.raises(SearchBeganError):
                    run(verb, *arguments, "--workers", 1)
            else:
                run(*(["check", *arguments] if verb == "play" else [verb, *arguments, "--games", 20]))


def test_the_first_cure_works(opened, folder):
    cure = opened("audit").locator(".command").first.text_content()
    with chdir(folder), small_budgets(SURE):
        comparison = json.loads(run(*shlex.split(cure, posix=os.name != "nt")[1:], "--json"))
    assert comparison["rules"] != []
    assert ("hide", "went") in {(each["subject"], each["fate"]) for each in comparison["findings"]}


def test_names_stay_text(opened):
    page = opened("audit")
    expect(page.locator("header")).to_contain_text(HOSTILE)
    expect(page.locator(".roster").first).to_contain_text(HOSTILE)


def test_a_replay_opens_at_the_trick_and_its_graph_can_be_clicked(opened):
    page = opened("audit", DESKTOP)
    replay = page.locator(".replay").first
    expect(page.locator(".watch").first).to_contain_text("choose “hide")
    expect(replay.locator(".log .latest").first).to_contain_text("hides")
    graph, last = replay.locator(".chances"), int(replay.locator("input").get_attribute("max"))
    graph.click(position={"x": graph.bounding_box()["width"] * 0.75, "y": 10})
    assert int(replay.locator("input").input_value()) == pytest.approx(0.75 * last, abs=1)


def test_the_replays_controls(opened):
    replay = opened("audit").locator(".replay").first
    slider, last = replay.get_by_label("Step", exact=True), replay.locator("input").get_attribute("max")
    replay.get_by_label("First step").click()
    opening = replay.locator(".roster").inner_text(), replay.locator(".board").inner_html()
    for label, step in [("Next", "1"), ("Next", "2"), ("Previous", "1"), ("Last", last), ("Next", last)]:
        replay.get_by_label(f"{label} step").click()
        expect(slider).to_have_value(step)
    assert (replay.locator(".roster").inner_text(), replay.locator(".board").inner_html()) != opening
    replay.get_by_label("First step").click()
    assert replay.locator(".roster").inner_text() == opening[0]
    slider.fill("3")
    expect(replay.locator(".counted")).to_contain_text("3")
    replay.press("ArrowLeft")
    expect(slider).to_have_value("2")


def test_a_replay_plays_and_pauses(opened):
    page = opened("replay")
    page.clock.install()
    replay = page.locator(".replay").first
    replay.get_by_role("button", name="Play").click()
    page.clock.run_for(2000)
    replay.get_by_role("button", name="Pause").click()
    reached = replay.locator("input").input_value()
    page.clock.run_for(2000)
    assert int(reached) > 0 and replay.locator("input").input_value() == reached

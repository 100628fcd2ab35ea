"""An exported site in headless Chromium, with no server but one for files."""

import json
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from PIL import Image
from playwright.sync_api import expect

import quintain
from audits import HOSTILE
from browsing import PHONE, finish, require_access, settled, take_a_decision, visiting
from support import ROOT, TESTS, run_quintain, serving

pytestmark = pytest.mark.slow
SEED = 5
SCENARIOS = {
    "trinakum": "skirmish",
    "northern-realm": "duel",
    "triumvene": "heist",
    "steam-thieves": "airship",
    "fifth-edition": "goblins",
}
CAVE = f"""game = "trinakum"
description = "</script><b>"
map_image = "cave.png"
units = [{{ side = "red", name = {json.dumps(HOSTILE)} }}, {{ side = "blue", name = "Þóra </script>" }}]
"""
PARTS = "['log', 'cards', 'captions', 'board', 'prompt', 'dice'].map(id => document.getElementById(id).innerHTML)"


def seeded(folder):
    """A site rolls other dice at each visit."""
    text = (folder / "index.html").read_text(encoding="utf-8")
    assert text.count('"seed": null') == 1
    (folder / "index.html").write_text(text.replace('"seed": null', f'"seed": {SEED}'), encoding="utf-8")
    return folder


@contextmanager
def hosted(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def begun(page):
    page.click("#setup[open] [value=begin]")
    return settled(page)


def seen(page):
    settled(page).locator("#board .effects").evaluate("each => each.replaceChildren()")
    return page.evaluate(PARTS)


@pytest.mark.parametrize(("game", "scenario"), SCENARIOS.items())
def test_a_site_shows_what_the_server_does_all_through_a_fight(browser, game, scenario, tmp_path):
    quintain.export(game, "trained", tmp_path, format="site", scenario=scenario)
    with (
        hosted(seeded(tmp_path)) as address,
        serving("play", game, "--scenario", scenario, "--no-browser", "--seed", SEED, cwd=tmp_path) as other,
        visiting(browser, address) as site,
        visiting(browser, other) as board,
    ):
        begun(site)
        for _ in range(25):
            assert seen(site) == seen(board)
            if site.locator("#decision.over").count():
                break
            for page in (site, board):
                if page.locator(".walk").count() > 8 and page.locator("#log li").count() % 2:
                    page.locator(".walk").last.dispatch_event("click")
                else:
                    take_a_decision(page)
        finish(site)


@pytest.fixture(scope="module")
def cave(tmp_path_factory):
    folder = tmp_path_factory.mktemp("a site")
    (folder / "cave.toml").write_text(CAVE, encoding="utf-8")
    Image.new("RGB", (8, 8), "teal").save(folder / "cave.png")
    run_quintain("export", "cave.toml", "--format", "site", "--out", "site", cwd=folder)
    assert [each.name for each in (folder / "site").iterdir()] == ["index.html"]
    return (seeded(folder / "site") / "index.html").as_uri()


def test_the_file_opens_from_disk_on_a_phone_and_names_stay_text(browser, cave):
    with visiting(browser, cave, PHONE) as page:
        expect(page.locator("#about")).to_have_text("</script><b>")
        expect(page.get_by_role("button", name="Build")).to_have_count(0)
        require_access(page)
        require_access(begun(page))
        expect(page.locator("#cards")).to_contain_text(HOSTILE)
        expect(page.locator("#board image[href^='data:image/png']")).to_have_count(1)
        page.click("#hint")
        expect(page.locator("#advice")).to_contain_text("chance of winning")
        finish(page)


def test_a_playtester_s_fight_survives_a_reload_and_opens_in_python(browser, cave, tmp_path):
    with visiting(browser, cave) as page:
        first = begun(page).inner_text("#log")
        second = take_a_decision(page).inner_text("#log")
        with page.expect_download() as download:
            page.click("#save")
        download.value.save_as(saved := tmp_path / "saved.json")
        page.reload()
        assert settled(page).inner_text("#log") == second != first
        page.click("#undo")
        assert settled(page).inner_text("#log") == first
        page.set_input_files("#file", saved)
        expect(page.locator("#log")).to_have_text(second, use_inner_text=True)
        page.set_input_files("#file", TESTS / "fixtures" / "fight-steam-thieves-1.json")
        expect(page.locator("#trouble")).to_contain_text("not one of this site's")
    assert second.splitlines()[-1] in run_quintain("replay", saved, "--text").stdout


def test_a_game_of_one_s_own_may_draw_with_python_s_library(browser, tmp_path):
    source = (ROOT / "examples" / "brawl" / "brawl.py").read_text(encoding="utf-8")
    status = "import math\n\nGAME = define_game(status=lambda state, setup, unit: f'{math.sqrt(unit + 2):.2f} wits',"
    (tmp_path / "wits.py").write_text(source.replace('GAME = define_game(\n    "brawl",', f'{status} name="wits",'))
    run_quintain("export", "wits.py", "--format", "site", "--out", "site", cwd=tmp_path)
    with visiting(browser, (seeded(tmp_path / "site") / "index.html").as_uri()) as page:
        expect(begun(page).locator("#cards")).to_contain_text("1.73 wits")
        finish(page)

"""What the pages say, apart from how they look."""

import copy
import json
import re
from random import Random

import pytest
from results import run

import quintain
from audits import HOSTILE
from quintain.evaluation.pages.cast import Cast
from quintain.evaluation.pages.comparison_document import flaws
from quintain.evaluation.pages.document import Fold, Table
from quintain.evaluation.pages.exploits import idle_options, in_told_order, told_findings
from quintain.evaluation.pages.figures import Figures
from quintain.evaluation.pages.finding_answers import how_sure
from quintain.evaluation.pages.markdown import as_markdown, escaped
from quintain.evaluation.pages.publishing import KINDS, document_of, kind_of, render_page
from quintain.evaluation.pages.tactics import steps_of
from quintain.evaluation.pages.terminal import as_text
from support import TESTS

STORED = {
    path.stem: json.loads(path.read_text(encoding="utf-8"))
    for path in sorted((TESTS / "fixtures").glob("*.json"))
    if path.stem.split("-")[0] in {"focus", *(kind.name for kind in KINDS.values())}
}
FIGURE = re.compile(
    r"(?:(?:over|under) )?-?\d[\d,]*(?:\.\d+)?(?: (?:to|and) -?[\d.]+)?(?:%| points?)|\d+\.\d+|\d+,\d{3}[\d,]*"
)
QUOTED = re.compile("“.*?”")
UNCHANGED = ("replay", "setup", "start", "examples", "thresholds", "legs", "best", "unit", "at", "axes")


def shuffled(value, chance):
    """The same result with other measurements in it, the extremes among them."""
    if isinstance(value, float):
        return (
            chance.choice([0.0, 1.0, 0.5, 0.004, 0.996, *[chance.random()] * 6])
            if 0 <= value <= 1
            else value * chance.random()
        )
    if isinstance(value, list):
        drawn = [shuffled(each, chance) for each in value]
        return sorted(drawn) if len(value) == 2 and all(isinstance(each, float) for each in value) else drawn
    if not isinstance(value, dict):
        return value
    drawn = {key: each if key in UNCHANGED else shuffled(each, chance) for key, each in value.items()}
    if {"wins", "draws", "losses"} <= value.keys() and isinstance(value["wins"], float):
        drawn["draws"] *= 1 - drawn["wins"]
        drawn["losses"] = 1 - drawn["wins"] - drawn["draws"]
    if "checks" in value and "kind" in value:
        drawn["checks"] = {name: chance.choice([True, True, True, None, False]) for name in value["checks"]}
        answers = set(drawn["checks"].values())
        drawn["verdict"] = "counterable" if False in answers else "inconclusive" if None in answers else "confirmed"
    return drawn


def figures_under(section):
    (fold,) = (block for block in section.blocks if isinstance(block, Fold) and block.title == "The figures")
    return fold.blocks[0].rows


@pytest.mark.parametrize("name", STORED)
def test_every_figure_in_a_sentence_is_the_one_in_the_table(name):
    checked = 0
    for seed in range(40):
        document = document_of(shuffled(STORED[name], Random(seed)) if seed else STORED[name])
        for section in (each for each in document.sections if each.answers):
            rows, told = figures_under(section), QUOTED.sub("", " ".join(section.answers.sentences))
            assert len({label for label, *_ in rows}) == len(rows), "one figure has two values"
            for figure in FIGURE.findall(told.partition("The rules' own")[0]):
                assert figure.replace(" and ", " to ") in {cell for row in rows for cell in row[1:]}, told
                checked += 1
        assert as_text(document) and as_markdown(document)
    assert checked >= 40


def test_the_tables_figures_are_the_reports():
    report = STORED["report-1"]
    record, rows = report["findings"][0]["against_plain"], figures_under(document_of(report).sections[0])
    values = {label: value for label, value, _ in rows}
    assert values["A side, against ordinary play: wins"] == f"{record['wins']:.0%}" == "94%"
    assert values["A side, against ordinary play: fights"] == "1,500"


@pytest.mark.parametrize("name", ["report-1", "report-2"])
def test_fights_that_are_all_drawn_are_no_score_of_50(name):
    answers = document_of(STORED[name]).sections[0].answers
    assert re.search(r"Against the best reply that we found, it draws all [\d,]+ fights", answers.what[0])
    assert "50%" not in " ".join(answers.sentences)


def test_a_sweep_of_draws_shows_them_as_draws():
    (table,) = (block for block in document_of(STORED["sweep-1"]).sections[0].blocks if isinstance(block, Table))
    assert re.fullmatch(r"wins 0% \(.*\), draws 100%", table.rows[0][1])


@pytest.mark.parametrize(
    ("shares", "told"),
    [
        ((1, 0, 0), "wins all 400 fights"),
        ((0, 1, 0), "draws all 400 fights"),
        ((0.7, 0, 0.3), "wins 70% and loses 30% of 400 fights"),
        ((0, 0.999, 0.001), "wins none, draws over 99% and loses under 1% of 400 fights"),
    ],
)
def test_a_record_in_words(shares, told):
    assert Figures().record("", dict(zip(("wins", "draws", "losses"), shares, strict=True)), 400) == told


def finding(kind, subject=None, verdict="confirmed", side="red", scenario="one", uses=()):
    return {
        "kind": kind,
        "subject": subject,
        "verdict": verdict,
        "side": side,
        "scenario": scenario,
        "layer": 1,
        "uses": uses,
    }


def test_one_exploit_is_one_finding_and_the_numbers_have_no_gaps():
    found = [
        finding("dominant-tactic", "trip"),
        finding("dead-option", "wave"),
        finding("stalemate", "trip", side="blue"),
        finding("dominant-option", "trip", scenario="two"),
        finding("burst"),
    ]
    assert [(told.finding["kind"], len(told.others)) for told in told_findings(found)] == [
        ("dominant-tactic", 2),
        ("burst", 0),
    ]
    assert in_told_order(found) == [found[place] for place in (0, 4, 1, 2, 3)]
    for report in (STORED["report-1"], STORED["report-2"]):
        numbers = re.findall(r'id="finding-(\d+)"', render_page(report))
        assert numbers == [str(number) for number in range(1, len(numbers) + 1)] != []


@pytest.mark.parametrize("solved", [False, True])
@pytest.mark.parametrize("interval", [[0.3, 0.3], [0.25, 0.35]])
def test_an_options_cost_is_certain_only_if_it_was_solved_with_the_option_and_without(solved, interval):
    report = copy.deepcopy(STORED["report-2"])
    head = report["findings"][0] | {"kind": "dominant-option", "verdict": "confirmed"}
    head["attacks"]["exact"], head["ban"]["attacks"]["exact"] = not solved, solved
    head["ban"]["interval"], certain = interval, solved and interval[0] == interval[1]
    sure = next(how_sure(head, Figures()))
    assert (sure.startswith("Certain"), "may lose far less" in sure) == (certain, not certain)


def told_of_a_ban(other_verdict):
    """As a page and in a terminal: a confirmed ban, with a tactic that is told under it."""
    report = copy.deepcopy(STORED["report-2"])
    tactic = {"kind": "dominant-tactic", "verdict": other_verdict, "title": "Hide may beat thinking", "subject": "hide"}
    report["findings"] = [report["findings"][0] | {"kind": "dominant-option", "also": [tactic]}]
    report["findings"][0]["blame"] = ["hide", "guard"]
    return render_page(report), " ".join(as_text(document_of(report, TESTS)).split())


def test_a_suspected_tactic_is_not_hidden_under_an_option_that_may_be_intended():
    text = told_of_a_ban("inconclusive")[1]
    assert "but 1 is suspected" in text and "Also suspected: hide may beat thinking" in text
    assert "suspected" not in told_of_a_ban("counterable")[1]


def test_a_ban_names_its_partner_and_only_the_kinds_that_fail_on_would_see():
    page, text = told_of_a_ban("counterable")
    assert "together with guard" in text and "for --fail-on and --remove: dominant-option." in page


def test_findings_that_would_contradict_each_other():
    strong, guess = (
        finding("dominant-tactic", "lead", "counterable", uses=["resist"]),
        finding("shallow", None, "inconclusive"),
    )
    dead = [finding("dead-option", "resist"), finding("dead-option", "resist", side="blue")]
    assert [told.finding for told in told_findings([strong, guess, *dead])] == [strong]
    assert idle_options([strong, guess, *dead], "one") == dead[1:]


def test_an_exploit_has_not_gone_while_one_side_of_it_stays():
    fates = [finding("dominant-tactic", "trip") | {"fate": "went"}, finding("stalemate", "trip") | {"fate": "stayed"}]
    assert [(each["kind"], each["fate"]) for each in flaws({"findings": fates})] == [("stalemate", "stayed")]


def test_sides_have_the_scenarios_names():
    units = [{"side": "red", "name": "Aoife"}, {"side": "red", "build": "scout"}]
    units += [{"side": "blue", "name": f"Goblin {number}"} for number in (1, 2, 3)] + [{"side": "blue", "id": "blue_3"}]
    assert Cast({"units": units}).line == "Red is Aoife and scout. Blue is 3 × Goblin and 1 other."  # noqa: RUF001


def test_a_tactic_reads_as_choices_in_order():
    words = ["If a foe is in reach, trip the nearest foe.", "Strike the nearest foe.", "End the turn."]
    assert steps_of({"words": words, "tactic": []}, "").steps == [
        words[0],
        "If you can, strike the nearest foe.",
        "Otherwise, end the turn.",
    ]


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("hide_rounds = 1", "hide_rounds = 1"),
        ("_a_ *b* [c](d) `e` f|g", r"\_a\_ \*b\* \[c\](d) \`e\` f\|g"),
        ("# one\n- two", r"\# one - two"),
        ("1. @all <b>", r"1\. &#64;all &lt;b&gt;"),
    ],
)
def test_users_text_stays_text_in_markdown(text, written):
    assert escaped(text) == written


@pytest.mark.parametrize("name", STORED)
def test_any_stored_result_is_drawn_again(name, tmp_path):
    source, kind = TESTS / "fixtures" / f"{name}.json", kind_of(STORED[name]).name
    run("report", source, "--out", tmp_path)
    printed = run("report", source, "--format", "Markdown", "--out", tmp_path)
    assert (tmp_path / f"{kind}.md").read_text(encoding="utf-8") == printed
    assert "**What now?**" in printed
    assert "<h3>What now?</h3>" in (tmp_path / f"{kind}.html").read_text(encoding="utf-8")
    with pytest.raises(quintain.InputError, match="already holds"):
        run("report", source, "--out", tmp_path)


def test_a_report_of_a_game_that_is_not_at_hand_keeps_its_replay(tmp_path):
    report = json.loads(json.dumps(STORED["report-2"]).replace('"trinakum"', '"mine"')) | {"title": HOSTILE}
    page = render_page(report)
    assert ('class="replay"' in page, 'class="chances"' in page, "<img" in page) == (True, False, False)
    assert "<img" not in as_markdown(document_of(report))
    assert "quintain patch mine.py --scenario" in as_markdown(document_of(report, tmp_path, "mine.py"))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda report: [], "is not the JSON of an audit"),
        (lambda report: report | {"format": 99}, "its format"),
        (lambda report: {key: report[key] for key in report if key != "sides"}, "damaged: it has no 'sides'"),
        (lambda report: report | {"findings": 3}, "damaged"),
    ],
)
def test_a_file_that_cannot_be_drawn(change, cause, tmp_path):
    (tmp_path / "report.json").write_text(json.dumps(change(copy.deepcopy(STORED["report-2"]))))
    with pytest.raises(quintain.InputError, match=cause):
        run("report", tmp_path, "--out", tmp_path / "out")


def test_commands_name_the_users_own_file_while_it_is_there(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "duel.toml").write_text('game = "trinakum"\nunits = [{side = "red"}, {side = "blue", count = 2}]')
    assert "simulate duel.toml --rules patched --fit" in run(
        "simulate", "duel.toml", "--rules", "patched", "--games", 20, "--out", "first"
    )
    (tmp_path / "duel.toml").unlink()
    assert "forecast-scenario.toml --fit" in run("report", "first", "--out", "second")
    assert (tmp_path / "second" / "forecast-scenario.toml").is_file()


def test_markdown_is_printed_and_saved_beside_the_page(tmp_path):
    printed = run("simulate", "northern-realm", "--games", 20, "--format", "markdown", "--out", tmp_path)
    assert printed.startswith("# duel\n")
    assert (tmp_path / "forecast.md").read_text(encoding="utf-8") == printed


@pytest.mark.parametrize(("kind", "told"), [("dominant-tactic", "points worse"), ("stalemate", "rely on hide")])
def test_only_a_loss_of_score_is_told_in_points(kind, told):
    report = copy.deepcopy(STORED["report-2"])
    report["findings"][0]["kind"] = kind
    why = " ".join(document_of(report).sections[0].answers.sentences)
    assert told in why
    assert ("points worse" in why) == (kind == "dominant-tactic")

"""Blame, attacks and proof, in a game where the truth is known."""

from dataclasses import replace

import pytest
from sparring import SPARRING

import quintain
from audits import SMALL, close_duel, confirmed, tiny_audit, tiny_plan
from quintain.agents.arena.bouts import BOTH_SIDES
from quintain.agents.arena.players import PLAIN
from quintain.agents.policies.policy import Policy
from quintain.agents.tactics.text import read_tactic, write_tactic
from quintain.envs.loading.scenarios import load_scenario
from quintain.evaluation.audit.attacks import siege as sieges
from quintain.evaluation.audit.attacks.siege import Siege
from quintain.evaluation.audit.detectors import bans, dominant_option
from quintain.evaluation.audit.detectors.dead_option import weigh_every_option
from quintain.evaluation.audit.findings.blame import blamed
from quintain.evaluation.audit.findings.finding import Ban, Finding
from quintain.evaluation.audit.findings.layer import Layer
from quintain.evaluation.audit.lab.lab import Lab
from quintain.evaluation.audit.search.population import Population
from quintain.evaluation.audit.stages.challenge import finalists, read_verdicts
from quintain.evaluation.audit.stages.layers import _backed_by_a_ban, reopen
from quintain.evaluation.audit_job import run_audit
from quintain.evaluation.pages.publishing import render_page
from quintain.evaluation.stats.intervals import EVEN, Figure
from quintain.evaluation.stats.levelling import Course

WINDING = "smash\nwind"


def sparring(rounds=30, **house_rules):
    return load_scenario(SPARRING, house_rules=house_rules).changed(rounds=rounds)


def layer_of(scenario, effort=SMALL, **options):
    return Layer(1, Population(Lab(tiny_plan(scenario, effort, **options), scenario)))


@pytest.fixture(scope="module")
def audited():
    told = []
    return run_audit([tiny_plan(sparring(), SMALL)], on_finding=told.append), told


def test_one_exploit_is_one_finding_that_blames_both_of_its_parts(audited):
    exploits = [each for each in audited[0]["findings"] if each["blame"]]
    assert [(each["verdict"], sorted(each["blame"])) for each in exploits] == [("confirmed", ["smash", "wind"])]
    assert {each["kind"] for each in [*exploits, *exploits[0]["also"]]} == {"dominant-tactic", "dominant-option"}
    assert exploits[0]["attacks"]["levelled"]
    assert exploits[0]["attacks"]["methods"] == ["tactic search", "drilling", "tree search"]
    assert "Also confirmed: a side cannot do without" in render_page(audited[0])


def test_a_finding_stores_why_it_works_and_where_its_replay_turns(audited):
    top = audited[0]["findings"][0]
    assert {each["rule"] for each in top["why"]["options"]} == {
        "Wind up, and end the turn.",
        "Once wound up, a great blow.",
    }
    turn = top["replay"]["turn"]
    assert top["replay"]["frames"][turn["frame"]]["action"].endswith(turn["action"]) and turn["action"] == "wind"
    assert turn["chance"] == 1 and turn["chance_otherwise"] < 0.8


def test_the_first_finding_is_told_once_and_as_provisional(audited):
    (first,) = audited[1]
    assert (first["verdict"], sorted(first["blame"])) == ("provisional", ["smash", "wind"]) and "may" in first["title"]


def test_an_option_that_another_always_betters_is_dominated(audited):
    assert [(each["subject"], each["bettered_by"]) for each in confirmed(audited[0], "dominated-option")] == [
        ("poke", "hit")
    ]


def test_a_free_option_that_does_nothing_gets_no_blame_and_is_dropped():
    layer = layer_of(scenario := sparring())
    tactic = read_tactic(scenario, f"taunt\n{WINDING}", "")
    assert set(blamed(layer.stakes(tactic, BOTH_SIDES), 0.05)) == {"smash", "wind"}
    layer.population.add(BOTH_SIDES, [tactic])
    assert [write_tactic(scenario, each) for each in finalists(layer, BOTH_SIDES)] == [["smash nearest foe", "wind"]]


def test_nothing_is_dead_where_every_fight_is_drawn():
    report = tiny_audit(sparring(2, smash=1), SMALL)
    assert report["options"] and not confirmed(report, "dead-option")


@pytest.mark.parametrize(("smash", "dead"), [(1, True), (24, False)])
def test_nothing_is_dead_where_tree_search_clearly_beats_the_best_play_known(blind, smash, dead):
    layer = layer_of(sparring(smash=smash))
    layer.enter(PLAIN, BOTH_SIDES)
    read_verdicts(layer)
    weigh_every_option(layer, set(layer.options[BOTH_SIDES]))
    assert any(each.kind == "dead-option" for each in layer.findings) == dead
    assert layer.is_outplayed != dead


def test_the_page_warns_where_tree_search_beats_the_audits_bots(audited):
    warning = "may have missed a trick that takes planning"
    assert audited[0]["outplayed"] is False and warning not in render_page(audited[0])
    assert warning in render_page(audited[0] | {"outplayed": True})


def test_a_costly_option_that_the_budget_did_not_reach_is_named_unless_a_finding_tells_of_it(audited):
    layer = layer_of(scenario := sparring())
    layer.population.add(BOTH_SIDES, [read_tactic(scenario, WINDING, "")])
    assert {each.name for each in bans.left_unweighed(layer, told=())} == {"smash", "wind"}
    assert [each.name for each in bans.left_unweighed(layer, told={"wind"})] == ["smash"]
    warning = "also lean on smash, but"
    assert audited[0]["unweighed"] == [] and warning not in render_page(audited[0])
    assert warning in render_page(audited[0] | {"unweighed": [{"name": "smash", "side": "both"}]})


def test_a_dead_option_is_never_said_to_be_leant_on():
    layer = layer_of(sparring(smash=1))
    layer.findings.append(Finding("dead-option", layer.lab, BOTH_SIDES, {"worthless": True}, subject="taunt"))
    assert bans.left_unweighed(layer, told=()) == []
    bans.weigh_leading_options(layer, 2)
    assert layer.weighings == []


@pytest.mark.parametrize(("lost", "is_mended"), [(0.05, True), (0.25, False)])
def test_a_ruinous_ban_earns_its_best_tactic_another_mending(lost, is_mended):
    layer, without = layer_of(scenario := sparring()), Figure(lost, lost, lost)
    tactic, ban = read_tactic(scenario, WINDING, ""), Ban("smash", EVEN, without, Course((lost,), 0), True)
    layer.findings.append(Finding("dominant-option", layer.lab, BOTH_SIDES, {"costly": True}, player=tactic, ban=ban))
    assert _backed_by_a_ban(layer, BOTH_SIDES) == [tactic] * is_mended


def test_in_a_scenario_that_can_be_solved_the_worst_score_is_exact():
    layer = layer_of(scenario := sparring(12, smash=4), replace(SMALL, solved_positions=150_000))
    (siege := Siege(layer.population, read_tactic(scenario, WINDING, ""), BOTH_SIDES)).lay()
    assert siege.course.exact and siege.course.scores[0] < 0.3
    assert siege.worst(100)[1].score == pytest.approx(siege.course.scores[0], abs=0.07)


@pytest.fixture
def blind(monkeypatch):
    """Attacks that find nothing, as weak ones may."""
    monkeypatch.setattr(sieges, "seek_replies", lambda *arguments, **keys: None)
    monkeypatch.setattr(sieges, "improve_by_search", lambda *arguments: None)


def verdict_on_winding_twice(layer):
    for text in ("", "wind\nthen wind\nthen smash"):
        layer.enter(read_tactic(layer.lab.scenario, text, "") if text else PLAIN, BOTH_SIDES)
    read_verdicts(layer)
    return next(each.verdict for each in layer.findings if each.kind == "dominant-tactic")


def test_a_player_who_is_found_later_reopens_the_verdict(blind):
    layer = layer_of(sparring())
    layer.population.add(BOTH_SIDES, [read_tactic(layer.lab.scenario, "wind\nthen wind\nthen smash", "")])
    assert verdict_on_winding_twice(layer) == "confirmed"
    layer.population.add(BOTH_SIDES, [read_tactic(layer.lab.scenario, WINDING, "")])
    assert verdict_on_winding_twice(layer) == "counterable"


class Winder:
    def decide(self, fight):
        return next((name for name in fight.legal() if name.startswith("smash")), "wind")


@pytest.mark.parametrize("kind", ["tactic", "object"])
def test_a_users_counter_answers_what_the_attacks_missed(blind, tmp_path, kind):
    (file := tmp_path / "mine.tactic").write_text(WINDING)
    layer = layer_of(sparring(), counters=file if kind == "tactic" else Winder())
    assert verdict_on_winding_twice(layer) == "counterable"


def test_the_report_says_how_a_users_counter_did(tmp_path):
    (file := tmp_path / "mine.tactic").write_text("poke")
    top = tiny_audit(sparring(), replace(SMALL, layers=1, bans=0), counters=[file])["findings"][0]
    assert [(each["name"], each["score"]) for each in top["your_counters"]] == [(str(file), 1)]
    with pytest.raises(quintain.InputError, match="no tactic or policy file"):
        quintain.audit(SPARRING, counters="lost.tactic")


def test_the_policies_that_come_with_a_game_are_among_its_counters():
    scenario = load_scenario("trinakum", house_rules={"banned": "hide"})
    tactic = read_tactic(scenario, "strike nearest foe with 2 dice\nmove toward nearest foe\nguard self", "")
    counter, bout = layer_of(scenario).enter(tactic, BOTH_SIDES).worst(400)
    assert isinstance(counter, Policy) and bout.score < 0.3


@pytest.mark.parametrize(("steps", "verdict"), [(2_000_000, "confirmed"), (20_000, "inconclusive")])
def test_a_game_is_called_shallow_only_if_search_had_a_fair_chance(toy, steps, verdict):
    effort = replace(SMALL, layers=1, bans=0, thinking_steps=steps)
    report = tiny_audit(load_scenario(toy, house_rules={"goal": 6}), effort)
    assert [each["verdict"] for each in report["findings"] if each["kind"] == "shallow"] == [verdict]


def test_a_weapon_is_not_blamed_for_being_handled():
    units = [{"side": side, "build": each} for side in ("red", "blue") for each in ("kempe", "brut")]
    scenario = close_duel(20, units=units)
    stakes = layer_of(scenario).stakes(read_tactic(scenario, "if not armed: pick-up great-club", ""), BOTH_SIDES)
    assert stakes["great-club"].loss < 0.05


def test_the_thing_is_blamed_and_not_its_action_or_the_weapons_that_plain_needs_too():
    tactic = read_tactic(
        scenario := load_scenario("triumvene"), "if not loaded and foes beside >= 1: manipulate fog", ""
    )
    assert set(blamed(layer_of(scenario).stakes(tactic, (0,)), 0.05)) == {"fog"}


def test_an_option_that_plain_needs_as_much_gets_no_blame():
    layer = layer_of(scenario := load_scenario("northern-realm", "party"))
    stakes = layer.stakes(read_tactic(scenario, "for knight: if round >= 25: end", ""), (0,))
    assert stakes and not blamed(stakes, 0.05)


def test_a_weapon_gets_no_blame_for_being_dropped():
    layer = layer_of(scenario := load_scenario("trinakum", rules="patched"))
    stakes = layer.stakes(read_tactic(scenario, "if distance >= 3: drop hand-axe", ""), BOTH_SIDES)
    assert "drop" in stakes and "hand-axe" not in stakes


def test_an_attack_that_was_lifted_early_goes_on_if_the_suspicion_returns():
    layer = layer_of(scenario := sparring())
    layer.enter(PLAIN, BOTH_SIDES)
    siege = layer.enter(read_tactic(scenario, WINDING, "winding"), BOTH_SIDES)
    siege.lay(is_answered=lambda: True)
    assert len(siege.course.scores) == 1
    read_verdicts(layer)
    assert len(siege.course.scores) == SMALL.attacks and layer.findings[0].checks["attacked"]


def test_more_fights_against_the_same_counter_are_no_gain_of_the_attacks(blind):
    layer = layer_of(scenario := close_duel())
    siege = layer.enter(read_tactic(scenario, "strike nearest foe with 1 die", ""), BOTH_SIDES)
    siege.lay()
    rough, close = siege.course_now.scores[-1], siege.worst(SMALL.confirmation_fights)[1].score
    assert rough != close and set(siege.course_now.scores) == {close}


@pytest.mark.parametrize(("gain", "doublings"), [(0, 3), (0.028, 4)])
def test_attacks_go_on_where_only_their_last_small_gain_leaves_a_doubt(blind, monkeypatch, gain, doublings):
    def course_now(siege):
        return siege.course and replace(siege.course, scores=(0.5 + gain, *siege.course.scores[1:]))

    monkeypatch.setattr(Siege, "course_now", property(course_now))
    monkeypatch.setattr(Siege, "standing", lambda siege: 0.5)
    layer = layer_of(scenario := sparring(), replace(SMALL, attacks=5), thresholds={"margin": 0.025})
    layer.population.add(BOTH_SIDES, [tactic := read_tactic(scenario, WINDING, "")])
    layer.enter(PLAIN, BOTH_SIDES)
    siege = layer.enter(tactic, BOTH_SIDES)
    read_verdicts(layer)
    assert (len(siege.course.scores), layer.findings[0].verdict) == (doublings, "confirmed")


def test_a_stalemate_is_laid_on_the_side_that_avoids_the_fight(blind):
    units = [{"side": "red", "at": [0, 0]}, {"side": "blue", "at": [3, 0], "level": 9}]
    layer = layer_of(scenario := close_duel().changed(units=units))
    hider = read_tactic(scenario, "hide from nearest foe\nend", "")
    layer.population.players = {(0,): [PLAIN, hider], (1,): [PLAIN]}
    for view in layer.lab.views:
        layer.enter(PLAIN, view)
    read_verdicts(layer)
    assert [(each.sides, each.player) for each in layer.findings if each.kind == "stalemate"] == [((0,), hider)]


@pytest.mark.parametrize(("rounds", "is_confirmed"), [(0, True), (2, False)])
def test_a_narrow_edge_is_not_confirmed_once_basic_actions_are_found_to_do_as_well(blind, rounds, is_confirmed):
    scenario = load_scenario("trinakum", rules="patched")
    layer = layer_of(scenario, replace(SMALL, rounds=rounds, selection_fights=200))
    for text in ("", "best attack\nmove toward nearest foe\nguard self"):
        layer.enter(tactic := read_tactic(scenario, text, "") if text else PLAIN, BOTH_SIDES)
        layer.population.add(BOTH_SIDES, [tactic])
    read_verdicts(layer)
    assert (("dominant-tactic", "confirmed") in {(each.kind, each.verdict) for each in layer.findings}) == is_confirmed


def test_basic_actions_that_are_found_under_the_ban_clear_a_suspect_too(blind):
    scenario, layers = load_scenario("trinakum", rules="patched"), []
    for rules, text in [
        (scenario, "best attack\nmove toward nearest foe\nguard self"),
        (scenario.banning("guard"), "move toward nearest foe\nif steps from foe >= 3: end"),
    ]:
        layers.append(layer := layer_of(rules, replace(SMALL, rounds=0, selection_fights=200)))
        for tactic in (PLAIN, read_tactic(rules, text, "")):
            layer.enter(tactic, BOTH_SIDES)
            layer.population.add(BOTH_SIDES, [tactic])
        read_verdicts(layer)

    def is_confirmed():
        return ("dominant-tactic", "confirmed") in {(each.kind, each.verdict) for each in layers[0].findings}

    assert is_confirmed()
    reopen(layers)
    assert not is_confirmed()


@pytest.mark.parametrize(("extra", "blame"), [("wind", ["smash", "wind"]), ("taunt", ["smash"])])
def test_an_option_shares_the_blame_for_a_ban_only_if_the_best_play_needs_it(monkeypatch, extra, blame):
    layer = layer_of(scenario := sparring())
    layer.population.add(BOTH_SIDES, [read_tactic(scenario, WINDING, "")])
    smash = next(each for each in layer.options[BOTH_SIDES] if each.name == "smash")
    weighing = bans.weigh(layer, smash, False)
    monkeypatch.setattr(dominant_option, "_teller", lambda *_: (None, {"smash": 0.4, extra: 0.4}))
    found = dominant_option.find_dominant_option(layer, weighing, dominant_option.ban_of(layer, weighing))
    assert list(found.blame) == blame

"""When a build is called dominant."""

from dataclasses import replace
from itertools import count

import pytest

from audits import TINY, close_duel, tiny_plan
from quintain.evaluation.audit.detectors.dominant_build import compare_builds
from quintain.evaluation.audit.lab.lab import Lab
from quintain.evaluation.audit.search.build_styles import BuildMatches, Style

WEAK_CASTERS = {"banned": "hide, guard, evade", "caster_wisdom": 0, "spell_reach": 1}


def compared(attacks=3):
    scenario = close_duel(30, house_rules=WEAK_CASTERS)
    effort = replace(TINY, attacks=attacks, selection_fights=100, confirmation_fights=4000)
    return compare_builds(Lab(tiny_plan(scenario, effort, builds=["brut", "poete"]), scenario), {"level": 1})


@pytest.fixture
def blind(monkeypatch):
    monkeypatch.setattr(BuildMatches, "adapt", lambda *arguments: None)


@pytest.mark.parametrize(("attacks", "verdict"), [(3, "confirmed"), (2, "inconclusive")])
def test_a_lead_is_confirmed_only_after_two_doublings_of_the_search(blind, attacks, verdict):
    (finding,) = compared(attacks)[1]
    assert (finding.subject, finding.verdict) == ("brut", verdict)


def test_a_lead_that_longer_searches_still_move_is_not_confirmed_and_its_interval_says_so(monkeypatch):
    levels = count(3, 3)

    def improve(matches, build, rival, share=None):
        if share and build.name == "poete":  # in the longer searches alone
            build.styles = [Style.of({**build.styles[0].unit, "level": next(levels)})]

    monkeypatch.setattr(BuildMatches, "adapt", improve)
    matchups, (finding,) = compared()
    assert (finding.verdict, finding.checks["played out"]) == ("inconclusive", None)
    assert matchups.scores[0][1].high - matchups.scores[0][1].low > 0.2

"""An audit with one subject in focus, from start to finish."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from statistics import fmean
from typing import Any

from quintain.envs.files.errors import InputError
from quintain.envs.loading.scenarios import default_scenario_under
from quintain.envs.spec.headers import header
from quintain.evaluation.audit import tuning
from quintain.evaluation.audit.detectors.dominant_build import tier_label
from quintain.evaluation.audit.lab.journal import Journal
from quintain.evaluation.audit.lab.lab import Lab, OnProgress, open_lab
from quintain.evaluation.audit.lab.plan import Plan, fit_to_fights
from quintain.evaluation.audit.lab.resuming import journal_for, kept_until_done
from quintain.evaluation.audit.search.population import discover
from quintain.evaluation.audit.stages.layers import examine_layers
from quintain.evaluation.focus.arenas import BUILD, OPTION, Arena, ArenaBuilder, identify
from quintain.evaluation.focus.usage import usage
from quintain.evaluation.focus.worth import (
    Estimate,
    Measurement,
    best_career,
    estimate_worth,
    measure_worth,
    partner,
    verdict_of,
)
from quintain.evaluation.pages.commands import source_of
from quintain.evaluation.pages.figures import Figures
from quintain.evaluation.pages.focus_document import focus_answers
from quintain.evaluation.report.entries import figure_entry, player_entry
from quintain.evaluation.report.replay import typical_replay
from quintain.evaluation.report.writing import write_report

FOCUS_FORMAT = 1


def run_focus(plan: Plan, subject: str, folder: Path | None, on_progress: OnProgress) -> dict[str, Any]:
    name, kind = identify(plan.scenario, subject)
    if all(name in banned for banned in plan.scenario.banned):
        raise InputError(f"{name} is banned, so there is nothing to weigh")
    with kept_until_done(focus_journal(plan, subject, folder)) as journal:
        report = _report(replace(plan, trains=False), name, kind, on_progress, journal)
        if folder:
            write_report(report, folder)
    return report


def focus_journal(plan: Plan, subject: str, folder: Path | None) -> Journal:
    return journal_for([plan], folder, "focus", identify(plan.scenario, subject)[0])


def _report(plan: Plan, name: str, kind: str, on_progress: OnProgress, journal: Journal) -> dict[str, Any]:
    set_aside = [each for each in _exploits(plan, name, kind, on_progress, journal) if each != name]
    scenario = plan.scenario.changed({"banned": [*plan.scenario.house_rules.get("banned", ()), *set_aside]})
    lab = Lab(plan, scenario, journal=journal, on_progress=on_progress)
    estimates = _estimates(lab, builder := ArenaBuilder(lab, name, kind), name)
    if not estimates:
        raise InputError(f"nobody can have {name} here, or fight without it. Give it to a unit or an archetype")
    chosen = list(_shortlist(lab, builder, estimates, name, kind))
    advance, measurements = lab.stage("Playing with it and without", len(chosen)), []
    for each in chosen:
        measurements.append(_measured(lab, each, name))
        advance()
    measurements += list(_rematches(lab, builder, measurements, name))
    report = _content(lab, name, kind, set_aside, estimates, measurements)
    return report | {"explanation": [sentence for answer in focus_answers(report, Figures()) for sentence in answer]}


def _measured(lab: Lab, estimate: Estimate, name: str) -> Measurement:
    fitted = fit_to_fights(replace(lab.plan, scenario=estimate.arena.having))
    return measure_worth(replace(lab, plan=fitted), estimate, name)


def _rematches(lab: Lab, builder: ArenaBuilder, known: Sequence[Measurement], name: str) -> Iterator[Measurement]:
    """Twins who seldom miss run a dead heat, which any trifle decides. So a suspect also meets a close rival."""
    singles = [each for each in known if not each.arena.is_own_party]
    (user, worth), limits = best_career(singles or known), lab.plan.thresholds
    if worth.high < limits.too_strong or any(each.worth.exceeds(limits.overwhelming) for each in known):
        return
    arenas = [each.arena for each in known if each.arena.ordinary and each.arena.user == user]
    advance = lab.stage("Playing it against another build", len(arenas))
    for arena in arenas:
        rivals = [estimate_worth(lab, each, name) for each in builder.rivals(arena)]
        rivals.sort(key=lambda each: abs(each.score - each.worth / 2 - 0.5))
        tried = (_measured(lab, each, name) for each in rivals[: tuning.RIVALS_TRIED])
        yield from islice((each for each in tried if each.is_close(limits.lopsided)), 1)
        advance()


def _exploits(plan: Plan, name: str, kind: str, on_progress: OnProgress, journal: Journal) -> list[str]:
    """Those that the game declares. If it declares none, those that an audit finds without the subject."""
    if plan.scenario.game.exploits:
        return list(plan.scenario.exploits)
    stage = default_scenario_under(plan.scenario)
    plan = replace(plan, scenario=stage.banning(name) if kind == OPTION else stage)
    layers = examine_layers(discover(open_lab(plan, on_progress, journal).named("to set exploits aside")))
    return list(dict.fromkeys(filter(None, (layer.exploit for layer in layers))))


def _estimates(lab: Lab, builder: ArenaBuilder, name: str) -> list[Estimate]:
    advance, found = lab.stage("Trying it on each user", len(builder.tiers)), list[Estimate]()
    for tier in builder.tiers:
        found += [estimate_worth(lab, arena, name) for arena in builder.at(tier)]
        advance()
    given = [estimate_worth(lab, arena, name) for arena in builder.as_given()]
    return found + [each for each in given if each.came_up or not found]


def _shortlist(
    lab: Lab, builder: ArenaBuilder, estimates: Sequence[Estimate], name: str, kind: str
) -> Iterator[Estimate]:
    """The most promising users at each tier, then the best of them with its best loadout or in better circumstances."""

    def promise(each: Estimate) -> tuple[bool, float]:
        return each.came_up, each.worth

    def career_promise(career: dict[str, Estimate]) -> tuple[bool, float]:
        return any(each.came_up for each in career.values()), fmean(each.worth for each in career.values())

    margin, careers = lab.plan.thresholds.margin, dict[str, dict[str, Estimate]]()
    for each in (each for each in estimates if each.arena.ordinary):
        user, tier = each.arena.user, each.arena.tier
        alike = [one for one in estimates if (one.arena.user, one.arena.tier) == (user, tier)]
        alike.sort(key=promise, reverse=True)
        place = int(tuning.RIVAL_QUANTILE * len(alike)) if kind == BUILD else 0
        careers.setdefault(user, {})[tier_label(tier)] = alike[place]
    ranked = sorted(careers.values(), key=career_promise, reverse=True)
    chosen = [each for career in ranked[: lab.plan.effort.finalists] for each in career.values()]
    yield from (each for each in estimates if each in chosen or not each.arena.ordinary)
    top = max(estimates, key=lambda each: (each.arena.keys is not None, *promise(each)))
    outfits = [(estimate_worth(lab, usual, name).score, twin) for usual, twin in builder.outfits(top.arena)]
    if outfits and (best := max(outfits, key=lambda each: each[0]))[0] > top.score + tuning.LOADOUT_MARGINS * margin:
        yield estimate_worth(lab, replace(best[1], ordinary=False), name)
    if top.worth < margin:
        others = [estimate_worth(lab, replace(arena, ordinary=False), name) for arena in builder.variations(top.arena)]
        if others and promise(better := max(others, key=promise)) > (top.came_up, top.worth + margin):
            yield better


def _content(
    lab: Lab, name: str, kind: str, set_aside: list[str], estimates: list[Estimate], measurements: list[Measurement]
) -> dict[str, Any]:
    scenario, top = lab.plan.scenario, max(measurements, key=lambda each: (each.came_up, each.worth.value))
    user, worth = best_career(measurements)
    actions = {verb.label: verb.about.meaning for verb in scenario.game.verbs}
    arena, best, helper = top.arena, top.own.players[0], partner(lab, top, name) if kind == OPTION else None
    return {
        **header(FOCUS_FORMAT, scenario.game),
        "focus": name,
        "kind": kind,
        "meaning": scenario.meanings.get(name, actions.get(name, "")),
        "verdict": verdict_of(measurements, kind, lab.plan.thresholds),
        "user": user,
        "worth": figure_entry(worth),
        "usage": usage(arena, top.own, top.foe, name, lab.fresh_seed()),
        "strongest": {
            **_described(top),
            **player_entry(lab.on(arena.having), best),
            "partner": helper and {"name": helper[0], "adds": helper[1]},
            "setup": arena.having.to_dict(),
            "replay": typical_replay(arena.having, best, top.foe, (arena.side,), lab.fresh_seed()),
        },
        "weighed": [_described(each) for each in measurements],
        "glanced": [{**_matchup(each.arena), "worth": each.worth, "came_up": each.came_up} for each in estimates],
        "set_aside": list(set_aside),
        "thresholds": lab.plan.thresholds.model_dump(include={"too_strong", "overwhelming", "dead_option"}),
        "title": scenario.game.title,
        "credit": scenario.game.credit,
        "setup": scenario.to_dict(),
        "source": source_of(scenario),
        "effort": lab.plan.effort.name,
        "seed": lab.plan.seed,
        "fights": lab.ledger.fights,
    }


def _matchup(arena: Arena) -> dict[str, str]:
    return {"user": arena.label, "tier": tier_label(arena.tier), "foe": arena.foe}


def _described(measurement: Measurement) -> dict[str, Any]:
    return {
        **_matchup(measurement.arena),
        "score_with": measurement.having.score,
        "score_without": measurement.lacking.score,
        "draws": measurement.having.share(0),
        "draws_without": measurement.lacking.share(0),
        "worth": figure_entry(measurement.worth),
        "came_up": measurement.came_up,
    }

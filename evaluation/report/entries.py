"""Players, their results and the answers to claims, as a report gives them."""

from collections.abc import Iterator, Mapping
from typing import Any

from quintain.agents.arena.bouts import Bout, Sides
from quintain.agents.arena.deciders import PythonPlayer
from quintain.agents.arena.kernel import Column
from quintain.agents.arena.players import PLAIN, Mixture, Random
from quintain.agents.lookups.lookup import Lookup
from quintain.agents.policies.policy import Policy
from quintain.agents.search.searcher import Searcher
from quintain.agents.tactics.text import tactic_in_words, write_tactic
from quintain.envs.engine.core import SIDES
from quintain.envs.spec.claims import MEASURES
from quintain.evaluation.audit.attacks.siege import Counter
from quintain.evaluation.audit.findings.trials import Trial
from quintain.evaluation.audit.lab.lab import Lab
from quintain.evaluation.audit.stages.claim_answers import Answer, CaseResult
from quintain.evaluation.pages.words import listed, spelt
from quintain.evaluation.solver.best_reply import BestReply
from quintain.evaluation.stats.intervals import Figure
from quintain.evaluation.stats.levelling import Course

NO_COUNTER = dict.fromkeys(["counter", "worst_score", "worst_interval", "against_counter", "attacks"])
NO_FIGURES = dict.fromkeys(["score", "interval", "against_plain"]) | NO_COUNTER


def side_name(sides: Sides) -> str:
    return SIDES[sides[0]] if len(sides) == 1 else "both"


def span(figure: Figure) -> list[float]:
    return [figure.low, figure.high]


def figure_entry(figure: Figure) -> dict[str, Any]:
    return {"value": figure.value, "interval": span(figure)}


def play_entry(play: Mapping[str, Figure]) -> dict[str, Any]:
    return {name: figure_entry(figure) for name, figure in play.items()}


def player_entry(lab: Lab, entrant: Counter) -> dict[str, Any]:
    blank: dict[str, Any] = {"tactic": [], "words": []}
    agent = lab.plan.agent.name if lab.plan.agent and entrant == lab.plan.agent.player else lab.names.get(entrant, "")
    if isinstance(entrant, Mixture):
        parts = [
            {"weight": weight / sum(entrant.weights), **player_entry(lab, player)}
            for player, weight in zip(entrant.players, entrant.weights, strict=True)
        ]
        return {"kind": "mixture", "name": "the best mixture", **blank, "parts": parts}
    if isinstance(entrant, Searcher):
        return {"kind": "search", "name": f"tree search, with {entrant.simulations} simulations", **blank}
    if isinstance(entrant, BestReply):
        return {"kind": "solver", "name": "the exact best reply", **blank}
    if isinstance(entrant, PythonPlayer):
        return {"kind": "model", "name": agent, **blank}
    if isinstance(entrant, Random):
        return {"kind": "random", "name": "random", **blank}
    if isinstance(entrant, Lookup):
        return {"kind": "lookup", "name": "a bot that was drilled in this fight", **blank}
    if isinstance(entrant, Policy):
        name = "the trained policy" if entrant.provenance.get("league") else "a trained best response"
        return {"kind": "policy", "name": agent or name, **blank}
    return {
        "kind": "tactic",
        "name": "plain" if entrant == PLAIN else agent or "a tactic",
        "tactic": write_tactic(lab.scenario, entrant),
        "words": tactic_in_words(lab.scenario, entrant),
    }


def record(bout: Bout) -> dict[str, float]:
    return {
        "fights": len(bout.outcomes),
        "wins": bout.share(1),
        "draws": bout.share(0),
        "losses": bout.share(-1),
        "untouched": float((bout.results[:, Column.PERIL] == 0).mean()),
        "rounds": round(float(bout.results[:, Column.ROUNDS].mean()), 2),
    }


def trial_figures(lab: Lab, trial: Trial) -> dict[str, Any]:
    return {
        "score": trial.against_plain.score,
        "interval": span(lab.score_of(trial.against_plain)),
        "against_plain": record(trial.against_plain),
        "counter": player_entry(lab, trial.counter),
        "worst_score": trial.worst(lab).value,
        "worst_interval": span(trial.worst(lab)),
        "against_counter": record(trial.against_counter),
        "attacks": trial.course and {"methods": list(trial.methods), **course_entry(trial.course, trial.withstood)},
    }


def course_entry(course: Course, levelled: bool | None) -> dict[str, Any]:
    return {"scores": [round(each, 4) for each in course.scores], "levelled": bool(levelled), "exact": course.exact}


def trial_entry(lab: Lab, trial: Trial) -> dict[str, Any]:
    return player_entry(lab, trial.entrant) | trial_figures(lab, trial)


def claim_entry(answer: Answer) -> dict[str, Any]:
    claim = answer.question.claim
    return {
        "says": claim.says,
        "verdict": answer.verdict,
        "scenario": answer.question.scenario,
        "ours": claim.ours or None,
        "needs": claim.needs,
        "cases": [_case(each) for each in answer.results],
    }


def _changes(keys: dict[str, Any], path: str = "") -> Iterator[str]:
    """What a claim's second arm changes, as in "blue.count = 2" or "red playing “plain”"."""
    for key, value in keys.items():
        if isinstance(value, dict):
            yield from _changes(value, "" if (path, key) == ("", "set") else f"{path}{key}.")
        elif not path and key in SIDES:
            yield f"{key} playing “{'; '.join(value.splitlines())}”"
        else:
            yield f"{path}{key} = {spelt(value)}"


def _case(result: CaseResult) -> dict[str, Any]:
    case, figure = result.case, result.figure

    def number(value: float) -> str:
        return f"{round(value, 1) + 0.0:g}" if case.measure == "rounds" else f"{round(100 * value, 1) + 0.0:g}%"

    what = MEASURES[case.measure].replace("its score", f"{case.side}'s score")
    what = f"for {case.side}, {what}" if case.measure in ("wins", "unhurt", "standing", "burst") else what
    found = f"{what} is {number(figure.value)}"
    if result.parts and case.minus:
        own, other = map(number, result.parts)
        changes = listed(list(_changes(case.minus.model_dump(exclude_unset=True))))
        found = f"{what} is {own}, and {other} with {changes}: a gap of {number(figure.value)}"
    bounds = [f"{word} {number(bar)}" for word, bar in (("over", case.above), ("under", case.below)) if bar is not None]
    text = f"{found} ({number(figure.low)} to {number(figure.high)}). The claim needs {' and '.join(bounds)}."
    return {
        "label": case.label,
        "verdict": result.verdict,
        "value": figure.value,
        "interval": span(figure),
        "parts": list(result.parts),
        "text": f"{case.label}: {text}" if case.label else text[0].upper() + text[1:],
        "test": case.model_dump(mode="json", exclude={"label"}, exclude_none=True),
    }

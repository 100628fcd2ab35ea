"""A claim's answer, as a report gives it."""

from typing import Any

from quintain.envs.spec.claims import MEASURES
from quintain.evaluation.audit.stages.claim_answers import Answer, CaseResult
from quintain.evaluation.report.entries import span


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


def _case(result: CaseResult) -> dict[str, Any]:
    case, figure = result.case, result.figure

    def number(value: float) -> str:
        return f"{round(value, 1) + 0.0:g}" if case.measure == "rounds" else f"{round(100 * value, 1) + 0.0:g}%"

    what = MEASURES[case.measure].replace("its score", f"{case.side}'s score")
    what = f"for {case.side}, {what}" if case.measure in ("wins", "unhurt", "standing", "burst") else what
    found = f"{what} is {number(figure.value)}"
    if result.parts:
        found = f"{what} is {' against '.join(map(number, result.parts))}, a gap of {number(figure.value)}"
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

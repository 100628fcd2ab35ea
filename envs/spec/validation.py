"""Fills a form from a file's data, and names each thing that is wrong with it."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, get_args

from pydantic import ValidationError

from quintain.envs.engine.core import SIDES
from quintain.envs.engine.fields import MAX_UNITS
from quintain.envs.files.forms import AnyForm, Form, key_spelling
from quintain.envs.files.names import nearest, shown, unknown
from quintain.envs.files.problems import MAX_PROBLEMS, Problems

Place = Sequence[int | str]
ATTEMPTS = 4


def fill_form(form: type[AnyForm], data: Any, problems: Problems) -> AnyForm:
    """After a mistake it carries on with a guess in its place, so that the file's other problems are found too."""
    if isinstance(data, dict) and isinstance(data.get("units"), list) and len(data["units"]) > MAX_UNITS:
        problems.add("units", f"at most {MAX_UNITS} are allowed")
        problems.raise_any()
    errors: list[Any] = []
    for attempt in range(ATTEMPTS):
        try:
            filled = form.model_validate(data)
        except ValidationError as failure:
            errors = failure.errors(include_url=False)[:MAX_PROBLEMS]
        else:
            return filled
        for error in errors if attempt == 0 else ():
            problems.add(*_described(form, error))
        for error in reversed(errors):
            places = {place_name(error["loc"][:length]) for length in range(1, len(error["loc"]) + 1)}
            problems.doubted |= places - {"units"}
            with suppress(LookupError, TypeError, StopIteration):
                data = _patched(data, error["loc"], _guess(form, error))
            if error["loc"][-1:] == ("side",) or (error["loc"][:1] == ("units",) and len(error["loc"]) <= 2):
                problems.doubted.add("units")
    problems.raise_any()
    raise AssertionError("a form that fails has a problem")


def _described(form: type[Form], error: Any) -> tuple[str, str]:
    place = error["loc"]
    if error["type"] == "extra_forbidden":
        return place_name(place[:-1]), unknown(place[-1], _form_at(form, place[:-1]).model_fields, "key")
    if error["type"] == "missing":
        return place_name(place), "this is missing"
    if error["type"] == "too_long":
        return place_name(place), f"at most {error['ctx']['max_length']} are allowed"
    if error["type"] == "value_error":
        return place_name([step for step in place if step != "[key]"]), str(error["ctx"]["error"])
    return place_name(place), f"{error['msg'].lower()}, not {shown(error['input'])}"


def _guess(form: type[Form], error: Any) -> dict[str, Any]:
    """What to put in place of the key at fault: the key that was meant, any side, or nothing."""
    *place, key = error["loc"] or [""]
    if error["type"] == "extra_forbidden" and (meant := nearest(key, _form_at(form, place).model_fields)):
        return {meant: error["input"]}
    return {"side": SIDES[0]} if key == "side" else {}


def _patched(data: Any, place: Place, guess: dict[str, Any]) -> Any:
    """A copy of the data with the guess at that place."""
    step, rest = place[0], [each for each in place[1:] if each != "[key]"]
    if isinstance(data, list):
        return [*data[: int(step)], *([_patched(data[int(step)], rest, guess)] if rest else []), *data[int(step) + 1 :]]
    if not isinstance(data, dict):
        raise TypeError
    key = next((each for each in data if step in (each, key_spelling(each))), step)
    others = {each: value for each, value in data.items() if each != key}
    list_item = len(rest) == 1 and isinstance(rest[0], int) and step != "units"
    inner = rest and isinstance(data[key], dict | list) and not list_item
    return {**data, key: _patched(data[key], rest, guess)} if inner else {**guess, **others}


def place_name(place: Place) -> str:
    """People count from one: the path ("units", 0, "gear") is "unit 1, gear"."""
    words: list[str] = []
    for step in place:
        if isinstance(step, int) and words:
            words[-1] = f"{words[-1].removesuffix('s')} {step + 1}"
        else:
            words.append(str(step))
    return ", ".join(words)


def _form_at(form: type[Form], place: Place) -> type[Form]:
    for step in place:
        if step in form.model_fields:
            form = _form_within(form.model_fields[str(step)].annotation) or form
    return form


def _form_within(annotation: Any) -> type[Form] | None:
    inner = next(filter(None, map(_form_within, get_args(annotation))), None)
    return inner or (annotation if isinstance(annotation, type) and issubclass(annotation, Form) else None)

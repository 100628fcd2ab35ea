"""Fills a form from a file's data, and names each thing that is wrong with it."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import Any, get_args

from pydantic import ValidationError

from quintain.envs.engine.core import SIDES
from quintain.envs.files.forms import AnyForm, Form, key_spelling, number_pair
from quintain.envs.files.names import misplaced, nearest, shown, unknown
from quintain.envs.files.problems import MAX_PROBLEMS, Problems
from quintain.envs.spec.scenario_form import unit_limit

Place = Sequence[int | str]
ATTEMPTS = 4


def fill_form(form: type[AnyForm], data: Any, problems: Problems, settings: Collection[str] = ()) -> AnyForm:
    """After a mistake it carries on with a guess in its place, so that the file's other problems are found too.

    `settings` are the names that belong under [house_rules].
    """
    if isinstance(data, dict) and isinstance(data.get("units"), list) and len(data["units"]) > unit_limit(form):
        problems.add("units", f"at most {unit_limit(form)} are allowed")
        problems.raise_any()
    errors: list[Any] = []
    for attempt in range(ATTEMPTS):
        try:
            return _validated(form, data)
        except ValidationError as failure:
            errors = failure.errors(include_url=False)[:MAX_PROBLEMS]
        for error in errors if attempt == 0 else ():
            problems.add(*_described(form, error, settings))
        for error in reversed(errors):
            places = {place_name(error["loc"][:length]) for length in range(1, len(error["loc"]) + 1)}
            problems.doubted |= places - {"units"}
            with suppress(LookupError, TypeError, StopIteration):
                data = _patched(data, error["loc"], _guess(form, error, settings))
            if error["loc"][-1:] == ("side",) or (error["loc"][:1] == ("units",) and len(error["loc"]) <= 2):
                problems.doubted.add("units")
    problems.raise_any()
    raise AssertionError("a form that fails has a problem")


def _validated(form: type[AnyForm], data: Any) -> AnyForm:
    """Wherever any game's form wants a pair, "3,4" will do."""
    try:
        return form.model_validate(data)
    except ValidationError as failure:
        wanted = [error for error in failure.errors(include_url=False) if error["type"] == "tuple_type"]
        if not wanted:
            raise
    for error in wanted:
        with suppress(LookupError, TypeError):
            data = _replaced(data, error["loc"], number_pair(error["input"]))
    return form.model_validate(data)


def _replaced(data: Any, place: Place, value: object) -> Any:
    if not place:
        return value
    if isinstance(data, list | tuple) and isinstance(index := place[0], int):
        return [*data[:index], _replaced(data[index], place[1:], value), *data[index + 1 :]]
    key = _key_at(data, place[0])
    return {**data, key: _replaced(data[key], place[1:], value)}


def _key_at(table: Any, step: int | str) -> Any:
    """As the file spells it."""
    return step if step in table else next((each for each in table if step == key_spelling(each)), step)


def _belongs_elsewhere(form: type[Form], place: Place, settings: Collection[str]) -> str:
    """Where to move the key at that place, if a table around it or the house rules have one of that name."""
    *within, key = place
    for length, step in reversed(list(enumerate(within))):
        outer = _form_at(form, within[:length]).model_fields
        if key in outer and step in outer:
            return misplaced(key, "key", place_name(within[:length]))
    return f"unknown key {shown(key)} here: it is a house rule. Move it under [house_rules]" if key in settings else ""


def _described(form: type[Form], error: Any, settings: Collection[str]) -> tuple[str, str]:
    place = error["loc"]
    if error["type"] == "extra_forbidden":
        known = _form_at(form, place[:-1]).model_fields
        return place_name(place[:-1]), _belongs_elsewhere(form, place, settings) or unknown(place[-1], known, "key")
    if error["type"] == "missing":
        return place_name(place), "this is missing"
    if error["type"] == "too_long":
        return place_name(place), f"at most {error['ctx']['max_length']} are allowed"
    if error["type"] == "value_error":
        return place_name([step for step in place if step != "[key]"]), str(error["ctx"]["error"])
    return place_name(place), f"{error['msg'].lower()}, not {shown(error['input'])}"


def _guess(form: type[Form], error: Any, settings: Collection[str]) -> dict[str, Any]:
    """What to put in place of the key at fault: the key that was meant, any side, or nothing."""
    *place, key = error["loc"] or [""]
    misspelt = error["type"] == "extra_forbidden" and not _belongs_elsewhere(form, error["loc"], settings)
    if misspelt and (meant := nearest(key, _form_at(form, place).model_fields)):
        return {meant: error["input"]}
    return {"side": SIDES[0]} if key == "side" else {}


def _patched(data: Any, place: Place, guess: dict[str, Any]) -> Any:
    """A copy of the data with the guess at that place."""
    step, rest = place[0], [each for each in place[1:] if each != "[key]"]
    if isinstance(data, list):
        return [*data[: int(step)], *([_patched(data[int(step)], rest, guess)] if rest else []), *data[int(step) + 1 :]]
    if not isinstance(data, dict):
        raise TypeError
    key = _key_at(data, step)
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

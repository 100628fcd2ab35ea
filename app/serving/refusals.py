"""A caller's mistake, with the fields at fault."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from quintain.envs.files.errors import IllegalAction, InputError
from quintain.envs.files.names import shown

UNPROCESSABLE = 422
MOST_TOLD = 10


class Refused(Exception):
    def __init__(self, message: str, fields: Sequence[str] = (), status: int = UNPROCESSABLE) -> None:
        super().__init__(message)
        self.status, self.body = status, {"error": {"message": message, "fields": list(dict.fromkeys(fields))}}


@contextmanager
def blaming(field: str) -> Iterator[None]:
    try:
        yield
    except (InputError, IllegalAction) as error:
        places = getattr(error, "_places", ())
        raise Refused(str(error), [field_path(field, place) for place in places] or [field]) from None


def field_path(field: str, place: str) -> str:
    """People count from one and programs from zero: "unit 2, at" is units[1].at."""
    steps = [re.sub(r"^(\w+?)s? (\d+)$", lambda it: f"{it[1]}s[{int(it[2]) - 1}]", step) for step in place.split(", ")]
    return ".".join(filter(None, [field, *steps]))


def invalid(errors: Sequence[Any]) -> Refused:
    """From pydantic's errors, without echoing the input."""
    fields, told = [], []
    for error in errors[:MOST_TOLD]:
        steps = [step for step in error["loc"] if step not in ("body", "constrained-str", "Wanted")]
        path = "".join(f"[{step}]" if isinstance(step, int) else f".{shown(step, quote=False)}" for step in steps)
        fields.append(path.lstrip(".") if error["type"] != "json_invalid" else "")
        told.append(f"{fields[-1] or 'the request'}: {error['msg']}")
    return Refused("; ".join(told), list(filter(None, fields)))

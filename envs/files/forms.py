"""The parts of forms, which read a file's values as people type them."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from quintain.envs.files.errors import InputError
from quintain.envs.files.names import pick, plain_minus, plain_name, printable, shown, whole_number

AnyForm = TypeVar("AnyForm", bound="Form")


@dataclass(frozen=True, eq=False)
class Checked:
    """Reads a value as people type it, and tells editors what it may be."""

    read: Callable[[Any], object]
    schema: Mapping[str, Any]

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        return BeforeValidator(self.read).__get_pydantic_core_schema__(source, handler)

    def __get_pydantic_json_schema__(self, core_schema: Any, handler: Any) -> dict[str, Any]:
        return dict(self.schema)


def between(low: int, high: int) -> Checked:
    """For a form's key that takes a whole number in that range."""
    return Checked(lambda value: whole_number(value, low, high), {"type": "integer", "minimum": low, "maximum": high})


def name_list(value: object) -> object:
    """A list of names may also be one string, with commas."""
    return [name.strip() for name in value.split(",") if name.strip()] if isinstance(value, str) else value


def number_pair(value: object) -> object:
    """A pair such as [3, 4] may also be "3,4", "(3, 4)" or "3 4". Anything else comes back as it is."""
    pattern = r"[(\[]? ?([-+]?\d+)(?: ?[,;] ?| )([-+]?\d+) ?[)\]]?"
    found = isinstance(value, str) and re.fullmatch(pattern, " ".join(plain_minus(value).split()))
    return list(found.groups()) if found else value


def joined_lines(value: object) -> object:
    """Text of several lines may also be a list of them, and each of those a list of symbols."""
    if not isinstance(value, list | tuple):
        return value
    lines = [each if isinstance(each, list | tuple) else [each] for each in value]
    if not all(isinstance(part, str | int) for line in lines for part in line):
        raise InputError(f"write text, or a list with each line in quotes, not {shown(value)}")
    return "\n".join("".join(map(str, line)) for line in lines)


def is_percentage(value: object) -> bool:
    return isinstance(value, str) and value.rstrip().endswith("%")


def real_number(value: object) -> object:
    """In quotes it may have any minus sign, or be a percentage."""
    if not isinstance(value, str):
        return value
    text = plain_minus(value).strip()
    try:
        return float(f"{text[:-1].rstrip()}e-2" if is_percentage(text) else text)  # dividing would round twice
    except ValueError:
        raise InputError(f'write a number such as 0.6, or a percentage such as "60%", not {shown(value)}') from None


def _share(value: object) -> object:
    if isinstance(number := real_number(value), int | float) and 1 < number <= 100:
        raise InputError(f'a share runs from 0 to 1, not to {number:g}. For a percentage, write "{number:g}%"')
    return number


def span_of(low: int, high: int, what: str) -> Checked:
    """2, [1, 2] or "1-2", as the least and the most."""

    def read(value: object) -> tuple[int, int]:
        ends = re.split(r"-|\.\.+|,| to ", plain_minus(value)) if isinstance(value, str) else value
        numbers = [whole_number(end, low, high, what) for end in (ends if isinstance(ends, list | tuple) else [ends])]
        if len(numbers) not in (1, 2) or numbers[0] > numbers[-1]:
            raise InputError(f"give one number, or the least and the most, as in [{low}, {high}], not {shown(value)}")
        return numbers[0], numbers[-1]

    return Checked(read, {"type": ["integer", "array", "string"]})


def named(options: Iterable[str], what: str) -> Checked:
    """For a form's key that takes one of those names. An error calls it `what`."""
    return Checked(lambda name: pick(name, options, what), {"enum": list(options)})


def amended(standard: Mapping[str, AnyForm], given: Mapping[str, AnyForm]) -> dict[str, AnyForm]:
    """A game's own table, with a scenario's changes and additions."""
    table = dict(standard)
    for spelling, entry in given.items():
        name = plain_name(spelling)
        changes = {key: getattr(entry, key) for key in entry.model_fields_set}
        table[name] = table[name].model_copy(update=changes) if name in table else entry
    return table


def key_spelling(key: object) -> str:
    return plain_name(shown(key, 200, quote=False)).replace("-", "_")


def keyed(table: dict[Any, Any]) -> dict[str, Any]:
    """The table with its keys spelt as ours are."""
    result: dict[str, Any] = {}
    for key, value in table.items():
        spelling = key_spelling(key)
        if spelling in result:
            raise InputError(f"the key {shown(key)} is given twice")
        result[spelling] = value
    return result


Text = Annotated[str, Field(max_length=500), AfterValidator(printable)]
Name = Annotated[str, Field(max_length=60), AfterValidator(printable)]
Real = Annotated[float, Field(allow_inf_nan=False), BeforeValidator(real_number)]
Share = Annotated[float, Field(ge=0, le=1), BeforeValidator(_share)]
NameList = Annotated[list[Name], Field(max_length=200), BeforeValidator(name_list)]


class Form(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _respell_keys(cls, data: Any) -> Any:
        return keyed(data) if isinstance(data, dict) else data

    @classmethod
    def _restored(cls, keys: dict[str, Any]) -> dict[str, Any]:
        """A stored entry, respelt wherever the same text would now be read otherwise."""
        return keys

"""The parts of forms, which read a file's values as people type them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from quintain.envs.files.errors import InputError
from quintain.envs.files.names import pick, plain_name, printable, shown, whole_number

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
    return Checked(lambda value: whole_number(value, low, high), {"type": "integer", "minimum": low, "maximum": high})


def name_list(value: object) -> object:
    """A list of names may also be one string, with commas."""
    return [name.strip() for name in value.split(",") if name.strip()] if isinstance(value, str) else value


def span_of(low: int, high: int, what: str) -> Checked:
    """2, [1, 2] or "1-2", as the least and the most."""

    def read(value: object) -> tuple[int, int]:
        ends = value.replace("\u2013", "-").split("-") if isinstance(value, str) else value
        numbers = [whole_number(end, low, high, what) for end in (ends if isinstance(ends, list | tuple) else [ends])]
        if len(numbers) not in (1, 2) or numbers[0] > numbers[-1]:
            raise InputError(f"give one number, or the least and the most, as in [{low}, {high}], not {shown(value)}")
        return numbers[0], numbers[-1]

    return Checked(read, {"type": ["integer", "array", "string"]})


def named(options: Iterable[str], what: str) -> Checked:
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
NameList = Annotated[list[Name], Field(max_length=200), BeforeValidator(name_list)]


class Form(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _respell_keys(cls, data: Any) -> Any:
        return keyed(data) if isinstance(data, dict) else data

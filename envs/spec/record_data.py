"""Records as plain values, by name, so that what is saved never depends on a layout."""

from collections.abc import Mapping, Sequence
from typing import Any

from quintain.envs.engine.core import Space
from quintain.envs.engine.fields import NOTHING, SHORT_HIGH, Record
from quintain.envs.engine.jit.layout import Member, members, per_record
from quintain.envs.files.errors import InputError
from quintain.envs.files.forms import name_list, number_pair
from quintain.envs.files.names import pick, shown, truth, unknown, whole_number
from quintain.envs.files.problems import Problems

Lists = Mapping[str, Sequence[str]]  # the scenario's things, and its unit ids under "unit"


@per_record
def stored_members(record: type[Record]) -> list[Member]:
    """A list's count is left out: it is the list's length."""
    counts = {member.field.counted_by for member in members(record)}
    return [member for member in members(record) if member.field.stored and member.name not in counts]


def dump_record(record: type[Record], value: Any, lists: Lists, without: Sequence[str] = ()) -> Any:
    if issubclass(record, Space):
        return [value.x, value.y]
    result: dict[str, Any] = {}
    for member in (each for each in stored_members(record) if each.name not in without):
        field, held = member.field, getattr(value, member.name)
        if field.keyed_by and not member.is_record:
            items = zip(lists[field.keyed_by], held, strict=False)
            result[member.name] = {key: dump_item(member, item, lists) for key, item in items if item != field.default}
        elif field.length:
            result[member.name] = [dump_item(member, item, lists) for item in held[: _used(member, value, lists)]]
        elif not (field.added and held == field.default):
            result[member.name] = dump_item(member, held, lists)
    return result


def dump_item(member: Member, item: Any, lists: Lists) -> Any:
    field = member.field
    if member.is_record:
        return dump_record(member.item, item, lists)
    if field.names and field.many:
        return [name.label for name in field.names if item >> name & 1]
    if field.names:
        return field.names.at(item).label
    if field.refers_to:
        return None if item == NOTHING else lists[field.refers_to][item]
    # JavaScript would round a long number.
    return str(item) if field.high > SHORT_HIGH else member.item(item)


def load_record(
    record: type[Record], value: Any, data: Any, lists: Lists, problems: Problems, place: str = "", whole: bool = True
) -> None:
    """Fills `value` from `data`, which holds only stored fields. Unless it is `whole`, some may be left as they are."""
    if issubclass(record, Space):
        data = dict(zip("xy", _sequence(number_pair(data), 2, 2), strict=True))
    if not isinstance(data, Mapping):
        raise InputError(f"expected a table, not {shown(data)}")
    known = {member.name: member for member in stored_members(record)}
    for key in [key for key in data if key not in known]:
        problems.add(place, unknown(key, known, "key"))
    for name, member in known.items():
        if name not in data and not whole:
            continue
        if name not in data and member.field.added:
            setattr(value, name, member.field.default)
            continue
        inner = f"{place}, {name}" if place else name
        with problems.at(inner):
            if name not in data:
                raise InputError("this is missing")
            if member.field.length:
                _load_array(member, value, data[name], lists, problems, inner, whole)
            elif member.is_record:
                load_record(member.item, getattr(value, name), data[name], lists, problems, inner, whole)
            else:
                setattr(value, name, read_item(member, data[name], lists))


def read_item(member: Member, data: object, lists: Lists) -> int:
    field = member.field
    if field.names and field.many:
        labels = field.names.labels()
        return sum({1 << labels.index(pick(name, labels, "value")) for name in _sequence(name_list(data), 0, 200)})
    if field.names:
        return field.names.labels().index(pick(data, field.names.labels(), "value"))
    if field.refers_to:
        names = lists[field.refers_to]
        return NOTHING if data is None else names.index(pick(data, names, field.refers_to))
    return truth(data) if member.item is bool else whole_number(data, field.low, field.high)


def _load_array(
    member: Member, value: Any, data: Any, lists: Lists, problems: Problems, place: str, whole: bool
) -> None:
    field, held = member.field, getattr(value, member.name)
    if field.keyed_by and not member.is_record:
        if not isinstance(data, Mapping):
            raise InputError(f"expected a table, not {shown(data)}")
        keys = lists[field.keyed_by]
        given = {pick(key, keys, field.keyed_by): item for key, item in data.items()}
        for index, key in enumerate(keys):
            held[index] = read_item(member, given[key], lists) if key in given else field.default
        return
    if field.counted_by:
        setattr(value, field.counted_by, len(_sequence(data, 0, field.length or 0)))
    count = _used(member, value, lists)
    for index, item in enumerate(_sequence(data, count, count)):
        if member.is_record:
            inner = f"{place.removesuffix('s')} {index + 1}"
            load_record(member.item, held[index], item, lists, problems, inner, whole)
        else:
            held[index] = read_item(member, item, lists)


def _used(member: Member, value: Any, lists: Lists) -> int:
    field = member.field
    if field.counted_by:
        return int(getattr(value, field.counted_by))
    return len(lists[field.keyed_by]) if field.keyed_by else field.length or 0


def _sequence(data: Any, least: int, most: int) -> Sequence[Any]:
    if not isinstance(data, list | tuple) or not least <= len(data) <= most:
        raise InputError(f"expected a list of {'' if least == most else 'at most '}{most}, not {shown(data)}")
    return data

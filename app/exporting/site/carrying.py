"""Writes Python values, functions among them, as the source of a program that needs no Quintain.

An object keeps only the attributes that some carried function names, or else all of a game would come along.
"""

import builtins
import ctypes
import dataclasses
import inspect
import sys
import typing
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import partial
from textwrap import indent
from types import FunctionType, MethodType, ModuleType, SimpleNamespace
from typing import Any, NamedTuple

import numpy as np
from pydantic import BaseModel

from quintain.envs.engine.fields import Names, Record
from quintain.envs.engine.jit.compiling import rule
from quintain.envs.engine.jit.layout import Member, derived_fields, members, offset_of, size_of, storage
from quintain.envs.files.errors import InputError
from quintain.envs.files.tracebacks import blaming, is_authors, place_among
from quintain.exporting.site import stand_ins
from quintain.exporting.site.sources import bare_module, definition_of, names_in, outer_values

LIBRARY = ("collections", "functools", "itertools", "math", "operator", "re", "string", "textwrap")
KINDS = {ctypes.c_int16: "SHORT", ctypes.c_int64: "LONG", ctypes.c_float: "FLOAT"}
STAND_INS: dict[Any, str] = {
    dataclasses.asdict: "asdict",
    dataclasses.replace: "replace",
    typing.cast: "last",
    rule: "last",
    blaming: "NoContext",
    storage: "storage",
    np.int64: "int",
    np.float64: "float",
    Record: "Stored",
    SimpleNamespace: "Thing",
}
BY_RECORD: dict[Any, str] = {members: "MEMBERS", derived_fields: "DERIVED"}  # each is written as a table


class Carried(NamedTuple):
    source: str
    needs_library: bool  # whether it imports any of Python's own modules


def carried(values: Mapping[str, object]) -> Carried:
    """A program that gives each value that name."""
    attributes: frozenset[str] = frozenset()
    while True:
        carrier = _Carrier(attributes)
        ends = [f"{name} = {carrier.expression(value)}" for name, value in values.items()]
        carrier.fill_tables()
        if carrier.named <= attributes:
            lines = [bare_module(inspect.getsource(stand_ins)), *carrier.lines, *ends]
            return Carried("\n".join(lines), carrier.needs_library)
        attributes |= carrier.named


class _Carrier:
    def __init__(self, attributes: frozenset[str]) -> None:
        self.lines = [f"{table} = {{}}" for table in BY_RECORD.values()]
        self.named, self.needs_library = set[str](), False
        self._attributes, self._tables, self._records = sorted(attributes), set[Any](), list[type[Record]]()
        self._variables: dict[int, tuple[str, object]] = {}  # by id, with the value so that no other gets that id
        self._unfinished: list[object] = []

    def expression(self, value: Any) -> str:
        if isinstance(value, Names):
            return f"{self.expression(type(value))}.at({int(value)})"
        if isinstance(value, np.generic):
            return self.expression(value.item())
        if value is None or type(value) in (bool, int, str, range):
            return ascii(value)
        if isinstance(value, float):
            return f"float('{value!r}')"
        if any(value is each for each in self._unfinished):
            if not callable(value) or isinstance(value, type):
                raise self._refusal("something that holds itself")
            return f"(lambda *given, **named: {self._variables[id(value)][0]}(*given, **named))"
        if id(value) not in self._variables:
            variable = f"v{len(self._variables)}"
            self._variables[id(value)] = variable, value
            self._unfinished.append(value)
            made = self._made(value)
            self._unfinished.pop()
            self.lines.append(f"{variable} = {made}")
        return self._variables[id(value)][0]

    def fill_tables(self) -> None:
        for record in self._records:  # which grows meanwhile
            for function in (each for each in BY_RECORD if each in self._tables):
                line = f"{BY_RECORD[function]}[{self.expression(record)}] = {self.expression(function(record))}"
                self.lines.append(line)

    def _made(self, value: Any) -> str:
        if isinstance(value, ModuleType):
            return self._imported(value.__name__) or self._thing(value, vars(value))
        if callable(value):
            return self._callable(value)
        if isinstance(value, np.ndarray):
            return f"Table({value.tolist()})"
        if isinstance(value, Mapping):
            return "{" + self._listed(value.items(), lambda pair: ": ".join(map(self.expression, pair))) + "}"
        if isinstance(value, tuple) and hasattr(value, "_asdict"):
            fields = value._asdict().items()
            items = (None if callable(each) and name not in self._attributes else each for name, each in fields)
            return f"{self.expression(type(value))}({self._listed(items)})"
        if isinstance(value, tuple | list | set | frozenset):
            return f"{type(value).__name__}([{self._listed(value)}])"
        return self._thing(value, type(value).model_fields if isinstance(value, BaseModel) else dir(value))

    def _callable(self, value: Any) -> str:
        name, home = getattr(value, "__name__", ""), (getattr(value, "__module__", None) or "").lstrip("_")
        if value in STAND_INS:
            return STAND_INS[value]
        if value in BY_RECORD:
            self._tables.add(value)
            return f"lambda record: {BY_RECORD[value]}[record]"
        if getattr(builtins, name, None) is value:
            return name
        if module := self._imported(home):
            return f"{module}.{name}"
        if isinstance(value, type):
            return self._class(value)
        if isinstance(value, MethodType):
            function = self.expression(value.__func__)
            owner = self._variables.get(id(value.__self__), [""])[0] or self.expression(value.__self__)
            return f"lambda *given, **named: {function}({owner}, *given, **named)"
        if hasattr(value, "cache_info"):
            return f"remembering({self.expression(value.__wrapped__)})"
        if hasattr(value, "py_func"):  # its author compiled it with Numba
            return self.expression(value.py_func)
        if not isinstance(value, FunctionType) or home.partition(".")[0] in (*sys.stdlib_module_names, "numpy"):
            raise self._refusal(f"{home}.{name}".strip(".") or type(value).__name__)
        if value.__globals__["__name__"] == "contextlib":  # it only says whose mistake an error is
            return self.expression(vars(value)["__wrapped__"])
        return self._function(value)

    def _function(self, function: FunctionType) -> str:
        self.named.update(names_in(function.__code__, "LOAD_ATTR", "LOAD_METHOD"))
        for module in names_in(function.__code__, "IMPORT_NAME"):
            if not self._imported(module):
                raise self._refusal(module)
        outer = outer_values(function)
        arguments = self._listed(outer.values())
        defaults = [self.expression(each) for each in function.__defaults__ or ()]
        named = {name: self.expression(each) for name, each in (function.__kwdefaults__ or {}).items()}
        self.lines.append(f"def make({', '.join(outer)}):\n{indent(definition_of(function, defaults, named), ' ')}")
        return f"make({arguments})"

    def _class(self, kind: type) -> str:
        if issubclass(kind, Names):
            wanted = "about" in self._attributes
            return f"Names({self.expression([(each.name, each.label, wanted and each.about) for each in kind])})"
        if issubclass(kind, Record):
            self._records.append(kind)
            bases = self._listed(each for each in kind.__bases__ if issubclass(each, Record))
            fields = self._listed(members(kind), partial(self._field, kind))
            derived = self.expression(derived_fields(kind))
            return f"record_class({kind.__name__!a}, ({bases}), {size_of(kind) // 2}, [{fields}], {derived})"
        if dataclasses.is_dataclass(kind):
            given = {each.name: each.default for each in dataclasses.fields(kind)}
            defaults = {name: None if each is dataclasses.MISSING else each for name, each in given.items()}
            return f"type({kind.__name__!a}, (Data,), {self.expression({'defaults': defaults})})"
        if issubclass(kind, tuple) and hasattr(kind, "_fields") and hasattr(kind, "_field_defaults"):
            defaults = dict.fromkeys(kind._fields) | kind._field_defaults
            return f"named_tuple({kind.__name__!a}, {self.expression(defaults)})"
        if issubclass(kind, BaseModel | Exception):  # a form is only named, for the sake of types
            return f"type({kind.__name__!a}, (Exception,), {{}})"
        raise self._refusal(f"the class {kind.__name__}")

    def _field(self, record: type[Record], member: Member) -> str:
        kind = self.expression(member.item) if member.is_record else KINDS[member.item_storage]
        place, size = offset_of(record, member.name) // 2, ctypes.sizeof(member.item_storage) // 2
        return f"({member.name!a}, {place}, {kind}, {size}, {member.field.length})"

    def _imported(self, module: str) -> str:
        self.needs_library |= module in LIBRARY
        return f"__import__('{module}')" if module in LIBRARY else ""

    def _thing(self, value: object, names: Collection[str]) -> str:
        kept = (name for name in self._attributes if name in names and not name.startswith("__"))
        return f"Thing({self._listed(kept, lambda name: f'{name}={self.expression(getattr(value, name))}')})"

    def _listed(self, items: Iterable[Any], written: Callable[[Any], str] | None = None) -> str:
        return "".join(f"{(written or self.expression)(each)}, " for each in items)

    def _refusal(self, what: str) -> InputError:
        codes = (each.__code__ for each in reversed(self._unfinished) if isinstance(each, FunctionType))
        place = place_among((each.co_filename, each.co_firstlineno) for each in codes if is_authors(each.co_filename))
        return InputError(f"a site cannot draw this game, since its drawing uses {what}.\n{place}".strip())

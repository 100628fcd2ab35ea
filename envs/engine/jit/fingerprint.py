"""A digest of all that compiling some rules would read: their code, and every constant, record and rule they name."""

import hashlib
from collections.abc import Iterable
from pathlib import Path
from types import CodeType, FunctionType, ModuleType

import numpy as np

from quintain.envs.engine.fields import SHORT_HIGH, NamesMeta, Record
from quintain.envs.engine.jit.layout import derived_fields, members

ENGINE = __name__.rsplit(".", 2)[0]
LITERALS = {str, int, float, bool, type(None)}


def fingerprint(roots: Iterable[object]) -> str:
    reader = _Reader()
    reader.read(tuple(roots), ())
    return hashlib.sha256("\0".join(reader.words).encode(errors="replace")).hexdigest()


def functions_reached(roots: Iterable[object]) -> list[FunctionType]:
    reader = _Reader()
    reader.read(tuple(roots), ())
    return [each for each in reader.seen if isinstance(each, FunctionType)]


class _Reader:
    def __init__(self) -> None:
        self.words: list[str] = []
        self.seen: dict[object, int] = {}

    def read(self, value: object, names: tuple[str, ...]) -> None:
        """`names` are those that the code in hand might look up in a module or a class."""
        if type(value) in LITERALS:  # most are, and every start-up waits for this
            self.words.append(repr(value))
            return
        value = getattr(value, "py_func", value)  # a function that its author compiled with Numba
        value = getattr(value, "__wrapped__", value) if hasattr(value, "cache_info") else value
        if isinstance(value, tuple | list):
            self.words.append(f"{len(value)} items {getattr(value, '_fields', '')}")
            for item in value:
                self.read(item, names)
        elif isinstance(value, FunctionType | type | ModuleType):
            key = (value, names) if isinstance(value, ModuleType) else value
            self.words.append(f"seen {self.seen[key]}" if key in self.seen else value.__name__)
            if key not in self.seen:
                self.seen[key] = len(self.seen)
                self._read_named(value, names)
        elif isinstance(value, CodeType):
            self.words += [value.co_code.hex(), *value.co_names, Path(value.co_filename).name]
            self.read(value.co_consts, names)
        elif isinstance(value, np.ndarray):
            self.words += [str(value.dtype), str(value.shape), value.tobytes().hex()]
        elif callable(value) and hasattr(value, "__name__"):  # such as NumPy's, whose repr has an address in it
            self.words.append(value.__name__)
        else:
            self.words.append(repr(sorted(map(repr, value)) if isinstance(value, set | frozenset) else value))

    def _read_named(self, value: FunctionType | type | ModuleType, names: tuple[str, ...]) -> None:
        if isinstance(value, ModuleType):
            self.read([(name, vars(value)[name]) for name in names if name in vars(value)], names)
        elif isinstance(value, NamesMeta):
            self.words += value.__members__
        elif isinstance(value, type) and issubclass(value, Record):
            for each in members(value):
                field = each.field
                self.words.append(f"{each.name} {each.item.__name__} {field.high > SHORT_HIGH} {field.length}")
                self.words.append(f"{field.counts_down} {field.refill and (field.refill, field.high)}")
                if each.is_record:
                    self.read(each.item, ())
            self.read([[base.__name__ for base in value.__mro__], *derived_fields(value).items()], ())
        elif isinstance(value, type):
            self.read([(name, item) for name, item in vars(value).items() if isinstance(item, int | float)], ())
        else:
            self._read_function(value)

    def _read_function(self, function: FunctionType) -> None:
        """The engine's own source is hashed whole, and that of Numba or NumPy goes by its version."""
        names, cells = _names_in(function.__code__), [cell.cell_contents for cell in function.__closure__ or ()]
        home = function.__module__ or ""
        if home.startswith(ENGINE):
            self.read(cells, names)
        elif home.partition(".")[0] not in ("numba", "numpy"):
            used = {name: function.__globals__[name] for name in names if name in function.__globals__}
            self.words += used
            self.read([function.__code__, function.__defaults__, cells, *used.values()], names)


def _names_in(code: CodeType) -> tuple[str, ...]:
    inner = [name for constant in code.co_consts if isinstance(constant, CodeType) for name in _names_in(constant)]
    return tuple(dict.fromkeys([*code.co_names, *inner]))

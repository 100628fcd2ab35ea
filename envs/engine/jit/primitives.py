"""What rules and kernels cannot say in plain Python: addresses, raw memory and calls by address."""

import ctypes
from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any, TypeVar, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, overload, type_callable
from numpy.typing import NDArray

from quintain.envs.engine.fields import LONG_HIGH, SHORT_HIGH, Array, Record, array
from quintain.envs.engine.jit.checking import LONG
from quintain.envs.engine.jit.compiling import RULE_OPTIONS
from quintain.envs.engine.jit.layout import AnyRecord, Function, per_record, size_of, storage
from quintain.envs.engine.jit.lowering import Overlay, record_type

Result = TypeVar("Result")
PLANES = types.float32[:, :, ::1]
Planes = NDArray[np.float32]
FLOAT, RUN = ir.FloatType(), 8  # that many are stored at once


class Shorts(Overlay):
    """Any record, read as the 16-bit numbers that it is made of."""

    values: Array[int] = array(SHORT_HIGH)


def compile_as(function: Callable[..., Any], result: Any, emit: Callable[[Any, Any, Any], Any]) -> None:
    """Compiled code runs what `emit` builds, where uncompiled code calls `function`."""

    @type_callable(function)
    def _typing(context: Any) -> Any:
        # A record's type is slow to make, and code from the cache needs none.
        return wraps(function)(lambda *args: record_type(result) if isinstance(result, type) else result)

    @lower_builtin(function, types.VarArg(types.Any))
    def _lowering(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return emit(context, builder, args)


@per_record
def reader(record: type[AnyRecord]) -> Callable[[int], AnyRecord]:
    """A function from an address to the record that lies there. The caller keeps that memory alive."""

    def record_at(address: int) -> Any:
        return storage(record).from_address(int(address))

    compile_as(record_at, record, lambda _, builder, args: _pointer(builder, args[0]))
    return record_at


@per_record
def temporary(record: type[AnyRecord]) -> Callable[[], AnyRecord]:
    """A function that gives a record with arbitrary contents, which lasts until the rule that called it returns."""

    def new_record() -> Any:
        return storage(record)()

    def emit(context: Any, builder: Any, args: Any) -> Any:
        with builder.goto_entry_block():
            words = builder.alloca(ir.ArrayType(LONG, size_of(record) // 8 + 1))
        return builder.bitcast(words, cgutils.voidptr_t)

    compile_as(new_record, record, emit)
    return new_record


def by_record_class(make: Callable[[Any], Callable[[Any], Result]]) -> Callable[[Any], Result]:
    """A rule on one record, of any class. `make` is given that class, and returns the rule for it."""

    def dispatch(record: Any) -> Result:
        return _rule_for(make, record._declared)(record)

    vars(dispatch)["is_rule"] = True
    overload(dispatch, jit_options=RULE_OPTIONS, strict=False)(lambda record: _rule_for(make, record.declared))
    return dispatch


def or_else(records: tuple[type[Record], ...], special: Callable[..., Any], usual: Function) -> Function:
    """A rule that is `special` when it is given one of those records. Only the one that is called is compiled."""

    def chosen(classes: Iterable[type]) -> Any:
        return special if any(issubclass(each, records) for each in classes) else usual

    @wraps(usual)
    def dispatch(*arguments: Any, **named: Any) -> Any:
        return chosen(getattr(each, "_declared", object) for each in arguments)(*arguments, **named)

    overload(dispatch, jit_options=RULE_OPTIONS, strict=False)(
        lambda *arguments, **named: chosen(getattr(each, "declared", object) for each in arguments)
    )
    return cast(Function, dispatch)


@per_record
def _rule_for(make: Callable[[Any], Callable[[Any], Result]], record: type[Record]) -> Callable[[Any], Result]:
    return make(record)


def address_of(record: Record | Any) -> int:
    return ctypes.addressof(cast(Any, record))


def copy_bytes(target: int, source: int, count: int) -> None:
    ctypes.memmove(int(target), int(source), count)


def zero_bytes(target: int, count: int) -> None:
    ctypes.memset(int(target), 0, count)


def fill_floats(target: int, count: int, value: float) -> None:
    planes_at(target, 1, 1, count)[:] = value


def multiply_add(one: int, other: int, more: int) -> int:
    """The low 63 bits of `one * other + more`. Numba's own operators assume that nothing overflows."""
    return (one * other + more) & LONG_HIGH


def planes_at(address: int, count: int, height: int, width: int) -> Planes:
    return np.ctypeslib.as_array(ctypes.cast(address, ctypes.POINTER(ctypes.c_float)), (count, height, width))


ENTRIES: dict[int, Callable[[int, int, int, int, int], int]] = {}  # by address, as Python calls them


def call_entry(entry: int, request: int, state: int, setup: int, number: int, out: int) -> int:
    return ENTRIES[entry](request, state, setup, int(number), int(out))


def _pointer(builder: Any, address: Any) -> Any:
    return builder.inttoptr(address, cgutils.voidptr_t)


def _emit_copy(context: Any, builder: Any, args: Any) -> Any:
    cgutils.raw_memcpy(builder, _pointer(builder, args[0]), _pointer(builder, args[1]), args[2], 1)
    return context.get_dummy_value()


def _emit_zero(context: Any, builder: Any, args: Any) -> Any:
    cgutils.memset(builder, _pointer(builder, args[0]), args[1], 0)
    return context.get_dummy_value()


def _emit_fill(context: Any, builder: Any, args: Any) -> Any:
    target, count, value = args
    value = builder.fptrunc(value, FLOAT)
    first = builder.insert_element(ir.VectorType(FLOAT, RUN)(ir.Undefined), value, LONG(0))
    run = builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), RUN)(None))
    whole_runs = builder.and_(count, LONG(-RUN))
    for start, stop, step, stored in ((LONG(0), whole_runs, RUN, run), (whole_runs, count, 1, value)):
        with cgutils.for_range_slice(builder, start, stop, LONG(step), LONG) as (index, _):
            place = builder.add(target, builder.mul(index, LONG(4)))
            builder.store(stored, builder.inttoptr(place, stored.type.as_pointer()), align=4)
    return context.get_dummy_value()


def _emit_multiply_add(context: Any, builder: Any, args: Any) -> Any:
    return builder.and_(builder.add(builder.mul(args[0], args[1]), args[2]), LONG(LONG_HIGH))


def _emit_planes(context: Any, builder: Any, args: Any) -> Any:
    # numba.carray would do, but it refuses to run without reference counting.
    address, *shape = args
    planes, size = context.make_array(PLANES)(context, builder), LONG(4)
    strides = [builder.mul(builder.mul(size, shape[2]), shape[1]), builder.mul(size, shape[2]), size]
    data = builder.inttoptr(address, planes.data.type)
    context.populate_array(planes, data=data, shape=shape, strides=strides, itemsize=size, meminfo=None)
    return planes._getvalue()


def _emit_call(context: Any, builder: Any, args: Any) -> Any:
    entry = builder.inttoptr(args[0], ir.FunctionType(LONG, [LONG] * 5).as_pointer())
    answer = builder.call(entry, args[1:])
    with cgutils.if_unlikely(builder, cgutils.is_null(builder, answer)):
        context.call_conv.return_exc(builder)  # the entry point has set Python's error
    return answer


compile_as(address_of, types.int64, lambda _, builder, args: builder.ptrtoint(args[0], LONG))
compile_as(copy_bytes, types.none, _emit_copy)
compile_as(zero_bytes, types.none, _emit_zero)
compile_as(fill_floats, types.none, _emit_fill)
compile_as(multiply_add, types.int64, _emit_multiply_add)
compile_as(planes_at, PLANES, _emit_planes)
compile_as(call_entry, types.int64, _emit_call)
shorts_at = reader(Shorts)

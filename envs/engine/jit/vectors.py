"""A network's layers, on floats at addresses. Sums stay in registers, as they would not in an ordinary loop.

No sum is reordered and no product is fused with one, so that every processor rounds alike and a bot chooses alike.
"""

import ctypes
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.targetconfig import ConfigStack

from quintain.envs.engine.jit.checking import LONG
from quintain.envs.engine.jit.linking import EXPORTED
from quintain.envs.engine.jit.primitives import compile_as

BLOCK = 32  # floats. Every width is a multiple of it
EXPORTED_PART = 16  # floats that are summed at a time. In WebAssembly a whole block would not fit in the registers
LISTED = 512  # inputs at a time
FLOAT, INT = ir.FloatType(), ir.IntType(32)
FLOATS = ir.VectorType(FLOAT, BLOCK)


def _floats(address: int, count: int) -> Any:
    return np.ctypeslib.as_array((ctypes.c_float * count).from_address(int(address)))


def add_product(sums: int, inputs: int, count: int, matrix: int, width: int) -> None:
    """The matrix has a row of `width` for each of the `count` inputs."""
    _floats(sums, width)[:] += _floats(inputs, count) @ _floats(matrix, count * width).reshape(count, width)


def copy_blocks(target: int, source: int, width: int) -> None:
    """For a few blocks, WebAssembly's own way to copy memory takes longer to call than to run."""
    _floats(target, width)[:] = _floats(source, width)


def add_scaled(sums: int, factor: float, row: int, width: int) -> None:
    _floats(sums, width)[:] += np.float32(factor) * _floats(row, width)


def rectify(values: int, width: int) -> None:
    _floats(values, width)[:] = np.maximum(_floats(values, width), 0)


def rectified_dot(values: int, weights: int) -> float:
    """Of one block."""
    return float(np.maximum(_floats(values, BLOCK), 0) @ _floats(weights, BLOCK))


def dot_of_blocks(values: int, weights: int, width: int) -> float:
    return float(_floats(values, width) @ _floats(weights, width))


def _block(builder: Any, address: Any, place: Any, kind: Any = FLOATS) -> Any:
    return builder.inttoptr(builder.add(address, builder.mul(place, LONG(4))), kind.as_pointer())


def _load(builder: Any, address: Any, place: Any) -> Any:
    return builder.load(_block(builder, address, place), align=4)


def _multiply_add(builder: Any, factor: Any, row: Any, sums: Any) -> Any:
    first = builder.insert_element(row.type(ir.Undefined), factor, INT(0))
    spread = builder.shuffle_vector(first, first, ir.VectorType(INT, row.type.count)(None))
    return builder.fadd(builder.fmul(spread, row), sums)


def _rectified(builder: Any, values: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", values, FLOATS(None)), values, FLOATS(None))


def _blocks(builder: Any, width: Any) -> Any:
    return cgutils.for_range_slice(builder, LONG(0), width, LONG(BLOCK))


def _item(builder: Any, items: Any, index: Any) -> Any:
    return builder.gep(items, [index], inbounds=True)


def _list_nonzero(builder: Any, inputs: Any, start: Any, stop: Any, width: Any, factors: Any, rows: Any) -> Any:
    """Returns how many it listed. Each is written whether it is kept or not, which spares a branch."""
    count = cgutils.alloca_once_value(builder, INT(0))
    with cgutils.for_range_slice(builder, start, stop, LONG(1)) as (index, _):
        factor, place = builder.load(_block(builder, inputs, index, FLOAT)), builder.load(count)
        builder.store(factor, _item(builder, factors, place))
        builder.store(builder.trunc(builder.mul(index, width), INT), _item(builder, rows, place))
        builder.store(builder.add(place, builder.zext(builder.fcmp_unordered("!=", factor, FLOAT(0)), INT)), count)
    return builder.load(count)


def _emit_product(context: Any, builder: Any, args: Any) -> Any:
    """Most inputs are 0, and fetching the rows is what takes the time, so theirs are skipped."""
    sums, inputs, count, matrix, width = args
    part = ir.VectorType(FLOAT, EXPORTED_PART if getattr(ConfigStack.top_or_none(), EXPORTED, False) else BLOCK)
    total = cgutils.alloca_once(builder, part)
    factors, rows = (cgutils.alloca_once(builder, kind, LISTED) for kind in (FLOAT, INT))
    with cgutils.for_range_slice(builder, LONG(0), count, LONG(LISTED)) as (start, _):
        stop = builder.add(start, LONG(LISTED))
        stop = builder.select(builder.icmp_signed("<", stop, count), stop, count)
        nonzero = _list_nonzero(builder, inputs, start, stop, width, factors, rows)
        with cgutils.for_range_slice(builder, LONG(0), width, LONG(part.count)) as (place, _):
            builder.store(builder.load(_block(builder, sums, place, part), align=4), total)
            columns = _block(builder, matrix, place, FLOAT)
            with cgutils.for_range(builder, nonzero) as loop:
                factor, row = (builder.load(_item(builder, each, loop.index)) for each in (factors, rows))
                weights = builder.load(builder.bitcast(builder.gep(columns, [row]), part.as_pointer()), align=4)
                builder.store(_multiply_add(builder, factor, weights, builder.load(total)), total)
            builder.store(builder.load(total), _block(builder, sums, place, part), align=4)
    return context.get_dummy_value()


def _emit_copy(context: Any, builder: Any, args: Any) -> Any:
    target, source, width = args
    with _blocks(builder, width) as (place, _):
        builder.store(_load(builder, source, place), _block(builder, target, place), align=4)
    return context.get_dummy_value()


def _emit_scaled(context: Any, builder: Any, args: Any) -> Any:
    sums, factor, row, width = args
    with _blocks(builder, width) as (place, _):
        old = _load(builder, sums, place)
        total = _multiply_add(builder, builder.fptrunc(factor, FLOAT), _load(builder, row, place), old)
        builder.store(total, _block(builder, sums, place), align=4)
    return context.get_dummy_value()


def _emit_rectify(context: Any, builder: Any, args: Any) -> Any:
    values, width = args
    with _blocks(builder, width) as (place, _):
        builder.store(_rectified(builder, _load(builder, values, place)), _block(builder, values, place), align=4)
    return context.get_dummy_value()


def _total(builder: Any, terms: Any) -> Any:
    """Adds its halves together until one number is left."""
    while (half := terms.type.count // 2) > 0:
        places = (ir.VectorType(INT, half)(list(range(start, start + half))) for start in (0, half))
        terms = builder.fadd(*[builder.shuffle_vector(terms, terms, each) for each in places])
    return builder.fpext(builder.extract_element(terms, INT(0)), ir.DoubleType())


def _emit_rectified_dot(context: Any, builder: Any, args: Any) -> Any:
    values, weights = (_load(builder, address, LONG(0)) for address in args)
    return _total(builder, builder.fmul(_rectified(builder, values), weights))


def _emit_dot(context: Any, builder: Any, args: Any) -> Any:
    values, weights, width = args
    total = cgutils.alloca_once_value(builder, FLOATS(None))
    with _blocks(builder, width) as (place, _):
        terms = builder.fmul(_load(builder, values, place), _load(builder, weights, place))
        builder.store(builder.fadd(terms, builder.load(total)), total)
    return _total(builder, builder.load(total))


compile_as(add_product, types.none, _emit_product)
compile_as(copy_blocks, types.none, _emit_copy)
compile_as(add_scaled, types.none, _emit_scaled)
compile_as(rectify, types.none, _emit_rectify)
compile_as(rectified_dot, types.float64, _emit_rectified_dot)
compile_as(dot_of_blocks, types.float64, _emit_dot)

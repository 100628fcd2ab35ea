"""Reads many fields of a record as shares of their ranges, all at once. LLVM does not vectorise a loop that does so."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types

from quintain.envs.engine.jit.checking import LONG
from quintain.envs.engine.jit.primitives import compile_as, copy_bytes

SHORT, INDEX, FLOAT = ir.IntType(16), ir.IntType(32), ir.FloatType()
SQUASH = 4.0  # a field with no range reads a half at this value


def share_reader(places: Sequence[int], lows: Sequence[int], spans: Sequence[int]) -> Callable[[int, int, int], None]:
    """A function that takes the shorts at `places` after `source`, and writes floats `stride` bytes apart at `target`.

    Each is from 0 to 1 over its span. One whose span is 0 is squashed to between -1 and 1.
    """
    places, lows, spans = list(places), list(lows), list(spans)
    count, shorts = len(places), 1 + max(places, default=0)

    def read_shares(source: int, target: int, stride: int) -> None:
        held, ranges = np.zeros(shorts, np.int16), np.array(spans, np.float32)
        copy_bytes(held.ctypes.data, source, held.nbytes)
        values = held[places] - np.array(lows, np.float32)
        shares = np.where(ranges, values.clip(0, ranges), values) / np.where(ranges, ranges, abs(values) + SQUASH)
        for scalar in range(count):
            copy_bytes(target + scalar * stride, shares[scalar:].ctypes.data, shares.itemsize)

    def emit(context: Any, builder: Any, args: Any) -> Any:
        if count:
            source, target, stride = args
            held = builder.load(builder.inttoptr(source, ir.VectorType(SHORT, shorts).as_pointer()), align=2)
            chosen = builder.shuffle_vector(held, held, ir.Constant(ir.VectorType(INDEX, count), places))
            _scatter(builder, _shares(builder, chosen, lows, spans), target, stride)
        return context.get_dummy_value()

    compile_as(read_shares, types.none, emit)
    return read_shares


def _shares(builder: Any, chosen: Any, lows: list[int], spans: list[int]) -> Any:
    floats = ir.VectorType(FLOAT, len(lows))

    def constant(numbers: Sequence[float]) -> Any:
        return ir.Constant(floats, [float(each) for each in numbers])

    def pick(comparison: str, one: Any, other: Any) -> Any:
        return builder.select(builder.fcmp_ordered(comparison, one, other), one, other)

    zero, ranges = constant([0] * len(lows)), constant(spans)
    values = builder.fsub(builder.sitofp(chosen, floats), constant(lows))
    ranged = builder.fcmp_ordered(">", ranges, zero)
    squashing = builder.fadd(pick(">", values, builder.fsub(zero, values)), constant([SQUASH] * len(lows)))
    clipped = pick("<", pick(">", values, zero), ranges)
    return builder.fdiv(builder.select(ranged, clipped, values), builder.select(ranged, ranges, squashing))


def _scatter(builder: Any, shares: Any, target: Any, stride: Any) -> None:
    with builder.if_else(builder.icmp_signed("==", stride, LONG(4))) as (together, apart):
        with together:
            builder.store(shares, builder.inttoptr(target, shares.type.as_pointer()), align=4)
        with apart:
            for scalar in range(shares.type.count):
                place = builder.inttoptr(builder.add(target, builder.mul(stride, LONG(scalar))), FLOAT.as_pointer())
                builder.store(builder.extract_element(shares, INDEX(scalar)), place)

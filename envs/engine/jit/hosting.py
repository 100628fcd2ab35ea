"""Memory and time, for the rules that arrange a bot's work. Python runs such a rule uncompiled, and NumPy serves it.

Only an exported game compiles one, and then it asks the program that it is linked with.
"""

import ctypes
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, type_callable
from numpy.typing import NDArray

from quintain.envs.engine.jit.checking import LONG
from quintain.envs.engine.jit.primitives import compile_as

Shape = tuple[int, ...]


def zeros(shape: Shape, kind: Any) -> NDArray[Any]:
    """In an exported game it lasts until the decision is made."""
    return np.zeros(shape, kind)


def array_at(shape: Shape, kind: Any, address: int) -> NDArray[Any]:
    memory = (ctypes.c_char * (int(np.prod(shape)) * np.dtype(kind).itemsize)).from_address(int(address))
    return np.frombuffer(memory, kind).reshape(shape)


def seconds_now() -> float:
    return time.perf_counter()


def _host_call(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    shape = ir.FunctionType(result, [each.type for each in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, shape, name), arguments)


def _allocated(context: Any, builder: Any, size: Any, args: Any) -> Any:
    address = _host_call(builder, "host_allocate", LONG, size)
    with cgutils.if_unlikely(builder, cgutils.is_null(builder, address)):
        context.call_conv.return_user_exc(builder, MemoryError, ())
    return address


def _compile_as_array(function: Callable[..., Any], place: Callable[[Any, Any, Any, Any], Any]) -> None:
    """`place` builds the address of that many bytes."""

    @type_callable(function)
    def _typing(context: Any) -> Any:
        return lambda shape, kind, address=None: types.Array(kind.dtype, len(shape), "C")

    @lower_builtin(function, types.VarArg(types.Any))
    def _lowering(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        array = context.make_array(signature.return_type)(context, builder)
        lengths = zip(cgutils.unpack_tuple(builder, args[0]), signature.args[0], strict=True)
        shape = [context.cast(builder, length, kind, types.int64) for length, kind in lengths]
        sizes = [LONG(context.get_abi_sizeof(array.data.type.pointee))]
        for length in reversed(shape):
            sizes.insert(0, builder.mul(sizes[0], length))
        data = builder.inttoptr(place(context, builder, sizes[0], args), array.data.type)
        context.populate_array(array, data=data, shape=shape, strides=sizes[1:], itemsize=sizes[-1], meminfo=None)
        return array._getvalue()


_compile_as_array(zeros, _allocated)
_compile_as_array(array_at, lambda context, builder, size, args: args[2])
compile_as(seconds_now, types.float64, lambda _, builder, args: _host_call(builder, "host_seconds", ir.DoubleType()))

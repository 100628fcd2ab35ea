"""Teaches Numba our records and enumerations. No rule needs to read this file.

A record is a bare pointer, and every integer read from one is an int64. Each rule therefore compiles once, whatever
the width of its arguments' fields, and an array field costs no array header.
"""

import ctypes
import hashlib
import operator
from collections.abc import Callable
from functools import wraps
from typing import Any, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, infer_getattr, infer_global
from numba.extending import (
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
    type_callable,
    typeof_impl,
)
from numpy.typing import NDArray

from quintain.envs.engine.fields import LONG_HIGH, Names, NamesMeta, Record
from quintain.envs.engine.jit.layout import AnyRecord, Member, members, offset_of, per_record, storage

LONG = ir.IntType(64)
STORED = {ctypes.c_int16: types.int16, ctypes.c_int64: types.int64, ctypes.c_float: types.float32}
READ_AS = {int: types.int64, bool: types.boolean, float: types.float64}
PLANES = types.float32[:, :, ::1]

Planes = NDArray[np.float32]
# What a rule sees, and what memory holds. The second is None for a record or an array, which is read in place.
Slot = tuple[Any, Any]


class RecordType(types.Type):
    def __init__(self, name: str, slots: dict[str, tuple[int, Slot]]) -> None:
        self.slots = slots
        super().__init__(name)


class ArrayType(types.Type):
    def __init__(self, slot: Slot, stride: int, length: int) -> None:
        self.slot, self.stride, self.length = slot, stride, length
        super().__init__(f"Array_{length}_{slot[0]}_{slot[1]}")


register_model(RecordType)(models.OpaqueModel)
register_model(ArrayType)(models.OpaqueModel)


@per_record
def record_type(record: type[Record]) -> RecordType:
    slots = {member.name: (offset_of(record, member.name), _slot(member)) for member in members(record)}
    # Compiled symbols are named after their arguments' types. Naming those after the layout keeps apart two games
    # that were compiled by different processes and share a helper.
    digest = hashlib.sha256(f"{record.__module__} {slots}".encode()).hexdigest()[:12]
    return RecordType(f"{record.__name__}_{digest}", slots)


def _slot(member: Member) -> Slot:
    held = member.item_storage
    slot = (record_type(member.item), None) if member.is_record else (READ_AS[member.item], STORED[held])
    return (ArrayType(slot, ctypes.sizeof(held), member.field.length), None) if member.field.length else slot


def _load(context: Any, builder: Any, pointer: Any, slot: Slot) -> Any:
    seen, held = slot
    if held is None:
        return pointer
    value = builder.load(builder.bitcast(pointer, context.get_value_type(held).as_pointer()))
    if seen == types.boolean:
        return builder.icmp_signed("!=", value, value.type(0))
    return context.cast(builder, value, held, seen)


def _store(context: Any, builder: Any, pointer: Any, slot: Slot, value: Any, given: Any) -> None:
    seen, held = slot
    value = context.cast(builder, context.cast(builder, value, given, seen), seen, held)
    builder.store(value, builder.bitcast(pointer, value.type.as_pointer()))


@infer_getattr
class _FieldTyping(AttributeTemplate):
    key = RecordType

    def generic_resolve(self, record: RecordType, name: str) -> Any:
        return record.slots[name][1][0] if name in record.slots else None


@lower_getattr_generic(RecordType)
def _get_field(context: Any, builder: Any, record: RecordType, pointer: Any, name: str) -> Any:
    offset, slot = record.slots[name]
    return _load(context, builder, builder.gep(pointer, [LONG(offset)], inbounds=True), slot)


@lower_setattr_generic(RecordType)
def _set_field(context: Any, builder: Any, signature: Any, args: Any, name: str) -> None:
    offset, slot = signature.args[0].slots[name]
    _store(context, builder, builder.gep(args[0], [LONG(offset)], inbounds=True), slot, args[1], signature.args[1])


@infer_global(operator.getitem)
class _GetItemTyping(AbstractTemplate):
    def generic(self, args: Any, kws: Any) -> Any:
        if isinstance(args[0], ArrayType) and isinstance(args[1], types.Integer):
            return args[0].slot[0](args[0], types.int64)
        return None


@infer_global(operator.setitem)
class _SetItemTyping(AbstractTemplate):
    def generic(self, args: Any, kws: Any) -> Any:
        if isinstance(args[0], ArrayType) and isinstance(args[1], types.Integer):
            return types.none(args[0], types.int64, args[0].slot[0])
        return None


def _item_pointer(context: Any, builder: Any, array: ArrayType, pointer: Any, index: Any) -> Any:
    if context.enable_boundscheck:
        with cgutils.if_unlikely(builder, builder.icmp_unsigned(">=", index, LONG(array.length))):
            context.call_conv.return_user_exc(builder, IndexError, (f"index is out of bounds for {array}",))
    return builder.gep(pointer, [builder.mul(index, LONG(array.stride))], inbounds=True)


@lower_builtin(operator.getitem, ArrayType, types.Integer)
def _get_item(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    array = signature.args[0]
    return _load(context, builder, _item_pointer(context, builder, array, *args), array.slot)


@lower_builtin(operator.setitem, ArrayType, types.Integer, types.Any)
def _set_item(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    array = signature.args[0]
    _store(context, builder, _item_pointer(context, builder, array, *args[:2]), array.slot, args[2], signature.args[2])
    return context.get_dummy_value()


@typeof_impl.register(NamesMeta)
def _names_as_module(names: NamesMeta, context: Any) -> Any:
    return types.Module(names)


@typeof_impl.register(Names)
def _name_as_integer(name: Names, context: Any) -> Any:
    return types.int64


def compile_as(function: Callable[..., Any], result: Any, emit: Callable[[Any, Any, Any], Any]) -> None:
    """Compiled code runs what `emit` builds, where uncompiled code calls `function`."""

    @type_callable(function)
    def _typing(context: Any) -> Any:
        return wraps(function)(lambda *args: result)

    @lower_builtin(function, types.VarArg(types.Any))
    def _lowering(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return emit(context, builder, args)


@per_record
def reader(record: type[AnyRecord]) -> Callable[[int], AnyRecord]:
    """A function from an address to the record that lies there. The caller keeps that memory alive."""

    def record_at(address: int) -> Any:
        return storage(record).from_address(int(address))

    compile_as(record_at, record_type(record), lambda _, builder, args: _pointer(builder, args[0]))
    return record_at


def address_of(record: Record | Any) -> int:
    return ctypes.addressof(cast(Any, record))


def copy_bytes(target: int, source: int, count: int) -> None:
    ctypes.memmove(int(target), int(source), count)


def zero_bytes(target: int, count: int) -> None:
    ctypes.memset(int(target), 0, count)


def multiply_add(one: int, other: int, more: int) -> int:
    """The low 63 bits of `one * other + more`. Numba's own operators assume that nothing overflows."""
    return (one * other + more) & LONG_HIGH


def planes_at(address: int, count: int, height: int, width: int) -> Planes:
    return np.ctypeslib.as_array(ctypes.cast(address, ctypes.POINTER(ctypes.c_float)), (count, height, width))


UNCOMPILED_ENTRIES: dict[int, Callable[[int, int, int, int, int], int]] = {}


def call_entry(entry: int, request: int, state: int, setup: int, number: int, out: int) -> int:
    return UNCOMPILED_ENTRIES[entry](request, state, setup, int(number), int(out))


def _pointer(builder: Any, address: Any) -> Any:
    return builder.inttoptr(address, cgutils.voidptr_t)


def _emit_copy(context: Any, builder: Any, args: Any) -> Any:
    cgutils.raw_memcpy(builder, _pointer(builder, args[0]), _pointer(builder, args[1]), args[2], 1)
    return context.get_dummy_value()


def _emit_zero(context: Any, builder: Any, args: Any) -> Any:
    cgutils.memset(builder, _pointer(builder, args[0]), args[1], 0)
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
    return builder.call(entry, args[1:])


compile_as(address_of, types.int64, lambda _, builder, args: builder.ptrtoint(args[0], LONG))
compile_as(copy_bytes, types.none, _emit_copy)
compile_as(zero_bytes, types.none, _emit_zero)
compile_as(multiply_add, types.int64, _emit_multiply_add)
compile_as(planes_at, PLANES, _emit_planes)
compile_as(call_entry, types.int64, _emit_call)

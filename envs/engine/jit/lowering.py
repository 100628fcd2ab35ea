"""Teaches Numba our records and enumerations. No rule needs to read this file.

A record is a bare pointer, and every integer read from one is an int64. Each rule therefore compiles once, whatever
the width of its arguments' fields, and an array field costs no array header.
"""

import ctypes
import hashlib
import operator
from typing import Any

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
    typeof_impl,
)

from quintain.envs.engine.core import Core, CoreUnit, Scratchpad
from quintain.envs.engine.fields import SHORT_HIGH, SHORT_LOW, Names, NamesMeta, Record
from quintain.envs.engine.jit.checking import LONG
from quintain.envs.engine.jit.compiling import rule
from quintain.envs.engine.jit.fingerprint import fingerprint
from quintain.envs.engine.jit.layout import Member, derived_fields, members, offset_of, per_record

STORED = {ctypes.c_int16: types.int16, ctypes.c_int64: types.int64, ctypes.c_float: types.float32}
NO_SUCH_UNIT = IndexError("an index is out of bounds: no unit has that number")
READ_AS = {int: types.int64, bool: types.boolean, float: types.float64}

# What a rule sees, and what memory holds. The second is None for a record or an array, which is read in place.
Slot = tuple[Any, Any]


class Overlay(Record):
    """Its arrays lie over records of other kinds, as the scratchpad's `facts` do."""


class RecordType(types.Type):
    def __init__(self, name: str, declared: type[Record], slots: dict[str, tuple[int, Slot]]) -> None:
        self.declared, self.slots = declared, slots
        super().__init__(name)


class ArrayType(types.Type):
    def __init__(self, slot: Slot, stride: int, length: int, of_units: bool, overlays: bool) -> None:
        self.slot, self.stride, self.length, self.of_units = slot, stride, length, of_units
        self.tag = "" if overlays else f"{length} of {slot[1]}"
        super().__init__(f"{'Units' if of_units else 'Overlay' if overlays else 'Array'}_{length}_{slot[0]}_{slot[1]}")


register_model(RecordType)(models.OpaqueModel)
register_model(ArrayType)(models.OpaqueModel)


@per_record
def record_type(record: type[Record]) -> RecordType:
    slots = {member.name: (offset_of(record, member.name), _slot(record, member)) for member in members(record)}
    # Compiled symbols are named after their arguments' types. Naming those after the layout keeps apart two games
    # that were compiled by different processes and share a helper.
    digest = hashlib.sha256(f"{record.__module__} {slots} {fingerprint([record])}".encode()).hexdigest()[:12]
    return RecordType(f"{record.__name__}_{digest}", record, slots)


def _slot(record: type[Record], member: Member) -> Slot:
    held = member.item_storage
    slot = (record_type(member.item), None) if member.is_record else (READ_AS[member.item], STORED[held])
    of_units = issubclass(record, Core) and member.name == "units"
    length = member.field.length
    overlays = issubclass(record, Overlay) or (record, member.name) == (Scratchpad, "facts")
    return (ArrayType(slot, ctypes.sizeof(held), length, of_units, overlays), None) if length else slot


def _tag(access: Any, name: str) -> None:
    """Tells LLVM that fields of different names never overlap, so that it need not reload all after each store."""
    if name:
        module = access.parent.parent.module
        kind = module.add_metadata([name, module.add_metadata(["record fields"]), LONG(0)])
        access.set_metadata("tbaa", module.add_metadata([kind, kind, LONG(0)]))


def _load(context: Any, builder: Any, pointer: Any, slot: Slot, name: str) -> Any:
    seen, held = slot
    if held is None:
        return pointer
    _tag(value := builder.load(builder.bitcast(pointer, context.get_value_type(held).as_pointer())), name)
    if seen == types.boolean:
        return builder.icmp_signed("!=", value, value.type(0))
    return context.cast(builder, value, held, seen)


def _refuse(context: Any, builder: Any, wrong: Any, error: Exception) -> None:
    with cgutils.if_unlikely(builder, wrong):
        context.call_conv.return_user_exc(builder, type(error), error.args)


def _store(context: Any, builder: Any, pointer: Any, slot: Slot, value: Any, given: Any, name: str) -> None:
    seen, held = slot
    whole = context.cast(builder, value, given, seen)
    value = context.cast(builder, whole, seen, held)
    if context.enable_boundscheck and slot == (types.int64, types.int16):
        holder = name if name.isidentifier() else "that array"
        overflow = OverflowError(f"{holder} cannot hold a number beyond {SHORT_LOW:,} to {SHORT_HIGH:,}")
        _refuse(context, builder, builder.icmp_signed("!=", builder.sext(value, LONG), whole), overflow)
    _tag(builder.store(value, builder.bitcast(pointer, value.type.as_pointer())), name)


@infer_getattr
class _FieldTyping(AttributeTemplate):
    key = RecordType

    def generic_resolve(self, record: RecordType, name: str) -> Any:
        if name in derived_fields(record.declared):
            return _derivation(self.context, record, name)[1].return_type
        return record.slots[name][1][0] if name in record.slots else None


def _derivation(typing: Any, record: RecordType, name: str) -> tuple[Any, Any]:
    """The type of the function that gives a derived field, and its signature."""
    function = derived_fields(record.declared)[name]
    if not getattr(function, "is_rule", False):
        rule(function)
        typing.refresh()
    function_type = typing.resolve_value_type(function)
    return function_type, function_type.get_call_type(typing, (record,), {})


def _field_pointer(context: Any, builder: Any, record: RecordType, pointer: Any, name: str) -> Any:
    if context.enable_boundscheck and issubclass(record.declared, CoreUnit):
        _refuse(context, builder, builder.ptrtoint(pointer, ir.IntType(1)), NO_SUCH_UNIT)
    return builder.gep(pointer, [LONG(record.slots[name][0])], inbounds=True)


@lower_getattr_generic(RecordType)
def _get_field(context: Any, builder: Any, record: RecordType, pointer: Any, name: str) -> Any:
    if name not in record.slots:
        return context.get_function(*_derivation(context.typing_context, record, name))(builder, [pointer])
    return _load(context, builder, _field_pointer(context, builder, record, pointer, name), record.slots[name][1], name)


@lower_setattr_generic(RecordType)
def _set_field(context: Any, builder: Any, signature: Any, args: Any, name: str) -> None:
    if name not in signature.args[0].slots:
        raise TypeError(f"the derived field {name} is set")
    record = signature.args[0]
    pointer, slot = _field_pointer(context, builder, record, args[0], name), record.slots[name][1]
    _store(context, builder, pointer, slot, args[1], signature.args[1], name)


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
    item = builder.gep(pointer, [builder.mul(index, LONG(array.stride))], inbounds=True)
    if context.enable_boundscheck:
        beyond = IndexError(f"an index is out of bounds: that array runs from 0 to {array.length - 1}")
        outside = builder.icmp_unsigned(">=", index, LONG(array.length))
        _refuse(context, builder, outside, NO_SUCH_UNIT if array.of_units else beyond)
    if context.enable_boundscheck and array.of_units:
        # The array has room for more than are in the fight, and only those know their numbers. To fetch another and
        # leave it unused is harmless, so it only gets an odd address, which `_field_pointer` refuses.
        offset, slot = array.slot[0].slots["id"]
        absent = builder.icmp_signed(
            "!=", _load(context, builder, builder.gep(item, [LONG(offset)]), slot, "id"), index
        )
        return builder.gep(item, [builder.zext(absent, LONG)])
    return item


@lower_builtin(operator.getitem, ArrayType, types.Integer)
def _get_item(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    array = signature.args[0]
    return _load(context, builder, _item_pointer(context, builder, array, *args), array.slot, array.tag)


@lower_builtin(operator.setitem, ArrayType, types.Integer, types.Any)
def _set_item(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    array = signature.args[0]
    pointer = _item_pointer(context, builder, array, *args[:2])
    _store(context, builder, pointer, array.slot, args[2], signature.args[2], array.tag)
    return context.get_dummy_value()


@typeof_impl.register(NamesMeta)
def _names_as_module(names: NamesMeta, context: Any) -> Any:
    return types.Module(names)


@typeof_impl.register(Names)
def _name_as_integer(name: Names, context: Any) -> Any:
    return types.int64

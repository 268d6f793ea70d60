"""ctypes structures and constant tables, as compiled code sees them.

One layout serves both sides: `board.places[unit][digit]` reads the same in
Python and in Numba. Every number comes out as an int, and no bound is checked.
"""

import ctypes
import inspect
import operator
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar, cast

from llvmlite import ir
from numba import njit, types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl, lower_constant
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import (
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
    type_callable,
    typeof_impl,
)

from sudoku.kernel.native import OPTIONS, primitive

F = TypeVar("F", bound=Callable[..., Any])
BYTE, INT = ir.IntType(8), ir.IntType(64)


def _full_name(layout: Any) -> str:
    """Numba takes types of one name to be the same, and two kernels may each have a structure such as `Group`."""
    if issubclass(layout, ctypes.Array):
        return f"{_full_name(layout._type_)} * {layout._length_}"
    return f"{layout.__module__}.{layout.__name__}"


class Memory(types.Type):
    """The address of a ctypes structure or array."""

    def __init__(self, layout: Any) -> None:
        self.layout = layout
        super().__init__(f"Memory({_full_name(layout)})")


register_model(Memory)(models.OpaqueModel)


def _kind(layout: Any) -> Any:
    if issubclass(layout, ctypes._Pointer):
        return Memory(layout._type_)  # a pointer reads as what it points at, and only Python sets it
    return Memory(layout) if issubclass(layout, ctypes.Structure | ctypes.Array) else types.int64


def _read(builder: Any, place: Any, layout: Any) -> Any:
    if issubclass(layout, ctypes._Pointer):
        return builder.load(builder.bitcast(place, BYTE.as_pointer().as_pointer()))
    if isinstance(_kind(layout), Memory):
        return place
    value = builder.load(builder.bitcast(place, ir.IntType(8 * ctypes.sizeof(layout)).as_pointer()))
    return builder.sext(value, INT) if layout(-1).value < 0 else builder.zext(value, INT)


def _write(context: Any, builder: Any, place: Any, layout: Any, value: Any, kind: Any) -> None:
    item = ir.IntType(8 * ctypes.sizeof(layout))
    number = context.cast(builder, value, kind, types.int64)
    builder.store(builder.trunc(number, item), builder.bitcast(place, item.as_pointer()))


def _field(builder: Any, kind: Memory, address: Any, name: str) -> tuple[Any, Any]:
    return builder.gep(address, [INT(getattr(kind.layout, name).offset)], True), dict(kind.layout._fields_)[name]


def _item(context: Any, builder: Any, signature: Any, args: Any) -> tuple[Any, Any]:
    layout, index = signature.args[0].layout._type_, context.cast(builder, args[1], signature.args[1], types.int64)
    return builder.gep(args[0], [builder.mul(index, INT(ctypes.sizeof(layout)))], True), layout


@infer_getattr
class _Fields(AttributeTemplate):
    key = Memory

    def generic_resolve(self, kind: Memory, name: str) -> Any:
        field = dict(getattr(kind.layout, "_fields_", ())).get(name)
        return field and _kind(field)  # for None, Numba names the unknown attribute and its line


@lower_getattr_generic(Memory)
def _get_field(_context: Any, builder: Any, kind: Memory, address: Any, name: str) -> Any:
    return _read(builder, *_field(builder, kind, address, name))


@lower_setattr_generic(Memory)
def _set_field(context: Any, builder: Any, signature: Any, args: Any, name: str) -> None:
    _write(context, builder, *_field(builder, signature.args[0], args[0], name), args[1], signature.args[1])


type_callable(operator.getitem)(lambda _: lambda a, i: _kind(a.layout._type_) if isinstance(a, Memory) else None)
type_callable(operator.setitem)(lambda _: lambda a, i, value: types.none if isinstance(a, Memory) else None)


@lower_builtin(operator.getitem, Memory, types.Integer)
def _get_item(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return _read(builder, *_item(context, builder, signature, args))


@lower_builtin(operator.setitem, Memory, types.Integer, types.Any)
def _set_item(context: Any, builder: Any, signature: Any, args: Any) -> None:
    _write(context, builder, *_item(context, builder, signature, args), args[2], signature.args[2])


class Constants:
    """Constant numbers, or equal rows of them."""

    def __init__(self, values: Sequence[Any], item: Any = ctypes.c_uint8) -> None:
        if isinstance(values[0], Sequence):
            item, values = item * len(values[0]), [tuple(row) for row in values]
        self.data = (item * len(values))(*values)

    def __getitem__(self, index: int) -> Any:
        return self.data[index]


typeof_impl.register(Constants)(lambda table, _: Memory(type(table.data)))


@lower_constant(Memory)
def _constant(context: Any, builder: Any, _kind: Memory, table: Constants) -> Any:
    data = context.insert_unique_const(builder.module, f"table{id(table)}", cgutils.make_bytearray(bytes(table.data)))
    data.align = 8
    return builder.bitcast(data, BYTE.as_pointer())


@primitive
def assign(_: Any, target: Any, source: Any) -> Any:
    """Copy a whole structure or array."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> None:
        size = ctypes.sizeof(target.layout)
        for start in range(0, size, 64):
            part = ir.VectorType(BYTE, min(64, size - start)).as_pointer()
            to, from_ = (builder.bitcast(builder.gep(address, [INT(start)]), part) for address in args)
            builder.store(builder.load(from_, align=1), to, align=1)

    return types.none(target, source), emit


class _Bits(types.SimpleIteratorType):
    def __init__(self) -> None:
        super().__init__("Bits", types.int64)


@register_model(_Bits)
class _BitsModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: _Bits) -> None:
        super().__init__(manager, kind, INT.as_pointer())


@primitive
def _bits(_: Any, mask: Any) -> Any:
    return _Bits()(types.int64), lambda _c, builder, _s, args: cgutils.alloca_once_value(builder, args[0])


bits: Callable[[int], Iterator[int]] = _bits  # the indexes of an int's set bits, lowest first


@lower_builtin("iternext", _Bits)
@iternext_impl(RefType.UNTRACKED)
def _next_bit(_context: Any, builder: Any, _signature: Any, args: Any, result: Any) -> None:
    rest = builder.load(args[0])
    result.set_valid(builder.icmp_unsigned("!=", rest, INT(0)))
    result.yield_(builder.cttz(rest, ir.IntType(1)(0)))
    builder.store(builder.and_(rest, builder.sub(rest, INT(1))), args[0])


def routine(function: F) -> F:
    """JIT-compile with Numba, once, for the types in the annotations: int, bool, None or a ctypes layout."""
    plain = {int: types.int64, bool: types.boolean, None: types.none}
    *arguments, result = (plain.get(kind) or Memory(kind) for kind in inspect.get_annotations(function).values())
    return cast(F, njit(result(*arguments), **OPTIONS)(function))


@primitive
def call_finder(_: Any, address: Any, engine: Any, technique: Any) -> Any:
    """Call a function of another object, by its address."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> None:
        kind = ir.FunctionType(INT, [args[1].type, INT])
        builder.call(builder.inttoptr(args[0], kind.as_pointer()), args[1:])

    return types.none(types.int64, engine, types.int64), emit

"""A vector of 16-bit lanes, which Numba lacks.

A `Lanes` value holds one 9-bit mask for each of several puzzles and takes the
operators of an int, so the rules read as they would for one puzzle. A
comparison gives all ones in the lanes where it holds and zero elsewhere. It is
portable LLVM IR: every width runs on every CPU.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

from sudoku.kernel.native import compiled, primitive

Lanes: TypeAlias = Any


class LanesType(types.Type):
    def __init__(self, width: int) -> None:
        self.width = width
        self.vector = ir.VectorType(ir.IntType(16), width)
        super().__init__(f"Lanes{width}")


@register_model(LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: LanesType) -> None:
        super().__init__(manager, kind, kind.vector)


def _broadcast(builder: Any, value: Any, vector: Any) -> Any:
    index = ir.IntType(32)
    first = builder.insert_element(vector(None), builder.trunc(value, vector.element), index(0))
    return builder.shuffle_vector(first, first, ir.VectorType(index, vector.count)(None))


def _operator(emit: Callable[[Any, Any, Any], Any], *symbols: Any) -> None:
    """Define an operator between lanes, or between lanes and an int."""

    def typer(left: Any, right: Any) -> Any:
        return left if isinstance(left, LanesType) else None

    def lower(_context: Any, builder: Any, signature: Any, args: Any) -> Any:
        left, right = args
        if not isinstance(signature.args[1], LanesType):
            right = _broadcast(builder, right, left.type)
        return emit(builder, left, right)

    for symbol in symbols:
        type_callable(symbol)(lambda _context: typer)
        lower_builtin(symbol, LanesType, LanesType)(lower)
        lower_builtin(symbol, LanesType, types.Integer)(lower)


def _comparison(test: str) -> Callable[[Any, Any, Any], Any]:
    return lambda builder, a, b: builder.sext(builder.icmp_unsigned(test, a, b), a.type)


def _llvm(builder: Any, name: str, *args: Any) -> Any:
    vector = args[0].type
    kind = ir.FunctionType(vector, [arg.type for arg in args])
    name = f"llvm.{name}.v{vector.count}i16"
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), args)


_operator(ir.IRBuilder.and_, operator.and_, operator.iand)
_operator(ir.IRBuilder.or_, operator.or_, operator.ior)
_operator(ir.IRBuilder.xor, operator.xor, operator.ixor)
_operator(ir.IRBuilder.add, operator.add, operator.iadd)
_operator(ir.IRBuilder.sub, operator.sub, operator.isub)
_operator(ir.IRBuilder.shl, operator.lshift)
_operator(ir.IRBuilder.lshr, operator.rshift)
_operator(_comparison("=="), operator.eq)
_operator(_comparison("!="), operator.ne)
_operator(_comparison("<"), operator.lt)
_operator(_comparison(">"), operator.gt)

type_callable(operator.invert)(lambda _: lambda a: a if isinstance(a, LanesType) else None)
lower_builtin(operator.invert, LanesType)(lambda _c, builder, _s, args: builder.not_(args[0]))


@primitive
def popcount(_: Any, masks: Any) -> Any:
    """The number of set bits in each lane."""
    return masks(masks), lambda _c, builder, _s, args: _llvm(builder, "ctpop", *args)


@primitive
def bit_length(_: Any, masks: Any) -> Any:
    """The place of the highest set bit in each lane, counted from 1."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        zero_is_undefined = ir.IntType(1)(0)
        return builder.sub(masks.vector([16] * masks.width), _llvm(builder, "ctlz", args[0], zero_is_undefined))

    return masks(masks), emit


@primitive
def minimum(_: Any, a: Any, b: Any) -> Any:
    return a(a, b), lambda _c, builder, _s, args: _llvm(builder, "umin", *args)


@primitive
def fenced(_: Any, masks: Any) -> Any:
    """The same masks, which LLVM may not merge into what is done with them next.

    NEON has single instructions for `overlap` and `where`, which LLVM would often give up by rearranging the logic.
    Wider vectors are x86's, where it does better unhindered.
    """

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        if masks.width > 8:
            return args[0]
        floats = ir.VectorType(ir.FloatType(), 4)
        kind = ir.FunctionType(floats, [floats])
        fence = cgutils.get_or_insert_function(builder.module, kind, "llvm.arithmetic.fence.v4f32")
        return builder.bitcast(builder.call(fence, [builder.bitcast(args[0], floats)]), masks.vector)

    return masks(masks), emit


@compiled
def overlap(a: Lanes, b: Lanes) -> Lanes:
    """All ones in the lanes where two masks have a bit in common."""
    return fenced(a & b != 0)


@primitive
def where(_: Any, test: Any, then: Any, otherwise: Any) -> Any:
    """Each bit from `then` where `test` has it set, and from `otherwise` elsewhere."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        mask, a, b = args
        return builder.or_(builder.and_(mask, a), builder.and_(builder.not_(mask), b))

    return test(test, then, otherwise), emit


@primitive
def lane_set(_: Any, test: Any) -> Any:
    """An int with bit i set where a comparison holds in lane i."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        flags = builder.icmp_signed("<", args[0], test.vector(None))
        return builder.zext(builder.bitcast(flags, ir.IntType(test.width)), ir.IntType(64))

    return types.int64(test), emit


@primitive
def filled(_: Any, grid: Any, value: Any) -> Any:
    """`value` in each lane of a vector like those that `grid` points to."""
    vector = grid.dtype.vector
    signature = grid.dtype(grid, types.int64)
    return signature, lambda _c, builder, _s, args: _broadcast(builder, args[1], vector)


@primitive
def width(_: Any, grid: Any) -> Any:
    """The lane count of the vectors that `grid` points to."""
    return types.int64(grid), lambda *_: ir.IntType(64)(grid.dtype.width)

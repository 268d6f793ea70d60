"""Arrays of 16-bit masks as values, so that one operator acts on all of their masks at once.

A `Block` is loaded as `Lanes`. The `Masks` of a whole grid are loaded as a *sheet*, which is six such
vectors, since LLVM makes poor code for a single one of that length. As with `Lanes`, the right side
of an operator may be an int, and a comparison gives all ones where it holds and zero elsewhere.
"""

import operator
from collections.abc import Callable
from functools import reduce
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.extending import lower_builtin, models, register_model, type_callable

from sudoku.kernel.lanes import LanesType
from sudoku.kernel.native import primitive
from sudoku.kernel.variant.layout import LANES, SHEET_SIZE, Block

SHORT, INT, WIDE = ir.IntType(16), ir.IntType(64), ir.IntType(128)
BLOCK = LanesType(LANES)
VECTORS = ir.ArrayType(BLOCK.vector, SHEET_SIZE // LANES)


class _SheetType(types.Type):
    pass


@register_model(_SheetType)
class _SheetModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: _SheetType) -> None:
        super().__init__(manager, kind, VECTORS)


SHEET = _SheetType("Sheet")


def _vectors(builder: Any, value: Any) -> list[Any]:
    """The vectors of a sheet, or as many that are filled with an int."""
    if value.type == VECTORS:
        return [builder.extract_value(value, index) for index in range(VECTORS.count)]
    first = builder.insert_element(BLOCK.vector(None), builder.trunc(value, SHORT), INT(0))
    return [builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))] * VECTORS.count


def _call(builder: Any, name: str, result: Any, vector: Any) -> Any:
    kind = ir.FunctionType(result, [BLOCK.vector])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}.v{LANES}i16"), [vector])


def _operator(emit: Callable[[Any, Any, Any], Any], *symbols: Any) -> None:
    def lower(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        operands = zip(_vectors(builder, args[0]), _vectors(builder, args[1]), strict=True)
        return cgutils.pack_array(builder, [emit(builder, left, right) for left, right in operands])

    for symbol in symbols:
        type_callable(symbol)(lambda _context: lambda left, right: SHEET if left == SHEET else None)
        lower_builtin(symbol, _SheetType, _SheetType)(lower)
        lower_builtin(symbol, _SheetType, types.Integer)(lower)


def _comparison(test: str) -> Callable[[Any, Any, Any], Any]:
    return lambda builder, left, right: builder.sext(builder.icmp_unsigned(test, left, right), BLOCK.vector)


_operator(ir.IRBuilder.and_, operator.and_, operator.iand)
_operator(ir.IRBuilder.or_, operator.or_, operator.ior)
_operator(ir.IRBuilder.xor, operator.xor)
_operator(ir.IRBuilder.sub, operator.sub)
_operator(_comparison("=="), operator.eq)
_operator(_comparison("!="), operator.ne)
_operator(_comparison("<="), operator.le)
_operator(_comparison(">"), operator.gt)


@primitive
def load(_: Any, masks: Any) -> Any:
    """The value of a `Block` or of `Masks`."""
    kind = BLOCK if masks.layout is Block else SHEET

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.load(builder.bitcast(args[0], context.get_value_type(kind).as_pointer()), align=2)

    return kind(masks), emit


@primitive
def store(_: Any, masks: Any, value: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> None:
        builder.store(args[1], builder.bitcast(args[0], args[1].type.as_pointer()), align=2)

    return types.none(masks, value), emit


@primitive
def sizes(_: Any, sheet: Any) -> Any:
    """How many digits each cell has."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        counts = [_call(builder, "ctpop", BLOCK.vector, vector) for vector in _vectors(builder, args[0])]
        return cgutils.pack_array(builder, counts)

    return SHEET(SHEET), emit


def _reduction(operation: str, combine: Any) -> Any:
    def define(_: Any, value: Any) -> Any:
        def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
            vectors = _vectors(builder, args[0]) if value == SHEET else args
            vector = reduce(lambda left, right: combine(builder, left, right), vectors)
            return builder.zext(_call(builder, f"vector.reduce.{operation}", SHORT, vector), INT)

        return types.int64(value), emit

    return primitive(define)


union = _reduction("or", ir.IRBuilder.or_)  # the bits that any mask has
anywhere = _reduction("umax", ir.IRBuilder.or_)  # whether a comparison holds anywhere
greatest = _reduction("umax", lambda builder, a, b: builder.select(builder.icmp_unsigned(">", a, b), a, b))
total = _reduction("add", ir.IRBuilder.add)


class _CellsType(types.SimpleIteratorType):
    def __init__(self) -> None:
        super().__init__("Cells", types.int64)


@register_model(_CellsType)
class _CellsModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: _CellsType) -> None:
        super().__init__(manager, kind, WIDE.as_pointer())


@primitive
def cells_where(_: Any, test: Any) -> Any:
    """Iterate over the cells in which a comparison of sheets holds, lowest first."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        cells, lane_bits = WIDE(0), BLOCK.vector([1 << lane for lane in range(LANES)])
        for index, vector in enumerate(_vectors(builder, args[0])):
            some = _call(builder, "vector.reduce.add", SHORT, builder.and_(vector, lane_bits))
            cells = builder.or_(cells, builder.shl(builder.zext(some, WIDE), WIDE(LANES * index)))
        return cgutils.alloca_once_value(builder, cells)

    return _CellsType()(SHEET), emit


@lower_builtin("iternext", _CellsType)
@iternext_impl(RefType.UNTRACKED)
def _next_cell(_context: Any, builder: Any, _signature: Any, args: Any, result: Any) -> None:
    rest = builder.load(args[0])
    result.set_valid(builder.icmp_unsigned("!=", rest, WIDE(0)))
    result.yield_(builder.trunc(builder.cttz(rest, ir.IntType(1)(0)), INT))
    builder.store(builder.and_(rest, builder.sub(rest, WIDE(1))), args[0])

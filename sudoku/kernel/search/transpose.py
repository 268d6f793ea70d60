"""Between lines of bytes, one for each lane, and vectors that hold the same two bytes of every line.

A vector is taken as *blocks* of eight lanes, or 16 bytes, because every CPU shuffles quickly within those.
"""

from typing import Any

from llvmlite import ir
from numba import types

from sudoku.kernel.native import Pointer, at, compiled, opaque, primitive, scratch

BLOCK = 8
PAIRS = 40  # of bytes that are moved here. A grid's 81st cell is left to the caller.
INDEX, INT = ir.IntType(32), ir.IntType(64)
BLOCK_VECTOR = ir.VectorType(ir.IntType(16), BLOCK)


def _shuffle(builder: Any, a: Any, b: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(a, b, ir.VectorType(INDEX, len(lanes))(lanes))


def _block_places(builder: Any, lines: Any, offset: Any, width: int) -> list[Any]:
    starts = [builder.load(builder.gep(lines, [INT(lane)])) for lane in range(0, width, BLOCK)]
    return [builder.inttoptr(builder.add(start, offset), BLOCK_VECTOR.as_pointer()) for start in starts]


@primitive
def number_of(_: Any, pointer: Any) -> Any:
    """A pointer as an int, which is how a line's address is kept."""
    return types.int64(pointer), lambda _c, builder, _s, args: builder.ptrtoint(args[0], INT)


@primitive
def read_blocks(_: Any, lines: Any, offset: Any, like: Any) -> Any:
    """A vector with a block from `offset` bytes into every eighth line. `lines` holds their addresses."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        parts = [builder.load(place, align=1) for place in _block_places(builder, args[0], args[1], like.dtype.width)]
        while len(parts) > 1:
            lanes = list(range(2 * parts[0].type.count))
            parts = [_shuffle(builder, a, b, lanes) for a, b in zip(parts[::2], parts[1::2], strict=True)]
        return parts[0]

    return like.dtype(lines, types.int64, like), emit


@primitive
def write_blocks(_: Any, lines: Any, offset: Any, vector: Any) -> Any:
    """The reverse of `read_blocks`."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> None:
        for block, place in enumerate(_block_places(builder, args[0], args[1], vector.width)):
            lanes = list(range(BLOCK * block, BLOCK * (block + 1)))
            builder.store(_shuffle(builder, args[2], args[2], lanes), place, align=1)

    return types.none(lines, types.int64, vector), emit


@primitive
def interleave(_: Any, a: Any, b: Any, start: Any) -> Any:
    """In each block, four lanes of `a` and four of `b` by turns, from a constant `start` on."""
    if not isinstance(start, types.IntegerLiteral):
        return None
    firsts = range(start.literal_value, a.width, BLOCK)
    lanes = [first + lane + side for first in firsts for lane in range(BLOCK // 2) for side in (0, a.width)]
    return a(a, b, start), lambda _c, builder, _s, args: _shuffle(builder, args[0], args[1], lanes)


@compiled
def transpose(rows: Pointer) -> None:
    """In each block of eight vectors, swap lane i of vector j with lane j of vector i."""
    mixed = scratch(rows, BLOCK)
    for _ in range(3):
        for i in range(4):
            mixed[2 * i], mixed[2 * i + 1] = interleave(rows[i], rows[4 + i], 0), interleave(rows[i], rows[4 + i], 4)
        for i in range(BLOCK):
            rows[i] = mixed[i]


@compiled
def read_pairs(lines: Pointer, pairs: Pointer) -> None:
    """Set lane i of `pairs[n]` to bytes 2n and 2n + 1 of line i, with the first as its low byte."""
    rows = scratch(pairs, BLOCK)
    for part in range(opaque(PAIRS // BLOCK)):
        for i in range(BLOCK):
            rows[i] = read_blocks(at(lines, i), 2 * BLOCK * part, pairs)
        transpose(rows)
        for i in range(BLOCK):
            pairs[BLOCK * part + i] = rows[i]


@compiled
def write_pairs(pairs: Pointer, lines: Pointer) -> None:
    """The reverse of `read_pairs`."""
    rows = scratch(pairs, BLOCK)
    for part in range(opaque(PAIRS // BLOCK)):
        for i in range(BLOCK):
            rows[i] = pairs[BLOCK * part + i]
        transpose(rows)
        for i in range(BLOCK):
            write_blocks(at(lines, i), 2 * BLOCK * part, rows[i])

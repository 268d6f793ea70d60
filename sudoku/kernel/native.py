"""How the kernel is compiled, and the pointers and bit scans that it uses in place of arrays.

Nothing here allocates, raises or checks a bound, so the machine code needs
neither Numba nor Python at run time. Callers check their input first.
"""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar, cast

from llvmlite import ir
from numba import njit, types
from numba.extending import intrinsic

# Names for compiled values, which Python's type system cannot describe.
Pointer: TypeAlias = Any
Struct: TypeAlias = Any

BYTES, MASKS, INTS = (types.CPointer(item) for item in (types.uint8, types.uint16, types.int64))

# Numba's rewrites are for array expressions and the like, which no kernel has.
OPTIONS = {"error_model": "numpy", "no_cpython_wrapper": True, "no_cfunc_wrapper": True, "no_rewrites": True}

F = TypeVar("F", bound=Callable[..., Any])


def compiled(function: F) -> F:
    """JIT-compile with Numba, to be inlined into callers."""
    return cast(F, njit(forceinline=True, **OPTIONS)(function))


def subroutine(function: F) -> F:
    """The same for a long function with several callers, which would take longer to compile if each had a copy."""
    return cast(F, njit(forceinline=False, **OPTIONS)(function))


def primitive(define: Callable[..., Any]) -> Any:
    """Declare an intrinsic. `define` maps argument types to (signature, code generator)."""
    return intrinsic(prefer_literal=True)(define)


@primitive
def scratch(_: Any, like: Any, size: Any) -> Any:
    """Uninitialised stack space for a constant number of items.

    `like` is their type, or a pointer to others of that type.
    """
    if not isinstance(size, types.IntegerLiteral):
        return None

    def emit(context: Any, builder: Any, signature: Any, _args: Any) -> Any:
        space = ir.ArrayType(context.get_data_type(like.dtype), size.literal_value)
        with builder.goto_entry_block():
            return builder.bitcast(builder.alloca(space), context.get_value_type(signature.return_type))

    return types.CPointer(like.dtype)(like, size), emit


@primitive
def at(_: Any, pointer: Any, offset: Any) -> Any:
    """`pointer` moved on by `offset` items."""
    return pointer(pointer, types.int64), lambda _c, builder, _s, args: builder.gep(args[0], args[1:])


@primitive
def recast(_: Any, pointer: Any, like: Any) -> Any:
    """`pointer` as one to items of another type."""
    target = types.CPointer(like.dtype)
    return target(pointer, like), lambda context, builder, _s, args: builder.bitcast(
        args[0], context.get_value_type(target)
    )


@primitive
def address(_: Any, number: Any, like: Any) -> Any:
    """An int as a pointer to items of the type `like`."""
    target = types.CPointer(like.dtype)
    return target(types.int64, like), lambda context, builder, _s, args: builder.inttoptr(
        args[0], context.get_value_type(target)
    )


@primitive
def record(_: Any, pointer: Any, layout: Any) -> Any:
    """The memory at `pointer` as a record with the fields of a NumPy dtype."""
    return layout.dtype(pointer, layout), lambda context, builder, _s, args: builder.bitcast(
        args[0], context.get_value_type(layout.dtype)
    )


@primitive
def fetch_add(_: Any, counter: Any, step: Any) -> Any:
    """Add to a counter that threads share, and return its value before."""
    signature = types.int64(counter, types.int64)
    return signature, lambda _c, builder, _s, args: builder.atomic_rmw("add", *args, "monotonic")


@primitive
def opaque(_: Any, value: Any) -> Any:
    """An int, unchanged but hidden from the optimiser.

    As a loop's bound it keeps the loop rolled; on a partial sum it keeps the
    order of additions. LLVM otherwise reorders the whole grid's work at once
    and spills most of it, which costs a quarter of the speed.
    """
    kind = ir.FunctionType(ir.IntType(64), [ir.IntType(64)])
    signature = types.int64(types.int64)
    return signature, lambda _c, builder, _s, args: builder.asm(kind, "", "=r,0", args, False)


@primitive
def lowest(_: Any, bits: Any) -> Any:
    """The index of the lowest set bit of an int that is not zero."""
    return types.int64(types.int64), lambda _c, builder, _s, args: builder.cttz(args[0], ir.IntType(1)(1))

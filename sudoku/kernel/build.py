"""Compile one object of the kernel with Numba, to machine code that stands alone.

`cache` runs this as a process of its own where it can, so that the compiler's
memory, settings and import time never touch the caller.
"""

import gc
import os
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm
import numba
from llvmlite import ir
from numba import config, njit, types

from sudoku.kernel.machine import host_machine, sealed
from sudoku.kernel.native import OPTIONS

PATCHED_VERSIONS = ("0.61.2", "0.68.1")  # of Numba, with which CI has run `spare_this_process`

# After `spare_this_process`: the LLVM code of each of Numba's libraries, without that of the libraries that it calls.
_unlinked: dict[Any, list[str]] = {}


def _compiled(function: Any, arguments: tuple[Any, ...]) -> Any:
    """Numba's result for a function, which has its signature and its library of code."""
    jitted = function if hasattr(function, "overloads") else njit(types.int64(*arguments), **OPTIONS)(function)
    return jitted.overloads[arguments]


def _wrapper(name: str, result: Any) -> str:
    """A function with C's calling convention. Numba's own `cfunc` would call Python to report errors."""
    context, arguments, returned = result.target_context, result.signature.args, result.signature.return_type
    module = context.create_module(name)
    outer = ir.Function(module, ir.FunctionType(ir.IntType(64), map(context.get_value_type, arguments)), name)
    builder = ir.IRBuilder(outer.append_basic_block())
    inner = context.declare_function(module, result.fndesc)
    value = context.call_conv.call_function(builder, inner, returned, arguments, outer.args)[1]
    builder.ret(value if returned == types.int64 else ir.IntType(64)(0))
    return str(module)


def _code_of(libraries: list[Any]) -> list[str]:
    """The LLVM code of some libraries, and of all that they call."""
    if not _unlinked:
        return [library.get_llvm_str() for library in libraries]
    needed, waiting = [], list(libraries)
    while waiting:
        if (library := waiting.pop()) not in needed:
            needed.append(library)
            waiting += library._linking_libraries
    return [code for library in needed for code in _unlinked[library]]


def optimised_module(name: str, lanes: int, machine: llvm.TargetMachine) -> llvm.ModuleRef:
    """LLVM code with a function `sudoku_...` for each export, and nothing undefined."""
    if config.DISABLE_JIT:
        raise RuntimeError("NUMBA_DISABLE_JIT is set")
    folder, *part = name.split(".")
    exports = import_module(f"sudoku.kernel.{folder}.exports").signatures(lanes, *part)
    results = {f"sudoku_{function.__name__}": _compiled(function, arguments) for function, arguments in exports.items()}
    wrappers = [_wrapper(symbol, result) for symbol, result in results.items()]
    module = llvm.parse_assembly("")
    for code in wrappers + _code_of([result.library for result in results.values()]):
        module.link_in(llvm.parse_assembly(code))
    if any("unresolved" in variable.name for variable in module.global_variables):
        raise RuntimeError("a recursive call does not have exactly the types of its function")
    for symbol in (*module.functions, *module.global_variables):
        if not symbol.name.startswith("sudoku_") and not symbol.is_declaration:
            symbol.linkage = "internal"
    # Told that the system is macOS, LLVM turns loops into calls of `memset_pattern16`. So it is told only afterwards.
    module.triple, module.data_layout = machine.triple.partition("-")[0] + "-unknown-linux", str(machine.target_data)
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.loop_vectorization = tuning.slp_vectorization = False
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(module, passes)
    module.triple = machine.triple
    needed = [f.name for f in module.functions if f.is_declaration and not f.name.startswith("llvm.")]
    if any("NRT" in symbol for symbol in needed):
        raise RuntimeError(f"code in the object {name} makes a list, dict, string or array, but a kernel has no heap")
    if needed:
        raise RuntimeError(f"the {name} kernel must stand alone, but it calls {', '.join(needed)}")
    return module


def object_code(name: str, lanes: int) -> bytes:
    machine = host_machine()
    return bytes(machine.emit_object(optimised_module(name, lanes, machine)))


def spare_this_process() -> None:
    """Leave out work that a process does not need if it only builds objects. That saves up to a third of the time.

    As it goes, Numba would link each function with all that it calls, and make machine code of it for Python to call.
    Here only the LLVM code is wanted, and it is linked once, at the end. Numba has no option for that, so three of its
    methods are replaced. Afterwards no jitted function can be called.
    The methods are private, so any other version of Numba is left as it is.
    """
    gc.disable()
    if numba.__version__ not in PATCHED_VERSIONS:
        return
    from numba.core.codegen import JITCodeLibrary
    from numba.core.cpu import CPUContext

    JITCodeLibrary.add_ir_module = lambda library, module: _unlinked.setdefault(library, []).append(str(module))
    JITCodeLibrary.finalize = lambda _library: None
    CPUContext.get_executable = lambda *_: [].clear  # Numba uses this only as a key, so any fresh built-in will do


if __name__ == "__main__":
    name, width, key, target = sys.argv[1:]
    # These settings are for the whole process, so they are made only in one of our own.
    spare_this_process()
    threshold = import_module(f"sudoku.kernel.{name.split('.')[0]}.exports").UNROLL_THRESHOLD
    llvm.set_option("sudoku", f"-unroll-threshold={threshold}")
    Path(target).write_bytes(sealed(bytes.fromhex(key), object_code(name, int(width))))
    os._exit(0)  # the caller is waiting, and would gain nothing from an orderly end

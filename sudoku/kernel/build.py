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


def _export(function: Any, arguments: tuple[Any, ...]) -> llvm.ModuleRef:
    """A function with C's calling convention. Numba's own `cfunc` would call Python to report errors."""
    compiled = function if hasattr(function, "overloads") else njit(types.int64(*arguments), **OPTIONS)(function)
    result = compiled.overloads[arguments]
    context, name = result.target_context, f"sudoku_{function.__name__}"
    wrapper = context.create_module(name)
    outer = ir.Function(wrapper, ir.FunctionType(ir.IntType(64), map(context.get_value_type, arguments)), name)
    builder = ir.IRBuilder(outer.append_basic_block())
    inner = context.declare_function(wrapper, result.fndesc)
    returned = result.signature.return_type
    value = context.call_conv.call_function(builder, inner, returned, arguments, outer.args)[1]
    builder.ret(value if returned == types.int64 else ir.IntType(64)(0))

    module = llvm.parse_assembly(str(wrapper))
    module.link_in(llvm.parse_assembly(result.library.get_llvm_str()))
    return module


def optimised_module(name: str, lanes: int, machine: llvm.TargetMachine) -> llvm.ModuleRef:
    """LLVM code with a function `sudoku_...` for each export, and nothing undefined."""
    if config.DISABLE_JIT:
        raise RuntimeError("NUMBA_DISABLE_JIT is set")
    folder, *part = name.split(".")
    exports = import_module(f"sudoku.kernel.{folder}.exports")
    module = llvm.parse_assembly("")
    for function, arguments in exports.signatures(lanes, *part).items():
        module.link_in(_export(function, arguments))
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
    """Leave out work that a process does not need if it only builds objects. That saves a quarter of the time.

    Numba would make machine code of each function as it goes, for Python to call, but only its LLVM code is used here.
    It has no option for that, so two of its methods are replaced. Afterwards no jitted function can be called.
    The methods are private, so any other version of Numba is left as it is.
    """
    gc.disable()
    if numba.__version__ not in PATCHED_VERSIONS:
        return
    from numba.core.codegen import JITCodeLibrary
    from numba.core.cpu import CPUContext

    def no_executable(_context: Any, library: Any, *_: Any) -> Any:
        library.finalize()
        return [].clear  # Numba uses this value only as a key, so any fresh built-in method will do

    JITCodeLibrary._finalize_specific = lambda library: None
    CPUContext.get_executable = no_executable


if __name__ == "__main__":
    name, width, key, target = sys.argv[1:]
    # These settings are for the whole process, so they are made only in one of our own.
    spare_this_process()
    threshold = import_module(f"sudoku.kernel.{name.split('.')[0]}.exports").UNROLL_THRESHOLD
    llvm.set_option("sudoku", f"-unroll-threshold={threshold}")
    Path(target).write_bytes(sealed(bytes.fromhex(key), object_code(name, int(width))))
    os._exit(0)  # the caller is waiting, and would gain nothing from an orderly end
